//go:build services

package faults

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

func TestFaults(t *testing.T) {
	j := startJava(t)
	for name, test := range map[string]func(*testing.T, *java){"regions": regionsChange, "lease": leaseExpires, "network": networkFails} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, j)
		})
	}
}

// disturbAt holds back the first answer with a tick while disturb runs. It reports whether HBase threw anything later.
func disturbAt(r *relay, tick int, disturb func()) (thrown *atomic.Bool) {
	thrown, once := &atomic.Bool{}, sync.Once{}
	r.judgeBy(func(answer []byte) fate {
		if holds(answer, tick) {
			once.Do(disturb)
		} else if bytes.Contains(answer, []byte("Exception")) {
			thrown.Store(true)
		}
		return pass
	})
	return thrown
}

func regionsChange(t *testing.T, j *java) {
	const regions = 12
	n := newNetwork(t)
	_, c := startSQL(t)
	table, totals := j.writeTicks(t, regions)
	c.Exec(n.defineTicks("ticks", table, "&retry=1m"))
	for _, test := range []struct {
		name    string
		region  int
		change  func(start int)
		regions int
	}{
		{"a move", 0, func(start int) { j.run(t, "unassign", table, keyOf(start)); j.run(t, "assign", table, keyOf(start)) }, regions},
		{"a split behind the scan", 2, func(start int) { j.run(t, "split", table, keyOf(start+20)) }, regions + 1},
		{"a split ahead of it", 4, func(start int) { j.run(t, "split", table, keyOf(start+regionTicks-5)) }, regions + 2},
		{"a merge", 6, func(start int) { j.run(t, "merge", table, keyOf(start), keyOf(start+regionTicks)) }, regions + 1},
	} {
		start := test.region * regionTicks
		thrown := disturbAt(n.regions, start, func() { test.change(start) })
		c.Expect(ticksQuery+"ticks", totals)
		if now := j.run(t, "regions", table); !thrown.Load() || now != fmt.Sprint(test.regions) {
			t.Errorf("%s left %s regions; it reached the scan: %v", test.name, now, thrown.Load())
		}
	}
}

func leaseExpires(t *testing.T, j *java) {
	n := newNetwork(t)
	_, c := startSQL(t)
	table, totals := j.writeTicks(t, 1)
	c.Exec(n.defineTicks("ticks", table, ""))
	// The test service's leases last 10 seconds, and are checked every 10.
	thrown := disturbAt(n.regions, 0, func() { time.Sleep(22 * time.Second) })
	if c.Expect(ticksQuery+"ticks", totals); !thrown.Load() {
		t.Error("the lease did not expire")
	}
}

// failsNaming checks a statement's error. It does not time it: one that hangs ends the test run.
func failsNaming(t *testing.T, c *sqltest.Conn, statement string, causes ...string) {
	t.Helper()
	_, err := c.Client.Exec(t.Context(), statement)
	for _, cause := range causes {
		if sqlerr.CodeOf(err) != sqlerr.ForeignSource || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v is not error 1429 with %q", statement, err, cause)
		}
	}
}

// always meets every answer that has a tick with one fate.
func always(tick int, outcome fate) func([]byte) fate {
	return func(answer []byte) fate {
		if holds(answer, tick) {
			return outcome
		}
		return pass
	}
}

// cutSome cuts one of every few answers, to whichever call.
func cutSome(few int64) func([]byte) fate {
	var answers atomic.Int64
	return func([]byte) fate {
		if answers.Add(1)%few == 0 {
			return cut
		}
		return pass
	}
}

func networkFails(t *testing.T, j *java) {
	const regions, lateTick = 4, 3*regionTicks - 1
	n := newNetwork(t)
	s, c := startSQL(t)
	table, totals := j.writeTicks(t, regions)
	c.Exec(n.defineTicks("ticks", table, ""), n.defineTicks("hasty", table, "&timeout=3s&retry=1s"),
		"CREATE TABLE kept (id VARCHAR(6))", "CREATE TABLE written (id INT PRIMARY KEY, price DECIMAL(12,2)) "+n.connection(table+"_written", "&salt=4"))
	t.Cleanup(func() { j.run(t, "drop", table+"_written") })

	n.regions.judgeBy(cutSome(7))
	c.Expect(ticksQuery+"ticks", totals)
	c.Exec("INSERT INTO written SELECT size, price FROM ticks", "UPDATE written SET price = price + 1", "DELETE FROM written WHERE id >= 100")
	c.Expect("SELECT COUNT(*), SUM(price) FROM written", "100|149.50")

	// These fail after most rows have been read, and must leave none of them behind.
	n.regions.judgeBy(always(lateTick, cut))
	failsNaming(t, c, "SELECT * FROM hasty", "d.hasty", n.regions.address, "closed the connection")
	failsNaming(t, c, "INSERT INTO kept SELECT id FROM hasty WHERE LENGTH(note) > 0", "closed the connection")
	n.regions.judgeBy(always(lateTick, stall))
	failsNaming(t, c, ticksQuery+"hasty", n.regions.address, "did not answer in 3s")
	c.Exec("SET max_execution_time = 500")
	c.Fails(ticksQuery+"ticks", 3024)
	c.Exec("SET max_execution_time = 0")
	n.regions.judgeBy(nil)
	c.Expect(ticksQuery+"ticks", totals)

	n.regions.down()
	failsNaming(t, c, ticksQuery+"hasty", "cannot connect", n.regions.address)
	n.master.down()
	n.zooKeeper.down()
	s.Restart()
	c = s.Connect()
	c.Exec("USE d", "INSERT INTO kept VALUES ('a')", "SHOW TABLE STATUS", "SHOW CREATE TABLE ticks", "SELECT * FROM information_schema.columns")
	c.Expect("SELECT id FROM kept", "a")
	failsNaming(t, c, ticksQuery+"hasty", "ZooKeeper", n.zooKeeper.address)
	for _, r := range n.relays() {
		r.up()
	}
	c.Expect(ticksQuery+"ticks", totals)

	n.regions.down()
	n.regions.up()
	c.Exec("INSERT INTO written VALUES (100, 0.5)")
	c.Expect("SELECT COUNT(*), SUM(price) FROM written", "101|150.00")
}
