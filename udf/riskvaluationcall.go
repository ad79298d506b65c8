package udf

import (
	"math"
	"slices"
	"time"

	"bourse/plan/value"
)

// valuationMaxScale leaves money 20 digits before the point.
const valuationMaxScale = 18

var (
	valuationRatio = value.DecimalType(value.MaxPrecision, 10)
	valuationCost  = riskExact("cost", "avg_cost", "average_cost", "cost_price", "unit_cost", "avg_price", "average_price", "entry_price",
		"purchase_price", "trade_price", "buy_price", "fill_price", "exec_price")
	valuationUnclearCosts = []string{"cost_basis", "basis", "book_value", "book_cost", "total_cost"}
	valuationMark         = riskExact("price", append([]string{"mark", "market_price", "current_price"}, riskCloseNames...)...)
)

func valuationSignature(function string) Signature {
	return Signature{Function: function, Positional: 3, Parameters: []Parameter{
		{
			Name: "positions", Kind: TableParameter, Required: true, Synonyms: []string{"trades", "holdings", "data"},
			Summary: "positions or trades: [account,] ticker, quantity, cost [, side, fee, ts, seq]",
		},
		{Name: "prices", Kind: TableParameter, Synonyms: []string{"marks", "ticks"}, Summary: "ticker, price [, ts, seq]; without it, positions has a column price"},
		{Name: "method", Default: "average", Choices: []string{"average", "fifo"}, Synonyms: []string{"cost_method"}, Summary: "what a sale's units are taken to have cost"},
		{Name: "as_of", Synonyms: []string{"at", "asof"}, Summary: "leave out later trades and prices; a date includes its whole day"},
		{Name: "account", Kind: ColumnParameter, Synonyms: []string{"by"}, Summary: "the column of accounts"},
		{Name: "ticker", Kind: ColumnParameter, Synonyms: []string{"symbol"}, Summary: "the column of tickers"},
		{Name: "quantity", Kind: ColumnParameter, Summary: "the column of quantities"},
		{Name: "cost", Kind: ColumnParameter, Summary: "the column of what one unit was bought or sold for"},
		positionSideParameter,
		{Name: "fee", Kind: ColumnParameter, Synonyms: []string{"commission"}, Summary: "the column of each trade's fee"},
		{Name: "price", Kind: ColumnParameter, Summary: "the column of market prices"},
		{Name: "ts", Kind: ColumnParameter, Synonyms: []string{"time"}, Summary: "the column of times"},
	}}
}

// valuation is a bound call that values accounts. Prices is nil if the positions have their own.
type valuation struct {
	arguments Arguments
	positions *Table
	prices    *riskHistory
	sides     positionSides
	asOf      int64
	// valued says that the positions give market values, which are read as quantities at a price of 1.
	valued bool
	// money holds every product of a quantity and a price.
	money value.Type
}

func matchValuation(signature *Signature, call Call, needsCost bool) (*valuation, error) {
	if first, second, ok := twoTables(call); ok && holdsPositions(second, first) {
		call = nameTables(call, "prices", "positions")
	}
	call.Arguments = slices.Clone(call.Arguments)
	for i, written := range call.Arguments {
		if c := written.Constant; c.Type.HasDate() && !c.Value.Null {
			call.Arguments[i].Constant = value.Typed{Value: value.OfText(value.Format(c.Value, c.Type)), Type: value.LongText}
		}
	}
	arguments, err := signature.Match(call)
	if err != nil {
		return nil, err
	}
	v := &valuation{arguments: arguments, asOf: math.MaxInt64}
	if err := v.matchTables(needsCost); err != nil {
		return nil, err
	}
	warnOfOneGroup(call, arguments, v.positions, "account")
	scale := func(t *Table, column string) int { return riskField(t, column).Type.Scale }
	prices := max(scale(v.positions, "cost"), scale(v.marks(), "price"))
	v.money = value.DecimalType(value.MaxPrecision, min(valuationMaxScale, max(2, scale(v.positions, "quantity")+prices, scale(v.positions, "fee"))))
	return v, v.matchAsOf()
}

func (v *valuation) matchTables(needsCost bool) (err error) {
	cost := valuationCost
	cost.Optional = !needsCost
	_, fields := v.arguments.Table("positions")
	columns := []Column{
		riskAccount, riskTicker, positionQuantity, positionSide, positionCurrency, riskTimeIn(fields),
		KeyColumn("seq", "sequence", "trade_id", "id").IfPresent(), riskExact("fee", "fees", "commission").IfPresent(),
	}
	if !v.arguments.Given("prices") {
		// A position's own value is what all its units are worth.
		mark := valuationMark
		mark.Synonyms = slices.DeleteFunc(slices.Clone(mark.Synonyms), func(name string) bool { return name == "value" })
		priced := v.arguments.Has("price") || v.arguments.Has("quantity") || riskHasColumn(fields, positionQuantity) && riskHasColumn(fields, mark)
		if v.valued = !needsCost && !priced && riskHasColumn(fields, varWorth); v.valued {
			v.arguments.choose("quantity", firstColumn(fields, append([]string{varWorth.Name}, varWorth.Synonyms...)))
			v.positions, v.sides, err = matchPositions(v.arguments, columns...)
			return err
		}
		if !v.arguments.Has("price") && (!riskHasColumn(fields, mark) || needsCost && !v.arguments.Has("cost") && !riskHasColumn(fields, cost)) {
			return v.arguments.signature.Errorf("prices is missing; it must be a table, written TABLE name, unless positions has both a cost and a market price")
		}
		v.positions, v.sides, err = matchPositions(v.arguments, append(columns, cost, mark)...)
		return err
	}
	// Beside a column such as cost_basis, which may be for one unit or for all, a price is not what was paid.
	if firstColumn(fields, valuationUnclearCosts) == "" {
		cost.Synonyms = append(slices.Clone(cost.Synonyms), "price", "px")
	}
	if v.positions, v.sides, err = matchPositions(riskColumnsIn(v.arguments, "positions", "ticker", "ts"), append(columns, cost)...); err != nil {
		return err
	}
	_, fields = v.arguments.Table("prices")
	v.prices = &riskHistory{arguments: riskColumnsIn(v.arguments, "prices", "ticker", "ts"), holds: "price", anySign: true}
	return v.prices.match("prices", riskTicker, riskTimeIn(fields), riskSeq, valuationMark)
}

// marks is the table that has the market prices.
func (v *valuation) marks() *Table {
	if v.prices == nil {
		return v.positions
	}
	return v.prices.Table
}

func (v *valuation) matchAsOf() error {
	if !v.arguments.Has("as_of") {
		return nil
	}
	text := v.arguments.Text("as_of")
	for _, layout := range []string{time.DateOnly, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04"} {
		if at, err := time.Parse(layout, text); err == nil {
			if v.asOf = at.UnixMicro(); layout == time.DateOnly {
				v.asOf += value.MicrosPerDay - 1
			}
		}
	}
	switch {
	case v.asOf == math.MaxInt64:
		return v.arguments.signature.Errorf("as_of must be a date or time, such as '2024-03-31' or '2024-03-31 16:00:00', not '%.40s'", text)
	case v.marks().Type("ts").Kind == value.Int || v.positions.Type("ts").Kind == value.Int:
		return v.arguments.signature.Errorf("as_of needs dates or times, and ts holds whole numbers")
	case v.marks().Position("ts") == absent:
		return v.arguments.signature.Errorf("as_of needs a column ts in %s", v.marks().Name)
	default:
		return nil
	}
}
