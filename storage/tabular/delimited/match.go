package delimited

import (
	"slices"
	"strings"
	"unicode"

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

// Match is Sniff for a file whose columns are expected: it looks for a header with those names, or else for rows
// with one of the given widths. It needs only one record, so it suits a file that is still being written.
func Match(text string, final bool, hints Hints, names []string, widths []int) (_ Layout, _ Start, found bool) {
	all := samples(text, final, hints)
	if hints.Header == nil || *hints.Header {
		if s, at := findHeader(all, names); at >= 0 {
			layout, start := headed(s.separator, s.records[at], s.records[at+1:])
			return layout, start, true
		}
	}
	var best sample
	var layout Layout
	first, most := 0, 0
	for _, s := range all {
		for _, width := range widths {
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
	case hints.Header != nil && *hints.Header:
		return layout, best.records[first].end, true
	default:
		return layout, best.records[0].start, true
	}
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
			// A title or a value may happen to be a column's name, and then few of its neighbours are.
			convincing := matches*2 > min(filled(r.Cells), len(names)) && (len(r.Cells) > 1 || len(names) == 1 || isAlone(s)) ||
				i == 0 && len(r.Cells) > 1 && !hasTyped(r.Cells) && len(s.records) > 1 && hasTyped(s.records[1].Cells)
			if matches > 0 && convincing && (matches > most || matches == most && i == at && len(r.Cells) >= len(best.records[at].Cells)) {
				best, at, most = s, i, matches
			}
			if len(r.Cells) > 2 && filled(r.Cells) > 2 && hasTyped(r.Cells) {
				break // The rows have begun, and a header further down must not hide them.
			}
			if len(r.Cells) == len(names) && len(names) <= 2 && hasTyped(r.Cells) {
				break
			}
		}
	}
	return best, at
}

// isAlone reports whether a sample is of one column, with values in it.
func isAlone(s sample) bool {
	_, times := usualCount(s.records)
	return times == 0 && len(s.records) > 1 && hasTyped(s.records[1].Cells)
}
