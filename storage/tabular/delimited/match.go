package delimited

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"bourse/sqlerr"
	"bourse/storage/tabular/spelling"
)

// NameKey returns what must be equal for two column names to match: Adj Close matches adj_close.
func NameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, spelling.Compose(name))
}

// Expected is the columns that a file is bound for, and how many fields its rows may have without a header.
type Expected struct {
	Names  []string
	Widths []int
}

// Misfit is the error for lines that are neither a header nor a row.
func (e *Expected) Misfit() error {
	return sqlerr.New(sqlerr.ValueCount, "expected a header with the columns' names, or %d fields", len(e.Names))
}

// Find is Match for a file that must have a table.
func (e *Expected) Find(text string, final bool, hints Hints) (Layout, Start, error) {
	layout, start, found := e.Match(text, final, hints)
	if !found {
		return layout, start, fmt.Errorf("%w: correct it, or set the option columns, separator or skip", e.Misfit())
	}
	return layout, start, nil
}

// Match is Sniff for a file whose columns are expected: it looks for a header with those names, or else for rows
// with one of the widths. It needs only one record, so it suits a file that is still being written.
func (e *Expected) Match(text string, final bool, hints Hints) (_ Layout, _ Start, found bool) {
	all := samples(text, final, hints)
	if hints.Header == nil || *hints.Header {
		if s, at := findHeader(all, e.Names); at >= 0 {
			layout, start := headed(s.separator, s.records[at], s.records[at+1:])
			if _, times := usualCount(s.records[at+1:]); times == 0 && layout.Width > 1 {
				layout.Separator = separatorBelow(all, layout, start)
			}
			return layout, start, true
		}
	}
	var best sample
	var layout Layout
	first, most := 0, 0
	for _, s := range all {
		for _, width := range e.Widths {
			for _, count := range []int{width, width + 1} {
				fits := func(r sampled) bool { return len(r.Cells) == count && named(r.Cells) <= width }
				// With one column, every separator that a value lacks fits it.
				if times := countFunc(s.records, fits); times > most || times == most && times > 0 && width == 1 {
					best, first, most = s, slices.IndexFunc(s.records, fits), times
					layout = Layout{Separator: s.separator, Width: width, Padded: count}
				}
			}
		}
	}
	switch {
	case most == 0:
		return Layout{}, Start{}, false
	case first > 0 && namesIn(best.records[first-1], layout.Width) != nil && hints.Header != nil && *hints.Header:
		return layout, best.records[first].start, true
	case hints.Header != nil && *hints.Header:
		return layout, best.records[first].end, true
	case isPaddedTitle(best.records, 0):
		return layout, best.records[1].start, true
	default:
		return layout, best.records[0].start, true
	}
}

// separatorBelow returns the separator of the rows, which in some exports is not that of their header.
func separatorBelow(all []sample, layout Layout, start Start) byte {
	for _, s := range all {
		if countFunc(s.records, func(r sampled) bool { return r.start.At >= start.At && len(r.Cells) == layout.Width }) > 1 {
			return s.separator
		}
	}
	return layout.Separator
}

func countFunc(records []sampled, holds func(sampled) bool) (n int) {
	for _, r := range records {
		if holds(r) {
			n++
		}
	}
	return n
}

// findHeader returns the record near the top that has the most of names, or -1.
func findHeader(all []sample, names []string) (best sample, at int) {
	keys := map[string]bool{}
	for _, name := range names {
		keys[NameKey(name)] = NameKey(name) != ""
	}
	at, most := -1, 0
	for _, s := range all {
		for i, r := range s.records[:min(len(s.records), maxTitles)] {
			matches := 0
			for _, cell := range r.Cells {
				if keys[NameKey(cell)] {
					matches++
				}
			}
			better := matches > most || matches == most && i == at && len(r.Cells) >= len(best.records[at].Cells)
			if better && isConvincing(s, i, matches, len(names)) {
				best, at, most = s, i, matches
			}
			if filled(r.Cells) >= min(len(names), 3) && hasTyped(r.Cells) {
				break // The rows have begun, and a header further down must not hide them.
			}
		}
	}
	return best, at
}

// isConvincing reports whether a record with some of the names is a header. A title or a value may happen to be a
// column's name too.
func isConvincing(s sample, i, matches, names int) bool {
	cells := s.records[i].Cells
	overData := !hasTyped(cells) && i+1 < len(s.records) && hasTyped(s.records[i+1].Cells)
	if len(cells) == 1 {
		_, times := usualCount(s.records)
		return names == 1 || times == 0 && overData
	}
	return matches*2 > min(filled(cells), names) || overData
}
