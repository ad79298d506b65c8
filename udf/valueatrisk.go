package udf

import (
	"context"
	"errors"
	"math"
	"slices"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
	"bourse/udf/risk"
)

const (
	varMaxPaths = 10_000_000
	// varMaxAssets bounds a simulated account, whose paths each cost the square of it.
	varMaxAssets = 1000
)

var varSignature = riskSignature("value_at_risk", 3,
	Parameter{Name: "positions", Kind: TableParameter, Synonyms: []string{"portfolio", "holdings", "weights"}, Summary: "[account,] ticker, and quantity, market_value or weight"},
	Parameter{
		Name: "confidence", Kind: NumberParameter, Default: "0.95", Range: Range{Min: 0.5, Max: 0.99999},
		Synonyms: []string{"level", "confidence_level"}, Summary: "the share of outcomes that lose no more",
	},
	Parameter{
		Name: "horizon", Kind: IntegerParameter, Default: "1", Range: Range{Min: 1, Max: 1000},
		Synonyms: []string{"days", "horizon_days", "periods"}, Summary: "in steps between prices",
	},
	Parameter{
		Name: "method", Default: "historical", Choices: []string{"historical", "monte_carlo", "parametric"}, Summary: "how outcomes are found",
		Spellings: map[string]string{"montecarlo": "monte_carlo", "mc": "monte_carlo", "normal": "parametric", "historic": "historical", "history": "historical"},
	},
	Parameter{
		Name: "window", Kind: IntegerParameter, Range: Range{Min: 2, Max: riskMaxObservations}, Synonyms: []string{"lookback"},
		Summary: "use only so many of the latest returns",
	},
	Parameter{
		Name: "amount", Kind: NumberParameter, Default: "1", Range: Range{Min: -1e18, Max: 1e18}, Synonyms: []string{"notional", "portfolio_value", "exposure"},
		Summary: "multiplies every position; without positions, the amount held in each ticker",
	},
	Parameter{
		Name: "paths", Kind: IntegerParameter, Default: "100000", Range: Range{Min: 100, Max: varMaxPaths},
		Synonyms: []string{"simulations", "scenarios"}, Summary: "for 'monte_carlo'",
	},
	Parameter{Name: "seed", Kind: IntegerParameter, Default: "0", Summary: "for 'monte_carlo'"},
	riskReturnsParameter,
	Parameter{Name: "pnl", Kind: ColumnParameter, Summary: "a column of profits and losses, to read in place of prices"},
	Parameter{Name: "account", Kind: ColumnParameter, Summary: "the column of accounts in positions, or in a table of outcomes"},
	Parameter{Name: "quantity", Kind: ColumnParameter, Summary: "the column of quantities in positions"}, positionSideParameter)

// varFormulas are the methods that simulate nothing.
var varFormulas = map[string]func(risk.Portfolio, context.Context, float64, int) (risk.Tail, error){
	"historical": risk.Portfolio.Historical, "parametric": risk.Portfolio.Parametric,
}

func varFields(owner storage.Field) []storage.Field {
	return slices.Concat([]storage.Field{owner}, riskDoubles("value_at_risk", "expected_shortfall", "std_error"), []storage.Field{{Name: "observations", Type: value.BigInt}})
}

func init() {
	Register(&Function{
		Signature: &varSignature, Synonyms: []string{"expected_shortfall"}, Page: "risk.md", Bind: bindValueAtRisk,
		Results: varFields(storage.Field{Name: "ticker", Type: value.LongText}), Returns: "One row for each ticker. With positions, one for each account, which is then the first column.",
		Summary: "Gives the loss that is not exceeded with some confidence, and the mean loss beyond it, from history or by Monte Carlo.",
		Example: WithPrices + "SELECT * FROM value_at_risk(TABLE prices, confidence => 0.99, method => 'monte_carlo', amount => 1000000)",
	})
}

// varCall is a bound call of value_at_risk(). Positions is nil if each ticker stands alone.
type varCall struct {
	Arguments
	history   *riskHistory
	positions *Table
	sides     positionSides
}

// varBook is what one row of the result is about.
type varBook struct {
	owner     value.Typed
	series    []risk.Series
	exposures []float64
}

