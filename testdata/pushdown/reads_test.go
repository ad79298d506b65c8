//go:build services

package pushdown

import (
	"strings"
	"testing"

	"bourse/sqlerr"
	"bourse/storage/hbase/client"
	"bourse/testdata/sqltest"
)

const lastRead = "SELECT rows_read FROM bourse.queries WHERE text NOT LIKE '%bourse.queries%' ORDER BY id DESC LIMIT 1"

// reads is a query, its answer, the rows that it reads from storage if they are given, and a part of its plan.
type reads struct{ query, answer, rows, plan string }

func (r reads) check(t *testing.T, c *sqltest.Conn) {
	t.Helper()
	c.Expect(r.query, r.answer)
	rows, plan := c.Text(lastRead), c.Text("EXPLAIN ANALYZE "+r.query)
	if r.rows != "" && rows != r.rows || !strings.Contains(plan, r.plan) {
		t.Errorf("%s\nwant %s rows read and %q, got %s and\n%s", r.query, r.rows, r.plan, rows, plan)
	}
}

// Each of the accounts Ab0 to Ab19 has the ids 0 to 49. The amount is 100 times the account's number, plus the id.
func TestOnlyWantedRowsAreRead(t *testing.T) {
	t.Parallel()
	s, c := start(t)
	_, url := newRemote(t)
	c.Exec(`CREATE TABLE flows (account VARCHAR(20), id INT, amount DECIMAL(18,2), note VARCHAR(9), PRIMARY KEY (account, id DESC))
		ENGINE=HBASE CONNECTION='`+url+"?salt=4'",
		`INSERT INTO flows WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 49)
		SELECT CONCAT('Ab', a.i), b.i, 100 * a.i + b.i, IF(b.i = 7, CONCAT('Fee', a.i), NULL) FROM n AS a, n AS b WHERE a.i < 20`,
		"CREATE TABLE watched (account VARCHAR(9), id BIGINT)", "INSERT INTO watched VALUES ('AB1', 2), ('ab3', 4), ('none', 1), (NULL, 1)")
	for _, r := range []reads{
		{"SELECT amount FROM flows WHERE account = 'áB3' AND id = 7", "307.00", "1", "1 row read from 1 of 4 regions, as 1 key range by point get"},
		{"SELECT SUM(amount) FROM flows WHERE (account, id) IN (('ab1', 1), ('AB2', 2))", "303.00", "2", "2 key ranges by point get"},
		{"SELECT COUNT(*) FROM flows WHERE account IN ('ab1', 'ab2', 'ab3') AND id BETWEEN 3 AND 4", "6", "6", "3 key ranges"},
		{"SELECT COUNT(*) FROM flows WHERE account LIKE 'aB1%'", "550", "550", "4 key ranges (account starts with 'aB1')"},
		{"SELECT COUNT(*) FROM flows WHERE account = 'ab1' AND id > YEAR(NOW()) - YEAR(NOW()) + 47", "2", "2", "id > 47"},
		{"SELECT COUNT(*) FROM flows WHERE id >= 48", "40", "40", "skip scan (id >= 48)"},
		{"SELECT id FROM flows WHERE amount = 1203", "3", "1", "server filter on amount"},
		{"SELECT amount FROM flows WHERE note = 'FEE12' OR amount < 0", "1207.00", "1", "server filter on note and amount"},
		{"SELECT COUNT(*) FROM flows WHERE note IS NOT NULL", "20", "20", "server filter on note"},
		{"SELECT COUNT(*) FROM flows", "1000", "1000", "keys only"},
		{"SELECT 1 FROM flows LIMIT 2", "1\n1", "2", "2 rows read from 1 of 4 regions"},
		{"SELECT id FROM flows WHERE account = 'ab5' ORDER BY id DESC LIMIT 1, 2", "48\n47", "3", "limit 3 rows in key order"},
		{"SELECT id FROM flows WHERE account = 'ab5' ORDER BY id LIMIT 2", "0\n1", "2", "in reverse key order"},
		{"SELECT id FROM flows WHERE account = 'ab5' AND id NOT IN (0, 1, 2) ORDER BY id LIMIT 1", "3", "4", "in reverse key order"},
		{"SELECT amount FROM flows WHERE account IN ('ab5', 'ab6') ORDER BY id DESC, amount LIMIT 1", "549.00", "4", "in key order"},
		{"SELECT amount FROM flows ORDER BY account, id DESC LIMIT 2", "49.00\n48.00", "8", "in key order"},
		{"SELECT SUM(amount) FROM watched JOIN flows USING (account, id)", "406.00", "6", ": 2 rows read"},
		{"SELECT COUNT(amount) FROM watched AS w LEFT JOIN flows AS f ON f.account = w.account", "100", "", ": 100 rows read"},
		{"SELECT COUNT(*) FROM flows WHERE id = 1 AND account IN (SELECT account FROM watched)", "2", "", ": 2 rows read"},
	} {
		r.check(t, c)
	}
	var id string
	const prepared = "SELECT id FROM flows WHERE account LIKE ? AND id = ? AND amount > ? LIMIT ?"
	must(t, s.Pool("d").QueryRow(prepared, "AB1%", 3, 1900, 5).Scan(&id))
	c.Expect(lastRead, "1")
}

