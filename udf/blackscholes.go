package udf

import (
	"context"
	"math"
	"slices"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/blackscholes"
)

var (
	closedFormAmounts = Range{Max: 1e15, AboveMin: true}
	closedFormRates   = Range{Min: -2, Max: 2}
	// closedFormParameters are in the order of closedFormOption's arguments.
	closedFormParameters = []Parameter{
		{Name: "spot", Kind: NumberParameter, Required: true, Range: closedFormAmounts, Synonyms: []string{"s", "underlying"}, Summary: "today's price"},
		{Name: "strike", Kind: NumberParameter, Required: true, Range: closedFormAmounts, Synonyms: []string{"k"}, Summary: "the exercise price"},
		{Name: "maturity", Kind: NumberParameter, Required: true, Range: Range{Max: 100}, Synonyms: []string{"t", "time", "expiry"}, Summary: "in years"},
		{Name: "rate", Kind: NumberParameter, Required: true, Range: closedFormRates, Synonyms: []string{"r"}, Summary: "annual, continuously compounded"},
		{Name: "volatility", Kind: NumberParameter, Required: true, Range: Range{Max: 100}, Synonyms: []string{"sigma", "vol"}, Summary: "annual; 0.2 is 20%"},
		{Name: "option_type", NotNull: true, Default: "call", Choices: []string{"call", "put", "c", "p"}, Synonyms: []string{"type"}, Summary: "the side"},
		{Name: "dividend", Kind: NumberParameter, Default: "0", Range: closedFormRates, Synonyms: []string{"q", "dividend_yield"}, Summary: "the yield, quoted as rate is"},
	}
	greeksSignature = closedFormSignature("black_scholes_greeks", closedFormParameters)
	greeksFields    = []storage.Field{
		{Name: "price", Type: value.DoubleType}, {Name: "delta", Type: value.DoubleType}, {Name: "gamma", Type: value.DoubleType},
		{Name: "vega", Type: value.DoubleType}, {Name: "theta", Type: value.DoubleType}, {Name: "rho", Type: value.DoubleType},
	}
)

const closedFormPage = "formulas.md"

func init() {
	for i, summary := range []string{
		"Prices a European option in closed form.",
		"The change in a European option's price for a change of 1 in the spot.",
		"The change in its delta for a change of 1 in the spot.",
		"The change in a European option's price for a change of 1.0 in the volatility.",
		"The change in a European option's price for a year that passes.",
		"The change in a European option's price for a change of 1.0 in the rate.",
	} {
		greek := greeksFields[i].Name
		names := []string{"black_scholes_" + greek, "bs_" + greek, "option_" + greek, greek}
		if greek == "price" {
			names = []string{"black_scholes", names[0], names[1]}
		}
		Register(&Function{
			Kind: ScalarKind, Signature: closedFormSignature(names[0], closedFormParameters), Synonyms: names[1:], Summary: summary,
			Page: closedFormPage, Results: []storage.Field{{Type: value.DoubleType}}, Example: "SELECT " + names[0] + "(100, 95, 0.5, 0.05, 0.2, 'put')",
			Compute: func(args []value.Value) (value.Value, error) { return closedFormRow(args)[i], nil },
		})
	}
	Register(&Function{
		Signature: greeksSignature, Synonyms: []string{"bs_greeks"}, Summary: "Gives a European option's price and all its Greeks, in closed form.",
		Page: closedFormPage, Results: greeksFields, Example: "SELECT * FROM black_scholes_greeks(100, 95, 0.5, 0.05, 0.2, 'put')", Bind: bindGreeks,
	})
	price := Parameter{Name: "price", Kind: NumberParameter, Required: true, Synonyms: []string{"option_price", "market_price", "premium"}, Summary: "the option's price"}
	Register(&Function{
		Kind: ScalarKind, Signature: closedFormSignature("implied_volatility", slices.Concat([]Parameter{price}, closedFormParameters[:4], closedFormParameters[5:])),
		Synonyms: []string{"implied_vol"}, Summary: "The volatility at which black_scholes() gives a price.", Page: closedFormPage,
		Results: []storage.Field{{Type: value.DoubleType}}, Example: "SELECT implied_volatility(10.45, 100, 100, 1, 0.05, 'call')", Compute: impliedVolatility,
	})
}

func closedFormSignature(name string, parameters []Parameter) *Signature {
	return &Signature{Function: name, Parameters: parameters, Positional: len(parameters)}
}

func closedFormOption(args []value.Value) blackscholes.Option {
	return blackscholes.Option{
		Spot: args[0].Float, Strike: args[1].Float, Maturity: args[2].Float, Rate: args[3].Float, Volatility: args[4].Float,
		Put: args[5].Text[0] == 'p', Dividend: args[6].Float,
	}
}

// definedOrNull also turns -0 into 0.
func definedOrNull(x float64) value.Value {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return value.NullValue
	}
	return value.OfFloat(x + 0)
}

func closedFormRow(args []value.Value) (row [6]value.Value) {
	g := closedFormOption(args).Greeks()
	for i, x := range [...]float64{g.Price, g.Delta, g.Gamma, g.Vega, g.Theta, g.Rho} {
		row[i] = definedOrNull(x)
	}
	return row
}

func bindGreeks(_ context.Context, call Call) (*Bound, error) {
	arguments, err := greeksSignature.Match(call)
	return &Bound{Fields: greeksFields, Open: func(context.Context, []storage.Source) (storage.Source, error) {
		if err := arguments.Ready(); err != nil {
			return storage.Source{}, err
		}
		var args []value.Value
		for _, s := range arguments.slots {
			args = append(args, s.accepted)
		}
		row := closedFormRow(args)
		return storage.FromRows(greeksFields, [][]value.Value{row[:]}), nil
	}}, err
}

func impliedVolatility(args []value.Value) (value.Value, error) {
	price, o := args[0].Float, closedFormOption([]value.Value{args[1], args[2], args[3], args[4], {}, args[5], args[6]})
	switch least, most := o.Bounds(); {
	case o.Maturity == 0:
		return value.NullValue, badArgument("maturity must be above 0, since no volatility changes the price of an option that has expired")
	case price < max(least-o.Rounding(), 0) || price >= most:
		return value.NullValue, badArgument("price must be from %.10g to below %.10g for spot %v, strike %v and maturity %v, not %v",
			least, most, o.Spot, o.Strike, o.Maturity, price)
	}
	return definedOrNull(o.Implied(price)), nil
}
