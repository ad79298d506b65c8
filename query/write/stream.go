package write

import (
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
)

// fewRows is how many rows Go works through sooner than DuckDB starts on them.
const fewRows = 1024

// stream produces its batches once. Emit must not use the statement.
type stream = storage.Split

func (r *run) results(node plan.Node) stream {
	return func(ctx context.Context, emit storage.Emit) error { return r.Statement.Each(ctx, node, emit) }
}

// mapped passes each batch through change.
func mapped(rows stream, change func(arrow.RecordBatch) (arrow.RecordBatch, error)) stream {
	return func(ctx context.Context, emit storage.Emit) error {
		return rows(ctx, func(batch arrow.RecordBatch) error {
			changed, err := change(batch)
			if err != nil {
				return err
			}
			return emit(changed)
		})
	}
}

func (r *run) spooled(ctx context.Context, fields []storage.Field, rows stream) (storage.Source, error) {
	spool := r.Statement.NewSpool(fields)
	if r.resident {
		spool.UseMemory()
	}
	err := rows(ctx, spool.Append)
	return spool.Source(), err
}

// scanAs returns a scan of rows whose columns are ones that a plan already refers to.
func scanAs(rows storage.Source, columns []*plan.Column) plan.Node {
	scan := rows.Scan()
	scan.Columns = columns
	return scan
}

// computed runs a program on rows that come from outside DuckDB.
func (r *run) computed(rows stream, p *program) stream {
	if len(p.steps) == 0 {
		return mapped(rows, rearranger(p))
	}
	return func(ctx context.Context, emit storage.Emit) error {
		inputs, err := r.spooled(ctx, storage.FieldsOf(p.inputs), rows)
		if err != nil {
			return err
		}
		if inputs.Rows > fewRows || len(plan.Subqueries(plan.ExprsOf(p.steps)...)) > 0 {
			return r.Statement.Each(ctx, p.over(scanAs(inputs, p.inputs)), emit)
		}
		compute, builder := r.interpret(p), storage.NewBuilder(p.fields())
		return inputs.Each(ctx, func(batch arrow.RecordBatch) error {
			for _, row := range storage.CopyRows(nil, batch) {
				outputs, err := compute(ctx, row)
				if err != nil {
					return err
				}
				builder.Append(outputs...)
			}
			return builder.Flush(emit)
		})
	}
}

// rearranger runs a program that has no steps, and copies no input.
func rearranger(p *program) func(arrow.RecordBatch) (arrow.RecordBatch, error) {
	fields := p.fields()
	schema, constants := storage.Schema(fields), make([]arrow.Array, len(fields))
	return func(batch arrow.RecordBatch) (arrow.RecordBatch, error) {
		columns, count := make([]arrow.Array, len(fields)), int(batch.NumRows())
		for i, output := range p.outputs {
			switch output := output.(type) {
			case *plan.Column:
				columns[i] = batch.Column(slices.Index(p.inputs, output))
			case *plan.Literal:
				if constants[i] == nil || constants[i].Len() != count {
					constants[i] = newArray(fields[i], count, func(int) value.Value { return output.Value })
				}
				columns[i] = constants[i]
			}
		}
		return array.NewRecordBatch(schema, columns, batch.NumRows()), nil
	}
}

func newArray(field storage.Field, count int, valueAt func(row int) value.Value) arrow.Array {
	builder := storage.NewBuilder([]storage.Field{field})
	for row := range count {
		builder.Append(valueAt(row))
	}
	return builder.Batch().Column(0)
}

// subset returns some rows of a batch's leading fields.
func subset(batch arrow.RecordBatch, fields []storage.Field, rows []int) arrow.RecordBatch {
	columns := slices.Clone(batch.Columns()[:len(fields)])
	if len(rows) < int(batch.NumRows()) {
		for i, column := range columns {
			columns[i] = newArray(fields[i], len(rows), func(row int) value.Value { return storage.ValueAt(column, rows[row]) })
		}
	}
	return array.NewRecordBatch(storage.Schema(fields), columns, int64(len(rows)))
}
