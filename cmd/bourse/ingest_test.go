package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bourse/testdata/sqltest"
)

// ledgerFeed is a file of numbered lines. Every 50th cannot be read, and every 50th from 25 on breaks a constraint.
type ledgerFeed struct {
	t           *testing.T
	data, files string
	file        *os.File
	lines       int
}

func newLedgerFeed(t *testing.T) (*ledgerFeed, *process) {
	f := &ledgerFeed{t: t, data: t.TempDir(), files: t.TempDir()}
	var err error
	f.file, err = os.Create(filepath.Join(f.files, "feed.csv"))
	must(t, err)
	t.Cleanup(func() { f.file.Close() })
	fmt.Fprintln(f.file, "n,amount")
	running := f.serve()
	running.connect().Exec("CREATE DATABASE d", "CREATE TABLE d.t (n INT, amount DECIMAL(12,2) CHECK (amount > 0))",
		"CREATE MATERIALIZED VIEW d.sums AS SELECT n % 7 AS k, COUNT(*) AS count, SUM(amount) AS total FROM d.t GROUP BY k",
		"CREATE SOURCE d.feed INTO d.t FROM FILES WITH (path='feed.csv')")
	return f, running
}

func (f *ledgerFeed) serve() *process { return serve(f.t, f.data, "--files", f.files) }

func (f *ledgerFeed) add(count int) {
	var text strings.Builder
	for range count {
		switch f.lines++; f.lines % 50 {
		case 0:
			fmt.Fprintf(&text, "%d,much\n", f.lines)
		case 25:
			fmt.Fprintf(&text, "%d,-1\n", f.lines)
		default:
			fmt.Fprintf(&text, "%d,%d.00\n", f.lines, f.lines)
		}
	}
	_, err := f.file.WriteString(text.String())
	must(f.t, err)
}

func (f *ledgerFeed) expectEachLineOnce(c *sqltest.Conn) {
	bad := f.lines / 25
	good, total := f.lines-bad, f.lines*(f.lines+1)/2-25*bad*(bad+1)/2
	c.Await("SELECT state, rows_stored, rows_rejected FROM bourse.sources", fmt.Sprintf("running|%d|%d", good, bad))
	c.Expect("SELECT COUNT(*), COUNT(DISTINCT n), SUM(amount) FROM d.t", fmt.Sprintf("%d|%d|%d.00", good, good, total))
	c.Expect("SELECT SUM(count), SUM(total) FROM d.sums", fmt.Sprintf("%d|%d.00", good, total))
	c.Expect("SELECT COUNT(*), COUNT(DISTINCT place) FROM bourse.rejects", fmt.Sprintf("%d|%d", bad, bad))
}

func TestAHundredCrashesLoseAndRepeatNothing(t *testing.T) {
	t.Parallel()
	feed, running := newLedgerFeed(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		// The server meets these lines as it starts, and is killed before, within or after their commit.
		must(t, running.Process.Kill())
		_ = running.Wait()
		feed.add(1 + random.IntN(1500))
		running = feed.serve()
		time.Sleep(time.Duration(random.IntN(60)) * time.Millisecond)
	}
	feed.expectEachLineOnce(running.connect())
}
