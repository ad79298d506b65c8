package rdf

import (
	"fmt"
	"html"
	"regexp"
	"strings"
)

// The limits on what a DOCTYPE's entities stand for: each one, and all their uses in a file.
const (
	maxEntity    = 8 << 10
	maxExpansion = 64 << 20
	maxEntities  = 1000
)

var (
	declaration = regexp.MustCompile(`<!ENTITY\s+(%\s+)?(\S+)\s+("[^"]*"|'[^']*'|SYSTEM|PUBLIC)`)
	reference   = regexp.MustCompile(`&[^&;\s<]+;`)
	predefined  = regexp.MustCompile(`^(#\d+|#x[[:xdigit:]]+|amp|lt|gt|quot|apos)$`)
)

// entities expands the internal entities of a DOCTYPE, which may use each other in any order.
type entities struct {
	written, expanded map[string]string
	open              map[string]bool
}

// readEntities returns a DOCTYPE's entities, if the document's uses of them stay within the limits.
func readEntities(doctype, document string) (map[string]string, error) {
	e := entities{map[string]string{}, map[string]string{}, map[string]bool{}}
	var names []string
	for _, m := range declaration.FindAllStringSubmatch(doctype, maxEntities+1) {
		name, text := m[2], m[3]
		switch _, repeated := e.written[name]; {
		case text == "SYSTEM" || text == "PUBLIC":
			return nil, fmt.Errorf("the entity '%s' is external, and Bourse reads none: put its text in its declaration", name)
		case m[1] != "":
			return nil, fmt.Errorf("the entity '%%%s' is a parameter entity: put its text where it is used", name)
		case !repeated:
			e.written[name] = text[1 : len(text)-1]
		}
		names = append(names, name)
	}
	if len(names) > maxEntities {
		return nil, fmt.Errorf("a file declares at most %d entities", maxEntities)
	}
	for _, name := range names {
		if _, err := e.expand(name); err != nil {
			return nil, err
		}
	}
	size := 0
	for rest := range strings.SplitSeq(document, "&") {
		name, _, _ := strings.Cut(rest, ";")
		if size += len(e.expanded[name]); size > maxExpansion {
			return nil, fmt.Errorf("its entities expand to more than %d MB", maxExpansion>>20)
		}
	}
	return e.expanded, nil
}

func (e entities) expand(name string) (string, error) {
	if text, done := e.expanded[name]; done {
		return text, nil
	}
	rest, declared := e.written[name]
	switch {
	case predefined.MatchString(name):
		return html.UnescapeString("&" + name + ";"), nil
	case !declared:
		return "", fmt.Errorf("the entity '%s' is not declared", name)
	case e.open[name]:
		return "", fmt.Errorf("the entity '%s' contains itself", name)
	case strings.Contains(rest, "<"):
		return "", fmt.Errorf("the entity '%s' holds markup, and may hold only text", name)
	}
	e.open[name] = true
	var text strings.Builder
	for at := reference.FindStringIndex(rest); at != nil && text.Len() <= maxEntity; at = reference.FindStringIndex(rest) {
		inner, err := e.expand(rest[at[0]+1 : at[1]-1])
		if err != nil {
			return "", err
		}
		text.WriteString(rest[:at[0]] + inner)
		rest = rest[at[1]:]
	}
	if text.Len()+len(rest) > maxEntity {
		return "", fmt.Errorf("the entity '%s' expands to more than %d KB", name, maxEntity>>10)
	}
	e.expanded[name] = text.String() + rest
	return e.expanded[name], nil
}
