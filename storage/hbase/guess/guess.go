// Package guess says what type a sample of cells looks like. Where they could be several, it takes the one that loses least.
package guess

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"bourse/plan/value"
)

// Encoding is a suffix in a column mapping.
type Encoding string

// The encodings of a cell.
const (
	Text    Encoding = "#s"
	Java    Encoding = "#b"
	Phoenix Encoding = "#phoenix"
)

// Reading is one way to read cells.
type Reading struct {
	Type     value.Type
	Encoding Encoding
}

// Bytes reads any cell.
var Bytes = Reading{value.LongBlob, Text}

// Sample is some of one column's cells.
type Sample struct {
	Name string
	// Cells has no empty one.
	Cells [][]byte
	// Whole says that the column has no other cells, and FromPhoenix that Phoenix wrote the table.
	Whole, FromPhoenix bool
	// Decode reads a cell as a query would.
	Decode func(Reading) func(cell []byte) (value.Value, error)
}

// Reading returns one that every cell of the sample decodes by.
func (s Sample) Reading() Reading {
	guesses := []func() (Reading, bool){s.asText, s.asJava}
	if s.FromPhoenix {
		guesses = []func() (Reading, bool){s.asPhoenixText, s.asPhoenix, s.asJava}
	} else if s.all(hasFlippedSign) {
		guesses = []func() (Reading, bool){s.asText, s.asPhoenix, s.asJava}
	}
	for _, guess := range guesses {
		if reading, ok := guess(); ok && s.holds(reading, func(value.Value) bool { return true }) {
			return reading
		}
	}
	return Bytes
}

func (s Sample) all(test func(cell []byte) bool) bool {
	return !slices.ContainsFunc(s.Cells, func(cell []byte) bool { return !test(cell) })
}

// holds reports whether every cell decodes, to a value that passes a test.
func (s Sample) holds(reading Reading, test func(value.Value) bool) bool {
	decode := s.Decode(reading)
	return s.all(func(cell []byte) bool {
		v, err := decode(cell)
		return err == nil && test(v)
	})
}

// width returns the length that all the cells have, or 0.
func (s Sample) width() int {
	if len(s.Cells) > 0 && s.all(func(cell []byte) bool { return len(cell) == len(s.Cells[0]) }) {
		return len(s.Cells[0])
	}
	return 0
}

// IsText reports whether bytes are UTF-8 without control characters, other than those of layout.
func IsText(data []byte) bool {
	return utf8.Valid(data) && !bytes.ContainsFunc(data, func(r rune) bool { return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r' })
}

// hasFlippedSign is true of Phoenix's small integers, which would be near the ends of their range as Java's.
func hasFlippedSign(cell []byte) bool {
	return len(cell) >= 4 && (bytes.HasPrefix(cell, []byte{0x80, 0}) || bytes.HasPrefix(cell, []byte{0x7F, 0xFF}))
}
