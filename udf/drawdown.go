package udf

import (
	"context"
	"math"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/risk"
)

var (
	drawdownSignature    = riskSignature("drawdown", 0)
	maxDrawdownSignature = riskSignature("max_drawdown", 0)
)

func drawdownFields(time value.Type) []storage.Field {
	return append(riskDoubles("drawdown", "max_drawdown", "peak"), storage.Field{Name: "peak_ts", Type: time})
}

func maxDrawdownFields(ticker, time value.Type) []storage.Field {
	return []storage.Field{
		{Name: "ticker", Type: ticker}, {Name: "max_drawdown", Type: value.DoubleType},
		{Name: "peak_ts", Type: time}, {Name: "trough_ts", Type: time}, {Name: "recovery_ts", Type: time},
	}
}

func init() {
	Register(&Function{
		Signature: &drawdownSignature, Synonyms: []string{"drawdowns"}, Page: "risk.md", Results: drawdownFields(instantType), Returns: riskRollingReturns,
		Summary: "Adds how far each price is below its ticker's peak, and the deepest such fall so far, as negative fractions.",
		Example: WithPrices + "SELECT * FROM drawdown(TABLE prices)", Bind: bindDrawdown,
	})
	Register(&Function{
		Signature: &maxDrawdownSignature, Page: "risk.md", Results: maxDrawdownFields(value.LongText, instantType), Returns: "One row for each ticker.",
		Summary: "Finds each ticker's deepest fall from a peak, and when it was made good.",
		Example: WithPrices + "SELECT * FROM max_drawdown(TABLE prices)", Bind: bindMaxDrawdown,
	})
}

func bindDrawdown(_ context.Context, call Call) (*Bound, error) {
	h, err := matchRiskSeries(&drawdownSignature, call)
	if err != nil {
		return nil, err
	}
	return h.rolling(drawdownFields(riskField(h.Table, "ts").Type), func() riskStep {
		var d risk.Drawdown
		return func(r *riskRow, results []value.Value) {
			results[0] = value.OfFloat(d.Next(risk.Point{Time: r.time, Price: r.number}))
			results[1], results[2], results[3] = value.OfFloat(d.Worst.Depth), value.OfFloat(d.Peak.Price), h.timeValue(d.Peak.Time)
		}
	}), nil
}

func bindMaxDrawdown(_ context.Context, call Call) (*Bound, error) {
	h, err := matchRiskSeries(&maxDrawdownSignature, call)
	if err != nil {
		return nil, err
	}
	fields := maxDrawdownFields(riskField(h.Table, "ticker").Type, riskField(h.Table, "ts").Type)
	return h.streamed(h.Input, fields, func(ctx context.Context, source storage.Source, write func([]value.Value) error) error {
		var ticker value.Value
		var d *risk.Drawdown
		finish := func() error {
			if d == nil {
				return nil
			}
			return write(maxDrawdownRow(h, ticker, d))
		}
		err := h.each(ctx, source, func(r *riskRow) (err error) {
			if r.first {
				err = finish()
				ticker, d = riskKept(r.ticker).Value, &risk.Drawdown{}
			}
			if !math.IsNaN(r.number) {
				d.Next(risk.Point{Time: r.time, Price: r.number})
			}
			return err
		})
		if err != nil {
			return err
		}
		return finish()
	}), nil
}

func maxDrawdownRow(h *riskHistory, ticker value.Value, d *risk.Drawdown) []value.Value {
	row := []value.Value{ticker, value.NullValue, value.NullValue, value.NullValue, value.NullValue}
	if d.Peak.Price > 0 {
		row[1] = value.OfFloat(d.Worst.Depth)
	}
	if d.Worst.Depth < 0 {
		row[2], row[3] = h.timeValue(d.Worst.Peak.Time), h.timeValue(d.Worst.Trough.Time)
	}
	if d.Worst.Recovery != nil {
		row[4] = h.timeValue(d.Worst.Recovery.Time)
	}
	return row
}
