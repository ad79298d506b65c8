package hbase

import (
	"strings"

	"bourse/plan/value"
	"bourse/storage/hbase/client"
)

// layout is how a table's rows are laid out in keys and cells.
type layout interface {
	// check returns an error unless a table with this schema can be read by the layout.
	check(schema *client.Schema) error
	// order says how row keys follow from values.
	order() keyOrder
	// reader returns the query that fetches these fields of every row, and its decoder, for one goroutine.
	reader(fields []int) (client.Query, decoder)

	// cellOf returns the one cell that holds a field, if there is one.
	cellOf(field int) (client.Column, bool)
	// cellSpans returns the bytes that a field's cell may have where "field op v" is true, if they can be told.
	cellSpans(field int, op string, v value.Value) ([]client.Range, bool)
	// timestampField returns the field that shows when a row was last written, or -1.
	timestampField() int

	// encodeKey and encodeRow take a row of all the fields.
	encodeKey(row []value.Value) (string, error)
	encodeRow(row []value.Value) (encodedRow, error)
	// otherKeys returns the other row keys that read as the same values, as "007" does for 7.
	otherKeys(row []value.Value) []string
}

// encodedRow is a row as it is written.
type encodedRow struct {
	key   string
	cells client.Cells
}

// cellGroup is the cells of a family whose qualifiers have a prefix.
type cellGroup struct{ family, prefix string }

func (g cellGroup) holds(cell client.Cell) bool {
	return string(cell.Family) == g.family && strings.HasPrefix(viewAsText(cell.Qualifier), g.prefix)
}

// keySpan is a range of the bytes that a key may have from one of its parts on.
type keySpan struct {
	client.Range
	// point says that Start is the part's bytes, and that the next part follows them.
	point bool
}

// decoder fills row with the chosen fields. Their texts point into cells.
type decoder func(cells client.Cells, row []value.Value) error

// keyOrder is what pushdown needs to know of row keys.
type keyOrder interface {
	// parts are the leading key columns whose values can be looked for.
	parts() []KeyPart
	// spans returns where the keys lie for which "part op v" is true, if that can be told. They may hold others.
	spans(part int, op string, v value.Value) ([]keySpan, bool)
	// sorted reports whether a part is never NULL, and its bytes compare as its values do, or in reverse if it descends.
	sorted(part int) bool
	// partLength returns how many bytes a part takes at the start of rest.
	partLength(part int, rest []byte) (int, bool)
	// wholeKey returns the row key that has these points as its parts, if they make one.
	wholeKey(points []string) (string, bool)
	// prefixes returns what may come before the parts, given the first part's bytes if they are known.
	prefixes(first string, known bool) []string
}

// successor returns the first key after all that start with prefix, or "" if there is none.
func successor(prefix string) string {
	for i := len(prefix) - 1; i >= 0; i-- {
		if prefix[i] != 0xFF {
			return prefix[:i] + string([]byte{prefix[i] + 1})
		}
	}
	return ""
}
