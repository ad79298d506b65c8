package hbase

import (
	"context"
	"fmt"
	"sort"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

const (
	// batchBytes ends a batch of wide rows early.
	batchBytes = 4 << 20
	// describedBoxes is how many sets of conditions EXPLAIN lists.
	describedBoxes = 5
)

// Describe implements plan.Source.
func (t *Table) Describe(scan *plan.Scan) string {
	columns := "no columns"
	if len(scan.Fields) > 0 {
		var names []string
		for _, field := range scan.Fields {
			names = append(names, t.definition.Fields[field].Name)
		}
		columns = "columns " + strings.Join(names, ", ")
	}
	return fmt.Sprintf("HBase table %s, %s, %s", t.definition.Label, t.pushDown(scan).describe(), columns)
}

// Open implements storage.Scanner. There is a split for each region that may hold a wanted row. HBase has no
// snapshots: a split sees each row as it is when the scan gets there.
func (t *Table) Open(ctx context.Context, scan *plan.Scan, _ storage.Evaluator) (storage.Source, error) {
	source := storage.Source{Fields: t.fieldsAt(scan.Fields)}
	wanted := t.pushDown(scan)
	regions, err := t.remote.Partition(ctx)
	if err != nil {
		return source, t.explain(ctx, err)
	}
	for _, region := range regions {
		if ranges := within(wanted.ranges, region); len(ranges) > 0 {
			source.Splits = append(source.Splits, t.split(scan.Fields, ranges, !wanted.isEverything()))
		}
	}
	return source, nil
}

// within returns the parts of sorted, disjoint ranges that lie in a region.
func within(ranges []client.Range, region client.Range) []client.Range {
	var parts []client.Range
	first := sort.Search(len(ranges), func(i int) bool { return ranges[i].Stop == "" || ranges[i].Stop > region.Start })
	for _, r := range ranges[first:] {
		part, ok := r.Intersect(region)
		if !ok {
			break
		}
		parts = append(parts, part)
	}
	return parts
}

func (t *Table) split(fields []int, ranges []client.Range, cache bool) storage.Split {
	return func(ctx context.Context, emit storage.Emit) error {
		query, out := t.newOutput(fields, emit)
		query.Cache = cache
		for _, keys := range ranges {
			if err := t.remote.Scan(ctx, keys, query, out.add); err != nil {
				return out.explain(ctx, err)
			}
		}
		return out.flush()
	}
}

func (t *Table) fieldsAt(positions []int) []storage.Field {
	fields := make([]storage.Field, len(positions))
	for i, position := range positions {
		fields[i] = t.definition.Fields[position]
	}
	return fields
}

// output turns HBase's rows into batches.
type output struct {
	table   *Table
	decode  decoder
	row     []value.Value
	builder *storage.Builder
	bytes   int
	emit    storage.Emit
	// refusal is the error that emit returned.
	refusal error
}

func (t *Table) newOutput(fields []int, emit storage.Emit) (client.Query, *output) {
	query, decode := t.layout.reader(fields)
	builder := storage.NewBuilder(t.fieldsAt(fields))
	return query, &output{table: t, decode: decode, row: make([]value.Value, len(fields)), builder: builder, emit: emit}
}

func (o *output) add(cells client.Cells) error {
	if err := o.decode(cells, o.row); err != nil {
		return err
	}
	o.builder.Append(o.row...)
	if o.bytes += len(cells); o.builder.Len() < storage.BatchRows && o.bytes < batchBytes {
		return nil
	}
	return o.flush()
}

func (o *output) flush() error {
	o.bytes, o.refusal = 0, o.builder.Flush(o.emit)
	return o.refusal
}

// explain leaves the consumer's own error as it is.
func (o *output) explain(ctx context.Context, err error) error {
	if o.refusal != nil {
		return o.refusal
	}
	return o.table.explain(ctx, err)
}
