package hbase

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tsuna/gohbase/filter"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// cellFilters has the region servers leave out rows by their cells.
type cellFilters struct {
	layout layout
	space  keySpace
	// tested names the columns that it looks at.
	tested []string
}

// of returns a filter that passes every row for which c is true, or nil.
func (f *cellFilters) of(c condition) filter.Filter {
	if c.op != plan.OpAnd && c.op != plan.OpOr {
		return f.test(c)
	}
	if c.op == plan.OpOr && (len(c.terms) == 0 || len(c.terms) > patternChoices) {
		return nil
	}
	before, terms := len(f.tested), make([]filter.Filter, len(c.terms))
	for i, term := range c.terms {
		terms[i] = f.of(term)
	}
	if c.op == plan.OpAnd {
		return client.AllOf(terms...)
	}
	either := client.AnyOf(terms...)
	if either == nil {
		f.tested = f.tested[:before]
	}
	return either
}

func (f *cellFilters) test(c condition) filter.Filter {
	column, ok := f.layout.cellOf(c.field)
	if !ok || f.space.partOf(c.field) >= 0 {
		return nil
	}
	field := f.space.fields[c.field]
	pattern, ok := f.pattern(c, field)
	if !ok {
		return nil
	}
	if !slices.Contains(f.tested, field.Name) {
		f.tested = append(f.tested, field.Name)
	}
	// A row without the cell must come back if that may be an error: Phoenix may have packed its columns into another.
	inPlace, ok := f.layout.(*mapped)
	return client.CellMatches(column, "^(?:"+pattern+")", field.NotNull || ok && inPlace.phoenix != nil)
}

func (f *cellFilters) pattern(c condition, field storage.Field) (string, bool) {
	_, own := f.layout.(*native)
	switch {
	case c.op == plan.OpIsNull:
		return `\z`, own
	case c.op == opNotNull && own:
		return ".", true
	case c.op == opNotNull:
		return "", true
	case field.Type.Kind == value.Text && c.constant.Result.IsText() && (c.op == plan.OpEqual || c.op == plan.OpLike):
		if pattern, ok := textPattern(c); ok && own {
			return literalPattern(string(rune(textMark))) + pattern, true
		} else if ok {
			return fmt.Sprintf("%s|.{%d}", pattern, min(field.Type.Length, client.MaxKeyBytes)+1), true
		}
	}
	op, bound, ok := c.in(field.Type)
	if !ok || op == plan.OpLike {
		return "", false
	}
	choices, ok := f.spanPatterns(c.field, op, bound)
	pattern := "(?:" + strings.Join(append(choices, "(?!)"), "|") + ")"
	if own {
		return "(?=.)" + pattern, ok // NULL is an empty cell.
	}
	return pattern + f.otherWidths(c.field, bound), ok
}

func (f *cellFilters) spanPatterns(field int, op string, bound value.Value) (patterns []string, ok bool) {
	if op == plan.OpNotEqual {
		below, hasBelow := f.spanPatterns(field, plan.OpLess, bound)
		above, hasAbove := f.spanPatterns(field, plan.OpGreater, bound)
		return append(below, above...), hasBelow && hasAbove
	}
	spans, ok := f.layout.cellSpans(field, op, bound)
	for _, span := range spans {
		patterns = append(patterns, rangePattern(span))
	}
	return patterns, ok
}

// otherWidths also passes a number's cell of the wrong size, so that it is still an error.
func (f *cellFilters) otherWidths(field int, model value.Value) string {
	t := f.space.fields[field].Type
	if spans, ok := f.layout.cellSpans(field, plan.OpEqual, model); ok && len(spans) > 0 && (t.Kind == value.Int || t.IsFloat()) {
		return fmt.Sprintf(`|(?!.{%d}\z)`, len(spans[0].Start))
	}
	return ""
}

// textPattern matches what may equal, or start with, a constant of printable ASCII. In every collation that is the
// same letters in either case, or a text with other characters, such as accents, which is left for Bourse to judge.
func textPattern(c condition) (string, bool) {
	text := strings.TrimRight(c.constant.Value.Text, " ")
	if len(text) > patternBytes || strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return "", false
	}
	pattern := literalPattern(text)
	if !c.collation.CaseSensitive() {
		pattern = "(?i:" + pattern + ")"
	}
	if c.op == plan.OpEqual {
		pattern += ` *+\z`
	}
	return "(?:" + pattern + "|[ -~]*+.)", true
}

// keyFilter returns a filter for the conditions on key parts that ranges cannot express, or nil.
func (k keySpace) keyFilter(boxes []box) filter.Filter {
	var choices []string
	for _, b := range boxes {
		pattern, passed := "", ""
		for part, allowed := range b {
			if part >= len(b.usable()) && !allowed.isFree() {
				pattern, passed = pattern+passed+rangePattern(allowed.Range), ""
			}
			passed += k.partPattern(part)
		}
		if !slices.Contains(choices, pattern) {
			choices = append(choices, pattern)
		}
		if pattern == "" || len(choices) > patternChoices {
			return nil
		}
	}
	if len(choices) == 0 {
		return nil
	}
	return client.KeyMatches(fmt.Sprintf("^.{%d}(?:%s)", k.saltBytes(), strings.Join(choices, "|")))
}

func (k keySpace) saltBytes() int { return len(k.order.prefixes("", false)[0]) }

// period is the times, in milliseconds, at which a wanted row has a cell. Since is 0 if there is no telling.
type period struct{ since, until int64 }

// narrow takes in what c says of the field that shows when a row was last written.
func (p *period) narrow(c condition, field int, t value.Type) {
	if c.op == plan.OpAnd {
		for _, term := range c.terms {
			p.narrow(term, field, t)
		}
	}
	op, bound, ok := c.in(t)
	if !ok || c.field != field || inclusive[op] == "" {
		return
	}
	first, last := bound.Int, bound.Int
	if t.Kind == value.DateTime || t.Kind == value.Timestamp {
		const perSecond = 1000
		if first, last = first/perSecond, last/perSecond; t.Scale < 3 { // The field is rounded.
			first, last = first-perSecond, last+perSecond
		}
	} else if t.Kind != value.Int {
		return
	}
	if inclusive[op] != plan.OpLessEqual {
		p.since = max(p.since, first)
	}
	if inclusive[op] != plan.OpGreaterEqual && last+1 > 0 && (p.until == 0 || last+1 < p.until) {
		p.until = last + 1
	}
}
