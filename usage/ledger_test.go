package usage

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestStatementsAtOnceShareOneQuota(t *testing.T) {
	ledger, err := Open(t.TempDir(), time.Now)
	must(t, err)
	var admitted, reserved atomic.Int64
	var statements sync.WaitGroup
	for range 50 {
		statements.Go(func() {
			tab := ledger.Begin("ann", "mysql", Limits{QueriesPerDay: 20, PathsPerDay: 1000})
			if _, err := tab.Admit(); err == nil {
				admitted.Add(1)
			}
			if tab.Reserve(300) == nil {
				reserved.Add(1)
			}
		})
	}
	if statements.Wait(); admitted.Load() != 20 || reserved.Load() != 3 {
		t.Errorf("%d were admitted and %d got their paths, want 20 and 3", admitted.Load(), reserved.Load())
	}
}

func TestPathsThatWereNotSimulatedAreGivenBack(t *testing.T) {
	ledger, err := Open(t.TempDir(), time.Now)
	must(t, err)
	limits := Limits{PathsPerDay: 1000}
	cancelled := ledger.Begin("ann", "mysql", limits)
	must(t, cancelled.Reserve(1000))
	cancelled.Paths("f").Add(400)
	cancelled.Close(Amount{Queries: 1})
	next := ledger.Begin("ann", "http", limits)
	if next.Reserve(601) == nil {
		t.Error("601 more paths fitted after 400 of 1000")
	}
	must(t, next.Reserve(600))
}

func TestDaysStayApartThroughMidnightsFailuresAndRestarts(t *testing.T) {
	dir, now := filepath.Join(t.TempDir(), "usage"), time.Date(2025, 3, 1, 23, 59, 59, 0, time.UTC)
	clock, key := func() time.Time { return now }, Key{User: "ann", Service: "mysql"}
	ledger, err := Open(dir, clock)
	must(t, err)
	ledger.Add(key, Amount{Queries: 5})
	if _, err := ledger.Begin("ann", "mysql", Limits{QueriesPerDay: 5}).Admit(); err == nil {
		t.Error("a sixth query was admitted")
	}
	now = now.Add(time.Second)
	_, err = ledger.Begin("ann", "mysql", Limits{QueriesPerDay: 5}).Admit()
	must(t, err)
	ledger.Add(key, Amount{Queries: 2})

	must(t, os.Remove(dir))
	if ledger.Flush() == nil {
		t.Fatal("usage was stored without its directory")
	}
	must(t, os.Mkdir(dir, 0o700))
	must(t, ledger.Flush())

	now = now.Add(-time.Second) // The clock is put back for the restart.
	ledger, err = Open(dir, clock)
	must(t, err)
	now = now.Add(time.Second)
	ledger.Add(key, Amount{Queries: 1})
	must(t, ledger.Flush())
	entries, err := ledger.Entries()
	must(t, err)
	queries := map[string]int64{}
	for _, entry := range entries {
		queries[entry.Day.Start().Format(time.DateOnly)] += entry.Queries
	}
	if len(queries) != 2 || queries["2025-03-01"] != 5 || queries["2025-03-02"] != 3 {
		t.Errorf("got %v, want 5 and then 3", queries)
	}

	must(t, os.WriteFile(filepath.Join(dir, "2025-03-01.json"), []byte("[{"), 0o600))
	if _, err := ledger.Entries(); err == nil || !strings.Contains(err.Error(), "2025-03-01.json") {
		t.Errorf("a damaged day gave %v", err)
	}
}

func TestHourlyCountsStartAgainAfterAnHour(t *testing.T) {
	var hours Hours[string]
	start := time.Now()
	for after, want := range []bool{true, false, true, false} {
		at := start.Add(time.Duration(after) * 30 * time.Minute)
		if _, ok := hours.Take("ann", Limits{QueriesPerHour: 1}, at, QueriesPerHour); ok != want {
			t.Errorf("after %d half-hours: got %t", after, ok)
		}
	}
}
