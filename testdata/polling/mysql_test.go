package polling

import (
	"fmt"
	"testing"

	"bourse/server/client"
	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

func TestPollingBourse(t *testing.T) { testPolling(t, sqltest.Start(t).Root().Address) }

// erp is a database to poll, with the table invoices.
type erp struct {
	*sqltest.Conn
	address, database string
}

func newERP(t *testing.T, address, database, columns string) *erp {
	e := &erp{sqltest.Connect(t, client.Config{Address: address, User: "root"}), address, database}
	e.Exec("CREATE DATABASE "+database+" CHARACTER SET utf8mb4", "USE "+database, "CREATE TABLE invoices ("+columns+")")
	return e
}

func (e *erp) source(options string) string {
	return fmt.Sprintf("CREATE SOURCE sage INTO invoices FROM MYSQL WITH (dsn = 'root@tcp(%s)/%s', every = '20ms', %s)",
		e.address, e.database, options)
}

func testPolling(t *testing.T, address string) {
	for name, test := range map[string]func(*testing.T, func(columns string) *erp){
		"late": testLateRows, "many": testManySteps, "mirror": testMirror, "types": testTypes, "refusals": testRefusals,
	} {
		t.Run(name, func(t *testing.T) {
			test(t, func(columns string) *erp { return newERP(t, address, "polled_"+name, columns) })
		})
	}
}

// The table has no key, so a row that came twice would show.
func testLateRows(t *testing.T, start func(string) *erp) {
	e := start("id INT, amount VARCHAR(9), updated_at DATETIME")
	e.Exec("INSERT INTO invoices VALUES (1, 1, '2024-01-01 09:00'), (2, 2, '2024-01-01 10:00'), (3, 3, NULL), (4, 'four', '2024-01-01 10:00'), (5, 5, '2999-01-01')")
	r := newRig(t, "CREATE TABLE invoices (id INT, amount DECIMAL(8,2))", e.source("query = 'SELECT * FROM invoices -- all\n;', cursor = 'updated_at'"))
	const ids = "SELECT GROUP_CONCAT(id ORDER BY id) FROM invoices"
	r.Await(ids, "1,2,3,5")
	e.Exec("INSERT INTO invoices VALUES (6, 6, '2024-01-01 10:00'), (2, 2, '2024-01-01 10:00'), (7, 7, '2024-01-01 09:58'), (8, 8, NULL)")
	r.Await(ids, "1,2,2,3,5,6,7,8")
	r.restart()
	e.Exec("INSERT INTO invoices VALUES (9, 9, '2024-01-02')")
	r.Await(ids, "1,2,2,3,5,6,7,8,9")
	e.Exec("INSERT INTO invoices VALUES (10, 9, '2024-01-02')")
	r.Await(ids, "1,2,2,3,5,6,7,8,9,10")
	r.Expect("SELECT place, record FROM bourse.rejects", "updated_at=2024-01-01 10:00:00|4,four")
}

func testManySteps(t *testing.T, start func(string) *erp) {
	e := start("id INT, batch INT")
	e.Exec("CREATE TABLE digits (n INT)", "INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)",
		"INSERT INTO invoices SELECT a.n*10000 + b.n*1000 + c.n*100 + d.n*10 + e.n, a.n DIV 2 FROM digits a, digits b, digits c, digits d, digits e WHERE a.n < 6")
	r := newRig(t, "CREATE TABLE invoices (id INT)", e.source("table = 'invoices', cursor = 'batch', lookback = 0"))
	const totals = "SELECT COUNT(*), SUM(id) FROM invoices"
	r.Await("SELECT COUNT(*) > 0 FROM invoices", "1")
	r.restart()
	e.Exec("INSERT INTO invoices VALUES (-1, 2)")
	r.Await(totals, e.Text(totals))
}

func testMirror(t *testing.T, start func(string) *erp) {
	e := start("ID INT PRIMARY KEY, NetAmount VARCHAR(9)")
	e.Exec("INSERT INTO invoices VALUES (1, 1), (2, 2), (3, 3)")
	r := newRig(t, "CREATE TABLE invoices (id INT PRIMARY KEY, net_amount INT)", e.source("table = 'invoices', mode = 'mirror'"))
	const all = "SELECT * FROM invoices ORDER BY id"
	r.Await(all, "1|1\n2|2\n3|3")
	e.Exec("BEGIN", "DELETE FROM invoices WHERE id = 1", "UPDATE invoices SET NetAmount = IF(id = 2, '20', 'bad')", "COMMIT")
	r.Await(all, "2|20\n3|3")
	e.Exec("RENAME TABLE invoices TO away")
	r.awaitError("exist")
	r.Expect(all, "2|20\n3|3")
	r.Expect("SELECT record FROM bourse.rejects", "3,bad")
	e.Exec("CREATE TABLE invoices LIKE away")
	r.Await(all, "")
}

func testTypes(t *testing.T, start func(string) *erp) {
	const columns = "id BIGINT UNSIGNED PRIMARY KEY, a DECIMAL(38,10), b DOUBLE, c FLOAT, d VARCHAR(9), e BLOB, f BIT(9), g TIME(3), " +
		"h DATETIME(6), i TIMESTAMP NULL, j JSON, k ENUM('2','1'), l SET('x','y'), m YEAR, n TINYINT(1), o VARCHAR(9), p DATE"
	e := start(columns)
	e.Exec("SET time_zone = '+00:00'", `INSERT INTO invoices VALUES (18446744073709551615, -1234567890123456789012345678.0123456789, 1.234e-300, 0.1,
		' N/A 😀', x'ff00', 257, '-838:59:58.5', '0999-01-02 03:04:05.678901', '2024-01-02 03:04:05', '{"a": [1]}', '1', 'x,y', 2024, 7, '', '9999-12-31')`)
	r := newRig(t, "CREATE TABLE invoices ("+columns+")", e.source("table = 'invoices', cursor = 'id'"))
	r.Await("SELECT rows_stored, (SELECT MAX(reason) FROM bourse.rejects), last_error FROM bourse.sources", "1|NULL|NULL")
	r.Expect("SELECT * FROM invoices", e.Text("SELECT * FROM invoices"))
}

func testRefusals(t *testing.T, start func(string) *erp) {
	e := start("id INT, name TEXT")
	e.Exec("INSERT INTO invoices VALUES (1, 'a')")
	r := newRig(t, "CREATE TABLE invoices (id INT NOT NULL)")
	for _, options := range []string{"table = 'invoices'", "cursor = 'id'", "table = 't', cursor = 'id', lookback = 'x'", "table = 't', cursr = 'id'"} {
		r.Fails(e.source(options), sqlerr.WrongArguments)
	}
	for options, message := range map[string]string{
		"table = 'invoices', cursor = 'name'":                  "CAST",
		"table = 'invoices', cursor = 'absent'":                "absent",
		"query = 'SELECT name FROM invoices', mode = 'mirror'": "no column",
		"query = 'DELETE FROM invoices', mode = 'mirror'":      "READ ONLY",
	} {
		r.Exec(e.source(options))
		r.awaitError(message)
		r.Exec("DROP SOURCE sage")
	}
	e.Expect("SELECT COUNT(*) FROM invoices", "1")
}

func TestSilentMySQLIsBlamedOnTheTimeout(t *testing.T) {
	r := newRig(t, "CREATE TABLE one (n INT)")
	r.Exec("CREATE SOURCE slow INTO one FROM MYSQL WITH (dsn = 'root@" + r.server.Root().Address +
		"/d', query = 'SELECT SLEEP(60) AS n', mode = 'mirror', timeout = '200ms')")
	r.awaitError("silent for the timeout of 200ms")
}

func TestDSNSpellings(t *testing.T) {
	r := newRig(t, "CREATE TABLE one (n INT)", "INSERT INTO one VALUES (1)")
	for i, dsn := range []string{"root:@%s/d", "jdbc:mysql://root@%s/d"} {
		name := fmt.Sprint("copy", i)
		r.Exec("CREATE TABLE "+name+" LIKE one", fmt.Sprintf(
			"CREATE SOURCE %s INTO %[1]s FROM MYSQL WITH (dsn = '%s', table = 'one', mode = 'mirror', every = '1 day')", name, fmt.Sprintf(dsn, r.server.Root().Address)))
		r.Await("SELECT n FROM "+name, "1")
	}
}
