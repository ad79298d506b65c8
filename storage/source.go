// Package storage is how rows travel between packages: as Arrow batches, from a Source that is cut into splits.
package storage

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/plan"
	"bourse/plan/value"
)

// Field is one column of a batch.
type Field struct {
	Name    string
	Type    value.Type
	NotNull bool
}

// Emit takes a batch, which is valid until it returns unless it is retained. An error stops the producer.
type Emit func(batch arrow.RecordBatch) error

// Split produces one part of a source's rows. It may be run more than once, and gives the same rows each time.
type Split func(ctx context.Context, emit Emit) error

// Source is a schema and the splits that hold its rows. Splits may run at the same time.
type Source struct {
	Fields []Field
	Splits []Split
	// Ordered asks that rows arrive in the order of Splits.
	Ordered bool
	// OrderedIfCopied asks the same of a query that only passes the rows on, and so gains little from more threads.
	OrderedIfCopied bool
	// Rows is an estimate for the join planner, or 0 if there is none.
	Rows int64
	// Bytes is about what a spool's rows take, and 0 for other sources.
	Bytes int64
	// LookUp says that the rows are found by a key, and so are likely to be few.
	LookUp bool
	// InMemory says that the splits only hand over batches that are held already, and so need no goroutines.
	InMemory bool
}

// Each runs the splits one after another.
func (s Source) Each(ctx context.Context, emit Emit) error {
	for _, split := range s.Splits {
		if err := split(ctx, emit); err != nil {
			return err
		}
	}
	return nil
}

// BlockRows is how many rows DuckDB compresses together, and skips at a time.
const BlockRows = 122_880

// Evaluator runs a plan on the connection and snapshot of the statement that is being executed.
type Evaluator interface {
	// Evaluate returns the rows of node, in its order. They are kept until the statement ends.
	Evaluate(ctx context.Context, node plan.Node) (Source, error)
}

// Scanner is a plan.Source outside DuckDB: an HBase table, a table function, a file, rows in memory.
type Scanner interface {
	plan.Source
	// Open is called before DuckDB starts, so it may evaluate other plans; its splits may not. The result has the
	// fields that scan.Fields lists, in that order, and there may be none.
	Open(ctx context.Context, scan *plan.Scan, evaluator Evaluator) (Source, error)
}

// Select returns the source with only the fields at the given positions.
func (s Source) Select(positions []int) Source {
	selected := Source{Ordered: s.Ordered, OrderedIfCopied: s.OrderedIfCopied, Rows: s.Rows, InMemory: s.InMemory}
	for _, p := range positions {
		selected.Fields = append(selected.Fields, s.Fields[p])
	}
	schema := Schema(selected.Fields)
	for _, split := range s.Splits {
		selected.Splits = append(selected.Splits, func(ctx context.Context, emit Emit) error {
			return split(ctx, func(batch arrow.RecordBatch) error {
				columns := make([]arrow.Array, len(positions))
				for i, p := range positions {
					columns[i] = batch.Column(p)
				}
				narrowed := array.NewRecordBatch(schema, columns, batch.NumRows())
				defer narrowed.Release()
				return emit(narrowed)
			})
		})
	}
	return selected
}
