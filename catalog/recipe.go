package catalog

import (
	"encoding/json"
	"strings"

	"bourse/sqlerr"
)

// Recipe is what a dump needs of a table or view beyond MySQL's own DDL. SHOW CREATE writes it, as JSON in a string.
type Recipe struct {
	// Kind is empty for a table that only has sources. The fields after it are those of a Definition.
	Kind   Kind                `json:"kind,omitempty"`
	Text   string              `json:"text,omitempty"`
	Labels []string            `json:"labels,omitempty"`
	Known  map[string][]string `json:"known,omitempty"`
	// Database is empty for the table's own, so that a dump can be restored under another name.
	Database string `json:"database,omitempty"`
	SQLMode  string `json:"sql_mode,omitempty"`
	TimeZone string `json:"time_zone,omitempty"`
	Every    string `json:"every,omitempty"`

	Sources []FeedRecipe `json:"sources,omitempty"`
}

// FeedRecipe is a source, and how far it had read.
type FeedRecipe struct {
	Database string            `json:"database,omitempty"`
	Name     string            `json:"name"`
	Kind     string            `json:"kind"`
	Options  map[string]string `json:"options"`
	Paused   bool              `json:"paused,omitempty"`
	Position json.RawMessage   `json:"position,omitempty"`
}

// attribute sets a recipe apart from what other engines keep in the same place.
type attribute struct {
	Recipe *Recipe `json:"bourse"`
}

// Encode returns the text that DecodeRecipe reads.
func (r *Recipe) Encode() (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(attribute{r})
	return strings.TrimSpace(text.String()), err
}

// DecodeRecipe returns nil if text is empty or holds no recipe.
func DecodeRecipe(text string) (*Recipe, error) {
	var decoded attribute
	if text == "" {
		return nil, nil
	}
	if err := json.Unmarshal([]byte(text), &decoded); err != nil {
		return nil, sqlerr.New(sqlerr.WrongArguments, "The definition is not as SHOW CREATE writes it: %v", err)
	}
	return decoded.Recipe, nil
}
