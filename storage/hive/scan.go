package hive

import (
	"context"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// Describe implements plan.Source.
func (t *Table) Describe(scan *plan.Scan) string {
	return fmt.Sprintf("%d of %d files at '%s', in Go", len(t.needed(scan)), len(t.files), t.pattern)
}

// Open implements storage.Scanner.
func (t *Table) Open(ctx context.Context, scan *plan.Scan, _ storage.Evaluator) (storage.Source, error) {
	all := storage.Source{OrderedIfCopied: true}
	for _, position := range scan.Fields {
		all.Fields = append(all.Fields, t.Fields[position])
	}
	for _, f := range t.needed(scan) {
		if err := context.Cause(ctx); err != nil {
			return all, err
		}
		source, err := f.open(ctx)
		if err != nil {
			return all, err
		}
		all.Rows += source.Rows
		for _, split := range source.Splits {
			all.Splits = append(all.Splits, t.completed(split, f, source.Fields, scan.Fields, storage.Schema(all.Fields)))
		}
	}
	all.Ordered = len(all.Splits) <= 1
	return all, nil
}

// needed leaves out the files whose partition fails one of the scan's conditions.
func (t *Table) needed(scan *plan.Scan) []file {
	levels := map[*plan.Column]int{}
	for i, column := range scan.Columns {
		if level := slices.Index(t.keys, scan.Fields[i]); level >= 0 {
			levels[column] = level
		}
	}
	return slices.DeleteFunc(slices.Clone(t.files), func(f file) bool {
		return slices.ContainsFunc(scan.Hints, func(hint plan.Expr) bool { return !mayHold(hint, levels, f.partition) })
	})
}

func mayHold(condition plan.Expr, levels map[*plan.Column]int, partition []value.Value) bool {
	if call, ok := condition.(*plan.Call); ok {
		switch call.Name {
		case plan.OpAnd:
			return !slices.ContainsFunc(call.Args, func(e plan.Expr) bool { return !mayHold(e, levels, partition) })
		case plan.OpOr:
			return slices.ContainsFunc(call.Args, func(e plan.Expr) bool { return mayHold(e, levels, partition) })
		}
	}
	if condition.Type().Kind != value.Bool || plan.Contains(condition, func(e plan.Expr) bool {
		column, isColumn := e.(*plan.Column)
		_, isKey := levels[column]
		return isColumn && !isKey
	}) {
		return true
	}
	v, known, err := builtin.Evaluate(condition, func(c *plan.Column) value.Value { return partition[levels[c]] })
	return !known || err != nil || !v.Null && v.Int != 0
}

// completed makes a split of a file's own fields into one of the table's fields at the wanted positions.
func (t *Table) completed(split storage.Split, f file, own []storage.Field, wanted []int, schema *arrow.Schema) storage.Split {
	return func(ctx context.Context, emit storage.Emit) error {
		return split(ctx, func(batch arrow.RecordBatch) (err error) {
			columns := make([]arrow.Array, len(wanted))
			for i, position := range wanted {
				field := t.Fields[position]
				if level := slices.Index(t.keys, position); level >= 0 {
					columns[i] = repeated(f.partition[level], field, batch.NumRows())
				} else if from := storage.PositionOf(own, field.Name); from < 0 {
					columns[i] = repeated(value.NullValue, field, batch.NumRows())
				} else if columns[i], err = converted(batch.Column(from), own[from].Type, field.Type); err != nil {
					return sqlerr.New(sqlerr.CannotReadFile, "%s: column '%s': %v", f.Path, field.Name, err)
				}
			}
			return emit(array.NewRecordBatch(schema, columns, batch.NumRows()))
		})
	}
}

func repeated(v value.Value, field storage.Field, rows int64) arrow.Array {
	builder := storage.NewBuilder([]storage.Field{field})
	for range rows {
		builder.Append(v)
	}
	return builder.Batch().Column(0)
}

// converted fails rather than lose a digit.
func converted(column arrow.Array, from, to value.Type) (arrow.Array, error) {
	if from.Kind == to.Kind && arrow.TypeEqual(column.DataType(), storage.ArrowType(to)) {
		return column, nil
	}
	builder := storage.NewBuilder([]storage.Field{{Type: to}})
	for row := range column.Len() {
		original := storage.ValueAt(column, row)
		v, loss := value.Convert(original, from, to)
		if loss != value.None {
			return nil, fmt.Errorf("'%s' is not a value of the type %s", value.Excerpt(original, from), to)
		}
		builder.Append(v)
	}
	return builder.Batch().Column(0), nil
}
