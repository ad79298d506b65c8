package udf

import (
	"context"

	"bourse/plan/value"
	"bourse/udf/risk"
)

var (
	returnsSignature = riskSignature("returns", 1,
		Parameter{
			Name: "periods", Kind: IntegerParameter, Default: "1", Range: Range{Min: 1, Max: riskMaxWindow},
			Synonyms: []string{"lag", "period", "horizon"}, Summary: "how many prices back a return starts",
		},
		riskReturnMethod("simple"))
	returnsFields = riskDoubles("ret", "log_return", "cumulative_return")
	riskChanges   = map[string]risk.Change{"simple": risk.SimpleReturn, "log": risk.LogReturn}
)

func riskReturnMethod(usual string, more ...string) Parameter {
	return Parameter{
		Name: "method", Default: usual, Choices: append([]string{"simple", "log"}, more...),
		Synonyms: []string{"kind", "type", "return_type"}, Summary: "the kind of return",
	}
}

func init() {
	Register(&Function{
		Signature: &returnsSignature, Page: "risk.md", Results: returnsFields, Returns: riskRollingReturns, Bind: bindReturns,
		Summary: "Adds each price's return since the one before it, and since the first.",
		Example: WithPrices + "SELECT * FROM returns(TABLE prices)",
	})
}

func bindReturns(_ context.Context, call Call) (*Bound, error) {
	h, err := matchRiskSeries(&returnsSignature, call)
	if err != nil {
		return nil, err
	}
	change, periods := riskChanges[h.arguments.Text("method")], int(h.arguments.Integer("periods"))
	return h.rolling(returnsFields, func() riskStep {
		lag, first := risk.Lag{Periods: periods}, 0.0
		return func(r *riskRow, results []value.Value) {
			if first == 0 {
				first = r.number
			}
			earlier := lag.Next(r.number)
			results[0] = riskDouble(change(earlier, r.number))
			results[1] = riskDouble(risk.LogReturn(earlier, r.number))
			results[2] = riskDouble(change(first, r.number))
		}
	}), nil
}
