package posting_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"bourse/testdata/sqltest"
)

var books = []string{
	"CREATE DATABASE d", "USE d",
	"CREATE TABLE inv (id INT PRIMARY KEY, number INT, cust INT, day DATE, due DATE, gross DECIMAL(9,2), tax DECIMAL(9,2), currency CHAR(3))",
	"CREATE TABLE pay LIKE inv",
	`CREATE MAPPING inv FROM inv TO 'SAGE-AR-INV'
		(INVOICE_ID = number, CUST_ID = cust, INV_DATE = day, DUE_DATE = due, AMOUNT = gross, TAX_AMOUNT = tax, CURRENCY = currency)`,
	`CREATE MAPPING pay FROM pay TO 'BANK-AR-PAY'
		(PAYMENT_ID = NULLIF(id % 6, 0), INVOICE_ID = number, CUST_ID = cust, PAY_DATE = day, AMOUNT = gross, CURRENCY = currency)`,
	"CREATE POSTING RULE sales ON 'AR-INV'", "CREATE POSTING RULE big ON 'AR-INV' WHERE amount > 50 CREDIT '707'",
	"CREATE POSTING RULE receipts ON 'AR-PAY'",
}

// randomWrite replaces and deletes documents. Few numbers make instalments and payments that fit several invoices.
func randomWrite(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	day := func() string { return fmt.Sprintf("'2024-%02d-%02d'", 1+random.IntN(6), 1+random.IntN(28)) }
	table := pick("inv", "inv", "pay")
	if random.IntN(6) == 0 {
		return fmt.Sprintf("DELETE FROM %s WHERE id %% 7 = %d", table, random.IntN(7))
	}
	text := "REPLACE INTO " + table + " VALUES "
	for i := range 6 {
		text += fmt.Sprintf("%s(%d, %s, %s, %s, %s, %d / 100, %s, %s)", map[bool]string{true: ", "}[i > 0], random.IntN(20),
			pick("1", "2", "3", "NULL"), pick("1", "2", "NULL"), day(), pick(day(), "NULL"), random.IntN(12000)-2000,
			pick("0", "NULL", "3.33"), pick("'EUR'", "'EUR'", "'USD'"))
	}
	return text
}

func TestTheBooksTieOutUnderRandomChanges(t *testing.T) {
	const (
		unbalanced = "SELECT entry_id FROM hfo.gl_line GROUP BY source_system, entry_id, currency, post_date HAVING SUM(debit) <> SUM(credit)"
		closed     = "SELECT row_id, account, debit, credit, currency FROM hfo.gl_line WHERE post_date <= '2024-03-31' ORDER BY row_id"
	)
	random, conn := rand.New(rand.NewPCG(7, 1)), sqltest.Start(t).Connect()
	conn.Exec(books...)
	none := func(query string) { t.Helper(); conn.Expect("SELECT COUNT(*) FROM ("+query+") AS faults", "0") }
	change := func() {
		for range 3 {
			conn.Exec(randomWrite(random))
		}
		none(unbalanced)
		date := fmt.Sprintf("'2024-%02d-15'", 2+random.IntN(6))
		open := conn.Text(fmt.Sprintf(`SELECT currency, CAST(SUM(gross) AS DECIMAL(12,2)) FROM (SELECT currency, gross FROM inv WHERE day <= %s
			UNION ALL SELECT currency, -gross FROM pay WHERE day <= %[1]s) AS documents GROUP BY currency ORDER BY currency`, date))
		conn.Expect(`SELECT currency, CAST(not_due + days_1_30 + days_31_60 + days_61_90 + over_90 + undated + unapplied AS DECIMAL(12,2))
			FROM receivables_ageing(`+date+", by => 'total') ORDER BY currency", open)
	}
	for range 4 {
		change()
		none("SELECT * FROM reconcile()")
	}
	conn.Exec("CLOSE PERIOD '2024-Q1' WITH (chart = 'pcg')")
	frozen := conn.Text(closed)
	for range 6 {
		change()
		conn.Expect(closed, frozen)
	}
	if conn.Text("SELECT COUNT(*) FROM reconcile()") == "0" {
		t.Error("no change was refused")
	}
	conn.Exec("REOPEN PERIOD '2024-Q1'")
	none(unbalanced)
	none("SELECT * FROM reconcile()")
}
