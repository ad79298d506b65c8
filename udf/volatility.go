package udf

import (
	"context"
	"math"

	"bourse/plan/value"
	"bourse/udf/risk"
)

var (
	volatilitySignature = riskSignature("rolling_volatility", 2,
		Parameter{
			Name: "window", Kind: IntegerParameter, Default: "20", Range: Range{Min: 2, Max: riskMaxWindow},
			Synonyms: []string{"periods", "n", "span", "lookback"}, Summary: "how many returns each figure covers",
		},
		Parameter{
			Name: "periods_per_year", Kind: NumberParameter, Default: "252", Range: Range{Max: 1e12, AboveMin: true},
			Synonyms: []string{"trading_days"}, Summary: "for annualized_volatility: 52 for weekly prices, 12 for monthly ones",
		},
		riskReturnMethod("log"), riskReturnsParameter)
	volatilityFields = riskDoubles("volatility", "annualized_volatility")
)

func init() {
	Register(&Function{
		Signature: &volatilitySignature, Synonyms: []string{"volatility"}, Page: "risk.md", Results: volatilityFields, Returns: riskRollingReturns,
		Summary: "Adds the sample standard deviation of each ticker's latest returns, for one period and for a year.",
		Example: WithPrices + "SELECT * FROM rolling_volatility(TABLE prices, window => 2)", Bind: bindVolatility,
	})
}

func bindVolatility(_ context.Context, call Call) (*Bound, error) {
	h, err := matchRiskSeries(&volatilitySignature, call, riskReturn)
	if err != nil {
		return nil, err
	}
	if h.arguments.Given("method") {
		if _, err := h.change(h.arguments.Text("method")); err != nil {
			return nil, volatilitySignature.explain(err)
		}
	}
	change, yearly := riskChanges[h.arguments.Text("method")], math.Sqrt(h.arguments.Number("periods_per_year"))
	return h.rolling(volatilityFields, func() riskStep {
		lag, deviation := risk.Lag{Periods: 1}, risk.Deviation{Window: int(h.arguments.Integer("window"))}
		return func(r *riskRow, results []value.Value) {
			ret := r.number
			if h.holds == "price" {
				ret = change(lag.Next(r.number), r.number)
			}
			if !math.IsNaN(ret) {
				volatility := deviation.Next(ret)
				results[0], results[1] = riskDouble(volatility), riskDouble(volatility*yearly)
			}
		}
	}), nil
}
