package sqltest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/server/client"
	"bourse/sqlerr"
)

const (
	errorMark    = "error:"
	affectedMark = "affected:"
	typesMark    = "types:"
	rowMark      = "|"
)

func isExpectation(comment string) bool {
	return slices.ContainsFunc([]string{errorMark, affectedMark, typesMark, rowMark}, func(mark string) bool {
		return strings.HasPrefix(comment, mark)
	})
}

func startsWith(lines []string, mark string) bool {
	return len(lines) > 0 && strings.HasPrefix(lines[0], mark)
}

// answer is what a statement gave.
type answer struct {
	err   error
	table client.Table
	// counted says that affected is known.
	counted  bool
	affected int64
}

// refusal returns the error that the server sent, if it sent one.
func (a answer) refusal() *sqlerr.Error {
	refusal, _ := errors.AsType[*sqlerr.Error](a.err)
	return refusal
}

func (a answer) matches(want []string, ordered bool) bool {
	switch {
	case startsWith(want, errorMark):
		code, message, _ := strings.Cut(strings.TrimSpace(want[0][len(errorMark):]), " ")
		return len(want) == 1 && a.hasCode(code) && strings.Contains(a.err.Error(), strings.TrimSpace(message))
	case a.err != nil:
		return false
	case len(want) == 0:
		return a.table.Columns == nil
	case startsWith(want, affectedMark):
		return len(want) == 1 && a.counted && strings.TrimSpace(want[0][len(affectedMark):]) == fmt.Sprint(a.affected)
	case startsWith(want, typesMark):
		types := splitCells(rowMark + want[0][len(typesMark):])
		return slices.Equal(types, a.types()) && (len(want) == 1 || a.tableMatches(want[1:], ordered))
	default:
		return a.tableMatches(want, ordered)
	}
}

func (a answer) hasCode(code string) bool {
	return a.refusal() != nil && fmt.Sprintf("%d", a.refusal().Code) == code
}

func (a answer) types() []string {
	var types []string
	for _, column := range a.table.Columns {
		types = append(types, column.Type)
	}
	return types
}

func (a answer) tableMatches(lines []string, ordered bool) bool {
	labelsMatch := slices.EqualFunc(splitCells(lines[0]), a.table.Columns, func(want string, got client.Column) bool {
		return want == anyCell || unescape(want) == got.Name
	})
	if !labelsMatch || len(lines)-1 != len(a.table.Rows) {
		return false
	}
	var rows [][]string
	for _, line := range lines[1:] {
		rows = append(rows, splitCells(line))
	}
	if ordered {
		return slices.EqualFunc(rows, a.table.Rows, a.rowMatches)
	}
	return a.pairsOff(rows)
}

func (a answer) rowMatches(want []string, got []client.Cell) bool {
	if len(want) != len(got) {
		return false
	}
	for i, column := range a.table.Columns {
		if !cellMatches(want[i], got[i], column.Type) {
			return false
		}
	}
	return true
}

// pairsOff reports whether each wanted row can have a row of its own. One with <any> may have to give up its first choice.
func (a answer) pairsOff(want [][]string) bool {
	owners := map[int]int{}
	var place func(row int, tried []bool) bool
	place = func(row int, tried []bool) bool {
		for i, got := range a.table.Rows {
			if tried[i] || !a.rowMatches(want[row], got) {
				continue
			}
			tried[i] = true
			if owner, taken := owners[i]; !taken || place(owner, tried) {
				owners[i] = row
				return true
			}
		}
		return false
	}
	for row := range want {
		if !place(row, make([]bool, len(want))) {
			return false
		}
	}
	return true
}

// lines returns the expectation that a matches.
func (a answer) lines(withTypes bool) []string {
	switch {
	case a.refusal() != nil:
		return []string{fmt.Sprintf("%s %d %s", errorMark, a.refusal().Code, a.err)}
	case a.err != nil:
		return []string{"no answer: " + a.err.Error()}
	case a.counted:
		return []string{fmt.Sprintf("%s %d", affectedMark, a.affected)}
	case a.table.Columns == nil:
		return nil
	case withTypes:
		return append([]string{typesMark + " " + strings.Join(a.types(), " | ")}, tableLines(a.table)...)
	default:
		return tableLines(a.table)
	}
}

func tableLines(table client.Table) []string {
	// A long cell is not worth padding the others to.
	const widestPadding = 40
	labels := make([]client.Cell, len(table.Columns))
	for i, column := range table.Columns {
		labels[i] = client.Cell{Text: column.Name, Null: column.Name == "NULL"}
	}
	rows := append([][]client.Cell{labels}, table.Rows...)
	widths := make([]int, len(labels))
	for _, row := range rows {
		for i, cell := range row {
			if width := utf8.RuneCountInString(spell(cell)); width <= widestPadding {
				widths[i] = max(widths[i], width)
			}
		}
	}
	lines := make([]string, len(rows))
	for n, row := range rows {
		lines[n] = rowMark
		for i, cell := range row {
			lines[n] += fmt.Sprintf(" %-*s |", widths[i], spell(cell))
		}
	}
	return lines
}
