package query_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"bourse/testdata/sqltest"
)

const lastWasCached = "SELECT cached FROM bourse.queries ORDER BY id DESC LIMIT 1"

func startWithLedger(t *testing.T) (*sqltest.Server, *sqltest.Conn) {
	server := sqltest.Start(t)
	c := server.Connect()
	c.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE entries (account INT, amount INT)", "CREATE TABLE quiet (n INT)",
		"CREATE MATERIALIZED VIEW balances AS SELECT account, SUM(amount) AS balance FROM entries GROUP BY account",
		"CREATE CUBE flows FROM entries DIMENSIONS (account) MEASURES (SUM(amount) AS total, COUNT(*) AS n)",
		"INSERT INTO entries VALUES (0, 0)")
	return server, c
}

func TestWhatTheResultCacheTakes(t *testing.T) {
	_, c := startWithLedger(t)
	c.Exec("INSERT INTO quiet WITH RECURSIVE r AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM r WHERE n < 900) SELECT n FROM r")
	for query, cached := range map[string]string{
		"SELECT * FROM balances":                                        "1",
		"SELECT MEASURE(total) FROM flows":                              "1",
		"SELECT * FROM entries WHERE account = 9":                       "1",
		"SELECT SOUNDEX(account) FROM entries":                          "1",
		"SELECT SQL_NO_CACHE * FROM entries":                            "0",
		"SELECT * FROM (SELECT SQL_NO_CACHE * FROM entries) e":          "0",
		"SELECT SQL_CALC_FOUND_ROWS * FROM entries LIMIT 1":             "0",
		"SELECT * FROM entries FOR UPDATE":                              "0",
		"SELECT * FROM entries ORDER BY RAND()":                         "0",
		"SELECT (SELECT MAX(UUID()) FROM entries) FROM entries":         "0",
		"SELECT SLEEP(0) FROM entries":                                  "0",
		"SELECT COUNT(*) FROM entries, bourse.views":                    "0",
		"SELECT COUNT(*) FROM profile(TABLE entries)":                   "0",
		"SELECT REPEAT('x', 6000), n FROM quiet":                        "0",
		"SELECT COUNT(*) FROM entries, information_schema.tables":       "0",
		"SELECT CAST(SEC_TO_TIME(amount) AS DATETIME) > 0 FROM entries": "0",
	} {
		c.Text(query)
		c.Text(query)
		if got := c.Text(lastWasCached); got != cached {
			t.Errorf("%s: cached is %s", query, got)
		}
	}
	c.Exec("SET use_result_cache = OFF")
	for range 2 {
		c.Expect("SELECT * FROM balances", "0|0")
		c.Expect(lastWasCached, "0")
	}
}

func TestResultCacheIsBounded(t *testing.T) {
	_, c := startWithLedger(t)
	for n := range 14 {
		c.Text(fmt.Sprintf("SELECT REPEAT('x', 3000000 + amount + %d) FROM entries", n))
	}
	// Eleven such answers fit in 32 MiB.
	c.Expect("SHOW STATUS LIKE 'Result_cache_answers'", "Result_cache_answers|11")
}

// Each commit adds 1 to the total. So an answer is stale if it is below the commits that were acknowledged before it was
// asked for, or below what any other reader had seen by then.
func TestCachedAnswersUnderConcurrentWrites(t *testing.T) {
	const writers, readers, rounds = 2, 3, 20
	server, c := startWithLedger(t)
	totals := []string{"SELECT SUM(amount) FROM d.entries", "SELECT SUM(balance) FROM d.balances", "SELECT SUM(total) FROM d.flows"}
	var begun, acknowledged, seen atomic.Int64
	var writing, reading sync.WaitGroup
	var done atomic.Bool
	for seed := range uint64(writers) {
		w, random := server.Connect(), rand.New(rand.NewPCG(seed, 1))
		writing.Go(func() {
			for range rounds {
				insert := fmt.Sprintf("INSERT INTO d.entries VALUES (%d, 1)", random.IntN(5))
				switch random.IntN(4) {
				case 0:
					w.Exec("BEGIN", "INSERT INTO d.entries VALUES (1, 1000)", totals[0], "ROLLBACK")
				case 1:
					w.Exec("INSERT INTO d.quiet VALUES (1)", "DO SLEEP(0.01)")
				default:
					begun.Add(1)
					w.Exec(insert)
					acknowledged.Add(1)
				}
			}
		})
	}
	for seed := range uint64(readers) {
		r, random := server.Connect(), rand.New(rand.NewPCG(seed, 2))
		reading.Go(func() {
			for !done.Load() && !t.Failed() {
				query, inTransaction := totals[random.IntN(len(totals))], random.IntN(3) == 0
				least := max(acknowledged.Load(), seen.Load())
				if inTransaction {
					r.Exec("BEGIN")
				}
				got := r.Text(query)
				total, _ := strconv.ParseInt(got, 10, 64)
				if most := begun.Load(); total < least || total > most {
					t.Errorf("%s gives %s, outside %d to %d", query, got, least, most)
				}
				seen.Store(total)
				if inTransaction {
					r.Expect(totals[random.IntN(len(totals))], got)
					r.Expect(strings.Replace(query, "SELECT", "SELECT SQL_NO_CACHE", 1), got)
					r.Exec("COMMIT")
				}
			}
		})
	}
	writing.Wait()
	done.Store(true)
	reading.Wait()
	for _, query := range totals {
		c.Expect(query, fmt.Sprint(acknowledged.Load()))
	}
	if hits := c.Text("SHOW STATUS LIKE 'Result_cache_hits'"); strings.HasSuffix(hits, "|0") {
		t.Error("no query was answered from the cache")
	}
}

func TestConcurrentMissesAreComputedOnce(t *testing.T) {
	server, c := startWithLedger(t)
	c.Exec("INSERT INTO quiet WITH RECURSIVE r AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM r WHERE n < 200) SELECT n FROM r")
	var readers sync.WaitGroup
	for range 6 {
		r := server.Connect()
		readers.Go(func() { r.Expect("SELECT SUM(a.n + b.n + c.n) FROM d.quiet a, d.quiet b, d.quiet c", "2412000000") })
	}
	readers.Wait()
	c.Expect("SELECT SUM(cached) FROM bourse.queries", "5")
}
