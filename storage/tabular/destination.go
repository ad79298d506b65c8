package tabular

import (
	"fmt"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/tabular/delimited"
)

// Destination is the columns of the table that a file is loaded into. An absent table has none.
type Destination []storage.Field

// BoundForText returns the option that keeps as text what goes into a column of text, such as 007.
func (d Destination) BoundForText() map[string]bool {
	bound := map[string]bool{}
	for i, column := range d {
		bound[unnamed(i)] = takesText(column)
	}
	for _, column := range d {
		bound[strings.ToLower(column.Name)], bound[delimited.NameKey(column.Name)] = takesText(column), takesText(column)
	}
	return bound
}

// Rename gives fields the names of the columns that they match but for punctuation, as Adj Close does adj_close.
func (d Destination) Rename(fields []storage.Field) {
	for _, column := range d {
		at := slices.IndexFunc(fields, func(f storage.Field) bool {
			return delimited.NameKey(f.Name) == delimited.NameKey(column.Name) && storage.PositionOf(d, f.Name) < 0
		})
		if at >= 0 && storage.PositionOf(fields, column.Name) < 0 {
			fields[at].Name = column.Name
		}
	}
}

// ColumnFor returns the column that takes one of a file's fields, or nil.
func (d Destination) ColumnFor(fields []storage.Field, position int) *storage.Field {
	if NamesOf(fields) != nil {
		position = storage.PositionOf(d, fields[position].Name)
	}
	if position < 0 || position >= len(d) {
		return nil
	}
	return &d[position]
}

// NamesOf returns nil for the fields of a file with no header, which go by position.
func NamesOf(fields []storage.Field) []string {
	names, named := make([]string, len(fields)), false
	for i, f := range fields {
		names[i], named = f.Name, named || f.Name != unnamed(i)
	}
	if !named {
		return nil
	}
	return names
}

func takesText(column storage.Field) bool {
	return column.Type.IsText() || column.Type.Kind == value.Binary
}

func unnamed(position int) string { return fmt.Sprint("column_", position+1) }
