package rewrite_test

import (
	"testing"

	"bourse/testdata/sqltest"
)

// orphan has no shop, so starCube lacks it, and only the count of facts shows that.
const orphan = "INSERT INTO facts (shop, qty, fee) VALUES (99, 1, 0)"

func TestCountsFollowEachSnapshot(t *testing.T) {
	const total, upper = "SELECT SUM(qty) FROM facts", "SELECT HEX(kind), COUNT(*) FROM facts GROUP BY 1"
	server, c := startWithFacts(t, starCube)
	old, other := server.Connect(), server.Connect()
	old.Exec("USE d", "START TRANSACTION WITH CONSISTENT SNAPSHOT")
	other.Exec("USE d")
	expect := func(c *sqltest.Conn, ofTotal, ofUpper string) {
		t.Helper()
		expectPlan(t, c, total, ofTotal)
		expectPlan(t, c, upper, ofUpper)
	}
	const fits, drops = "Answered from", "drop rows"
	expect(c, fits, fits)
	c.Exec("BEGIN", "UPDATE facts SET kind = 'A' WHERE kind = 'a' AND id % 2 = 0", "SAVEPOINT s", orphan)
	expect(c, drops, drops)
	expect(other, fits, fits)
	c.Exec("ROLLBACK TO s")
	expect(c, fits, "mixes spellings")
	c.Exec(orphan, "COMMIT")
	expect(old, fits, fits)
	expect(other, drops, drops)
	expect(old, fits, fits)
}

func TestAnswersBesideAWriter(t *testing.T) {
	// Adding id, which is no dimension, keeps the second sum on the base table.
	const query = "SELECT (SELECT SUM(qty) FROM facts) - (SELECT SUM(qty + id - id) FROM facts)"
	server, c := startWithFacts(t, starCube)
	expectPlan(t, c, query, "Answered from")
	writer, done := server.Pool("d"), make(chan struct{})
	go func() {
		defer close(done)
		for range 4 {
			for _, change := range []string{orphan, "DELETE FROM facts WHERE shop = 99", "UPDATE facts SET qty = qty + 1 WHERE id = 1"} {
				if _, err := writer.Exec(change); err != nil {
					t.Error(err)
				}
			}
		}
	}()
	for {
		c.Expect(query, "0")
		select {
		case <-done:
			return
		default:
		}
	}
}
