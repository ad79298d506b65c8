package main

import (
	"testing"

	"golang.org/x/sys/unix"
)

// A limit on the size of the server's files fails its writes as a full disk does, and needs no privilege.
func TestAFullDiskPausesASourceWhereItIs(t *testing.T) {
	feed, running := newLedgerFeed(t)
	limitFiles := func(bytes uint64) {
		must(t, unix.Prlimit(running.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	c := running.connect()
	feed.add(100)
	feed.expectEachLineOnce(c)

	limitFiles(1)
	feed.add(5000)
	c.Await("SELECT state, last_error, position, lag_bytes > 0 FROM bourse.sources", "paused|The disk is full|feed.csv:101|1")
	c.Expect("SELECT COUNT(*), (SELECT SUM(count) FROM d.sums), (SELECT COUNT(*) FROM bourse.rejects) FROM d.t", "96|96|4")

	limitFiles(unix.RLIM_INFINITY)
	feed.expectEachLineOnce(c)
	must(t, running.Process.Kill())
	_ = running.Wait()
	feed.expectEachLineOnce(feed.serve().connect())
}
