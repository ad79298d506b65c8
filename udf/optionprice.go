package udf

import (
	"context"
	"os"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/sqlerr"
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
		{Name: "spot", Kind: NumberParameter, Required: true, Range: amountRange, Summary: "today's price"},
		{Name: "strike", Kind: NumberParameter, Required: true, Range: amountRange, Summary: "the exercise price"},
		{Name: "maturity", Kind: NumberParameter, Required: true, Range: Range{Max: option.MaxMaturity}, Summary: "in years"},
		{Name: "rate", Kind: NumberParameter, Required: true, Range: rateRange, Summary: "annual, continuously compounded"},
		{Name: "volatility", Kind: NumberParameter, Required: true, Range: Range{Max: 100}, Summary: "annual; 0.2 is 20%"},
		{Name: "option_type", NotNull: true, Default: "call", Choices: []string{"call", "put"}, Summary: "the side"},
		{
			Name: "style", NotNull: true, Default: "european", Summary: "what the payoff is taken on",
			Choices:     []string{string(option.European), string(option.Asian)},
			Unsupported: []string{"asian_geometric", "barrier", "lookback", "american"},
		},
		{
			Name: "method", Default: "auto", Summary: "whether to reduce the variance",
			Choices: []string{string(option.Auto), string(option.Plain)}, Unsupported: []string{"sobol"},
		},
		{Name: "dividend", Kind: NumberParameter, Default: "0", Range: rateRange, Summary: "the yield, quoted as rate is"},
		{Name: "steps", Kind: IntegerParameter, Range: Range{Min: 1, Max: option.MaxSteps}, Summary: "an Asian's fixings"},
		{
			Name: "paths", Kind: IntegerParameter, Default: "100000", Summary: "how many to simulate",
			Range: Range{Min: option.MinPaths, Max: option.MaxPaths},
		},
		{Name: "seed", Kind: IntegerParameter, Default: "1", Summary: "picks the random numbers"},
		{Name: "barrier", Kind: NumberParameter, Summary: "not supported"},
		{Name: "barrier_type", Summary: "not supported"},
		{Name: "greeks", Kind: BoolParameter, Default: "false", Summary: "not supported"},
	},
}

var estimateFields = []storage.Field{
	{Name: "price", Type: value.DoubleType, NotNull: true},
	{Name: "std_error", Type: value.DoubleType, NotNull: true},
}

// OptionPrice returns mc_option_price(), which simulates with the given pricer.
func OptionPrice(pricer option.Pricer) *Function {
	return &Function{
		Name:    optionSignature.Function,
		Summary: "Prices an option, or a table of options, by Monte Carlo simulation.",
		Bind: func(_ context.Context, call Call) (*Bound, error) {
			if hasBook(call) {
				return bindBook(pricer, call)
			}
			return bindContract(pricer, call)
		},
	}
}

func defaultPricer() option.Pricer {
	return option.Pricer{Kernel: option.Kernel(os.Getenv(kernelVariable))}
}

func bindContract(pricer option.Pricer, call Call) (*Bound, error) {
	arguments, err := optionSignature.Match(call)
	if err != nil {
		return nil, err
	}
	open := func(context.Context, []storage.Source) (storage.Source, error) {
		contract, err := contractOf(arguments)
		if err != nil {
			return storage.Source{}, optionSignature.explain(err)
		}
		split := func(ctx context.Context, emit storage.Emit) error {
			batch, err := priceBatch(ctx, pricer, contract)
			if err != nil {
				return err
			}
			return emit(batch)
		}
		return storage.Source{Fields: estimateFields, Splits: []storage.Split{split}, Rows: 1}, nil
	}
	return &Bound{Fields: estimateFields, Open: open}, nil
}

// contractOf makes the checks that involve more than one argument.
func contractOf(a Arguments) (option.Contract, error) {
	c := option.Contract{
		Style: option.Style(a.Text("style")), Put: a.Text("option_type") == "put",
		Spot: a.Number("spot"), Strike: a.Number("strike"), Maturity: a.Number("maturity"),
		Rate: a.Number("rate"), Dividend: a.Number("dividend"), Volatility: a.Number("volatility"),
		Method: option.Method(a.Text("method")), Steps: max(int(a.Integer("steps")), 1),
		Paths: a.Integer("paths"), Seed: uint64(a.Integer("seed")),
	}
	if err := a.refusedNull(); err != nil {
		return c, err
	}
	switch {
	case a.Bool("greeks"):
		return c, sqlerr.Unsupported("greeks")
	case a.Has("barrier") || a.Has("barrier_type"):
		return c, badArgument("barrier and barrier_type do not apply to style '%s'", c.Style)
	case c.Style == option.Asian && !a.Has("steps"):
		return c, badArgument("style 'asian' needs steps, its number of fixings, from 1 to %d", option.MaxSteps)
	}
	if err := c.Validate(); err != nil {
		return c, badArgument("%v", err)
	}
	return c, nil
}

// priceBatch returns a row of estimateFields for each contract.
func priceBatch(ctx context.Context, pricer option.Pricer, contracts ...option.Contract) (arrow.RecordBatch, error) {
	estimates, err := pricer.Price(ctx, contracts...)
	if err != nil {
		return nil, err
	}
	builder := storage.NewBuilder(estimateFields)
	for _, e := range estimates {
		builder.Append(value.OfFloat(e.Price), value.OfFloat(e.StdError))
	}
	return builder.Batch(), nil
}
