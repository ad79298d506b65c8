package query

import (
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/storage"
)

// send streams a relation to the client.
func (x *execution) send(relation *bind.Relation) error {
	return x.sendFrom(relation, func(emit storage.Emit) error { return x.stream(relation.Node, emit) })
}

// sendFrom sends a relation's columns with its first rows, so that an early error stands alone.
func (x *execution) sendFrom(relation *bind.Relation, produce func(storage.Emit) error) (err error) {
	found := int64(-1)
	if relation.Unlimited != nil {
		if found, err = x.count(relation.Unlimited); err != nil {
			return err
		}
	}
	start := func() error {
		if x.sentRows {
			return nil
		}
		x.sentRows = true
		return x.client.Columns(resultColumns(relation))
	}
	err = produce(func(batch arrow.RecordBatch) error {
		rows := x.rowsWanted(batch.NumRows())
		if err := x.maySend(rows); err != nil {
			return err
		}
		x.rowsSent += rows
		x.assignFrom(relation, batch)
		if err := start(); err != nil {
			return err
		}
		return x.client.Rows(batch)
	})
	if err != nil {
		return err
	}
	if x.foundRows = found; found < 0 {
		x.foundRows = x.rowsSent
	}
	return start()
}

// rowsWanted returns how many of some further rows the client will keep.
func (x *execution) rowsWanted(rows int64) int64 {
	if x.maxRows > 0 {
		return min(rows, x.maxRows-x.rowsSent)
	}
	return rows
}

func resultColumns(relation *bind.Relation) []Column {
	columns := make([]Column, len(relation.Columns))
	for i, c := range relation.Columns {
		columns[i].Field = storage.Field{Name: c.Label, Type: c.Value.Result, NotNull: c.Value.NotNull}
		columns[i].Origin.Alias = c.Origin.Alias
		if table := c.Origin.Table; table != nil {
			stored, key := table.Columns[c.Origin.Position], table.PrimaryKey()
			columns[i].Origin = Origin{
				Database: table.Database, Table: table.Name, Alias: c.Origin.Alias, Column: stored.Name, AutoIncrement: stored.AutoIncrement,
				PrimaryKey: key != nil && slices.ContainsFunc(key.Parts, func(p catalog.KeyPart) bool { return p.Column == c.Origin.Position }),
			}
		}
	}
	return columns
}

// sendRows sends a result that was made in Go.
func (x *execution) sendRows(fields []storage.Field, rows [][]value.Value) error {
	columns := make([]Column, len(fields))
	for i, field := range fields {
		columns[i].Field = field
	}
	x.sentRows, x.rowsSent, x.foundRows = true, x.rowsWanted(int64(len(rows))), int64(len(rows))
	if err := x.client.Columns(columns); err != nil {
		return err
	}
	return storage.FromRows(fields, rows).Each(x.ctx, x.client.Rows)
}
