package udf

import (
	"math"
	"slices"
	"strings"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage"
)

// The columns that the risk functions look for, with their names in order of preference.
var (
	riskTicker = KeyColumn("ticker", "symbol", "sym", "stock", "instrument", "security", "asset", "code", "isin", "cusip", "ric",
		"ticker_id", "symbol_id", "stock_id", "stock_code", "instrument_id", "security_id", "asset_id", "pair", "fund", "series",
		"secid", "sec_id", "sec_code", "security_code", "ts_code", "permno", "sedol", "figi", "company", "stock_name", "代码", "股票代码", "证券代码")
	riskAccount = KeyColumn("account", "account_id", "acct", "portfolio", "portfolio_id", "book", "desk", "trader", "client",
		"account_no", "account_number", "account_name", "account_code", "acct_id", "acct_no", "client_id", "customer", "customer_id", "账户").IfPresent()
	riskTime = riskOrder("ts", "timestamp", "datetime", "trade_time", "trade_date", "date", "day", "time", "dt")
	riskSeq  = KeyColumn("seq", "sequence").IfPresent()

	riskCloseNames  = []string{"close", "close_price", "close/last", "last", "last_price", "px", "nav", "value"}
	riskPrice       = DoubleColumn("price", append([]string{"adj_close", "adj close", "adj. close", "adjclose"}, riskCloseNames...)...)
	riskReturn      = DoubleColumn("returns", "ret", "return", "simple_return", "daily_return")
	riskGain        = DoubleColumn("pnl", "profit", "daily_pnl", "profit_loss")
	riskPricesTable = Parameter{
		Name: "prices", Kind: TableParameter, Required: true, Synonyms: []string{"data", "ticks"}, Summary: "[ticker,] ts, price [, seq]",
	}
	riskReturnsParameter = Parameter{
		Name: "returns", Kind: ColumnParameter, Synonyms: []string{"ret", "return", "return_column"},
		Summary: "a column of simple returns, to read in place of prices",
	}
)

// riskOrder declares a column of times, which may also be whole numbers that count periods.
func riskOrder(name string, synonyms ...string) Column {
	c := TimeColumn(name, synonyms...)
	asTime := c.ReadAs
	c.Holds, c.ReadAs = "dates, times or whole numbers", func(t value.Type) (value.Type, bool) {
		if t.Kind == value.Int {
			return value.BigInt, true
		}
		return asTime(t)
	}
	return c
}

// riskSignature declares a function of a table of prices. Its first own parameters may go by position.
func riskSignature(function string, positional int, own ...Parameter) Signature {
	return Signature{Function: function, Positional: 1 + positional, Parameters: slices.Concat([]Parameter{riskPricesTable}, own, []Parameter{
		{Name: "every", Synonyms: []string{"interval", "frequency"}, Summary: "use only the last price of each period, such as '1d' or '1mo'"},
		{Name: "price", Kind: ColumnParameter, Synonyms: []string{"value", "column", "price_column", "value_column"}, Summary: "the column of prices"},
		{Name: "ts", Kind: ColumnParameter, Synonyms: []string{"time", "date", "time_column", "order_by"}, Summary: "the column of times"},
		{Name: "ticker", Kind: ColumnParameter, Synonyms: []string{"by", "symbol", "key", "partition_by", "group_by", "ticker_column"}, Summary: "the column that tells the series apart"},
		{Name: "seq", Kind: ColumnParameter, Summary: "the column that orders rows with the same time"},
	})}
}

// riskMatch is Signature.Match for calls such as ema(TABLE t, 'close', 20), whose arguments say by their kind what they are.
func riskMatch(s *Signature, call Call) (Arguments, error) {
	call.Arguments = slices.Clone(call.Arguments)
	var fields []storage.Field
	for i := range call.Arguments {
		written := &call.Arguments[i]
		column := findColumn(fields, written.Constant.Value.Text)
		switch at := s.find(written.Name); {
		case i == 0 || at == 0:
			fields = written.Table
		case written.Name == "" && column != absent:
			written.Name = riskRole(s, fields[column])
			if s.find("benchmark") >= 0 && fields[column].Type.IsNumber() && slices.ContainsFunc(call.Arguments[:i], func(a Argument) bool { return a.Name == written.Name }) {
				written.Name, written.Bare = "benchmark", false
			}
		case written.Name == "":
			written.Name = riskParameterFor(s, *written, call.Arguments)
		case (written.Name == "column" || written.Name == "value") && column != absent && fields[column].Type.IsNumber():
			written.Name = riskRole(s, fields[column])
		case at >= 0 && s.Parameters[at].Kind == TextParameter && written.Bare && (column == absent || s.Parameters[at].Name == "benchmark"):
			written.Bare = false
		}
	}
	return s.Match(call)
}

