package udf

import (
	"context"
	"slices"
	"strings"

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
		{
			Name: "members", Kind: TableParameter, Required: true,
			Summary: "ticker, shares [, valid_from, valid_to]; for several indices also index_name [, method, base]",
		},
		{Name: "actions", Kind: TableParameter, Summary: "ticker, ex_ts, kind, value"},
		{
			Name: "method", NotNull: true, Default: string(index.Cap), Synonyms: []string{"methods"}, Summary: "how members are weighted",
			Takes: indexMethod.Allowed() + ", several with commas between, or 'all'",
		},
		{Name: "every", Summary: "the spacing of the rows, such as '1m'"},
		indexBase,
		{
			Name: "index_name", Kind: ColumnParameter, Synonyms: []string{"by", "index", "index_column", "index_id", "group_by", "partition_by"},
			Summary: "the column of members that says which index a row belongs to",
		},
		{Name: "ticker", Kind: ColumnParameter, Summary: "the column of tickers"},
		{Name: "ts", Kind: ColumnParameter, Summary: "the column of the ticks' times"},
		{Name: "price", Kind: ColumnParameter, Summary: "the column of prices"},
		{Name: "shares", Kind: ColumnParameter, Summary: "the column of shares"},
	},
}

var (
	indexMethod = Parameter{Name: "method", Choices: []string{string(index.Cap), string(index.Price), string(index.Equal), string(index.Sum)}}
	indexBase   = Parameter{
		Name: "base", Kind: NumberParameter, NotNull: true, Default: "1000", Summary: "the level of the first row", Range: Range{Min: 1e-6, Max: 1e15},
	}
)

var (
	levelType = value.DecimalType(value.MaxPrecision, index.Decimals)
	// inexactAs is the type in which floats and texts enter the exact arithmetic.
	inexactAs = value.DecimalType(value.MaxPrecision, 20)
)

func init() {
	Register(&Function{
		Signature: &indexSignature, Page: "stock-index.md", Results: indexFields(instantType), Bind: bindIndex,
		Summary: "Computes one or several stock indices from ticks, members and corporate actions.",
		Returns: "With several indices, the column that names them comes first, and with several methods, method.",
		Example: WithPrices + `, members (index_name, ticker, shares) AS (VALUES ROW('Both', 'A', 500), ROW('Both', 'B', 100), ROW('Small', 'A', 500))
SELECT * FROM stock_index(TABLE prices, TABLE members, base => 100)`,
	})
}

// indexFields are the same for every method, so that the method can be a prepared statement's parameter.
func indexFields(time value.Type) []storage.Field {
	return []storage.Field{
		{Name: "ts", Type: time, NotNull: true},
		{Name: "value", Type: levelType, NotNull: true},
		{Name: "divisor", Type: levelType},
		{Name: "total_return", Type: levelType},
	}
}

// indexCall is a bound call of stock_index().
type indexCall struct {
	arguments Arguments
	// actions is nil if there are none, and so is every.
	ticks, members, actions *Table
	every                   *calendar.Buckets
	methods                 []index.Method
	// order has the positions of the ticks' columns that put them in one order.
	order []int
	// labels are the first of the fields, which tell several indices apart.
	labels, fields []storage.Field
}

func bindIndex(_ context.Context, call Call) (*Bound, error) {
	arguments, err := indexSignature.Match(call)
	if err != nil {
		return nil, err
	}
	c := &indexCall{arguments: arguments}
	if c.methods, err = indexMethods(arguments); err != nil {
		return nil, err
	}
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
	if position := c.members.Position("index_name"); position != absent {
		_, given := arguments.Table("members")
		column := c.members.Input.Columns[position]
		c.labels = append(c.labels, storage.Field{Name: given[column.Field].Name, Type: column.Type, NotNull: true})
	}
	if len(c.methods) > 1 {
		c.labels = append(c.labels, storage.Field{Name: "method", Type: value.VarChar(int64(len(index.Equal))), NotNull: true})
	}
	c.fields = slices.Concat(c.labels, indexFields(c.timeType()))
	if len(c.labels) > 0 && findColumn(c.fields[1:], c.fields[0].Name) != absent {
		c.fields[0].Name = "index_name"
	}
	bound := &Bound{Fields: c.fields, Inputs: []Input{c.ticks.Input, c.members.Input}, Open: c.open, Live: &LiveIndex{c}}
	if c.actions != nil {
		bound.Inputs = append(bound.Inputs, c.actions.Input)
	}
	return bound, nil
}

