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

// noSeparator is that of a file with one column. It is no part of valid UTF-8.
const noSeparator = 0xff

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
		best, count = sampleOf(text, final, best.records[0].start, noSeparator), 1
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

// isHeader compares a record with those below it. Years and dates can be names, as in a report with a column for each.
func isHeader(top sampled, below []sampled, hints Hints) (bool, error) {
	if hints.Header != nil {
		return *hints.Header, nil
	}
	var typed, typedUnlike, wordsUnlike, typedBelow int
	for i, cell := range top.Cells {
		own, rest := classify(cell), classBelow(below, i)
		if rest.typed() {
			typedBelow++
		}
		switch {
		case own == word && rest.typed():
			wordsUnlike++
		case own == year && rest == number, own == date && (rest == number || rest == year):
			typedUnlike++
			typed++
		case own.typed():
			typed++
		}
	}
	switch {
	case typed == 0:
		return wordsUnlike > 0 || typedBelow == 0, nil
	case typed == typedUnlike && typed+wordsUnlike > 1:
		return true, nil
	case typed > typedUnlike && wordsUnlike == 0:
		return false, nil
	default:
		return false, sqlerr.New(sqlerr.WrongColumnValue,
			"line %d could be a header or a row: set the option header to true or false", top.Line)
	}
}

// headed returns the layout of the rows below a header.
func headed(separator byte, header sampled, below []sampled) (Layout, Start) {
	layout := Layout{Separator: separator, Width: max(named(header.Cells), 1)}
	for _, r := range below {
		if len(r.Cells) == len(header.Cells) {
			layout.Width = max(layout.Width, named(r.Cells))
		}
	}
	layout.Names = append(header.Cells, "")[:layout.Width]
	layout.Padded = len(header.Cells)
	endsEmpty := func(r sampled) bool { return len(r.Cells) == layout.Width+1 && r.Cells[layout.Width] == "" }
	// One row with a spare separator is more likely a value with a separator in it.
	if count, times := usualCount(below); count == layout.Width+1 && times > 1 && slices.ContainsFunc(below, endsEmpty) {
		layout.Padded = count
	}
	if len(below) > 1 && isUnits(below[0].Cells, below[1:]) {
		return layout, below[0].end
	}
	return layout, header.end
}

// isUnits reports whether a row has nothing but short words above columns of numbers.
func isUnits(cells []string, below []sampled) bool {
	const longestUnit = 12
	found := false
	for i, cell := range cells {
		if own := classify(cell); own != nothing {
			if own != word || len(cell) > longestUnit || cell[0] == '#' || strings.ContainsAny(cell, "123456789") ||
				!classBelow(below, i).typed() {
				return false
			}
			found = true
		}
	}
	return found && len(cells) > 1
}

// namesAbove looks at the line above a table that has no header of its own shape.
func namesAbove(above sampled, count int, hints Hints) ([]string, error) {
	if isComment(&above.Record) {
		return nil, nil
	}
	for _, separator := range separators {
		other := Scanner{Text: above.Text, Separator: separator, Final: true}
		if other.Next() && len(other.Cells) == count && !hasTyped(other.Cells) && hints.Header == nil {
			return other.Cells, nil
		}
	}
	if len(above.Cells) == 1 && classify(above.Cells[0]) == word {
		return nil, nil
	}
	return nil, sqlerr.New(sqlerr.TooFewFields, "line %d has %d fields, but the rows below it have %d: "+
		"correct it, or set the option skip to %[1]d", above.Line, len(above.Cells), count)
}
