package udf

import (
	"context"
	"strings"

	"bourse/storage"
)

// Query is SQL that a function runs over its TABLE arguments, so that DuckDB does the heavy work.
type Query struct {
	// Text names each table as its parameter is named, and each column as it is declared. A column has the type that
	// ReadAs gave, and an optional one that is absent is NULL.
	Text   string
	Tables []*Table
	// Lookup, if set, is one more table that Text can read.
	Lookup *Lookup
}

// Lookup is a table that a function computes from its earlier inputs.
type Lookup struct {
	Name   string
	Fields []storage.Field
	Rows   func(ctx context.Context, earlier []storage.Source) (storage.Source, error)
}

// readDefaultTables adds to the call each table that was left out and has a default.
func (a Arguments) readDefaultTables(call Call) error {
	for i, p := range a.signature.Parameters {
		if p.Kind != TableParameter || p.Default == "" || a.slots[i].given {
			continue
		}
		database, table, _ := strings.Cut(p.Default, ".")
		position, fields, err := call.AddTable(database, table)
		if err != nil {
			return err
		}
		a.slots[i] = slot{position: position, written: Argument{Table: fields}}
	}
	return nil
}
