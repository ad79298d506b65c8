package hbase

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tsuna/gohbase/filter"
	"time"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

const (
	// The attributes of a table that Bourse creates.
	formatAttribute = "bourse.format"
	layoutAttribute = "bourse.layout"
	formatVersion   = "1"

	family = "d"
	// markerQualifier names the empty cell of a row that is all key: HBase has no row without a cell.
	markerQualifier = "_"
)

// native is Bourse's own layout. A field that the key does not give back has a cell, named by its position, even
// when it is NULL. So one put replaces a whole row, and any column finds every row.
type native struct {
	fields []storage.Field
	key    *rowKey
	// qualifiers is empty for a field without a cell.
	qualifiers []string
	// description is all that the bytes of a row depend on.
	description string
}

func newNative(d Definition, buckets int) (*native, error) {
	n := &native{fields: d.Fields, key: &rowKey{fields: d.Fields, key: d.Key, buckets: buckets}}
	for i := range d.Fields {
		n.qualifiers = append(n.qualifiers, strconv.Itoa(i))
	}
	for _, part := range d.Key {
		if t := &d.Fields[part.Field].Type; t.Kind == value.JSON {
			return nil, sqlerr.Unsupported("a JSON column in the key of an HBase table")
		} else if fixedWidth(t) > 0 {
			n.qualifiers[part.Field] = ""
		}
	}
	var err error
	n.description, err = describeLayout(d, buckets)
	return n, err
}

// storedLayout is the JSON in layoutAttribute.
type storedLayout struct {
	Salt    int            `json:"salt"`
	Columns []storedColumn `json:"columns"`
	Key     []storedPart   `json:"key"`
}

type storedColumn struct {
	Name    string     `json:"name"`
	Type    value.Type `json:"type"`
	NotNull bool       `json:"not_null,omitempty"`
}

type storedPart struct {
	Column     int  `json:"column"`
	Descending bool `json:"descending,omitempty"`
}

func describeLayout(d Definition, buckets int) (string, error) {
	description := storedLayout{Salt: buckets}
	for _, f := range d.Fields {
		if f.Type.Collation == collation.Default {
			f.Type.Collation = ""
		}
		description.Columns = append(description.Columns, storedColumn{strings.ToLower(f.Name), f.Type, f.NotNull})
	}
	for _, p := range d.Key {
		description.Key = append(description.Key, storedPart{p.Field, p.Descending})
	}
	text, err := json.Marshal(description)
	return string(text), err
}

func (n *native) schema() *client.Schema {
	return &client.Schema{
		Attributes: map[string]string{formatAttribute: formatVersion, layoutAttribute: n.description},
		Families: map[string]map[string]string{family: {
			"VERSIONS": "1", "BLOOMFILTER": "ROW", "DATA_BLOCK_ENCODING": "FAST_DIFF",
			// A columnar copy learns of a delete from its tombstone, which any compaction could otherwise remove at once.
			"hbase.hstore.time.to.purge.deletes": strconv.FormatInt(time.Hour.Milliseconds(), 10),
		}},
	}
}

func (n *native) check(schema *client.Schema) error {
	switch version := schema.Attributes[formatAttribute]; {
	case version == "":
		return sqlerr.New(sqlerr.TableExists, "it exists, and Bourse did not create it; to read it in place, give columns=… in CONNECTION")
	case version != formatVersion:
		return sqlerr.New(sqlerr.NotSupported, "it has format %.20s, and this version of Bourse reads format %s", version, formatVersion)
	case schema.Attributes[layoutAttribute] != n.description:
		return sqlerr.New(sqlerr.DefinitionChanged, "it was created with other columns, another key or another salt: %s",
			schema.Attributes[layoutAttribute])
	}
	return nil
}

func (n *native) order() keyOrder { return n.key }

// encode returns the cells of a row of all the fields.
func (n *native) encode(row []value.Value) (client.Cells, error) {
	key, err := n.key.encode(row)
	if err != nil {
		return nil, err
	}
	return n.appendRow(nil, key, row)
}

// appendRow writes every cell, so that all of a row has one age, and a put that races a deletion leaves no part of a row.
func (n *native) appendRow(dst client.Cells, key string, row []value.Value) (client.Cells, error) {
	start := len(dst)
	var room [64]byte
	for i, qualifier := range n.qualifiers {
		if qualifier != "" {
			dst = dst.Append(key, family, qualifier, appendCell(room[:0], row[i], &n.fields[i].Type))
		}
	}
	if len(dst) == start {
		dst = dst.Append(key, family, markerQualifier, nil)
	}
	return dst, checkRowSize(len(dst) - start)
}

func (n *native) reader(fields []int) (client.Query, decoder) {
	var query client.Query
	var inCells []int
	for _, field := range slices.Compact(slices.Sorted(slices.Values(fields))) {
		if qualifier := n.qualifiers[field]; qualifier != "" {
			query.Columns, inCells = append(query.Columns, client.Column{Family: family, Qualifier: qualifier}), append(inCells, field)
		}
	}
	if len(inCells) == 0 {
		query.Filter = filter.NewFirstKeyOnlyFilter()
	}
	// Cells arrive in the order of their qualifiers.
	slices.SortFunc(inCells, func(a, b int) int { return strings.Compare(n.qualifiers[a], n.qualifiers[b]) })
	whole := make([]value.Value, len(n.fields))
	readsKey := len(fields) == 0 || slices.ContainsFunc(fields, func(field int) bool { return n.qualifiers[field] == "" })
	return query, func(cells client.Cells, row []value.Value) error {
		if readsKey && !n.key.decode(cells.Row(), whole) {
			return fmt.Errorf("row key %.200q is not one that Bourse writes", cells.Row())
		}
		if err := n.readCells(cells, inCells, whole); err != nil {
			return err
		}
		for i, field := range fields {
			row[i] = whole[field]
		}
		return nil
	}
}

func (n *native) readCells(cells client.Cells, fields []int, whole []value.Value) error {
	for cell := range cells.All() {
		if len(fields) == 0 || string(cell.Qualifier) != n.qualifiers[fields[0]] || string(cell.Family) != family {
			continue
		}
		v, ok := readCell(cell.Value, &n.fields[fields[0]].Type)
		if !ok {
			break
		}
		whole[fields[0]], fields = v, fields[1:]
	}
	if len(fields) > 0 {
		return fmt.Errorf("row %.200q has no valid cell for column '%s'", cells.Row(), n.fields[fields[0]].Name)
	}
	return nil
}
