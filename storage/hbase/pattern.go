package hbase

import (
	"fmt"
	"strings"

	"bourse/storage/hbase/client"
)

// Region servers test keys and cells by Java's regular expressions, in which each byte is one character.

const (
	// A pattern looks at the first patternBytes of a bound, and has at most patternChoices alternatives.
	patternBytes   = 64
	patternChoices = 64
)

func literalPattern(text string) string {
	var pattern strings.Builder
	for _, b := range []byte(text) {
		fmt.Fprintf(&pattern, `\x%02x`, b)
	}
	return pattern.String()
}

// rangePattern looks ahead for bytes within r, and consumes none.
func rangePattern(r client.Range) (pattern string) {
	if r = shortened(r, patternBytes); r.Start != "" {
		pattern = "(?=" + atLeastPattern(r.Start) + ")"
	}
	if r.Stop != "" {
		pattern += "(?!" + atLeastPattern(r.Stop) + ")"
	}
	return pattern
}

func atLeastPattern(bound string) string {
	if bound == "" {
		return ""
	}
	return fmt.Sprintf(`(?:\x%02x%s|[^\x00-\x%02[1]x])`, bound[0], atLeastPattern(bound[1:]))
}

// partPattern consumes a key part. Where it cannot tell the part's end, it tries each.
func (k keySpace) partPattern(part int) string {
	width, end := 0, ""
	switch key := k.order.(type) {
	case *rowKey:
		if width = fixedWidth(&k.fields[key.key[part].Field].Type); width == 0 && key.key[part].Descending {
			end = string(invertedTextEnd)
		} else if width == 0 {
			end = string(textEnd)
		}
	case *mappedKey:
		if width, end = key.all[part].codec.Width(), key.all[part].end; key.phoenix && width == 0 {
			return `.*?[\x00\xff]`
		}
	}
	if width > 0 {
		return fmt.Sprintf(".{%d}%s", width, literalPattern(end))
	}
	return "(?>.*?" + literalPattern(end) + ")"
}
