package udf

import (
	"context"

	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/index"
)

var indexSignature = Signature{
	Function:   "stock_index",
	Positional: 2,
	Parameters: []Parameter{
		{Name: "ticks", Kind: TableParameter, Required: true, Summary: "ticker, ts, price [, seq]"},
		{Name: "members", Kind: TableParameter, Required: true, Summary: "ticker, shares [, valid_from, valid_to]"},
		{Name: "actions", Kind: TableParameter, Summary: "ticker, ex_ts, kind, value"},
		{
			Name: "method", NotNull: true, Default: string(index.Cap), Summary: "how members are weighted",
			Choices: []string{string(index.Cap), string(index.Price), string(index.Equal), string(index.Sum)},
		},
		{Name: "every", Summary: "the spacing of the rows, such as '1m'"},
		{
			Name: "base", Kind: NumberParameter, NotNull: true, Default: "1000", Summary: "the level of the first row",
			Range: Range{Min: 1e-6, Max: 1e15},
		},
	},
}

var (
	levelType = value.DecimalType(value.MaxPrecision, index.Decimals)
	// inexactAs is the type in which floats and texts enter the exact arithmetic.
	inexactAs = value.DecimalType(value.MaxPrecision, 20)
)

// StockIndex returns stock_index().
func StockIndex() *Function {
	return &Function{
		Name:    indexSignature.Function,
		Summary: "Computes a stock index from ticks, members and corporate actions.",
		Bind:    bindIndex,
	}
}

// indexCall is a bound call of stock_index().
type indexCall struct {
	arguments Arguments
	// actions is nil if there are none, and so is every.
	ticks, members, actions *Table
	every                   *calendar.Buckets
	fields                  []storage.Field
}

func bindIndex(_ context.Context, call Call) (*Bound, error) {
	arguments, err := indexSignature.Match(call)
	if err != nil {
		return nil, err
	}
	c := &indexCall{arguments: arguments}
	if err := c.matchTables(); err != nil {
		return nil, err
	}
	if arguments.Has("every") {
		every, ok := calendar.ParseBuckets(arguments.Text("every"))
		if !ok {
			return nil, indexSignature.Errorf("every must be a length of time such as '30s', '1m', '1h' or '1d', not %s",
				quote(arguments.Constant("every")))
		}
		c.every = &every
	}
	// The columns are the same for every method, so that the method can be a prepared statement's parameter.
	c.fields = []storage.Field{
		{Name: "ts", Type: c.timeType(), NotNull: true},
		{Name: "value", Type: levelType, NotNull: true},
		{Name: "divisor", Type: levelType},
		{Name: "total_return", Type: levelType},
	}
	bound := &Bound{Fields: c.fields, Inputs: []Input{c.ticks.Input, c.members.Input}, Open: c.open, Live: &LiveIndex{c}}
	if c.actions != nil {
		bound.Inputs = append(bound.Inputs, c.actions.Input)
	}
	return bound, nil
}

func (c *indexCall) method() index.Method { return index.Method(c.arguments.Text("method")) }

func (c *indexCall) matchTables() (err error) {
	ticker := Column{Name: "ticker", Holds: "names or whole numbers", ReadAs: readAsName}
	c.ticks, err = c.arguments.MatchTable("ticks", ticker, timeColumn("ts", false), numberColumn("price", false),
		Column{Name: "seq", Optional: true, Holds: "numbers or times", ReadAs: readAsOrder})
	if err != nil {
		return err
	}
	// Of the ticks that share a ticker and a time, the winner comes last.
	for _, name := range []string{"ts", "seq", "price"} {
		if position := c.ticks.Position(name); position != absent {
			c.ticks.Input.OrderBy = append(c.ticks.Input.OrderBy, position)
		}
	}
	c.members, err = c.arguments.MatchTable("members", ticker, numberColumn("shares", !c.method().UsesShares()),
		timeColumn("valid_from", true), timeColumn("valid_to", true))
	if err != nil || !c.arguments.Given("actions") {
		return err
	}
	c.actions, err = c.arguments.MatchTable("actions", ticker, timeColumn("ex_ts", false),
		Column{Name: "kind", Holds: actionKind.Allowed(), ReadAs: readAsName}, numberColumn("value", false))
	return err
}

// timeType is the narrowest that holds every time that can make a row.
func (c *indexCall) timeType() value.Type {
	types := []value.Type{c.ticks.Type("ts"), c.members.Type("valid_from"), c.members.Type("valid_to")}
	if c.actions != nil {
		types = append(types, c.actions.Type("ex_ts"))
	}
	onlyDates, scale := !c.arguments.Given("every"), 0
	for _, t := range types {
		onlyDates = onlyDates && (t.Kind == value.Date || t.Kind == value.Null)
		if scale = max(scale, t.Scale); t.IsText() {
			scale = instantType.Scale
		}
	}
	if onlyDates {
		return value.DateType
	}
	if c.every != nil {
		scale = max(scale, c.every.Scale())
	}
	return value.DateTimeType(scale)
}

var instantType = value.DateTimeType(6)

func timeColumn(name string, optional bool) Column {
	return Column{Name: name, Optional: optional, Holds: "dates or times", ReadAs: func(t value.Type) (value.Type, bool) {
		return instantType, t.HasDate() || t.Kind == value.Text || holdsOnlyNull(t)
	}}
}

// holdsOnlyNull knows the type of a view's NULL column, and the BINARY(0) that MySQL stores it as.
func holdsOnlyNull(t value.Type) bool {
	return t.Kind == value.Null || t.Kind == value.Binary && t.Length == 0
}

func numberColumn(name string, optional bool) Column {
	return Column{Name: name, Optional: optional, Holds: "numbers", ReadAs: readAsExact}
}

func readAsExact(t value.Type) (value.Type, bool) {
	switch {
	case t.Kind == value.Decimal:
		return t, true
	case t.IsNumber() && !t.IsFloat():
		return value.DecimalType(value.MaxPrecision, 0), true
	default:
		return inexactAs, t.IsFloat() || t.Kind == value.Text || holdsOnlyNull(t)
	}
}

func readAsOrder(t value.Type) (value.Type, bool) {
	if t.IsNumber() || t.IsTemporal() {
		return t, true
	}
	return readAsExact(t)
}

func readAsName(t value.Type) (value.Type, bool) {
	if t.IsString() {
		return t, true
	}
	return value.LongText, t.Kind == value.Int || t.Kind == value.Decimal && t.Scale == 0
}

func (c *indexCall) open(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
	d, err := c.define(ctx, inputs[1:])
	if err != nil {
		return storage.Source{}, err
	}
	split := func(ctx context.Context, emit storage.Emit) error {
		s, err := c.newStream(ctx, d, emit)
		if err == nil {
			err = s.run(ctx, inputs[0])
		}
		return d.explain(err)
	}
	return storage.Source{Fields: c.fields, Splits: []storage.Split{split}, Ordered: true, Rows: inputs[0].Rows}, nil
}
