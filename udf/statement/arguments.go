package statement

import (
	"slices"
	"strconv"
	"strings"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf"
	"bourse/udf/ledger"
)

const (
	automaticChart = "auto"
	noChart        = "none"
)

var commonParameters = []udf.Parameter{
	{Name: "ledger", Kind: udf.TableParameter, Default: "hfo.gl_line", Synonyms: []string{"gl", "lines", "gl_line", "gl_lines", "journal", "entries"}, Summary: "its lines"},
	{Name: "accounts", Kind: udf.TableParameter, Synonyms: []string{"coa", "gl_account", "chart_of_accounts"}, Summary: "a chart of accounts"},
	{Name: "from", NotNull: true, Synonyms: []string{"from_date", "date_from", "start", "start_date", "period_start", "period_from", "since"}, Summary: "the first day"},
	{Name: "to", NotNull: true, Synonyms: []string{"as_of", "asof", "as_at", "at", "date", "to_date", "date_to", "end", "end_date", "period_end", "period_to", "until"}, Summary: "the last day"},
	{Name: "fiscal_year", NotNull: true, Kind: udf.IntegerParameter, Range: udf.Range{Min: 1000, Max: 9999}, Synonyms: []string{"year", "fy"}, Summary: "the year in which it ends"},
	{Name: "quarter", NotNull: true, Kind: udf.IntegerParameter, Range: udf.Range{Min: 1, Max: 4}, Summary: "of fiscal_year"},
	{Name: "period", NotNull: true, Summary: "such as '2024-Q1'"},
	{Name: "year_end", NotNull: true, Default: "12", Synonyms: []string{"fiscal_year_end", "year_end_month"}, Summary: "a month, or a month and day"},
	{Name: "year_start", NotNull: true, Synonyms: []string{"fiscal_year_start", "year_start_month", "fiscal_start_month"}, Summary: "in place of year_end"},
	{Name: "entity", Synonyms: []string{"company"}, Summary: "the one to keep"},
	{Name: "by_entity", Kind: udf.BoolParameter, Summary: "a statement for each entity"},
	{Name: "currency", Summary: "the one to keep"},
	{Name: "source_system", Synonyms: []string{"system"}, Summary: "the one to keep"},
	{Name: "chart", NotNull: true, Default: automaticChart, Choices: []string{automaticChart, ledger.PCG, ledger.Generic, noChart}, Summary: "a shipped chart"},
	{Name: "balances", Kind: udf.BoolParameter, Summary: "whether the lines are reported balances"},
	{Name: "opening_journals", Default: "AN, RAN, ANO, OPEN, OPENING", Summary: "journal codes"},
	{Name: "closing_journals", Default: "CLOSE, CLOSING, CLO, CLOTURE", Summary: "journal codes"},
}

// named gives arguments that go by position their names, which depend on how many there are: tables are the ledger and
// the chart, two constants are a period's limits, and one is a date, a period or a fiscal year.
func named(signature *udf.Signature, call udf.Call) (udf.Call, error) {
	call.Arguments = slices.Clone(call.Arguments)
	var tables, constants []*udf.Argument
	for i := range call.Arguments {
		argument := &call.Arguments[i]
		if c := argument.Constant; argument.Table == nil && !c.Value.Null && c.Type.Kind != value.Null {
			argument.Constant = value.Typed{Value: value.OfText(value.Format(c.Value, c.Type)), Type: value.LongText}
		}
		switch {
		case argument.Name == "" && argument.Table != nil:
			tables = append(tables, argument)
		case argument.Name == "":
			constants = append(constants, argument)
		case argument.Name == "chart" && argument.Table != nil:
			argument.Name = "accounts"
		case argument.Name == "shares" && argument.Table != nil:
			argument.Name = "share_counts"
		}
	}
	if len(tables) > 2 || len(constants) > 2 {
		return call, signature.Errorf("only TABLE ledger, TABLE accounts, from and to go by position; give the others as name => value")
	}
	for i, table := range tables {
		table.Name = commonParameters[i].Name
	}
	switch len(constants) {
	case 1:
		constants[0].Name = "to"
		if _, isPeriod := (ledger.YearEnd{}).ParsePeriod(constants[0].Constant.Value.Text); isPeriod {
			constants[0].Name = "period"
		}
	case 2:
		constants[0].Name, constants[1].Name = "from", "to"
	}
	return call, nil
}

// readsWarehouseChart reports whether a call with no accounts takes the warehouse's. A ledger from outside the
// warehouse that has a shipped chart does not: the same codes may mean other things there.
func readsWarehouseChart(call udf.Call) bool {
	var lines []storage.Field
	namesChart := false
	for _, argument := range call.Arguments {
		if p := commonParameters[0]; argument.Name == p.Name || slices.Contains(p.Synonyms, argument.Name) {
			lines = argument.Table
		}
		namesChart = namesChart || argument.Name == "chart" && !strings.EqualFold(argument.Constant.Value.Text, automaticChart)
	}
	return lines == nil || hasColumn(lines, "source_system") || !namesChart && !hasColumn(lines, fecAccount)
}

