package delimited

import (
	"slices"
	"strings"

	"bourse/sqlerr"
)

// Hints is what the user said of a file's shape.
type Hints struct {
	// Separator is 0 if it is to be found.
	Separator byte
	// Header is nil if that is to be found out.
	Header *bool
	// Skip is how many lines at the top to pass over.
	Skip int
}

// maxTitles is how many records may stand above a header.
const maxTitles = 30

// Sniff finds the table in the text at the top of a file, which is all of it if final is set.
func Sniff(text string, final bool, hints Hints) (Layout, Start, error) {
	best := likeliest(samples(text, final, hints))
	count, times := usualCount(best.records)
	if len(best.records) == 0 {
		return Layout{}, Start{}, sqlerr.New(sqlerr.CannotReadFile, "the file is empty")
	}
	if isOneColumn(best.records, times) && hints.Separator == 0 {
		best, count = sampleOf(text, final, best.records[0].start, NoSeparator), 1
	}
	count = max(count, 1)
	first := firstOfTable(best.records, count)
	top, below := best.records[first], best.records[first+1:]
	header, err := isHeader(top, below, hints)
	switch {
	case err != nil:
		return Layout{}, Start{}, err
	case header:
		layout, start := headed(best.separator, top, below)
		return layout, start, nil
	}
	layout := Layout{Separator: best.separator, Width: count}
	if first > 0 {
		layout.Names, err = namesAbove(best.records[first-1], count, hints)
	}
	return layout, top.start, err
}

// likeliest returns the sample in which the most records agree on their number of cells.
func likeliest(all []sample) sample {
	best := all[len(all)-1]
	for _, other := range slices.Backward(all[:len(all)-1]) {
		bestCount, bestTimes := usualCount(best.records)
		count, times := usualCount(other.records)
		if times > bestTimes || times == bestTimes && times > 0 && (count >= bestCount || commasAreInNumbers(other)) {
			best = other
		}
	}
	return best
}

func commasAreInNumbers(s sample) bool {
	for _, r := range s.records {
		if slices.ContainsFunc(r.Cells, func(c string) bool { return strings.Contains(c, ",") && classify(c) == word }) {
			return false
		}
	}
	return true
}

// isOneColumn reports whether the separators, which times records agree on, are only parts of values.
func isOneColumn(records []sampled, times int) bool {
	if times == 0 {
		return true
	}
	if len(records[0].Cells) != 1 || len(records) == 1 {
		return false
	}
	wholeValues := !slices.ContainsFunc(records[1:], func(r sampled) bool { return classify(Trim(r.Text)) == word })
	last := records[len(records)-1]
	return wholeValues || times*2 < len(records) && len(last.Cells) == 1
}

// named returns how many cells a record has without the empty ones at its end.
func named(cells []string) int {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return len(cells)
}

// firstOfTable returns the position of the header or the first row, past titles and rows of group names.
func firstOfTable(records []sampled, count int) int {
	spare := count
	for _, r := range records {
		if len(r.Cells) == count {
			spare = min(spare, count-named(r.Cells))
		}
	}
	fits := func(r sampled) bool {
		n := len(r.Cells)
		return !isComment(&r.Record) && (n == count || n > count && named(r.Cells) <= count || n == count-1 && n > 1 && spare > 0)
	}
	first := max(slices.IndexFunc(records, fits), 0)
	if isPaddedTitle(records, first) {
		first++
	}
	widest := 0
	for i := first; i < min(len(records), maxTitles); i++ {
		cells := records[i].Cells
		if !fits(records[i]) {
			continue
		}
		overData := i+1 < len(records) && hasTyped(records[i+1].Cells)
		if i > first && filled(cells) > widest && !hasTyped(cells) && (overData || widest*2 < count) {
			return i
		}
		if widest = max(widest, filled(cells)); widest >= count-spare || widest > 2 && hasTyped(cells) {
			break
		}
	}
	return first
}
