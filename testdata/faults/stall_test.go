//go:build services

package faults

import (
	"crypto/rand"
	"testing"
)

// HBase's time-out is an hour here, so whatever waited for it would fail the test.
func TestAStalledHBaseHoldsUpNothingElse(t *testing.T) {
	t.Parallel()
	n := newNetwork(t)
	s, c := startSQL(t)
	c.Exec("CREATE TABLE remote (k INT PRIMARY KEY) "+n.connection("test_"+rand.Text(), "&salt=1&timeout=1h"), "CREATE TABLE local (k INT)",
		"CREATE MATERIALIZED VIEW matches AS SELECT COUNT(*) AS n FROM local JOIN remote USING (k)",
		"CREATE SOURCE far INTO remote FROM FILES WITH (path = 'far.csv')", "CREATE SOURCE near INTO local FROM FILES WITH (path = 'near.csv')")
	s.Append("far.csv", "k\n1\n")
	c.Await("SELECT rows_stored FROM bourse.sources WHERE name = 'far'", "1")
	c.Exec("REFRESH TABLE remote")

	n.regions.judgeBy(func([]byte) fate { return stall })
	s.Append("far.csv", "2\n")
	c.Await("SELECT lag_bytes > 0 FROM bourse.sources WHERE name = 'far'", "1")
	read := func() <-chan error {
		pool, ended := s.Pool("d"), make(chan error, 1)
		go func() {
			_, err := pool.Exec("SELECT * FROM remote")
			ended <- err
		}()
		c.Await("SELECT COUNT(*) FROM information_schema.processlist WHERE info = 'SELECT * FROM remote'", "1")
		return ended
	}
	killed := read()
	s.Append("near.csv", "k\n1\n2\n")
	c.Await("SELECT n FROM matches", "1")
	c.Exec("INSERT INTO local VALUES (1)")
	c.Expect("SELECT n FROM matches", "2")

	c.Exec("KILL QUERY " + c.Text("SELECT id FROM information_schema.processlist WHERE info = 'SELECT * FROM remote'"))
	if <-killed == nil {
		t.Error("a stalled HBase gave an answer")
	}
	stopped := read()
	s.Stop()
	<-stopped

	n.regions.judgeBy(nil)
	s.Restart()
	c = s.Connect()
	c.Await("SELECT n FROM d.matches", "3")
	c.Exec("DROP DATABASE d")
}
