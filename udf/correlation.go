package udf

import (
	"context"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/risk"
)

// correlationMaxSeries keeps a matrix to a million rows.
const correlationMaxSeries = 1000

var correlationSignature = riskSignature("correlation_matrix", 0, riskReturnMethod("simple", "levels"), riskReturnsParameter,
	Parameter{Name: "columns", Kind: ColumnParameter, Summary: "for a table with a column for each series, those to compare; by default all that hold numbers"})

func correlationFields(ticker value.Type) []storage.Field {
	return slices.Concat([]storage.Field{{Name: "ticker_a", Type: ticker}, {Name: "ticker_b", Type: ticker}},
		riskDoubles("correlation", "covariance"), []storage.Field{{Name: "observations", Type: value.BigInt}})
}

func init() {
	Register(&Function{
		Signature: &correlationSignature, Synonyms: []string{"correlation", "corr_matrix", "correlations", "covariance_matrix"}, Page: "risk.md", Bind: bindCorrelation,
		Results: correlationFields(value.LongText), Returns: "One row for each ordered pair of tickers, or of columns.",
		Summary: "Gives the correlation and covariance of the returns of every two tickers.",
		Example: WithPrices + "SELECT * FROM correlation_matrix(TABLE prices)",
	})
}

func bindCorrelation(_ context.Context, call Call) (*Bound, error) {
	arguments, err := riskMatch(&correlationSignature, call)
	if err != nil {
		return nil, err
	}
	if _, fields := arguments.Table("prices"); arguments.Has("columns") || !arguments.Has("ticker") && !riskHasColumn(fields, riskTicker) {
		return bindColumnCorrelation(arguments)
	}
	h, err := matchRiskHistory(arguments, "prices", riskTime, riskReturn)
	if err != nil {
		return nil, err
	}
	h.anySign = arguments.Text("method") == "levels"
	change, err := h.change(arguments.Text("method"))
	if err != nil {
		return nil, correlationSignature.explain(err)
	}
	return correlationBound(arguments, h.Input, riskField(h.Table, "ticker").Type, change, h.load), nil
}

func correlationBound(arguments Arguments, input Input, ticker value.Type, change risk.Change, load func(context.Context, storage.Source) ([]*riskSeries, error)) *Bound {
	return riskComputed(arguments, correlationFields(ticker), []Input{input}, func(ctx context.Context, inputs []storage.Source) ([][]value.Value, error) {
		all, err := load(ctx, inputs[0])
		if err != nil {
			return nil, err
		}
		if len(all) > correlationMaxSeries {
			return nil, badArgument("prices has %d tickers, and the most is %d", len(all), correlationMaxSeries)
		}
		rows, samples := make([][]value.Value, len(all)*len(all)), make([]*risk.Sample, len(all))
		for i, s := range all {
			samples[i] = risk.NewSample(s.Series, change)
		}
		return rows, riskEach(ctx, len(all), "tickers", func(a int) error {
			for b := a; b < len(all) && ctx.Err() == nil; b++ {
				fit := risk.Regress(samples[a], samples[b])
				for _, pair := range [][2]int{{a, b}, {b, a}} {
					rows[pair[0]*len(all)+pair[1]] = []value.Value{
						all[pair[0]].ticker.Value, all[pair[1]].ticker.Value,
						riskDouble(fit.Correlation), riskDouble(fit.Covariance), value.OfInt(int64(fit.Observations)),
					}
				}
			}
			return nil
		})
	})
}

// columnSeries is a table with a column for each series. Its input has the time, if there is one, and then those.
type columnSeries struct {
	*Table
	names  []string
	every  *calendar.Buckets
	change risk.Change
}

func bindColumnCorrelation(arguments Arguments) (*Bound, error) {
	_, fields := arguments.Table("prices")
	chosen, err := arguments.Columns("columns", "prices")
	if err != nil {
		return nil, err
	}
	c, time := &columnSeries{}, riskTimeIn(fields)
	// Without times there are no returns, and the numbers are compared as they are.
	time.Optional = !arguments.Has("every") && (arguments.Text("method") == "levels" || time.Optional && !arguments.Given("method"))
	if c.Table, err = arguments.MatchTable("prices", time); err != nil {
		return nil, err
	}
	if c.every, err = riskEvery(arguments, c.Table); err != nil {
		return nil, err
	}
	if c.Position("ts") != absent {
		c.change = riskChanges[arguments.Text("method")]
	}
	for i, f := range fields {
		isTime := c.Position("ts") != absent && c.Input.Columns[0].Field == i
		if !arguments.Has("columns") && f.Type.IsNumber() && !isTime && !miningIdentifier.MatchString(f.Name) {
			chosen = append(chosen, i)
		}
	}
	if len(chosen) < 2 {
		return nil, correlationSignature.Errorf("prices needs a column ticker, or two columns of numbers; write ticker => 'name' to pick one of %s", fieldNames(fields))
	}
	for _, i := range chosen {
		if _, ok := riskPrice.ReadAs(fields[i].Type); !ok {
			return nil, correlationSignature.Errorf("column %s of prices must hold numbers, not %s", fields[i].Name, fields[i].Type)
		}
		c.names = append(c.names, fields[i].Name)
		c.Input.Columns = append(c.Input.Columns, InputColumn{Field: i, Type: value.DoubleType})
	}
	for i := range c.Input.Columns {
		c.Input.OrderBy = append(c.Input.OrderBy, i)
	}
	return correlationBound(arguments, c.Input, value.LongText, c.change, c.load), nil
}

func (c *columnSeries) load(ctx context.Context, source storage.Source) (all []*riskSeries, err error) {
	for _, name := range c.names {
		all = append(all, &riskSeries{ticker: value.Typed{Value: value.OfText(name), Type: value.LongText}})
	}
	rows, offset, previous := 0, len(c.Input.Columns)-len(all), value.NullValue
	return all, source.Each(ctx, func(batch arrow.RecordBatch) error {
		for row := range int(batch.NumRows()) {
			rows++
			time, period := c.Cell(batch, row, "ts"), int64(rows)
			if offset > 0 {
				if time.Value.Null || time.Value == previous {
					return badArgument("each row of prices needs a time of its own, not %s: write ticker => 'column' if it holds several series", quote(time))
				}
				if previous, period = time.Value, riskMicros(time); c.every != nil {
					period = c.every.Start(period)
				}
			}
			for i, s := range all {
				if err := c.add(s, period, storage.ValueAt(batch.Column(offset+i), row)); err != nil {
					return within(fmt.Sprintf("column %s of prices at %s", c.names[i], quote(time)), err)
				}
			}
		}
		return riskCheckSize(rows * len(all))
	})
}

func (c *columnSeries) add(s *riskSeries, period int64, x value.Value) error {
	switch last := len(s.Times) - 1; {
	case x.Null:
		return nil
	case last >= 0 && s.Times[last] == period:
		s.Values[last] = x.Float
	default:
		s.add(period, x.Float)
	}
	err := riskCheckNumber("a price", x.Float, c.change != nil)
	if err != nil && x.Float <= 0 && c.change != nil {
		return badArgument("a price must be above 0, not %v; to compare the numbers as they are, write method => 'levels'", x.Float)
	}
	return err
}
