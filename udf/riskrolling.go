package udf

import (
	"context"
	"math"
	"slices"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
)

const (
	riskMaxWindow      = 1e6
	riskRollingReturns = "The table's columns pass through, with one row for each ticker and time."
)

// riskStep takes the next observation of one series, and fills in its results.
type riskStep func(r *riskRow, results []value.Value)

func matchRiskSeries(signature *Signature, call Call, others ...Column) (*riskHistory, error) {
	arguments, err := riskMatch(signature, call)
	if err != nil {
		return nil, err
	}
	h, err := matchRiskHistory(arguments, "prices", riskTime, others...)
	if err == nil {
		h.eachSeq = true
		warnOfOneGroup(call, arguments, h.Table, "ticker")
	}
	return h, err
}

// rolling binds a function that adds results to each observation. start begins a series.
func (h *riskHistory) rolling(results []storage.Field, start func() riskStep) *Bound {
	_, given := h.arguments.Table(h.Name)
	input, fields := h.Input, passThrough(given, results)
	for i, f := range given {
		// Sorting by the other columns too settles which of two rows with the same price passes through.
		if f.Type.Kind != value.JSON && !slices.ContainsFunc(h.Input.Columns, func(c InputColumn) bool { return c.Field == i }) {
			input.OrderBy = append(input.OrderBy, len(input.Columns))
		}
		input.Columns = append(input.Columns, InputColumn{Field: i, Type: f.Type})
	}
	return h.streamed(input, fields, func(ctx context.Context, source storage.Source, write func([]value.Value) error) error {
		var step riskStep
		row := make([]value.Value, len(fields))
		return h.each(ctx, source, func(r *riskRow) error {
			for i := range row {
				if row[i] = value.NullValue; i < len(given) {
					row[i] = storage.ValueAt(r.batch.Column(len(h.Input.Columns)+i), r.row)
				}
			}
			if r.first {
				step = start()
			}
			if !math.IsNaN(r.number) {
				step(r, row[len(given):])
			}
			return write(row)
		})
	})
}

// streamed binds a function that writes its rows as it reads the history.
func (h *riskHistory) streamed(input Input, fields []storage.Field, run func(context.Context, storage.Source, func([]value.Value) error) error) *Bound {
	open := func(_ context.Context, inputs []storage.Source) (storage.Source, error) {
		split := func(ctx context.Context, emit storage.Emit) error {
			builder := storage.NewBuilder(fields)
			task := progress.Start(ctx, inputs[0].Rows, "rows")
			defer task.End()
			err := run(ctx, inputs[0], func(row []value.Value) error {
				if builder.Append(row...); builder.Len() < storage.BatchRows {
					return nil
				}
				task.Add(storage.BatchRows)
				return builder.Flush(emit)
			})
			if err != nil {
				return h.arguments.signature.explain(err)
			}
			return builder.Flush(emit)
		}
		return storage.Source{Fields: fields, Splits: []storage.Split{split}, Ordered: true, Rows: inputs[0].Rows}, h.arguments.Ready()
	}
	return &Bound{Fields: fields, Inputs: []Input{input}, Open: open}
}
