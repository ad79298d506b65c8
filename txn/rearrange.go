package txn

import (
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/storage"
)

// rearrangement is a plan that only picks columns of rows that the statement has made, and adds constants.
// Go runs it without copying them into DuckDB and back.
type rearrangement struct {
	scan   *plan.Scan
	fields []storage.Field
	picks  []pick
}

// pick is a position among the scan's columns, or else -1 and a constant.
type pick struct {
	position int
	constant value.Value
}

// planRearrangement returns nil if node needs DuckDB.
func planRearrangement(node plan.Node) *rearrangement {
	r := &rearrangement{fields: storage.FieldsOf(node.Output())}
	switch n := node.(type) {
	case *plan.Scan:
		if _, made := n.Source.(*storage.Deferred); !made {
			return nil
		}
		r.scan = n
		for i := range n.Columns {
			r.picks = append(r.picks, pick{position: i})
		}
	case *plan.Project:
		input := planRearrangement(n.Input)
		if input == nil {
			return nil
		}
		r.scan = input.scan
		columns := plan.Exprs(n.Input.Output())
		for _, item := range n.Items {
			if !item.Column.Result.Equal(item.Expr.Type()) {
				return nil
			}
			if at := slices.Index(columns, item.Expr); at >= 0 {
				r.picks = append(r.picks, input.picks[at])
			} else if v, constant, err := builtin.Fold(item.Expr); constant && err == nil {
				r.picks = append(r.picks, pick{-1, v})
			} else {
				return nil
			}
		}
	default:
		return nil
	}
	return r
}

// run emits batches that share the source's buffers, and so must be retained to be kept.
func (r *rearrangement) run(ctx context.Context, s *Statement, emit storage.Emit) error {
	source, err := r.scan.Source.(*storage.Deferred).Open(ctx, r.scan, s)
	if err != nil {
		return err
	}
	schema, columns := storage.Schema(r.fields), make([]arrow.Array, len(r.picks))
	return source.Each(ctx, func(batch arrow.RecordBatch) error {
		count := int(batch.NumRows())
		for i, p := range r.picks {
			if p.position >= 0 {
				columns[i] = batch.Column(p.position)
			} else if columns[i] == nil || columns[i].Len() != count {
				builder := storage.NewBuilder(r.fields[i : i+1])
				for range count {
					builder.Append(p.constant)
				}
				columns[i] = builder.Batch().Column(0)
			}
		}
		return emit(array.NewRecordBatch(schema, columns, batch.NumRows()))
	})
}
