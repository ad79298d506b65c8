package udf

import (
	"context"
	"slices"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/risk"
)

var betaSignature = riskSignature("beta", 2,
	Parameter{Name: "benchmark", Synonyms: []string{"market", "index", "against"}, Summary: "the ticker to compare with, or its column if each series has one"},
	Parameter{Name: "benchmark_prices", Kind: TableParameter, Summary: "the benchmark's ts and price, if they are not in prices"},
	riskReturnMethod("simple"), riskReturnsParameter)

func betaFields(ticker value.Type) []storage.Field {
	return slices.Concat([]storage.Field{{Name: "ticker", Type: ticker}},
		riskDoubles("beta", "alpha", "correlation", "r_squared", "std_error"), []storage.Field{{Name: "observations", Type: value.BigInt}})
}

func init() {
	Register(&Function{
		Signature: &betaSignature, Page: "risk.md", Results: betaFields(value.LongText), Returns: "One row for each ticker.", Bind: bindBeta,
		Summary: "Regresses each ticker's returns on a benchmark's.",
		Example: WithPrices + "SELECT * FROM beta(TABLE prices, benchmark => 'B')",
	})
}

// betaCall is a bound call of beta(). Its market is its prices, unless the benchmark has a table or a column of its own.
type betaCall struct{ prices, market *riskHistory }

func bindBeta(_ context.Context, call Call) (*Bound, error) {
	call.Arguments = slices.Clone(call.Arguments)
	for i, written := range call.Arguments {
		if written.Table != nil && betaSignature.find(written.Name) == betaSignature.find("benchmark") {
			call.Arguments[i].Name = "benchmark_prices"
		}
	}
	arguments, err := riskMatch(&betaSignature, call)
	if err != nil {
		return nil, err
	}
	var c betaCall
	_, fields := arguments.Table("prices")
	if c.prices, err = matchRiskHistory(arguments, "prices", riskTime, riskReturn); err != nil {
		return nil, err
	}
	inputs := []Input{c.prices.Input}
	switch c.market = c.prices; {
	case arguments.Given("benchmark_prices"):
		if c.market, err = matchRiskHistory(riskColumnsIn(arguments, "benchmark_prices", "ticker", "ts", "seq", "price", "returns"), "benchmark_prices", riskTime, riskReturn); err != nil {
			return nil, err
		}
		if c.market.holds != c.prices.holds {
			return nil, betaSignature.Errorf("both tables must hold prices, or both returns")
		}
		inputs = append(inputs, c.market.Input)
	case c.prices.Position("ticker") == absent && findColumn(fields, arguments.Text("benchmark")) != absent:
		own := arguments.clone()
		own.choose(c.prices.holds, arguments.Text("benchmark"))
		own.slot("benchmark").accepted = value.NullValue
		if c.market, err = matchRiskHistory(own, "prices", riskTime, riskReturn); err != nil {
			return nil, err
		}
		inputs = append(inputs, c.market.Input)
	case !arguments.Given("benchmark"):
		return nil, betaSignature.Errorf("benchmark is missing; it must be a ticker, as in benchmark => 'SPY', or a table of prices")
	}
	warnOfOneGroup(call, arguments, c.prices.Table, "ticker")
	return riskComputed(arguments, betaFields(riskField(c.prices.Table, "ticker").Type), inputs, c.rows), nil
}

func (c betaCall) rows(ctx context.Context, inputs []storage.Source) ([][]value.Value, error) {
	all, err := c.prices.load(ctx, inputs[0])
	candidates := all
	if err == nil && c.market != c.prices {
		candidates, err = c.market.load(ctx, inputs[1])
	}
	if err != nil || len(all) == 0 {
		return nil, err
	}
	benchmark, err := c.benchmark(candidates)
	if err != nil {
		return nil, err
	}
	change, err := c.prices.change(c.prices.arguments.Text("method"))
	if err != nil {
		return nil, err
	}
	rows, market := make([][]value.Value, len(all)), risk.NewSample(benchmark.Series, change)
	return rows, riskEach(ctx, len(all), "tickers", func(i int) error {
		fit := risk.Regress(risk.NewSample(all[i].Series, change), market)
		rows[i] = []value.Value{
			all[i].ticker.Value, riskDouble(fit.Beta), riskDouble(fit.Alpha), riskDouble(fit.Correlation),
			riskDouble(fit.Correlation * fit.Correlation), riskDouble(fit.BetaError), value.OfInt(int64(fit.Observations)),
		}
		return nil
	})
}

func (c betaCall) benchmark(candidates []*riskSeries) (*riskSeries, error) {
	arguments, key := c.market.arguments, riskKeys("ticker", c.market.Table)
	if !arguments.Has("benchmark") {
		if len(candidates) != 1 || c.market == c.prices {
			return nil, badArgument("%s has %d series: pick one, as in benchmark => 'SPY'", c.market.Name, len(candidates))
		}
		return candidates[0], nil
	}
	for _, s := range candidates {
		if key(s.ticker) == key(arguments.Constant("benchmark")) {
			return s, nil
		}
	}
	return nil, badArgument("benchmark must be a ticker of %s, not %s", c.market.Name, quote(arguments.Constant("benchmark")))
}