func bindValueAtRisk(_ context.Context, call Call) (*Bound, error) {
	if first, second, ok := twoTables(call); ok && holdsPositions(first, second) {
		call = nameTables(call, "positions", "prices")
	}
	arguments, err := riskMatch(&varSignature, call)
	if err != nil {
		return nil, err
	}
	byAccount, err := varByAccount(arguments)
	if err != nil {
		return nil, err
	}
	c := &varCall{Arguments: arguments}
	// A plain list of outcomes needs no times.
	_, fields := arguments.Table("prices")
	time := riskTimeIn(fields)
	time.Optional = !c.Given("positions") && !c.Has("window") && time.Optional
	if c.history, err = matchRiskHistory(arguments, "prices", time, riskReturn, riskGain); err != nil {
		return nil, err
	}
	if c.history.Position("ts") == absent && (c.history.holds == "price" || c.Integer("horizon") > 1 && c.Text("method") == "historical") {
		return nil, varSignature.Errorf("prices needs a column ts, which holds dates or times; for a list of one period's outcomes, write returns => 'column' or pnl => 'column'")
	}
	if !c.Given("positions") {
		warnOfOneGroup(call, arguments, c.history.Table, "ticker")
		owner := riskField(c.history.Table, "ticker")
		if byAccount {
			owner.Name = "account"
		}
		return riskComputed(arguments, varFields(owner), []Input{c.history.Input}, c.rows), nil
	}
	if err := c.matchPositions(); err != nil {
		return nil, err
	}
	warnOfOneGroup(call, arguments, c.positions, "account")
	return riskComputed(arguments, varFields(riskField(c.positions, "account")), []Input{c.history.Input, c.positions.Input}, c.rows), nil
}

func (c *varCall) rows(ctx context.Context, inputs []storage.Source) ([][]value.Value, error) {
	all, err := c.history.load(ctx, inputs[0])
	if err != nil {
		return nil, err
	}
	var books []*varBook
	if c.positions == nil {
		for _, s := range all {
			books = append(books, &varBook{s.ticker, []risk.Series{s.Series}, []float64{c.Number("amount")}})
		}
	} else if books, err = c.accounts(ctx, inputs[1], all); err != nil {
		return nil, err
	}
	rows := make([][]value.Value, len(books))
	confidence, horizon := c.Number("confidence"), int(c.Integer("horizon"))
	if formula := varFormulas[c.Text("method")]; formula != nil {
		return rows, riskEach(ctx, len(books), "portfolios", func(i int) (err error) {
			rows[i], err = c.row(books[i], func(p risk.Portfolio) (risk.Tail, error) { return formula(p, ctx, confidence, horizon) })
			return err
		})
	}
	// A simulation uses every core by itself, and holds all its outcomes.
	task, err := progress.Simulate(ctx, c.Integer("paths")*int64(len(books)))
	if err != nil {
		return nil, err
	}
	defer task.End()
	simulation := risk.Simulation{Paths: int(c.Integer("paths")), Seed: uint64(c.Integer("seed")), Done: func(paths int) { task.Add(int64(paths)) }}
	for i := 0; i < len(books) && err == nil; i++ {
		rows[i], err = c.row(books[i], func(p risk.Portfolio) (risk.Tail, error) {
			if len(p.Exposures) > varMaxAssets {
				return risk.Tail{}, badArgument("it holds %d tickers, and the most for 'monte_carlo' is %d", len(p.Exposures), varMaxAssets)
			}
			return p.MonteCarlo(ctx, confidence, horizon, simulation)
		})
	}
	return rows, err
}

func (c *varCall) row(book *varBook, measure func(risk.Portfolio) (risk.Tail, error)) ([]value.Value, error) {
	if len(book.series) == 0 {
		return []value.Value{book.owner.Value, value.OfFloat(0), value.OfFloat(0), value.NullValue, value.OfInt(0)}, nil
	}
	p := risk.Portfolio{Exposures: book.exposures, Additive: c.history.holds == "pnl"}
	change, _ := c.history.change("simple")
	for _, values := range risk.Align(book.series...) {
		returns := change.Over(values)
		if c.Has("window") {
			returns = returns[max(0, len(returns)-int(c.Integer("window"))):]
		}
		p.Returns = append(p.Returns, returns)
	}
	observations := p.Periods()
	if c.Text("method") == "historical" {
		observations = max(0, observations-int(c.Integer("horizon"))+1)
	}
	row := []value.Value{book.owner.Value, value.NullValue, value.NullValue, value.NullValue, value.OfInt(int64(observations))}
	if observations < 2 {
		return row, nil
	}
	tail, err := measure(p)
	switch sum := tail.ValueAtRisk + tail.Shortfall; {
	case errors.Is(err, risk.ErrTotalLoss):
		err = badArgument("returns must be fractions above -1, such as -0.02 for a fall of 2%%")
	case math.IsNaN(sum) || math.IsInf(sum, 0):
		err = badArgument("its outcomes overflow: check its prices, or use a shorter horizon")
	}
	row[1], row[2], row[3] = riskDouble(tail.ValueAtRisk), riskDouble(tail.Shortfall), riskDouble(tail.Error)
	if c.positions != nil {
		return row, within("account "+quote(book.owner), err)
	}
	return row, within(c.history.series(book.owner), err)
}
