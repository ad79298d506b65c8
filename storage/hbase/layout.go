package hbase

import (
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
}

// decoder fills row with the chosen fields. Their texts point into cells.
type decoder func(cells client.Cells, row []value.Value) error

// keyOrder is what pushdown needs to know of row keys.
type keyOrder interface {
	// parts are the leading key columns whose values can be looked for.
	parts() []KeyPart
	// span returns the bytes that v gives a part, and the first bytes after all the keys that go on from those.
	// These are empty if there are none.
	span(part int, v value.Value) (at, after string)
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
