package view_test

import (
	"fmt"
	"testing"

	"bourse/testdata/sqltest"
)

// DuckDB skips blocks of 122,880 rows, so the tables here have one full block and then a short one.
func TestBatchReadsOnlyTheBlocksThatItTouches(t *testing.T) {
	c := sqltest.Start(t).Connect()
	c.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE digits (n INT)", "INSERT INTO digits VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9)",
		`CREATE TABLE orders AS SELECT n AS id, n % 7 AS region FROM (SELECT a.n + 10*b.n + 100*c.n + 1000*d.n + 10000*e.n + 100000*f.n AS n
			FROM digits a, digits b, digits c, digits d, digits e, digits f WHERE f.n < 2) numbers WHERE n < 130000 ORDER BY n`,
		"CREATE TABLE ticks (id BIGINT, ts TIMESTAMP, price DECIMAL(8,2), note TEXT)",
		"INSERT INTO ticks SELECT id, TIMESTAMP '2024-01-01 00:00:00' + INTERVAL id MINUTE, id % 100, NULL FROM orders ORDER BY id",
		"CREATE MATERIALIZED VIEW sums AS SELECT id, SUM(price) FROM ticks GROUP BY id",
		"CREATE MATERIALIZED VIEW highs AS SELECT time_bucket('1h', ts) h, MAX(price) FROM ticks GROUP BY h",
		"CREATE MATERIALIZED VIEW copies AS SELECT id, price FROM ticks",
		"CREATE MATERIALIZED VIEW regions AS SELECT region, SUM(price) FROM orders LEFT JOIN ticks USING (id) GROUP BY region",
		"SET time_zone = 'Asia/Shanghai'",
		"CREATE MATERIALIZED VIEW medians AS SELECT DATE(ts) day, median(price) FROM ticks GROUP BY day")
	for _, step := range []struct {
		write string
		most  int
	}{
		{"INSERT INTO ticks SELECT id, ts, 500, NULL FROM ticks WHERE id = 129999", 60000},
		{"UPDATE ticks SET price = 400 WHERE price = 500", 60000},
		{"UPDATE ticks SET note = 'no view reads this' WHERE id = 5", 0},
		{"DELETE FROM ticks WHERE price = 400", 60000},
	} {
		c.Exec(step.write)
		c.Expect(fmt.Sprint("SELECT name, last_rows_read FROM bourse.views WHERE last_rows_read > ", step.most), "")
	}
	c.Expect("SELECT name, strategy, last_rows_changed FROM bourse.views ORDER BY name",
		"copies|rows|1\nhighs|recompute|1\nmedians|recompute|1\nregions|merge|1\nsums|merge|1")
}

// Each ticker has rows in all five blocks, and the writes take away rows that hold an extreme or lead a partition.
func TestGroupsThatSpanTheTableAreRecomputedFromASummary(t *testing.T) {
	const rows = 500_000
	server := sqltest.Start(t)
	c := server.Connect()
	c.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE digits (n INT)", "INSERT INTO digits VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9)",
		`CREATE TABLE ticks AS SELECT n AS id, CONCAT('t', n % 7) AS ticker, 1000000 + n % 1009 + n DIV 9000 AS price FROM (SELECT a.n + 10*b.n + 100*c.n
			+ 1000*d.n + 10000*e.n + 100000*f.n AS n FROM digits a, digits b, digits c, digits d, digits e, digits f WHERE f.n < 5) numbers ORDER BY n`)
	c.Exec("CREATE TABLE tickers AS SELECT CONCAT('t', n) AS ticker FROM digits")
	queries := []string{
		"SELECT ticker, MAX(price), max_by(price, id) FROM ticks GROUP BY ticker",
		"SELECT ticker, COUNT(DISTINCT price) FROM ticks GROUP BY ticker",
		"SELECT ticker, ROUND(STDDEV(price), 6), ROUND(VAR_SAMP(price), 3), VARIANCE(0.1) FROM ticks GROUP BY ticker",
		"SELECT ticker, id FROM ticks QUALIFY ROW_NUMBER() OVER (PARTITION BY ticker ORDER BY id DESC) = 1",
		"SELECT id, price FROM ticks ORDER BY price DESC, id LIMIT 3",
	}
	const padded = "SELECT ticker, COUNT(*), SUM(id) FROM tickers LEFT JOIN ticks USING (ticker) GROUP BY ticker"
	c.Exec("CREATE MATERIALIZED VIEW padded AS " + padded)
	for i, query := range queries {
		c.Exec(fmt.Sprint("CREATE MATERIALIZED VIEW v", i, " AS ", query))
	}
	server.Restart()
	c = server.Connect()
	c.Exec("USE d")
	for _, write := range []string{
		"INSERT INTO ticks VALUES (500000, 'T1', 2000000)", "UPDATE ticks SET price = 5 WHERE id = 500000", "DELETE FROM ticks WHERE id > 499000",
	} {
		c.Exec(write)
		c.Expect(fmt.Sprint("SELECT name, last_rows_read FROM bourse.views WHERE last_rows_read > ", rows/5), "")
	}
	for _, write := range []string{"INSERT INTO ticks VALUES (500001, 't8', 1), (500002, 't2', 1)", "DELETE FROM ticks WHERE id > 500000"} {
		c.Exec(write)
		c.Expect("SELECT * FROM padded ORDER BY 1", c.Text(padded+" ORDER BY 1"))
	}
	// This leaves blocks whose statistics promise higher prices than they hold.
	c.Exec("DELETE FROM ticks WHERE id > 300000 OR id % 1009 > 1000")
	for i, query := range queries {
		c.Expect(fmt.Sprint("SELECT * FROM v", i, " ORDER BY 1"), c.Text("SELECT * FROM ("+query+") q ORDER BY 1"))
		c.Expect(fmt.Sprint("CHECK TABLE v", i), fmt.Sprint("d.v", i, "|check|status|OK"))
	}
}
