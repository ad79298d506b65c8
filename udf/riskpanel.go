package udf

import (
	"context"
	"math"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
	"bourse/udf/risk"
)

// riskMaxObservations bounds the series that are held in memory to be compared, at 16 bytes each.
const riskMaxObservations = 20_000_000

// riskSeries is a ticker's numbers, without its NULLs.
type riskSeries struct {
	ticker value.Typed
	risk.Series
}

func (s *riskSeries) add(time int64, x float64) {
	s.Times, s.Values = append(s.Times, time), append(s.Values, x)
}

func riskCheckSize(observations int) error {
	if observations > riskMaxObservations {
		return badArgument("there are more than %d observations, which is the most: filter the table, or write every => '1d'", riskMaxObservations)
	}
	return nil
}

// load reads every series into memory, in order of ticker.
func (h *riskHistory) load(ctx context.Context, source storage.Source) (all []*riskSeries, err error) {
	count, timed := 0, h.Position("ts") != absent
	err = h.each(ctx, source, func(r *riskRow) error {
		if r.first {
			all = append(all, &riskSeries{ticker: riskKept(r.ticker)})
		}
		if count++; !timed {
			r.period = int64(count)
		}
		if !math.IsNaN(r.number) {
			all[len(all)-1].add(r.period, r.number)
		}
		return riskCheckSize(count)
	})
	return all, err
}

// change is how the history's numbers become returns. It is nil if they are taken as they are.
func (h *riskHistory) change(method string) (risk.Change, error) {
	switch {
	case h.holds == "price":
		return riskChanges[method], nil
	case method == "log":
		return nil, badArgument("method 'log' needs prices, and %s holds %s", h.Name, h.holds)
	default:
		return nil, nil
	}
}

// riskEach runs count tasks on every core, and shows their progress.
func riskEach(ctx context.Context, count int, unit string, work func(i int) error) error {
	task := progress.Start(ctx, int64(count), unit)
	defer task.End()
	return risk.InParallel(ctx, count, func(i int) error {
		defer task.Add(1)
		return work(i)
	})
}

// riskComputed binds a function that has all its rows before it returns any.
func riskComputed(arguments Arguments, fields []storage.Field, inputs []Input, compute func(context.Context, []storage.Source) ([][]value.Value, error)) *Bound {
	return &Bound{Fields: fields, Inputs: inputs, Open: func(ctx context.Context, sources []storage.Source) (storage.Source, error) {
		if err := arguments.Ready(); err != nil {
			return storage.Source{}, err
		}
		rows, err := compute(ctx, sources)
		if err != nil {
			return storage.Source{}, arguments.signature.explain(err)
		}
		return storage.FromRows(fields, rows), nil
	}}
}
