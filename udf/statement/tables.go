package statement

import (
	"context"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf"
	"bourse/udf/ledger"
)

var (
	// lineType leaves room in amountType for sums.
	lineType   = value.DecimalType(28, ledger.Scale)
	amountType = value.DecimalType(value.MaxPrecision, ledger.Scale)
)

func textColumn(name string, synonyms ...string) udf.Column {
	return udf.Column{Name: name, Synonyms: synonyms, Optional: true, Holds: "codes or names", ReadAs: func(t value.Type) (value.Type, bool) {
		return value.LongText, !t.IsTemporal() && t.Kind != value.JSON
	}}
}

func amountColumn(name string) udf.Column {
	return udf.Column{Name: name, Optional: true, Holds: "numbers", ReadAs: func(t value.Type) (value.Type, bool) {
		return lineType, t.IsNumber() || t.IsString() || t.Kind == value.Null
	}}
}

func dateColumn(name string, synonyms ...string) udf.Column {
	return udf.Column{Name: name, Synonyms: synonyms, Optional: true, Holds: "dates", ReadAs: func(t value.Type) (value.Type, bool) {
		return value.DateType, t.HasDate() || t.IsString() || t.Kind == value.Int || t.Kind == value.Null
	}}
}

func required(column udf.Column) udf.Column {
	column.Optional = false
	return column
}

// fecAccount is the column by which a FEC file is known.
const fecAccount = "comptenum"

var ledgerColumns = []udf.Column{
	textColumn("source_system"), textColumn("entity", "company"), textColumn("currency"),
	required(textColumn("account", "account_code", "account_id", fecAccount)), textColumn("account_name", "comptelib"),
	textColumn("journal", "journal_code", "journalcode"), textColumn("entry_id", "entry", "entry_no", "journal_id", "ecriturenum"),
	required(dateColumn("post_date", "posting_date", "entry_date", "date", "ecrituredate")),
	amountColumn("debit"), amountColumn("credit"), amountColumn("amount"),
}

var chartColumns = []udf.Column{
	textColumn("source_system"), textColumn("entity", "company"),
	required(textColumn("account", "account_code", "account_id", "code", "prefix")), textColumn("name", "account_name"),
	textColumn("parent", "parent_account", "parent_code"), textColumn("category", "account_type", "type", "class"),
	textColumn("line_item", "line"), textColumn("cash_flow"), textColumn("operator"), textColumn("if_credit"),
}

// The positions of a call's queries.
const (
	accountsInput = iota
	chartInput
	movementsInput
	unbalancedInput
	sharesInput
)

func (c *call) queries() ([]udf.Query, error) {
	lines, err := c.arguments.MatchTable("ledger", ledgerColumns...)
	if err != nil {
		return nil, err
	}
	chart, err := c.chartQuery()
	if err != nil {
		return nil, err
	}
	_, fields := c.arguments.Table("ledger")
	c.isFEC = hasColumn(fields, fecAccount)
	sides := "COALESCE(debit, 0) AS debit, COALESCE(credit, 0) AS credit"
	switch debit, credit := lines.Position("debit") >= 0, lines.Position("credit") >= 0; {
	case !debit && !credit && lines.Position("amount") >= 0:
		sides, c.hasOneAmount = "IF(amount > 0, amount, 0) AS debit, IF(amount < 0, -amount, 0) AS credit", true
	case !debit || !credit:
		return nil, c.signature.Errorf("ledger needs the columns debit and credit, or else amount")
	}
	with := "WITH line AS (SELECT " + trimmed("source_system", "entity", "account", "account_name", "currency", "journal", "entry_id") +
		", post_date, " + sides + " FROM ledger) "
	tables := []*udf.Table{lines}
	return []udf.Query{
		accountsInput: {Tables: tables, Text: with + `
			SELECT source_system, entity, account, MAX(account_name), SUM(journal <> 'CLOSE') = 0
			FROM line GROUP BY source_system, entity, account ORDER BY account, entity, source_system`},
		chartInput: chart,
		movementsInput: {Tables: tables, Lookup: &udf.Lookup{Name: "known", Fields: roleFields, Rows: c.roles}, Text: with + `
			SELECT number, currency, journal, post_date, roles, SUM(debit), SUM(credit)
			FROM (SELECT number, currency, journal, post_date, debit, credit,
					BIT_OR(part) OVER (PARTITION BY source_system, entity, journal, entry_id, post_date, currency) AS roles
				FROM line LEFT JOIN known USING (source_system, entity, account)) AS placed
			GROUP BY number, currency, journal, post_date, roles`},
		unbalancedInput: {Tables: tables, Text: with + `
			SELECT source_system, entity, currency, journal, entry_id, MIN(post_date) AS first_day, SUM(debit) - SUM(credit) AS excess
			FROM line GROUP BY source_system, entity, currency, journal, entry_id, IF(entry_id = '', post_date, NULL)
			HAVING excess <> 0 ORDER BY first_day, journal, entry_id, entity, source_system`},
	}, nil
}

