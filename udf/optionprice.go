package udf

import (
	"context"
	"os"
	"strings"

	"bourse/storage"
	"bourse/udf/option"
)

// kernelVariable names the environment variable that overrides the choice of kernel.
const kernelVariable = "BOURSE_OPTION_KERNEL"

var (
	amountRange = Range{Max: option.MaxAmount, AboveMin: true}
	rateRange   = Range{Min: -option.MaxRate, Max: option.MaxRate}
)

var optionSignature = Signature{
	Function:   "mc_option_price",
	Positional: 5,
	Parameters: []Parameter{
		{Name: "spot", Synonyms: []string{"s0", "spot_price"}, Kind: NumberParameter, Required: true, Range: amountRange, Summary: "today's price"},
		{Name: "strike", Synonyms: []string{"strike_price"}, Kind: NumberParameter, Range: amountRange, Summary: "the exercise price, which every style but a lookback needs"},
		{Name: "maturity", Kind: NumberParameter, Required: true, Range: Range{Max: option.MaxMaturity}, Summary: "in years"},
		{Name: "rate", Synonyms: []string{"risk_free_rate"}, Kind: NumberParameter, Required: true, Range: rateRange, Summary: "annual, continuously compounded"},
		{Name: "volatility", Synonyms: []string{"sigma"}, Kind: NumberParameter, Required: true, Range: Range{Max: 100}, Summary: "annual; 0.2 is 20%"},
		{
			Name: "option_type", Synonyms: []string{"call_put", "put_call"}, NotNull: true, Default: "call", Summary: "the side",
			Choices: []string{"call", "put"}, Spellings: map[string]string{"c": "call", "p": "put"},
		},
		{
			Name: "style", NotNull: true, Default: "european", Summary: "what the payoff is taken on", Choices: optionChoices(option.Styles),
			Spellings: map[string]string{
				"asian_arithmetic": "asian", "arithmetic_asian": "asian", "geometric_asian": "asian_geometric", "geometric": "asian_geometric",
			},
		},
		{
			Name: "method", Default: "auto", Summary: "how to reduce the variance", Choices: optionChoices(option.Methods),
			Spellings: map[string]string{"control": "control_variate", "control_variates": "control_variate", "qmc": "sobol"},
		},
		{Name: "dividend", Synonyms: []string{"dividend_yield", "div_yield"}, Kind: NumberParameter, Default: "0", Range: rateRange, Summary: "the yield, quoted as rate is"},
		{
			Name: "steps", Kind: IntegerParameter, Range: Range{Min: 1, Max: option.MaxSteps},
			Summary: "an Asian's fixings, which it needs, or an American's exercise dates",
		},
		{
			Name: "paths", Kind: IntegerParameter, Range: Range{Min: option.MinPaths, Max: option.MaxPaths},
			Summary: "how many to simulate, 100000 if left out; with target_error, the least",
		},
		{Name: "target_error", Kind: NumberParameter, Range: amountRange, Summary: "adds paths until std_error is no more than this"},
		{Name: "seed", Kind: IntegerParameter, Default: "1", Summary: "picks the random numbers"},
		{Name: "barrier", Kind: NumberParameter, Range: amountRange, Summary: "a barrier option's level, not yet touched"},
		{
			Name: "barrier_type", Summary: "where the barrier lies, and whether it starts or ends the option",
			Choices:   []string{"up_in", "up_out", "down_in", "down_out"},
			Spellings: map[string]string{"up_and_in": "up_in", "up_and_out": "up_out", "down_and_in": "down_in", "down_and_out": "down_out"},
		},
		{Name: "greeks", Kind: BoolParameter, Default: "false", Summary: "adds delta, gamma, vega, theta and rho"},
	},
}

func optionChoices[Choice ~string](all []Choice) (choices []string) {
	for _, choice := range all {
		choices = append(choices, string(choice))
	}
	return choices
}