// The first key part has more values than a skip scan seeks.
func TestASkipScanGoesOnByFilter(t *testing.T) {
	t.Parallel()
	_, c := start(t)
	_, url := newRemote(t)
	c.Exec("CREATE TABLE t (a VARCHAR(9), b INT, PRIMARY KEY (a, b)) ENGINE=HBASE CONNECTION='"+url+"?salt=1'",
		`INSERT INTO t WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 899) SELECT i DIV 3, i % 3 - 1 FROM n`)
	reads{"SELECT COUNT(DISTINCT a) FROM t WHERE b < 0", "300", "300", "skip scan"}.check(t, c)
}

func TestATimeRangeShowsNoOlderVersion(t *testing.T) {
	t.Parallel()
	_, c := start(t)
	remote, url := newRemote(t)
	createForeign(t, remote, "b")
	put := func(row, family, qualifier, text string) {
		must(t, remote.Put(t.Context(), []client.Cells{client.Cells{}.Append(row, family, qualifier, []byte(text))}))
	}
	c.Exec(`CREATE TABLE t (k VARCHAR(9) PRIMARY KEY, name VARCHAR(9), price INT, written BIGINT)
		ENGINE=HBASE CONNECTION='` + url + "?columns=:key,p:name,q:price,:timestamp'")
	put("a", "p", "name", "early")
	put("b", "p", "name", "kept")
	put("b", "q", "price", "1")
	put("c", "q", "price", "2")
	c.Exec("SET @from = (SELECT written FROM t WHERE k = 'b')", "SET @to = (SELECT written FROM t WHERE k = 'c')")
	put("b", "q", "price", "3")
	for _, r := range []reads{
		{"SELECT k, name, price FROM t WHERE written > @to AND written >= @to + 1", "b|kept|3", "1", "time range from"},
		{"SELECT k, price FROM t WHERE written BETWEEN @from AND @to", "c|2", "2", "time range from"},
		{"SELECT k FROM t WHERE written <= @to ORDER BY k", "a\nc", "3", "all rows"},
		{"SELECT k FROM t WHERE name = 'KEPT'", "b", "1", "server filter on name"},
		{"SELECT k, price FROM t WHERE name = 'kept' AND written IS NOT NULL ORDER BY k DESC LIMIT 1", "b|3", "1", "in reverse key order"},
		{"SELECT k FROM t WHERE k = ''", "", "0", "1 key range"},
	} {
		r.check(t, c)
	}
	// A number of the wrong size is an error even where a filter would leave its row out.
	c.Exec("CREATE TABLE ints (k VARCHAR(9) PRIMARY KEY, price INT) ENGINE=HBASE CONNECTION='" + url + "?columns=:key,q:price#b'")
	_, err := c.Client.Table(t.Context(), "SELECT price FROM ints")
	if err == nil {
		t.Fatal("text was read as a binary INT")
	}
	c.Fails("SELECT k FROM ints WHERE price = 5", sqlerr.CodeOf(err))
}