// chartQuery gives no rows if the call has no accounts.
func (c *call) chartQuery() (udf.Query, error) {
	if _, fields := c.arguments.Table("accounts"); fields == nil {
		return udf.Query{Text: "SELECT 1 LIMIT 0"}, nil
	}
	chart, err := c.arguments.MatchTable("accounts", chartColumns...)
	return udf.Query{Tables: []*udf.Table{chart}, Text: "SELECT " +
		trimmed("source_system", "entity", "account", "name", "parent", "category", "line_item", "cash_flow", "operator", "if_credit") +
		" FROM accounts ORDER BY name"}, err
}

// trimmed lists text columns without their padding, and with NULL as the empty text.
func trimmed(names ...string) string {
	items := make([]string, len(names))
	for i, name := range names {
		items[i] = "COALESCE(TRIM(" + name + "), '') AS " + name
	}
	return strings.Join(items, ", ")
}

var roleFields = []storage.Field{
	{Name: "source_system", Type: value.LongText}, {Name: "entity", Type: value.LongText}, {Name: "account", Type: value.LongText},
	{Name: "number", Type: value.BigInt}, {Name: "part", Type: value.BigUnsigned},
}

// roles numbers the accounts and gives each its role, so that DuckDB can tell what each entry touches.
func (c *call) roles(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
	accounts, _, err := c.accounts(ctx, inputs)
	rows := make([][]value.Value, len(accounts))
	for i, a := range accounts {
		rows[i] = []value.Value{
			value.OfText(a.System), value.OfText(a.Entity), value.OfText(a.Code), value.OfInt(int64(i)), value.OfInt(int64(a.Role())),
		}
	}
	return storage.FromRows(roleFields, rows), err
}

// read makes a T of each row.
func read[T any](ctx context.Context, source storage.Source, of func(row []value.Value) T) (all []T, err error) {
	err = source.Each(ctx, func(batch arrow.RecordBatch) error {
		for _, row := range storage.CopyRows(nil, batch) {
			all = append(all, of(row))
		}
		return context.Cause(ctx)
	})
	return all, err
}

func (c *call) accounts(ctx context.Context, inputs []storage.Source) (accounts []*ledger.Account, knowsCash bool, err error) {
	accounts, err = read(ctx, inputs[accountsInput], func(r []value.Value) *ledger.Account {
		return &ledger.Account{System: r[0].Text, Entity: r[1].Text, Code: r[2].Text, Name: r[3].Text, OnlyClosing: r[4].Int != 0}
	})
	if err != nil {
		return nil, false, err
	}
	chart, err := read(ctx, inputs[chartInput], func(r []value.Value) ledger.ChartRow {
		return ledger.ChartRow{
			System: r[0].Text, Entity: r[1].Text, Account: r[2].Text, Name: r[3].Text, Parent: r[4].Text,
			Category: r[5].Text, LineItem: r[6].Text, CashFlow: r[7].Text, Operator: r[8].Text, IfCredit: r[9].Text,
		}
	})
	return accounts, ledger.Classify(accounts, chart, c.standardChart), err
}

// standardChart knows that the law has a FEC file follow the PCG.
func (c *call) standardChart(account *ledger.Account) string {
	switch name := c.arguments.Text("chart"); {
	case name == automaticChart && (c.isFEC || strings.EqualFold(account.System, "FEC")):
		return ledger.PCG
	case name == automaticChart || name == noChart:
		return ""
	default:
		return name
	}
}

func (c *call) reports(ctx context.Context, inputs []storage.Source, accounts []*ledger.Account, o ledger.Options) ([]*ledger.Report, error) {
	changed := false
	movements, err := read(ctx, inputs[movementsInput], func(r []value.Value) ledger.Movement {
		// A table outside DuckDB has no snapshot, so it may have gained an account since they were listed.
		if changed = changed || r[0].Null; changed {
			return ledger.Movement{}
		}
		m := ledger.Movement{
			Account: accounts[r[0].Int], Currency: r[1].Text, Journal: r[2].Text, Day: dayOf(r[3]), Roles: ledger.Roles(r[4].Int),
			Debit: r[5].Decimal, Credit: r[6].Decimal,
		}
		if o.Balances && c.hasOneAmount {
			m.Debit, m.Credit = m.Account.Natural(m.Debit), m.Account.Natural(m.Credit)
		}
		return m
	})
	if changed {
		return nil, c.signature.Errorf("the ledger changed while it was read: try again")
	}
	var entries []ledger.Problem
	if err == nil && !o.Balances {
		entries, err = read(ctx, inputs[unbalancedInput], func(r []value.Value) ledger.Problem {
			return ledger.UnbalancedEntry(ledger.Problem{
				System: r[0].Text, Entity: r[1].Text, Currency: r[2].Text, Journal: r[3].Text, Entry: r[4].Text,
				Day: dayOf(r[5]), Amount: r[6].Decimal,
			})
		})
	}
	return ledger.Reports(movements, entries, o), err
}

func dayOf(date value.Value) ledger.Day {
	if date.Null {
		return ledger.Undated
	}
	return ledger.Day(date.Int)
}
