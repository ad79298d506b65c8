package statement

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf"
	"bourse/udf/ledger"
)

const (
	trialBalance    = "trial_balance"
	incomeStatement = "income_statement"
	ledgerProblems  = "ledger_problems"
)

const page = "statements.md"

// withLedger starts each example.
const withLedger = `WITH ledger (post_date, entry_id, account, debit, credit) AS (VALUES
  ROW(DATE '2024-01-05', 'E1', '512', 900, 0), ROW(DATE '2024-01-05', 'E1', '706', 0, 900))
`

var chartFields = texts("account", "name", "category", "line_item", "cash_flow", "if_credit")

func init() {
	udf.Register(&udf.Function{
		Signature: &chartSignature, Summary: "Lists a shipped chart of accounts.", Page: page, Results: chartFields,
		Example: "SELECT * FROM standard_chart('pcg')", Bind: bindChart,
	})
	for _, f := range []form{
		{name: trialBalance, summary: "Gives each account's movements and balance.", parameters: trialParameters, fields: trialFields, rows: trialRows},
		{name: "balance_sheet", summary: "Gives the statement of financial position.", fields: lineFields(), rows: balanceRows},
		{name: incomeStatement, summary: "Gives profit or loss and other comprehensive income.", parameters: shareParameters, fields: lineFields(), rows: incomeRows},
		{name: "cash_flow", summary: "Gives the statement of cash flows.", fields: lineFields(), rows: cashRows},
		{name: "changes_in_equity", summary: "Leads from opening to closing equity.", fields: lineFields(ledger.Components...), rows: equityRows},
		{name: ledgerProblems, summary: "Lists unbalanced entries and unclassified accounts.", fields: problemFields, rows: problemRows},
	} {
		udf.Register(f.function())
	}
}

func texts(names ...string) []storage.Field {
	return storage.FieldsTyped(value.VarChar(1024), names...)
}

// text is NULL for the empty text.
func text(s string) value.Value { return value.Value{Text: s, Null: s == ""} }

func date(day ledger.Day) value.Value {
	return value.Value{Int: int64(day), Null: day <= ledger.Earliest || day == ledger.Latest}
}

var trialParameters = []udf.Parameter{{Name: "by_system", Kind: udf.BoolParameter, Summary: "keeps source systems apart"}}

var trialFields = slices.Concat(texts("account", "account_name", "category", "line_item"),
	storage.FieldsTyped(amountType, "opening", "debit", "credit", "balance"))

func trialRows(_ *drawing, report *ledger.Report) (rows [][]value.Value, _ error) {
	for _, r := range report.TrialBalance() {
		category, item := r.Account.Placed(r.Balance())
		rows = append(rows, []value.Value{
			text(r.Account.Code), text(r.Account.Name), text(string(category)), text(item.Key),
			value.OfDecimal(r.Opening), value.OfDecimal(r.Debit), value.OfDecimal(r.Credit), value.OfDecimal(r.Balance()),
		})
	}
	return rows, nil
}

func lineFields(parts ...string) []storage.Field {
	return slices.Concat(storage.FieldsTyped(value.BigInt, "line_no"), texts("section", "line_item", "label"), storage.FieldsTyped(amountType, parts...),
		storage.FieldsTyped(amountType, "amount"), storage.FieldsTyped(value.BigInt, "is_total"), storage.FieldsTyped(value.DateType, "period_start", "period_end"), texts("note"))
}

func lineRows(report *ledger.Report, lines []ledger.Line, parts int) (rows [][]value.Value) {
	for i, line := range lines {
		row := []value.Value{value.OfInt(int64(i + 1)), text(line.Section), text(line.Key), text(line.Label)}
		for part := range parts {
			if line.Parts == nil {
				row = append(row, value.NullValue)
			} else {
				row = append(row, value.OfDecimal(line.Parts[part]))
			}
		}
		rows = append(rows, append(row, value.OfDecimal(line.Amount), value.OfBool(line.Total),
			date(report.Period.From), date(report.Period.To), text(line.Note)))
	}
	return rows
}

func balanceRows(_ *drawing, report *ledger.Report) ([][]value.Value, error) {
	return lineRows(report, report.BalanceSheet(), 0), nil
}

func incomeRows(d *drawing, report *ledger.Report) ([][]value.Value, error) {
	shares, err := report.WeightedShares(d.shares, d.onlyEntity)
	if err != nil {
		return nil, err
	}
	shares.PreferredDividends = d.exact("preferred_dividends")
	return lineRows(report, report.IncomeStatement(shares), 0), nil
}

func cashRows(d *drawing, report *ledger.Report) ([][]value.Value, error) {
	if !d.knowsCash {
		return nil, errors.New(cmp.Or(report.MissingChart(), "no account is known to be cash: give the chart's bank and cash accounts the line_item 'cash'"))
	}
	lines, err := report.CashFlow()
	return lineRows(report, lines, 0), err
}

func equityRows(_ *drawing, report *ledger.Report) ([][]value.Value, error) {
	return lineRows(report, report.ChangesInEquity(), len(ledger.Components)), nil
}

var problemFields = slices.Concat(texts("problem", "source_system", "journal", "entry_id", "account"),
	storage.FieldsTyped(value.DateType, "post_date"), storage.FieldsTyped(amountType, "amount"), texts("detail"))

func problemRows(_ *drawing, report *ledger.Report) (rows [][]value.Value, _ error) {
	for _, p := range report.Problems {
		rows = append(rows, []value.Value{
			text(p.Kind), text(p.System), text(p.Journal), text(p.Entry), text(p.Account), date(p.Day), value.OfDecimal(p.Amount), text(p.Detail),
		})
	}
	return rows, nil
}

var chartSignature = udf.Signature{Function: "standard_chart", Positional: 1, Parameters: []udf.Parameter{
	{Name: "chart", Required: true, Choices: []string{ledger.PCG, ledger.Generic}, Summary: "the French chart, or a general one"},
}}

func bindChart(_ context.Context, written udf.Call) (*udf.Bound, error) {
	arguments, err := chartSignature.Match(written)
	return &udf.Bound{Fields: chartFields, Open: func(context.Context, []storage.Source) (storage.Source, error) {
		if err := arguments.Ready(); err != nil {
			return storage.Source{}, err
		}
		var rows [][]value.Value
		for _, r := range ledger.Standard(arguments.Text("chart")) {
			rows = append(rows, []value.Value{text(r.Account), text(r.Name), text(r.Category), text(r.LineItem), text(r.CashFlow), text(r.IfCredit)})
		}
		return storage.FromRows(chartFields, rows), nil
	}}, err
}
