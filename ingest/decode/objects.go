package decode

import (
	"encoding/binary"
	"fmt"
	"slices"

	"bourse/catalog"
	"bourse/sqlerr"
	"bourse/storage/tabular/jsonrows"
)

// Objects matches the keys of flat JSON objects with a table's columns.
type Objects struct {
	table *catalog.Table
	// shapes are by an object's keys, and mappings by the columns that they fill.
	shapes   map[string]shape
	mappings map[string]*Mapping

	members []jsonrows.Member
	keys    []byte
	cells   []string
	// isString says which of the cells were written as strings.
	isString []bool
}

// shape is what objects with the same keys have in common.
type shape struct {
	mapping *Mapping
	// columns has the position in the table for each member, or -1.
	columns []int
	fault   error
}

// These bound what is remembered of objects whose keys keep changing.
const maxShapes, maxShapeBytes = 1000, 16 << 10

// NewObjects returns a matcher for one goroutine.
func NewObjects(table *catalog.Table) *Objects {
	return &Objects{
		table: table, shapes: map[string]shape{}, mappings: map[string]*Mapping{}, cells: make([]string, len(table.Columns)),
		isString: make([]bool, len(table.Columns)),
	}
}

// Cells returns the cells of an object, which last until the next call. A column without a key is NULL, or is left out
// if it has a default. Objects that fill the same columns get the same mapping.
func (o *Objects) Cells(object string) (_ *Mapping, _ []string, err error) {
	if o.members, err = jsonrows.Members(o.members[:0], object); err != nil {
		return nil, nil, err
	}
	o.keys = o.keys[:0]
	for _, m := range o.members {
		o.keys = append(binary.AppendUvarint(o.keys, uint64(len(m.Key))), m.Key...)
	}
	s, known := o.shapes[string(o.keys)]
	if !known {
		if s = o.shapeOf(o.members); len(o.shapes) < maxShapes && len(o.keys) < maxShapeBytes {
			o.shapes[string(o.keys)] = s
		}
	}
	clear(o.cells)
	clear(o.isString)
	for i, column := range s.columns {
		if column >= 0 {
			o.cells[column], o.isString[column] = o.members[i].Cell, o.members[i].IsString
		}
	}
	return s.mapping, o.cells, s.fault
}

// IsString reports whether the last object wrote that cell as a string.
func (o *Objects) IsString(cell int) bool { return o.isString[cell] }

func (o *Objects) shapeOf(members []jsonrows.Member) shape {
	keys := make([]string, len(members))
	for i, m := range members {
		keys[i] = m.Key
	}
	named, err := byKeys(o.table, keys)
	if err != nil {
		return shape{fault: err}
	}
	s, names := shape{columns: slices.Repeat([]int{-1}, len(keys))}, make([]string, len(o.table.Columns))
	for i, cell := range named.Cells {
		s.columns[cell] = named.Columns[i]
	}
	for column, c := range o.table.Visible() {
		if !isOptional(c) || slices.Contains(named.Columns, column) {
			names[column] = c.Name
		}
	}
	s.mapping, s.fault = Listed(o.table, names)
	if key := fmt.Sprintf("%q", names); o.mappings[key] != nil {
		s.mapping = o.mappings[key]
	} else if len(o.mappings) < maxShapes {
		o.mappings[key] = s.mapping
	}
	return s
}

// byKeys is ByHeader for JSON, where spare and absent keys are both usual.
func byKeys(table *catalog.Table, keys []string) (*Mapping, error) {
	names := columnsNamed(table, keys)
	if !slices.ContainsFunc(names, func(name string) bool { return name != "" }) {
		return nil, sqlerr.New(sqlerr.UnknownColumn, "no key is named as a column of '%s'", table.Label())
	}
	return Listed(table, names)
}
