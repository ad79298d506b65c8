package usage

import (
	"context"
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
	var admitted, reserved, sent atomic.Int64
	var statements sync.WaitGroup
	for range 50 {
		statements.Go(func() {
			tab := ledger.Begin("ann", "mysql", Limits{QueriesPerDay: 20, PathsPerDay: 1000})
			if ledger.Begin("bob", "mysql", Limits{RowsPerDay: 100}).TakeRows(30) == nil {
				sent.Add(1)
			}
			if tab.Admit() == nil {
				admitted.Add(1)
			}
			if tab.Reserve(300) == nil {
				reserved.Add(1)
			}
		})
	}
	if statements.Wait(); admitted.Load() != 20 || reserved.Load() != 3 || sent.Load() != 3 {
		t.Errorf("%d were admitted, %d got their paths and %d their rows, want 20, 3 and 3", admitted.Load(), reserved.Load(), sent.Load())
	}
}

func TestAStatementStopsWhenOthersHaveUsedTheSeconds(t *testing.T) {
	ledger, err := Open(t.TempDir(), time.Now)
	must(t, err)
	limits := Limits{SecondsPerDay: 3600}
	ctx, cancel := ledger.Begin("ann", "mysql", limits).Timed(t.Context())
	defer cancel()
	ledger.Begin("ann", "http", limits).spend(time.Hour)
	if <-ctx.Done(); !strings.Contains(context.Cause(ctx).Error(), "max_seconds_per_day") {
		t.Errorf("it ended with %v", context.Cause(ctx))
	}
}

func TestFormat1IsReadAndADamagedDayIsSetAside(t *testing.T) {
	for stored, want := range map[string]Amount{
		`[{"user":"ann","service":"mysql","queries":1,"errors":2,"rows":3,"rows_read":4,"paths":5,"nanoseconds":6}]`: {1, 2, 3, 4, 5, 6},
		`[{"user":"ann","queries":1`: {},
	} {
		path := filepath.Join(t.TempDir(), "2025-03-01.json")
		must(t, os.WriteFile(path, []byte(stored), 0o600))
		ledger, err := Open(filepath.Dir(path), func() time.Time { return time.Date(2025, 3, 1, 12, 0, 0, 0, time.UTC) })
		must(t, err)
		_, err = os.Stat(path + ".damaged")
		if got, _ := ledger.Today("ann"); got != want || (err == nil) != (want == Amount{}) {
			t.Errorf("%s gave %v, and its copy %v", stored, got, err)
		}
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
	clock := func() time.Time { return now }
	ledger, err := Open(dir, clock)
	must(t, err)
	ledger.Begin("ann", "mysql", nil).Close(Amount{Queries: 5})
	if ledger.Begin("ann", "mysql", Limits{QueriesPerDay: 5}).Admit() == nil {
		t.Error("a sixth query was admitted")
	}
	now = now.Add(time.Second)
	must(t, ledger.Begin("ann", "mysql", Limits{QueriesPerDay: 5}).Admit())
	ledger.Begin("ann", "mysql", nil).Close(Amount{Queries: 2})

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
	ledger.Begin("ann", "mysql", nil).Close(Amount{Queries: 1})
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
