//go:build services

package fuzz

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"bourse/server/client"
	"bourse/sqlerr"
)

// answer is a result, or the error that a server sent.
type answer struct {
	client.Table
	refusal *sqlerr.Error
}

func (a answer) code() sqlerr.Code {
	if a.refusal == nil {
		return 0
	}
	return a.refusal.Code
}

func (a answer) labels() (labels []string) {
	for _, c := range a.Columns {
		labels = append(labels, c.Name)
	}
	return labels
}

func (a answer) families() (families []string) {
	for _, c := range a.Columns {
		families = append(families, family(c.Type))
	}
	return families
}

// family keeps a type's scale, and drops its width.
func family(name string) string {
	hasSuffix := func(suffix string) bool { return strings.HasSuffix(name, suffix) }
	switch {
	case hasSuffix("INT") || hasSuffix("YEAR"):
		return "integer"
	case strings.HasPrefix(name, "DECIMAL"):
		_, scale, _ := strings.Cut(name, ",")
		return "DECIMAL(*," + scale
	case name == "FLOAT" || name == "DOUBLE":
		return "float"
	case hasSuffix("CHAR") || hasSuffix("TEXT") || name == "ENUM" || name == "SET":
		return "text"
	case hasSuffix("BINARY") || hasSuffix("BLOB"):
		return "bytes"
	default:
		return strings.Replace(name, "TIMESTAMP", "DATETIME", 1)
	}
}

// sortRows orders doubles by their first digits, which rounding errors leave alone.
func (a answer) sortRows() {
	key := func(row []client.Cell) (key string) {
		for i, cell := range row {
			if number, err := strconv.ParseFloat(cell.Text, 64); err == nil && a.Columns[i].Type == "DOUBLE" {
				cell.Text = strconv.FormatFloat(number, 'e', 8, 64)
			} else if strings.HasPrefix(a.Columns[i].Type, "DECIMAL") {
				cell = withoutZeros(cell)
			}
			key += cell.String() + "\x00"
		}
		return key
	}
	slices.SortFunc(a.Rows, func(x, y []client.Cell) int { return strings.Compare(key(x), key(y)) })
}

// withoutZeros drops the zeros that end a DECIMAL's fraction.
func withoutZeros(cell client.Cell) client.Cell {
	if strings.Contains(cell.Text, ".") {
		cell.Text = strings.TrimSuffix(strings.TrimRight(cell.Text, "0"), ".")
	}
	return cell
}

// outcome is what both servers made of a query.
type outcome struct {
	query
	mysql, bourse answer
}

// fault names the worst way in which the answers differ, if they do.
func (o outcome) fault() string {
	switch {
	case o.mysql.code() != o.bourse.code():
		return fmt.Sprintf("error %d for %d", o.bourse.code(), o.mysql.code())
	case len(o.mysql.Rows) != len(o.bourse.Rows) || len(o.mysql.Columns) != len(o.bourse.Columns) || o.differingRows() != nil:
		return "value"
	case !slices.Equal(o.mysql.families(), o.bourse.families()):
		return "type"
	case !slices.Equal(o.mysql.labels(), o.bourse.labels()):
		return "label"
	default:
		return ""
	}
}

func (o outcome) differingRows() (rows []int) {
	for row := range min(len(o.mysql.Rows), len(o.bourse.Rows)) {
		for i := range min(len(o.mysql.Columns), len(o.bourse.Columns)) {
			if !sameCell(o.mysql.Rows[row][i], o.bourse.Rows[row][i], o.mysql.Columns[i].Type) {
				rows = append(rows, row)
				break
			}
		}
	}
	return rows
}

// sameCell gives a DOUBLE 13 digits, since the order of a variance's steps is not fixed.
func sameCell(want, got client.Cell, columnType string) bool {
	if want == got || want.Null || got.Null || columnType != "DOUBLE" {
		return want == got
	}
	x, errX := strconv.ParseFloat(want.Text, 64)
	y, errY := strconv.ParseFloat(got.Text, 64)
	return errX == nil && errY == nil && math.Abs(x-y) <= 1e-13*math.Abs(x)
}

// describe shows one row of the answer.
func (a answer) describe(row int) string {
	if a.refusal != nil {
		return fmt.Sprintf("error %d: %.150s", a.refusal.Code, a.refusal.Message)
	}
	description := fmt.Sprintf("%v, %d rows", a.families(), len(a.Rows))
	if row < len(a.Rows) {
		description += fmt.Sprintf(", row %d: %.100q", row+1, a.Rows[row])
	}
	return description
}
