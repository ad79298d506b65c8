package main

import (
	"fmt"
	"time"
)

// repeatRuns is how many runs make one timing of a query that is too quick to time alone.
const repeatRuns = 200

// useResultCache sets the server's default, and the pool's one open connection.
func (e *engine) useResultCache(on bool) error {
	return e.exec(fmt.Sprintf("SET GLOBAL use_result_cache = %[1]t, SESSION use_result_cache = %[1]t", on))
}

// repeat is the one benchmark in which the result cache is on.
func repeat(l *lab) ([]figure, error) {
	d, err := l.load(dashboard)
	if err != nil {
		return nil, err
	}
	if err := d.own.useResultCache(true); err != nil {
		return nil, err
	}
	var repeated, first, trivial timing
	for _, query := range dashboard.queries {
		for range 2 { // The second answer is the cache's.
			if err := d.own.check(d.bare, query); err != nil {
				return nil, err
			}
		}
		best, err := l.race(d.own.fetchingOften(query), d.own.fetchingAnew(query), d.own.fetchingOften("SELECT 1"))
		if err != nil {
			return nil, err
		}
		repeated, first, trivial = repeated.plus(best[0]), first.plus(best[1]), trivial.plus(best[2])
	}
	const name = "Dashboard, 12 queries repeated"
	return []figure{
		timeFigure(name, repeated, "their first run", first, target{}), timeFigure(name, repeated, "SELECT 1", trivial, target{}),
	}, nil
}

// fetchingOften takes the mean of many runs.
func (e *engine) fetchingOften(query string) contender {
	return func() (timing, error) {
		took, err := measure(e.pid, func() (err error) {
			for run := 0; run < repeatRuns && err == nil; run++ {
				err = eachRow(e, query, func([]ignored) {})
			}
			return err
		})
		return timing{took.wall / repeatRuns, took.cpu / repeatRuns}, err
	}
}

// fetchingAnew gives the query a comment of its own each time, so that the cache has never seen it.
func (e *engine) fetchingAnew(query string) contender {
	return func() (timing, error) { return e.fetching(fmt.Sprintf("/* %d */ %s", time.Now().UnixNano(), query))() }
}