func hasColumn(fields []storage.Field, name string) bool {
	return slices.ContainsFunc(fields, func(f storage.Field) bool { return strings.EqualFold(f.Name, name) })
}

func (c *call) options() (o ledger.Options, err error) {
	a := c.arguments
	o = ledger.Options{
		Entity: strings.TrimSpace(a.Text("entity")), Currency: strings.TrimSpace(a.Text("currency")),
		System: strings.TrimSpace(a.Text("source_system")), ByEntity: a.Bool("by_entity"), BySystem: c.isBySystem(), Balances: a.Bool("balances"),
		OpeningJournals: listIn(a.Text("opening_journals")), ClosingJournals: listIn(a.Text("closing_journals")),
	}
	if o.YearEnd, err = c.yearEnd(); err == nil {
		o.Period, err = c.period(o.YearEnd)
	}
	return o, err
}

func listIn(text string) []string {
	names := strings.Split(text, ",")
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names
}

func (c *call) yearEnd() (ledger.YearEnd, error) {
	name, parse := "year_end", ledger.ParseYearEnd
	if c.arguments.Given("year_start") {
		if name, parse = "year_start", ledger.ParseYearStart; c.arguments.Given("year_end") {
			return ledger.YearEnd{}, c.signature.Errorf("give year_end or year_start, not both")
		}
	}
	end, ok := parse(c.arguments.Text(name))
	if !ok {
		return end, c.signature.Errorf("%s must be a month such as 6, or a month and day such as '06-30', not '%s'", name, c.arguments.Text(name))
	}
	return end, nil
}

func (c *call) period(end ledger.YearEnd) (period ledger.Period, err error) {
	a := c.arguments
	year := int(a.Integer("fiscal_year"))
	switch {
	case a.Has("period") && (a.Has("quarter") || a.Has("from") || a.Has("to")):
		return period, c.signature.Errorf("period takes the place of quarter, from and to")
	case a.Has("period") && a.Has("fiscal_year"):
		var ok bool
		if period, ok = end.ParsePart(year, a.Text("period")); !ok {
			err = c.signature.Errorf("beside fiscal_year, period must be like 'H1' or 'Q1', or count its months from 1 to 12, not '%s'", a.Text("period"))
		}
		return period, err
	case a.Has("quarter") && !a.Has("fiscal_year"):
		return period, c.signature.Errorf("quarter needs fiscal_year")
	case a.Has("period"):
		var ok bool
		if period, ok = end.ParsePeriod(a.Text("period")); !ok {
			err = c.signature.Errorf("period must be like '2023', '2023-H1', '2023-Q1' or '2023-03', not '%s'", a.Text("period"))
		}
		return period, err
	case a.Has("quarter"):
		period = end.Part(year, int(a.Integer("quarter")), 3)
	case a.Has("fiscal_year"):
		period = end.Part(year, 1, 12)
	default:
		period = ledger.Period{From: ledger.Earliest, To: ledger.Latest}
	}
	whole := period
	if period.From, err = c.limit("from", end, whole, whole.From); err != nil {
		return period, err
	}
	if period.To, err = c.limit("to", end, whole, whole.To); err == nil && period.From > period.To {
		err = c.signature.Errorf("from (%s) is after to (%s)", period.From, period.To)
	}
	return period, err
}

// limit reads a date, or takes a period's first or last day. It may narrow a fiscal year.
func (c *call) limit(name string, end ledger.YearEnd, within ledger.Period, otherwise ledger.Day) (ledger.Day, error) {
	if !c.arguments.Has(name) {
		return otherwise, nil
	}
	text := strings.TrimSpace(c.arguments.Text(name))
	if period, ok := end.ParsePeriod(text); ok {
		text = map[string]ledger.Day{"from": period.From, "to": period.To}[name].String()
	}
	date, loss := value.Convert(value.OfText(text), value.LongText, value.DateType)
	// MySQL would read 01/02/23 as the year 2001.
	if _, err := strconv.Atoi(text[:min(4, len(text))]); err != nil || len(text) < len("20231231") || date.Null || loss > value.Rounded {
		return 0, c.signature.Errorf("%s must be a date such as '2023-12-31', not '%s'", name, text)
	}
	day := ledger.Day(date.Int)
	if day < within.From || day > within.To {
		return 0, c.signature.Errorf("%s (%s) is outside the fiscal period, which is %s to %s", name, day, within.From, within.To)
	}
	return day, nil
}
