package catalog

import (
	"slices"
	"strings"
	"time"
)

// PostingRule says which accounts the documents of a dataset are posted to. Its parts are SQL expressions, or empty.
type PostingRule struct {
	Name    string `json:"name"`
	Where   string `json:"where,omitempty"`
	Debit   string `json:"debit,omitempty"`
	Credit  string `json:"credit,omitempty"`
	Tax     string `json:"tax,omitempty"`
	Journal string `json:"journal,omitempty"`
}

// Closing freezes the general ledger up to and including a day.
type Closing struct {
	Through time.Time `json:"through"`
	// Entity is empty for all.
	Entity string `json:"entity,omitempty"`
	// FirstRow is the row_id of the first of its closing entries' Lines, which are numbered in a run.
	FirstRow int64     `json:"first_row,omitempty"`
	Lines    int64     `json:"lines,omitempty"`
	At       time.Time `json:"at"`
	By       string    `json:"by"`
}

// PostingRule finds a rule's dataset and its position in that one's Rules. The dataset is nil if there is no such rule.
func (s *Snapshot) PostingRule(name string) (*Table, int) {
	for _, dataset := range s.Datasets() {
		if position := slices.IndexFunc(dataset.Rules, func(r PostingRule) bool { return strings.EqualFold(r.Name, name) }); position >= 0 {
			return dataset, position
		}
	}
	return nil, 0
}
