package posting

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/udf/ledger"
)

// Close works out the entries that carry a period's result to retained earnings. The trial balance classifies the
// accounts, so they close exactly what the income statement shows.
type Close struct {
	catalog.Closing
	// Account is where the result goes, and Chart names a shipped chart. Either may be empty.
	Account, Chart string
	// Rows runs a query, with or without its warnings.
	Rows func(query string, warns bool) ([][]value.Value, error)
}

// book is what one closing entry is for. Accounts are classified by system, so each system has its own.
type book struct{ system, entity, currency string }

// balance is debits less credits on one account.
type balance struct {
	book
	account, name, item string
	category            ledger.Category
	amount              decimal128.Num
}

func (b balance) isProfit() bool {
	return b.amount.Sign() != 0 && (b.category == ledger.Revenue || b.category == ledger.Expense)
}

func (c Close) balances(lines string, warns bool) (all []balance, _ error) {
	arguments := "TABLE " + lines + ", to => " + dateOf(c.Through) + ", by_entity => TRUE, by_system => TRUE"
	if c.Entity != "" {
		arguments += ", entity => " + quoted(c.Entity)
	}
	if c.Chart != "" {
		arguments += ", chart => " + quoted(c.Chart)
	}
	rows, err := c.Rows("SELECT source_system, entity, currency, account, account_name, line_item, category, balance FROM trial_balance("+
		arguments+") ORDER BY 1, 2, 3, 4", warns)
	for _, r := range rows {
		all = append(all, balance{book{r[0].Text, r[1].Text, r[2].Text}, r[3].Text, r[4].Text, r[5].Text, ledger.Category(r[6].Text), r[7].Decimal})
	}
	return all, err
}

// Entries returns the closing lines as rows of the ledger, which lack only their numbers.
func (c Close) Entries(lines *catalog.Table) (rows [][]value.Value, _ error) {
	all, err := c.balances(lines.Label(), true)
	if err != nil {
		return nil, err
	}
	unclassified := slices.IndexFunc(all, func(b balance) bool { return b.category == ledger.Unclassified && b.amount.Sign() != 0 })
	if unclassified >= 0 && !slices.ContainsFunc(all, balance.isProfit) {
		return nil, sqlerr.New(sqlerr.WrongArguments, "The result is unknown, as accounts such as '%s' are unclassified. "+
			"Map a chart to hfo.gl_account, or add WITH (chart = 'pcg') or 'generic'", all[unclassified].account)
	}
	var books []book
	entries := map[book][]balance{}
	for _, b := range all {
		if b.isProfit() {
			if entries[b.book] == nil {
				books = append(books, b.book)
			}
			b.amount = b.amount.Negate()
			entries[b.book] = append(entries[b.book], b)
		}
	}
	charted, err := c.charted()
	if err != nil {
		return nil, err
	}
	for _, book := range books {
		result, err := c.retainedEarnings(book, slices.Concat(all, charted))
		if err != nil {
			return nil, err
		}
		for _, line := range entries[book] {
			result.amount = result.amount.Sub(line.amount)
		}
		for i, line := range append(entries[book], result) {
			row, err := c.row(lines, i+1, line)
			if err != nil {
				return nil, err
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// charted classifies the chart's own accounts, of which retained earnings may have no line yet.
func (c Close) charted() ([]balance, error) {
	if c.Account != "" {
		return nil, nil
	}
	c.Entity = ""
	return c.balances("(SELECT source_system, entity, account, name AS account_name, "+dateOf(c.Through)+
		" AS post_date, 0 AS debit, 0 AS credit FROM hfo.gl_account)", false)
}

// retainedEarnings chooses the account for a book's result, among those of its own system if that has any.
func (c Close) retainedEarnings(of book, known []balance) (balance, error) {
	result := balance{book: of, account: c.Account}
	if c.Account != "" {
		return result, nil
	}
	isFrench := strings.EqualFold(c.Chart, ledger.PCG) || c.Chart == "" && strings.EqualFold(of.system, "FEC")
	own, others := map[string]string{}, map[string]string{}
	for _, b := range known {
		switch {
		case b.item != "retained_earnings" || b.entity != "" && fold(b.entity) != fold(of.entity):
		case isFrench && !strings.HasPrefix(b.account, "12"): // 11 takes a result only once the owners have allocated it.
		case b.system == of.system:
			own[strings.TrimRight(b.account, "*%")] = b.name
		default:
			others[strings.TrimRight(b.account, "*%")] = b.name
		}
	}
	if len(own) == 0 {
		own = others
	}
	all := slices.Sorted(maps.Keys(own))
	accounts := slices.DeleteFunc(slices.Clone(all), func(prefix string) bool {
		return slices.ContainsFunc(all, func(account string) bool { return account != prefix && strings.HasPrefix(account, prefix) })
	})
	switch {
	case len(accounts) == 1 || len(accounts) > 1 && isFrench:
		result.account, result.name = accounts[0], own[accounts[0]]
	case len(accounts) > 1:
		return result, sqlerr.New(sqlerr.WrongArguments, "Several accounts hold retained earnings. Choose one: add INTO '%s'", strings.Join(accounts, "' or '"))
	case isFrench:
		result.account, result.name = "120", "Résultat de l'exercice"
	default:
		result.account, result.name = "RETAINED", "Retained earnings"
	}
	return result, nil
}

func (c Close) row(lines *catalog.Table, number int, line balance) (row []value.Value, err error) {
	day := c.Through.Format(time.DateOnly)
	debit, credit := line.amount, decimal128.Num{}
	if debit.Sign() < 0 {
		debit, credit = credit, debit.Negate()
	}
	cells := map[string]value.Typed{
		"line_no": {Value: value.OfInt(int64(number)), Type: value.BigInt}, "post_date": {Value: dateValue(c.Through), Type: value.DateType},
	}
	for name, amount := range map[string]decimal128.Num{"debit": debit, "credit": credit} {
		cells[name] = value.Typed{Value: value.OfDecimal(amount), Type: value.DecimalType(value.MaxPrecision, ledger.Scale)}
	}
	for name, text := range map[string]string{
		"source_system": line.system, "entity": line.entity, "currency": line.currency, "account": line.account, "account_name": line.name,
		"journal": "CLOSE", "journal_name": "Closing entries", "entry_id": strings.TrimSuffix("CLOSE-"+day+"-"+line.currency, "-"),
		"description": "Result through " + day + ", carried to retained earnings",
	} {
		cells[name] = value.Typed{Value: value.Value{Text: text, Null: text == ""}, Type: value.LongText}
	}
	for _, column := range lines.Columns {
		stored := value.NullValue
		if cell, given := cells[column.Name]; given && !cell.Value.Null {
			if stored, err = value.Store(cell.Value, cell.Type, column.Type, column.Name); err != nil {
				return nil, err
			}
		}
		row = append(row, stored)
	}
	return row, nil
}

// Verify checks, once the entries are in the ledger, that the result has reached equity.
func (c Close) Verify(lines *catalog.Table) error {
	all, err := c.balances(lines.Label(), false)
	for _, b := range all {
		if b.isProfit() || c.Account != "" && fold(b.account) == fold(c.Account) && b.category != ledger.Equity {
			return sqlerr.New(sqlerr.WrongArguments, "The result must go INTO an account of equity, and '%s' is %s", b.account, b.category)
		}
	}
	return err
}