func indexMethods(arguments Arguments) (methods []index.Method, _ error) {
	if !arguments.Has("method") {
		return []index.Method{index.Price}, nil // PREPARE has no value yet, and this one asks the least of members.
	}
	names := strings.Split(strings.ToLower(arguments.Text("method")), ",")
	if len(names) == 1 && names[0] == "all" {
		names = indexMethod.Choices
	}
	for _, name := range names {
		method := index.Method(strings.TrimSpace(name))
		if !slices.Contains(indexMethod.Choices, string(method)) || slices.Contains(methods, method) {
			return nil, indexSignature.explain(indexSignature.Parameters[indexSignature.find("method")].refuse(quote(arguments.Constant("method"))))
		}
		methods = append(methods, method)
	}
	return methods, nil
}

func (c *indexCall) matchTables() (err error) {
	match := func(table string, columns ...Column) (*Table, error) {
		ticker := Column{Name: "ticker", Synonyms: riskTicker.Synonyms, Holds: "names or whole numbers", ReadAs: readAsName}
		return riskColumnsIn(c.arguments, table, "ticker").MatchTable(table, append([]Column{ticker}, columns...)...)
	}
	time, price := timeColumn("ts", false), numberColumn("price", false)
	time.Synonyms, time.Obvious, price.Synonyms = riskTime.Synonyms, value.Type.HasDate, riskCloseNames
	c.ticks, err = match("ticks", time, price, Column{Name: "seq", Optional: true, Holds: "numbers or times", ReadAs: readAsOrder})
	if err != nil {
		return err
	}
	// Of the ticks that share a ticker and a time, the winner comes last.
	for _, name := range []string{"ts", "seq", "price"} {
		if position := c.ticks.Position(name); position != absent {
			c.order = append(c.order, position)
		}
	}
	// The calculator can pick the highest price itself, and one key sorts much faster than two.
	if c.ticks.Input.OrderBy = c.order; !c.hasSeq() {
		c.ticks.Input.OrderBy = c.order[:1]
	}
	if c.members, err = match("members", c.memberColumns()...); err != nil || !c.arguments.Given("actions") {
		return err
	}
	c.actions, err = match("actions", timeColumn("ex_ts", false),
		Column{Name: "kind", Holds: actionKind.Allowed(), ReadAs: readAsName}, numberColumn("value", false))
	return err
}

func (c *indexCall) hasSeq() bool { return c.ticks.Position("seq") != absent }

// memberColumns has method and base only where there are named indices, and no argument says otherwise.
func (c *indexCall) memberColumns() []Column {
	_, fields := c.arguments.Table("members")
	name := KeyColumn("index_name", "index_id", "index_code", "index_key", "indexname", "idx", "basket").IfPresent()
	// A whole number named index is more likely the row's number, as pandas writes it.
	if i := findColumn(fields, "index"); i != absent && fields[i].Type.IsString() {
		name.Synonyms = append(name.Synonyms, "index")
	}
	shares := numberColumn("shares", !slices.ContainsFunc(c.methods, index.Method.UsesShares))
	columns := []Column{timeColumn("valid_from", true), timeColumn("valid_to", true)}
	if c.arguments.Has("index_name") || riskHasColumn(fields, name) {
		columns = append(columns, name)
		if !c.arguments.Given("method") && findColumn(fields, "method") != absent {
			columns, shares.Optional = append(columns, Column{Name: "method", Holds: indexMethod.Allowed(), ReadAs: readAsName}), true
		}
		if !c.arguments.Given("base") {
			columns = append(columns, numberColumn("base", true))
		}
	}
	return append([]Column{shares}, columns...)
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

func (c *indexCall) open(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
	d, err := c.define(ctx, inputs[1:])
	if err != nil {
		return storage.Source{}, err
	}
	split := func(ctx context.Context, emit storage.Emit) error {
		s, err := c.newStream(ctx, d, emit)
		if err != nil {
			return err
		}
		return s.run(ctx, inputs[0])
	}
	return storage.Source{Fields: c.fields, Splits: []storage.Split{split}, Ordered: true, Rows: inputs[0].Rows}, nil
}