// riskRole names the parameter that a column most likely stands for.
func riskRole(s *Signature, field storage.Field) string {
	for _, c := range []Column{riskTicker, riskTime, riskSeq, riskReturn, riskGain} {
		if s.find(c.Name) >= 0 && riskHasColumn([]storage.Field{field}, c) {
			return c.Name
		}
	}
	switch {
	case field.Type.HasDate():
		return "ts"
	case field.Type.IsNumber() || riskHasColumn([]storage.Field{field}, riskPrice):
		return "price"
	default:
		return "ticker"
	}
}

// riskParameterFor names the first free parameter that takes an argument. Failing that, it names the first free one
// that goes by position, so that the error says what belongs there.
func riskParameterFor(s *Signature, written Argument, all []Argument) (fallback string) {
	for i := 1; i < len(s.Parameters); i++ {
		p := &s.Parameters[i]
		if slices.ContainsFunc(all, func(a Argument) bool { return s.find(a.Name) == i }) {
			continue
		}
		_, refused := p.accept(written.Constant)
		switch {
		case (written.Table != nil) != (p.Kind == TableParameter):
		case i >= s.Positional && (len(p.Choices) == 0 || refused != nil):
		case written.Table != nil || refused == nil || written.Constant.Type.IsNumber() && p.Kind != TextParameter:
			return p.Name
		case fallback == "":
			fallback = p.Name
		}
	}
	if fallback == "" && written.Constant.Type.IsString() {
		return "price"
	}
	return fallback
}

func riskHasColumn(fields []storage.Field, c Column) bool {
	return slices.ContainsFunc(fields, func(f storage.Field) bool {
		return f.Name != "" && (strings.EqualFold(f.Name, c.Name) || slices.Contains(c.Synonyms, strings.ToLower(f.Name)))
	})
}

// riskField is a result that repeats a column of a table, under its declared name. It is a text if the table lacks it.
func riskField(table *Table, column string) storage.Field {
	if i := table.Position(column); i != absent {
		return storage.Field{Name: column, Type: table.Input.Columns[i].Type}
	}
	return storage.Field{Name: column, Type: value.LongText}
}

func riskDoubles(names ...string) (fields []storage.Field) {
	for _, name := range names {
		fields = append(fields, storage.Field{Name: name, Type: value.DoubleType})
	}
	return fields
}

// riskDouble gives NULL for a figure that does not exist.
func riskDouble(x float64) value.Value {
	if math.IsNaN(x) {
		return value.NullValue
	}
	return value.OfFloat(x)
}

// riskKeys returns what makes the same key for equal values of a column of several tables.
func riskKeys(column string, tables ...*Table) func(value.Typed) string {
	rules := strictestCollation(column, tables...)
	return func(name value.Typed) string {
		if name.Value.Null {
			return ""
		}
		return string(rules.AppendKey([]byte{1}, value.Format(name.Value, name.Type)))
	}
}

// riskKept returns a value that outlives its batch.
func riskKept(v value.Typed) value.Typed {
	v.Value.Text = strings.Clone(v.Value.Text)
	return v
}

// riskColumnsIn returns the arguments for one of a call's two tables. Of the shared parameters, those that name a column
// of the other table alone are left out.
func riskColumnsIn(arguments Arguments, table string, shared ...string) Arguments {
	arguments = arguments.clone()
	_, fields := arguments.Table(table)
	for _, name := range shared {
		has := func(s slot) bool { return findColumn(s.written.Table, arguments.Text(name)) != absent }
		if findColumn(fields, arguments.Text(name)) == absent && slices.ContainsFunc(arguments.slots, has) {
			arguments.slot(name).accepted = value.NullValue
		}
	}
	return arguments
}

// riskTimeIn declares a column of times that a table may lack only if it has no column that could be one.
func riskTimeIn(fields []storage.Field) Column {
	time := riskTime
	time.Optional = !slices.ContainsFunc(fields, func(f storage.Field) bool { return f.Type.HasDate() })
	return time
}

// strictestCollation is the one by which a column of several tables is matched, as in a join.
func strictestCollation(column string, tables ...*Table) collation.Name {
	strictest := collation.Default
	for _, table := range tables {
		if table == nil {
			continue
		}
		switch t := table.Type(column); {
		case t.Kind == value.Binary:
			return collation.Bytes
		case t.IsText() && (t.Collation.CaseSensitive() || !strictest.CaseSensitive()):
			strictest = t.Collation
		}
	}
	return strictest
}
