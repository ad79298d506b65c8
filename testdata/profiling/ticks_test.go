// Package profiling checks profile() against plain SQL, and the layouts of advise_partitioning() by writing them.
package profiling

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

// withTicks makes thousands of ticks of 100 symbols, of which two hold half. They come ever more slowly, and some share an instant.
func withTicks(t *testing.T, thousands int) *sqltest.Conn {
	conn := sqltest.Start(t).Connect()
	conn.Exec("CREATE DATABASE market", "USE market",
		"CREATE TABLE counting AS WITH RECURSIVE c (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM c WHERE i < 9) SELECT a.i + 10 * b.i + 100 * c.i AS i FROM c a, c b, c",
		"CREATE TABLE ticks (id BIGINT, ts DATETIME(3), exchange VARCHAR(8), sector VARCHAR(8), ticker VARCHAR(8), side CHAR(1), price DECIMAL(12,4), lat DOUBLE, lon DOUBLE)",
		fmt.Sprintf(`INSERT INTO ticks SELECT n, TIMESTAMP '2024-01-01 00:00:00' + INTERVAL n * n DIV %d SECOND, CONCAT('X', s %% 2), CONCAT('S', s %% 10),
			CASE s WHEN 0 THEN 'AAPL' WHEN 1 THEN 'O''NEIL' ELSE CONCAT('T', s) END, IF(r %% 7 < 2, 'S', 'B'), POW(r %% 99991, 2) / 1e7,
			40 + POW(r %% 1009 / 1009e0, 3), -74 + r %% 1009 / 2000e0 + r %% 997 / 997e0
		FROM (SELECT n, r, IF(r %% 4 < 2, r %% 4, 2 + r DIV 4 %% 98) AS s FROM
			(SELECT n, CAST(CONV(LEFT(MD5(n), 8), 16, 10) AS SIGNED) AS r FROM
				(SELECT a.i * 1000 + b.i AS n FROM counting a, counting b WHERE a.i < %d) numbers) draws) symbols`, 2*thousands*thousands, thousands))
	return conn
}

func rowsOf(conn *sqltest.Conn, query string) (rows [][]string) {
	for line := range strings.Lines(conn.Text(query)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "|"))
	}
	return rows
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

type advice struct {
	strategy, statement string
	parts               int
	imbalance           float64
}

func advise(t *testing.T, conn *sqltest.Conn, arguments string) (all []advice) {
	for _, row := range rowsOf(conn, "SELECT strategy, parts, imbalance, statement FROM advise_partitioning("+arguments+") ORDER BY ranking") {
		all = append(all, advice{row[0], strings.Join(row[3:], "|"), int(number(t, row[1])), number(t, row[2])})
	}
	return all
}

// check compares a prediction with the sizes of the parts as written, and returns their imbalance.
func (a advice) check(t *testing.T, sizes []int, rows int, tolerance float64) float64 {
	t.Helper()
	var total int
	for _, size := range sizes {
		total += size
	}
	measured := float64(slices.Max(sizes)*len(sizes)) / float64(total)
	t.Logf("%s: %d parts, predicted %.3f, measured %.3f", a.strategy, len(sizes), a.imbalance, measured)
	if total != rows || len(sizes) != a.parts || math.Abs(measured/a.imbalance-1) > tolerance {
		t.Errorf("%s\nwrote %d rows in %d parts with imbalance %.4f; want %d in %d with %.4f", a.statement, total, len(sizes), measured, rows, a.parts, a.imbalance)
	}
	return measured
}

// withOddColumns makes a table whose names, types and values are awkward to write in a statement.
func withOddColumns(conn *sqltest.Conn) (rows int) {
	conn.Exec("CREATE TABLE `odd one` (`order` VARCHAR(9) CHARACTER SET latin1, part ENUM('z','a','m'), `it's` VARCHAR(9), day DATE, `when` TIMESTAMP NOT NULL,"+
		" geohash VARCHAR(8) NOT NULL, lat FLOAT, lon FLOAT, account_id BIGINT UNSIGNED NOT NULL, doc JSON)",
		"INSERT INTO `odd one` SELECT CONCAT('é', i % 5), 1 + i % 3, ELT(1 + i % 7, 'a''b', 'A''B', 'c\\\\d', 'e,f', 'g', 'g'), IF(i % 9, DATE '2024-01-01' + INTERVAL i % 4 DAY, NULL),"+
			" TIMESTAMP '2024-01-01 00:00:00' + INTERVAL i MINUTE, CONCAT('u', i % 13, ',&', i % 3), i % 11 / 10, IF(i % 50, i % 17 / 10, NULL), 18446744073709551615 - i % 40, '{}' FROM counting")
	return 1000
}
