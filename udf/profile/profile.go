// Package profile describes the columns of an unknown table, from two passes over its rows in bounded memory. Nothing that it
// reports depends on the order of the rows, or on the number of threads.
package profile

import (
	"cmp"
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/guard"
	"bourse/pace"
	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
)

// maxCells bounds the sample of a wide table.
const maxCells = 2_000_000

// Table is what is known of a table.
type Table struct {
	Rows, Sampled int64
	Columns       []*Column
}

// Column is what is known of one column. Texts are told apart and ordered by their collation.
type Column struct {
	storage.Field
	Meaning Meaning
	// Nulls, Present, Min and Max are always exact.
	Nulls, Present int64
	Min, Max       value.Value
	// Exact says that Distinct and Frequencies count every row. Otherwise they are estimates.
	Exact    bool
	Distinct int64
	// Frequencies are in ascending order of value, without NULL. Unless Exact, they count the sample.
	Frequencies []Frequency
	// Clipped says that some values are too long to be kept whole.
	Clipped bool

	// Sample has a value for each sampled row, Groups its distinct ones in ascending order, and GroupOf each row's position
	// in Groups. That of NULL is len(Groups).
	Sample  []value.Value
	Groups  []Frequency
	GroupOf []int

	// Parent is the next coarser column that this one determines, in a share ParentFit of the sampled rows.
	Parent    *Column
	ParentFit float64
	// Hierarchy is the longest chain that the column is in, from coarse to fine, or nil.
	Hierarchy []*Column
}

// Frequency is a value and the rows that have it.
type Frequency struct {
	Value value.Value
	Rows  int64
}

// Of reads source twice. It samples up to sampleRows rows, and counts exactly a column that has no more values than that.
func Of(ctx context.Context, source storage.Source, sampleRows int) (*Table, error) {
	sampleRows = min(sampleRows, maxCells/max(len(source.Fields), 1))
	task := progress.Start(ctx, 2*source.Rows, "rows read")
	defer task.End()
	counters, sampler := make([]*counter, len(source.Fields)), newSampler(source.Fields)
	for i, field := range source.Fields {
		counters[i] = newCounter(field, sampleRows)
	}
	err := eachBatch(ctx, source, task, func(batch arrow.RecordBatch) {
		sampler.count(hashRows(batch, func(column int, hashes []uint64) { counters[column].add(batch.Column(column), hashes) }))
	})
	if err != nil {
		return nil, err
	}
	table := &Table{Rows: sampler.allot(int64(sampleRows)), Columns: make([]*Column, len(counters))}
	err = eachBatch(ctx, source, task, func(batch arrow.RecordBatch) { sampler.offer(batch, hashRows(batch, nil)) })
	if err != nil {
		return nil, err
	}
	sample := sampler.rows()
	table.Sampled = int64(len(sample))
	group := workers()
	for i, counter := range counters {
		group.Go(func() error {
			table.Columns[i] = counter.column(sample, i)
			table.Columns[i].Meaning = meaningOf(table.Columns[i])
			return context.Cause(ctx)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return table, table.findHierarchies(ctx)
}

func workers() *guard.Group {
	group := &guard.Group{}
	group.SetLimit(pace.Cores())
	return group
}

// eachBatch visits batches on all cores, even those of one split.
func eachBatch(ctx context.Context, source storage.Source, task *progress.Task, visit func(arrow.RecordBatch)) error {
	visitors := workers()
	readers, ctx := guard.WithContext(ctx)
	readers.SetLimit(pace.Cores())
	for _, split := range source.Splits {
		readers.Go(func() error {
			return split(ctx, func(batch arrow.RecordBatch) error {
				batch.Retain()
				visitors.Go(func() error {
					defer batch.Release()
					visit(batch)
					task.Add(batch.NumRows())
					return nil
				})
				return context.Cause(ctx)
			})
		})
	}
	err := readers.Wait()
	return cmp.Or(visitors.Wait(), err)
}
