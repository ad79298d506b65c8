package mappings

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

// The systems have a primary key, a join with a KEY that repeats, and no key at all. Of the rows that share a KEY any one
// may be kept, so only the key is compared.
const (
	mappedRows = `SELECT source_system, UPPER(invoice_id), IF(source_system = 'JOINED', NULL, amount) FROM hfo.ar_inv ORDER BY 1, 2, 3`
	wantedRows = `WITH good AS (SELECT id, UPPER(code) AS code, CAST(total AS DECIMAL(18,4)) AS total, ccy FROM bills WHERE total <> 'bad')
		SELECT 'KEYED', CAST(id AS CHAR), total FROM good
		UNION ALL SELECT DISTINCT 'JOINED', code, NULL FROM good JOIN rates USING (ccy) WHERE code IS NOT NULL AND rate > 0
		UNION ALL SELECT 'BARE', code, total FROM good ORDER BY 1, 2, 3`
	numberedKeys = `SELECT CONCAT(source_system, '/', UPPER(invoice_id), '=', row_id) FROM hfo.ar_inv WHERE source_system <> 'BARE'`
)

func TestDatasetFollowsRandomChanges(t *testing.T) {
	c := sqltest.Start(t).Connect()
	c.Exec("CREATE DATABASE erp", "USE erp", "SET use_rollups = OFF",
		"CREATE TABLE bills (id INT PRIMARY KEY, code VARCHAR(4), total VARCHAR(8), ccy CHAR(3))",
		"CREATE TABLE rates (ccy CHAR(3) PRIMARY KEY, rate INT)",
		"CREATE VIEW bare AS SELECT code, total FROM bills",
		"CREATE MAPPING keyed FROM bills TO 'KEYED-AR-INV' (INVOICE_ID = id, AMOUNT = total)",
		"CREATE MAPPING joined FROM bills JOIN rates USING (ccy) TO 'JOINED-AR-INV' KEY (code) (INVOICE_ID = code, AMOUNT = total / rate)",
		"CREATE MAPPING bare FROM bare TO 'BARE-AR-INV' (INVOICE_ID = code, AMOUNT = total)",
		"CREATE CUBE totals FROM hfo.ar_inv DIMENSIONS (source_system) MEASURES (SUM(amount) AS total, COUNT(*) AS invoices)")
	random, numbers := rand.New(rand.NewPCG(7, 1)), map[string]string{}
	for range 40 {
		c.Exec(randomChange(random)...)
		c.Expect(mappedRows, c.Text(wantedRows))
		c.Expect("SELECT COUNT(*) - COUNT(DISTINCT row_id) FROM hfo.ar_inv", "0")
		for _, pair := range strings.Fields(c.Text(numberedKeys)) {
			key, number, _ := strings.Cut(pair, "=")
			if was, seen := numbers[key]; seen && was != number {
				t.Fatalf("%s was row %s, and is now row %s", key, was, number)
			}
			numbers[key] = number
		}
	}
	c.Expect("SELECT SUM(total), SUM(invoices) FROM totals", c.Text("SELECT SUM(amount), COUNT(*) FROM hfo.ar_inv"))
}

func randomChange(random *rand.Rand) []string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	code := func() string { return pick("'a'", "'A'", "'b'", "'c'", "'d'", "NULL") }
	total := func() string { return pick("'1'", "'1'", "'2.5'", "'-7'", "'bad'") }
	ccy := func() string { return pick("'EUR'", "'USD'") }
	bill := func() string { return fmt.Sprintf("(%d, %s, %s, %s)", random.IntN(12), code(), total(), ccy()) }
	switch random.IntN(11) {
	case 7:
		return []string{"UPDATE IGNORE bills SET id = (id + 1) % 12 ORDER BY id DESC"}
	case 0:
		return []string{"DELETE FROM bills WHERE code = " + code()}
	case 1, 2:
		return []string{fmt.Sprintf("UPDATE bills SET code = %s, total = %s WHERE id %% 4 = %d", code(), total(), random.IntN(4))}
	case 3, 4:
		return []string{fmt.Sprintf("REPLACE INTO rates VALUES (%s, %s)", ccy(), pick("0", "1", "2", "4"))}
	case 5:
		return []string{"BEGIN", "REPLACE INTO bills VALUES " + bill(), "SAVEPOINT s", "DELETE FROM bills", "ROLLBACK TO s", pick("COMMIT", "ROLLBACK")}
	case 6:
		return []string{pick("TRUNCATE bills", "REFRESH MAPPING joined", "REFRESH MAPPING bare")}
	default:
		return []string{pick("REPLACE", "INSERT IGNORE") + " INTO bills VALUES " + bill() + ", " + bill() + ", " + bill()}
	}
}
