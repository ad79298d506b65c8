package udf

import (
	"context"
	"math"

	"bourse/plan/value"
	"bourse/udf/risk"
)

var (
	emaSignature = riskSignature("ema", 1,
		Parameter{
			Name: "span", Kind: NumberParameter, Default: "20", Range: Range{Min: 1, Max: riskMaxWindow},
			Synonyms: []string{"window", "periods", "period", "n", "length"}, Summary: "in prices; alpha is 2 / (span + 1)",
		},
		Parameter{Name: "alpha", Kind: NumberParameter, Range: Range{Max: 1, AboveMin: true}, Summary: "the weight of the latest price, in place of span"},
		Parameter{
			Name: "halflife", Kind: NumberParameter, Range: Range{Max: riskMaxWindow, AboveMin: true}, Synonyms: []string{"half_life"},
			Summary: "the prices after which a weight has halved, in place of span",
		},
		Parameter{Name: "adjust", Kind: BoolParameter, Default: "FALSE", Summary: "weight the first price like the others, as pandas does by default"})
	emaFields = riskDoubles("ema")
)

func init() {
	Register(&Function{
		Signature: &emaSignature, Synonyms: []string{"ewma"}, Page: "risk.md", Results: emaFields, Returns: riskRollingReturns, Bind: bindEMA,
		Summary: "Adds the exponential moving average of each ticker's prices.",
		Example: WithPrices + "SELECT * FROM ema(TABLE prices, span => 3)",
	})
}

func bindEMA(_ context.Context, call Call) (*Bound, error) {
	h, err := matchRiskSeries(&emaSignature, call)
	if err != nil {
		return nil, err
	}
	h.anySign = true
	a := h.arguments
	alpha := 2 / (a.Number("span") + 1)
	switch {
	case a.Has("alpha") && a.Has("halflife"), a.Given("span") && (a.Has("alpha") || a.Has("halflife")):
		return nil, emaSignature.Errorf("give only one of span, alpha and halflife")
	case a.Has("alpha"):
		alpha = a.Number("alpha")
	case a.Has("halflife"):
		alpha = -math.Expm1(-math.Ln2 / a.Number("halflife"))
	}
	return h.rolling(emaFields, func() riskStep {
		average := risk.EMA{Alpha: alpha, Adjust: a.Bool("adjust")}
		return func(r *riskRow, results []value.Value) { results[0] = value.OfFloat(average.Next(r.number)) }
	}), nil
}
