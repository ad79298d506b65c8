package sqltest

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"bourse/server/client"
)

const anyCell = "<any>"

// splitCells cuts "| a | b |" into its cells, which keep their escapes.
func splitCells(line string) []string {
	var cells []string
	start := 1
	for i := start; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '|':
			cells, start = append(cells, strings.TrimSpace(line[start:i])), i+1
		}
	}
	if rest := strings.TrimSpace(line[min(start, len(line)):]); rest != "" {
		cells = append(cells, rest)
	}
	return cells
}

var escapes = map[byte]byte{'\\': '\\', '|': '|', 'n': '\n', 't': '\t'}

func unescape(cell string) string {
	var text []byte
	for i := 0; i < len(cell); i++ {
		c := cell[i]
		if c == '\\' && i+1 < len(cell) {
			if plain, ok := escapes[cell[i+1]]; ok {
				c, i = plain, i+1
			} else if code, err := strconv.ParseUint(cell[i+2:min(i+4, len(cell))], 16, 8); err == nil && cell[i+1] == 'x' {
				c, i = byte(code), i+3
			}
		}
		text = append(text, c)
	}
	return string(text)
}

// spell returns the cell that matches only c.
func spell(c client.Cell) string {
	if c.Null {
		return "NULL"
	}
	special := c.Text == "NULL" || c.Text == anyCell || strings.HasPrefix(c.Text, "~")
	var cell strings.Builder
	for i := 0; i < len(c.Text); {
		r, size := utf8.DecodeRuneInString(c.Text[i:])
		atEdge := i == 0 || i+size == len(c.Text)
		switch {
		case r == '\\' || r == '|':
			cell.WriteString(`\` + string(r))
		case r == '\n':
			cell.WriteString(`\n`)
		case r == '\t':
			cell.WriteString(`\t`)
		case r == utf8.RuneError || !unicode.IsPrint(r) || r == ' ' && atEdge || special && i == 0:
			for _, b := range []byte(c.Text[i : i+size]) {
				fmt.Fprintf(&cell, `\x%02X`, b)
			}
		default:
			cell.WriteRune(r)
		}
		i += size
	}
	return cell.String()
}

// tolerances are relative. A FLOAT has 6 digits in the text protocol, and all its bits in the binary one.
var tolerances = map[string]float64{"DOUBLE": 1e-13, "FLOAT": 1e-6}

func cellMatches(want string, got client.Cell, columnType string) bool {
	switch {
	case want == anyCell:
		return true
	case want == "NULL" || got.Null:
		return want == "NULL" && got.Null
	case strings.HasPrefix(want, "~"):
		const slack = 1 + 1e-9
		return within(want[1:], got.Text, lastDigitUnit(want[1:])*slack)
	case unescape(want) == got.Text:
		return true
	default:
		tolerance, inexact := tolerances[columnType]
		number, _ := strconv.ParseFloat(want, 64)
		return inexact && within(want, got.Text, 5*tolerance*math.Abs(number))
	}
}

func within(want, got string, distance float64) bool {
	a, errA := strconv.ParseFloat(want, 64)
	b, errB := strconv.ParseFloat(got, 64)
	return cmp.Or(errA, errB) == nil && math.Abs(a-b) <= distance
}

func lastDigitUnit(number string) float64 {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(number), "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	power, _ := strconv.Atoi(exponent)
	return math.Pow10(power - len(fraction))
}
