package functions

import (
	"database/sql"
	"errors"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"

	"bourse/sqlerr"
	"bourse/udf"
)

// manyPrices stands in for the examples' table, with enough rows for several batches.
const manyPrices = `CREATE TABLE prices AS
	WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 99)
	SELECT ELT(1 + c.i, 'A', 'B') AS ticker, DATE '1997-01-01' + INTERVAL a.i * 100 + b.i DAY AS ts,
	  CAST(50 + 10 * SIN((a.i * 100 + b.i) / (7e0 + c.i)) + CRC32(CONCAT(a.i, ' ', b.i, c.i)) % 300 / 100 AS DECIMAL(8,2)) AS price
	FROM n a, n b, n c WHERE c.i < 2`

func sorted(rows [][]string) []string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.Join(row, "|")
	}
	slices.Sort(lines)
	return lines
}

// examples returns the name and the example of each table function that needs nothing else.
func examples(t *testing.T, pool *sql.DB) [][]string {
	return rowsOf(t, pool, "SELECT name, example FROM bourse.functions WHERE kind = 'table' AND example_needs IS NULL ORDER BY name")
}

func TestAnswersDependOnNeitherThreadsNorOrder(t *testing.T) {
	pool := emptyDatabase(t)
	rowsOf(t, pool, manyPrices)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, function := range examples(t, pool) {
		t.Run(function[0], func(t *testing.T) {
			answer := func(threads int, order string) []string {
				runtime.GOMAXPROCS(threads)
				return sorted(rowsOf(t, pool, strings.Replace(function[1], udf.WithPrices, "WITH prices AS (SELECT * FROM blank.prices ORDER BY "+order+" LIMIT 99999)\n", 1)))
			}
			if one, several := answer(1, "ts"), answer(5, "price DESC"); !slices.Equal(one, several) {
				t.Errorf("one thread gives %.300s\nand five give %.300s", strings.Join(one, "\n"), strings.Join(several, "\n"))
			}
		})
	}
}

// interrupt runs a query until its state matches, kills it, and returns how it ended.
func interrupt(t *testing.T, pool *sql.DB, query, state string) error {
	ended := make(chan error, 1)
	go func() {
		_, err := pool.ExecContext(t.Context(), query)
		ended <- err
	}()
	for wanted := regexp.MustCompile(state); ; {
		for _, process := range rowsOf(t, pool, "SHOW PROCESSLIST") {
			if wanted.MatchString(process[6]) {
				rowsOf(t, pool, "KILL QUERY "+process[0])
				return <-ended
			}
		}
		select {
		case err := <-ended:
			return err
		case <-time.After(time.Millisecond):
		}
	}
}

func wantInterrupted(t *testing.T, err error) {
	t.Helper()
	if refusal, ok := errors.AsType[*mysql.MySQLError](err); !ok || sqlerr.Code(refusal.Number) != sqlerr.Interrupted {
		t.Errorf("it ended with %v, and not by KILL", err)
	}
}

func TestFunctionsShowAndStopWhileTheyWaitForRows(t *testing.T) {
	pool := emptyDatabase(t)
	rowsOf(t, pool, manyPrices)
	const endless = "WITH prices AS (SELECT * FROM blank.prices WHERE price > (SELECT MIN(a.price + b.price * c.price) FROM blank.prices a, blank.prices b, blank.prices c))\n"
	for _, function := range examples(t, pool) {
		query, readsPrices := strings.CutPrefix(function[1], udf.WithPrices)
		// A function that becomes part of DuckDB's plan has no state of its own.
		if readsPrices && strings.Contains(strings.Join(sorted(rowsOf(t, pool, "EXPLAIN "+function[1])), ""), function[0]+"(), in Go") {
			t.Run(function[0], func(t *testing.T) { wantInterrupted(t, interrupt(t, pool, endless+query, "^"+function[0])) })
		}
	}
}

func TestSimulationShowsItsProgress(t *testing.T) {
	pool := emptyDatabase(t)
	const long = "SELECT * FROM mc_option_price(100, 100, 1, 0.05, 0.2, style => 'asian', steps => 1000, paths => 1000000000, method => 'plain')"
	wantInterrupted(t, interrupt(t, pool, long, `^mc_option_price: \d+% \([1-9]\d* of 1000000000 paths\)$`))
}
