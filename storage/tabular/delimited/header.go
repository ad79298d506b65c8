package delimited

import (
	"slices"
	"strings"

	"bourse/sqlerr"
)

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

// isUnits reports whether a row has nothing but such as $, USD or (shares), above columns of numbers.
func isUnits(cells []string, below []sampled) bool {
	const longestUnit = 12
	for i, cell := range cells {
		own := classify(cell)
		unit := own == word && len(cell) <= longestUnit && cell[0] != '#' && !strings.ContainsAny(cell, "123456789") &&
			(len(cell) <= 2 || cell == strings.ToUpper(cell) || strings.ContainsAny(cell, "([/"))
		if cell != "" && cell != "-" && (!unit || !classBelow(below, i).typed()) {
			return false
		}
	}
	return len(cells) > 1 && !isBlank(cells)
}

// isPaddedTitle reports whether a record is some words in the first cell of a spreadsheet, above an empty row.
func isPaddedTitle(records []sampled, i int) bool {
	r := records[i]
	return i+1 < len(records) && records[i+1].start.Lines > r.end.Lines && len(r.Cells) > 1 && named(r.Cells) == 1 &&
		strings.Contains(r.Cells[0], " ") && classify(r.Cells[0]) == word
}

// namesIn returns the names in a line, if some separator cuts it into that many.
func namesIn(line sampled, count int) []string {
	for _, separator := range separators {
		other := Scanner{Text: line.Text, Separator: separator, Final: true}
		if other.Next() && filled(other.Cells) == count && !hasTyped(other.Cells) {
			return other.Cells
		}
	}
	return nil
}

// namesAbove looks at the line above a table that has no header of its own shape.
func namesAbove(above sampled, count int, hints Hints) ([]string, error) {
	if isComment(&above.Record) {
		return nil, nil
	}
	if names := namesIn(above, count); names != nil && hints.Header == nil {
		return names, nil
	}
	if named(above.Cells) == 1 && classify(above.Cells[0]) == word {
		return nil, nil
	}
	return nil, sqlerr.New(sqlerr.TooFewFields, "line %d has %d fields, but the rows below it have %d: "+
		"correct it, or set the option skip to %[1]d", above.Line, len(above.Cells), count)
}