func init() {
	Register(&Function{
		Signature: &optionSignature, Page: "option-pricing.md",
		Summary: "Prices an option, or a table of options, by Monte Carlo simulation.",
		Results: optionResults{}.fields(),
		Returns: "target_error adds paths_used, and greeks adds delta, delta_std_error and so on. With TABLE book as the first " +
			"argument, each row is a contract: columns named as the arguments supply them, and all pass through",
		Example: "SELECT * FROM mc_option_price(spot => 100, strike => 100, maturity => 1, rate => 0.05, volatility => 0.2,\n" +
			"  style => 'asian', steps => 12)",
		Bind: func(_ context.Context, call Call) (*Bound, error) {
			if hasBook(call) {
				return bindBook(defaultPricer(), call)
			}
			return bindContract(defaultPricer(), call)
		},
	})
}

func defaultPricer() option.Pricer {
	return option.Pricer{Kernel: option.Kernel(os.Getenv(kernelVariable))}
}

func bindContract(pricer option.Pricer, call Call) (*Bound, error) {
	arguments, err := optionSignature.Match(call)
	if err != nil {
		return nil, err
	}
	results := optionResults{paths: arguments.Given("target_error"), greeks: arguments.Bool("greeks")}
	open := func(context.Context, []storage.Source) (storage.Source, error) {
		contract, err := contractOf(arguments)
		if err != nil {
			return storage.Source{}, optionSignature.explain(err)
		}
		split := func(ctx context.Context, emit storage.Emit) error {
			batch, err := results.price(ctx, pricer, []option.Contract{contract}, func(_ int, err error) error { return err })
			if err != nil {
				return err
			}
			return emit(batch)
		}
		return storage.Source{Fields: results.fields(), Splits: []storage.Split{split}, Rows: 1}, nil
	}
	return &Bound{Fields: results.fields(), Open: open}, nil
}

func contractOf(a Arguments) (option.Contract, error) {
	c := option.Contract{
		Style: option.Style(a.Text("style")), Put: a.Text("option_type") == "put",
		Spot: a.Number("spot"), Strike: a.Number("strike"), Maturity: a.Number("maturity"),
		Rate: a.Number("rate"), Dividend: a.Number("dividend"), Volatility: a.Number("volatility"),
		Barrier: a.Number("barrier"), Up: strings.HasPrefix(a.Text("barrier_type"), "up"), KnockIn: strings.HasSuffix(a.Text("barrier_type"), "in"),
		Method: option.Method(a.Text("method")), Steps: int(a.Integer("steps")), Paths: a.Integer("paths"),
		TargetError: a.Number("target_error"), Seed: uint64(a.Integer("seed")), Greeks: a.Bool("greeks"),
	}
	if err := a.refusedNull(); err != nil {
		return c, err
	}
	if err := checkStyleArguments(a, c.Style); err != nil {
		return c, err
	}
	if err := c.Validate(); err != nil {
		return c, badArgument("%v", err)
	}
	return c, nil
}

// checkStyleArguments wants each argument that the style needs, and none that it would ignore.
func checkStyleArguments(a Arguments, style option.Style) error {
	allowed := func(name string) string { return a.signature.Parameters[a.signature.find(name)].Allowed() }
	switch {
	case style == option.Lookback && a.Has("strike"):
		return badArgument("style 'lookback' takes no strike, as its strike is the path's extreme; leave strike out, or make it NULL")
	case style != option.Lookback && !a.Given("strike"):
		return badArgument("strike is missing; it must be %s", allowed("strike"))
	case style != option.Lookback && !a.Has("strike"):
		return badArgument("strike must be %s, not NULL", allowed("strike"))
	case style != option.Barrier && (a.Has("barrier") || a.Has("barrier_type")):
		return badArgument("barrier and barrier_type do not apply to style '%s'; they need style 'barrier'", style)
	case style == option.Barrier && !a.Has("barrier"):
		return badArgument("style 'barrier' needs barrier, %s", allowed("barrier"))
	case style == option.Barrier && !a.Has("barrier_type"):
		return badArgument("style 'barrier' needs barrier_type, %s", allowed("barrier_type"))
	case style.Averages() && !a.Has("steps"):
		return badArgument("style '%s' needs steps, its number of fixings, from 1 to %d", style, option.MaxSteps)
	}
	return nil
}
