package hbase

import (
	"context"
	"errors"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// batchBytes ends a batch of wide rows early.
const batchBytes = 4 << 20

// Open implements storage.Scanner. There is a split for each region that may hold a wanted row, or under a limit for
// each run of sorted keys. HBase has no snapshots: a split sees each row as it is when the scan gets there.
func (t *Table) Open(ctx context.Context, scan *plan.Scan, evaluator storage.Evaluator) (storage.Source, error) {
	source := storage.Source{Fields: t.fieldsAt(scan.Fields)}
	r := t.pushDown(scan)
	for _, l := range r.space.lookUps(scan, r.selection) {
		keys, err := l.condition(ctx, hintReader{scan}, evaluator)
		if err != nil {
			return source, err
		}
		r.hints.terms = append(r.hints.terms, keys)
		r.choose(r.hints)
	}
	parts, err := t.remote.Partition(ctx)
	if err != nil {
		return source, t.explain(ctx, err)
	}
	r.startCount(ctx, parts)
	if r.limit != nil && r.limit.runs != nil {
		parts = r.limit.runs
	} else if r.limit != nil && len(scan.Hints) == 0 {
		parts = []client.Range{{}} // The first region is likely to have enough.
	}
	for _, part := range parts {
		if ranges := within(r.ranges, part); len(ranges) > 0 {
			source.Splits = append(source.Splits, r.split(ranges))
		}
	}
	source.LookUp = len(source.Splits) <= 1 && (r.fixedParts() > 0 || r.limit != nil && r.limit.rows <= getsAtOnce)
	if r.isGets() {
		source.Rows = int64(len(r.ranges))
	}
	return source, nil
}

func (r *reading) split(ranges []client.Range) storage.Split {
	return func(ctx context.Context, emit storage.Emit) error {
		query, out := r.table.newOutput(r.scan.Fields, emit)
		query.Cache = !r.isEverything() || r.limit != nil
		if err := (cursor{r, query, r.visitor(out)}).readAll(ctx, ranges); err != nil && !errors.Is(err, errSatisfied) {
			return out.explain(ctx, err)
		}
		return out.flush()
	}
}

func (r *reading) visitor(out *output) func(client.Cells) error {
	if r.limit == nil && r.count == nil {
		return out.add
	}
	taken := func([]value.Value) error { return nil }
	if r.limit != nil {
		taken = r.limit.counter(r.scan)
	}
	return func(cells client.Cells) error {
		r.count.add(cells)
		if err := out.add(cells); err != nil {
			return err
		}
		return taken(out.row)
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
