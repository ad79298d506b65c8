package udf

import (
	"context"
	"fmt"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
)

// absent is the position of a column that a table does not have.
const absent = -1

// findColumn returns the position of a column, named in any letter case.
func findColumn(fields []storage.Field, name string) int {
	for i, f := range fields {
		if strings.EqualFold(f.Name, name) {
			return i
		}
	}
	return absent
}

// Column declares a column that a function reads from a TABLE argument.
type Column struct {
	Name     string
	Optional bool
	// Synonyms are tried in order if no column has the name.
	Synonyms []string
	// Holds says in words what the column must hold.
	Holds string
	// Obvious, if set, picks a required column that no name finds: the only one of such a type that is not otherwise taken.
	Obvious func(value.Type) bool
	// ReadAs returns the type in which a column is wanted, or false if one of that type will not do.
	ReadAs func(value.Type) (value.Type, bool)
}

// Table is a TABLE argument, matched to the columns that a function reads.
type Table struct {
	Name  string
	Input Input
	// Declared are the columns that were asked for, present or not.
	Declared []Column

	fields []storage.Field // with the caller's types, in the order of Input.Columns
}

// MatchTable finds the declared columns in a TableParameter. Its other columns are not read. A ColumnParameter that has a
// declared column's name says where that column is.
func (a Arguments) MatchTable(name string, columns ...Column) (*Table, error) {
	position, fields := a.Table(name)
	table := &Table{Name: name, Input: Input{Argument: position}, Declared: columns}
	found, err := a.locate(name, columns)
	if err != nil {
		return nil, err
	}
	for n, c := range columns {
		i := found[n]
		if i == absent {
			continue
		}
		wanted, ok := c.ReadAs(fields[i].Type)
		if !ok {
			return nil, a.signature.Errorf("column %s of %s must hold %s, not %s", c.Name, name, c.Holds, fields[i].Type)
		}
		table.fields = append(table.fields, storage.Field{Name: c.Name, Type: fields[i].Type})
		table.Input.Columns = append(table.Input.Columns, InputColumn{Field: i, Type: wanted})
	}
	return table, nil
}

// Position returns where a declared column is in the table's batches, or a negative number if the table lacks it.
func (t *Table) Position(column string) int { return findColumn(t.fields, column) }

// Type returns the type that the caller's table gives a column, or Null if it lacks the column.
func (t *Table) Type(column string) value.Type {
	if i := t.Position(column); i != absent {
		return t.fields[i].Type
	}
	return value.NullType
}

// Cell returns one value, as it was asked for, or NULL if the table lacks the column.
func (t *Table) Cell(batch arrow.RecordBatch, row int, column string) value.Typed {
	i := t.Position(column)
	if i == absent {
		return value.Typed{Value: value.NullValue}
	}
	return value.Typed{Value: storage.ValueAt(batch.Column(i), row), Type: t.Input.Columns[i].Type}
}

// eachRow visits the rows of the TABLE argument that has the given name, and puts the row's number in any error.
func eachRow(ctx context.Context, name string, source storage.Source, visit func(arrow.RecordBatch, int) error) error {
	number := 0
	return source.Each(ctx, func(batch arrow.RecordBatch) error {
		for row := range int(batch.NumRows()) {
			number++
			if err := visit(batch, row); err != nil {
				return within(fmt.Sprintf("row %d of %s", number, name), err)
			}
		}
		return context.Cause(ctx)
	})
}
