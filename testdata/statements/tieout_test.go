package statements

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"bourse/testdata/sqltest"
)

// accounts follow the generic chart, but for X1, which nothing classifies.
var accounts = strings.Fields("1000 1010 1100 1300 1500 1700 1800 2000 2300 2500 2800 3000 3100 3200 3300 3400 4000 4900 5000 6000 6800 7000 7100 8000 9000 X1")

var (
	entities   = []string{"A", "B"}
	currencies = []string{"EUR", "USD"}
)

type line struct {
	entity, currency, journal, day, account string
	entry                                   int
	cents                                   int64
}

type ledger []line

func randomDay(r *rand.Rand) string {
	return time.Date(2022, 1, 1+r.IntN(3*365), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

func randomLedger(r *rand.Rand, unbalanced bool) (l ledger) {
	for entry := range 300 {
		next := line{entity: entities[r.IntN(2)], currency: currencies[r.IntN(2)], journal: "GJ", day: randomDay(r), entry: entry}
		var total int64
		for range 1 + r.IntN(3) {
			next.account, next.cents = accounts[r.IntN(len(accounts))], r.Int64N(2e9)-1e9
			l, total = append(l, next), total+next.cents
		}
		if next.account, next.cents = accounts[r.IntN(len(accounts))], -total; unbalanced && r.IntN(20) == 0 {
			next.cents += 1 + r.Int64N(100)
		}
		l = append(l, next)
	}
	// Entity A closes its books in euros once, on any day.
	closing, balances := line{entity: "A", currency: "EUR", journal: "CLOSE", day: randomDay(r)}, map[string]int64{}
	for _, x := range l {
		if x.entity == closing.entity && x.currency == closing.currency && x.day <= closing.day && x.in("4 5 6 7 8") {
			balances[x.account] -= x.cents
			balances["3300"] += x.cents
		}
	}
	for _, account := range accounts {
		if closing.account, closing.cents = account, balances[account]; closing.cents != 0 {
			l = append(l, closing)
		}
	}
	return l
}

func (x line) in(prefixes string) bool {
	return slices.ContainsFunc(strings.Fields(prefixes), func(p string) bool { return strings.HasPrefix(x.account, p) })
}

func (l ledger) where(keep func(line) bool) ledger {
	return slices.DeleteFunc(slices.Clone(l), func(x line) bool { return !keep(x) })
}

func (l ledger) sum(prefixes string) (cents int64) {
	for _, x := range l {
		if x.in(prefixes) {
			cents += x.cents
		}
	}
	return cents
}

func (l ledger) insert() string {
	rows := make([]string, len(l))
	for i, x := range l {
		rows[i] = fmt.Sprintf("('%s', '%s', '%s', %d, '%s', '%s', %d * 0.01, %d * 0.01)",
			x.entity, x.currency, x.journal, x.entry, x.day, x.account, max(x.cents, 0), max(-x.cents, 0))
	}
	return "INSERT INTO gl VALUES " + strings.Join(rows, ", ")
}

// cents runs a query of names and amounts.
func cents(t *testing.T, conn *sqltest.Conn, query string) map[string]int64 {
	t.Helper()
	amounts := map[string]int64{}
	for row := range strings.Lines(conn.Text(query)) {
		name, amount, _ := strings.Cut(strings.TrimSpace(row), "|")
		n, err := strconv.ParseInt(strings.Replace(amount, ".", "", 1), 10, 64)
		if err != nil || n%100 != 0 {
			t.Fatalf("%s: %s is not in cents", query, row)
		}
		amounts[name] += n / 100
	}
	return amounts
}

func TestStatementsTieOut(t *testing.T) {
	conn := sqltest.Start(t).Connect()
	conn.Exec("CREATE DATABASE books", "USE books", "CREATE VIEW chart AS SELECT * FROM standard_chart('generic')",
		"CREATE TABLE gl (entity CHAR(1), currency CHAR(3), journal CHAR(5), entry_id INT, post_date DATE, account CHAR(4), debit DECIMAL(18,2), credit DECIMAL(18,2))")
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 7))
		all := randomLedger(r, seed%3 == 0)
		conn.Exec("DELETE FROM gl", all.insert())
		from, to := randomDay(r), max(randomDay(r), "2022-07-01")
		from, to = min(from, to), max(from, to)
		entity, currency := []string{"", "A", "B"}[r.IntN(3)], currencies[r.IntN(2)]
		arguments := fmt.Sprintf("(TABLE gl, TABLE chart, '%s', '%s', entity => '%s', currency => '%s', year_end => %d)", from, to, entity, currency, 1+r.IntN(12))
		statement := func(function string) map[string]int64 {
			return cents(t, conn, "SELECT line_item, amount FROM "+function+arguments)
		}
		position, income, cash, equity := statement("balance_sheet"), statement("income_statement"), statement("cash_flow"), statement("changes_in_equity")
		trial := cents(t, conn, "SELECT account, balance FROM trial_balance"+arguments)

		through := all.where(func(x line) bool {
			return x.day <= to && x.currency == currency && (entity == "" || x.entity == entity)
		})
		before := through.where(func(x line) bool { return x.day < from })
		during := through.where(func(x line) bool { return x.day >= from && x.journal != "CLOSE" })
		const equityAccounts = "3 4 5 6 7 8 9"
		checks := map[string][2]int64{
			"balance": {position["total_assets"], position["total_equity_and_liabilities"] + position["unbalanced"]},
			"excess":  {position["unbalanced"], through.sum("1 2 X " + equityAccounts)},
			"assets":  {position["total_assets"] - position["unclassified_debits"], through.sum("1")},
			"debts":   {position["total_liabilities"] - position["unclassified_credits"], -through.sum("2")},
			"equity":  {position["total_equity"], -through.sum(equityAccounts)},

			"profit":       {income["profit"], -during.sum("4 5 6 7 8")},
			"other income": {income["other_comprehensive_income"], -during.sum("9")},
			"unclassified": {income["unclassified"], -during.sum("X")},

			"flows":        {cash["operating_cash_flow"] + cash["investing_cash_flow"] + cash["financing_cash_flow"] + cash["unbalanced"], during.sum("10")},
			"first flow":   {cash["profit"], income["profit"]},
			"opening cash": {cash["opening_cash"], before.sum("10")},
			"closing cash": {cash["closing_cash"], position["cash"]},

			"opening equity":   {equity["opening_equity"], -before.sum(equityAccounts)},
			"closing equity":   {equity["closing_equity"], position["total_equity"]},
			"profit in equity": {equity["profit"], income["profit"]},
			"changes": {equity["opening_equity"] + equity["profit"] + equity["other_comprehensive_income"] + equity["share_issues"] +
				equity["dividends"] + equity["transfers"] + equity["other_changes"], equity["closing_equity"]},
		}
		for _, account := range accounts {
			checks["account "+account] = [2]int64{trial[account], through.sum(account)}
		}
		if seed%3 != 0 {
			checks["no unexplained flow"] = [2]int64{cash["unbalanced"], 0}
		}
		for name, pair := range checks {
			if pair[0] != pair[1] {
				t.Errorf("seed %d, %s: %s is %d cents, want %d", seed, arguments, name, pair[0], pair[1])
			}
		}
	}
}
