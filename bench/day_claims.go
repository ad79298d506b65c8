package main

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"text/tabwriter"
	"time"
)

// claim is one thing that must be true of a day, and what was found.
type claim struct {
	name, found string
	holds       bool
}

// claimOf holds unless there is a fault.
func claimOf(name, found string, fault error) claim {
	if fault != nil {
		found = fault.Error()
	}
	return claim{name, found, fault == nil}
}

type claims []claim

// print returns an error if a claim is missed.
func (all claims) print(out io.Writer) error {
	table, missed := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), 0
	for _, c := range all {
		result := "met"
		if !c.holds {
			result, missed = "MISSED", missed+1
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", result, c.name, c.found)
	}
	if err := table.Flush(); err != nil || missed == 0 {
		return err
	}
	return fmt.Errorf("%d of %d claims are missed", missed, len(all))
}

// latencies are named series, to which several clients add.
type latencies struct {
	mutex  sync.Mutex
	series map[string][]time.Duration
}

func (l *latencies) add(name string, took time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.series == nil {
		l.series = map[string][]time.Duration{}
	}
	l.series[name] = append(l.series[name], took)
}

// summary returns a series' 99th percentile, which is 0 if it is empty, and a description. The clients must have finished.
func (l *latencies) summary(name string) (time.Duration, string) {
	all := l.series[name]
	if len(all) == 0 {
		return 0, "none"
	}
	slices.Sort(all)
	p99 := all[len(all)*99/100]
	return p99, fmt.Sprintf("p99 %.1f ms (median %.1f, worst %.0f, of %d)",
		milliseconds(p99), milliseconds(all[len(all)/2]), milliseconds(all[len(all)-1]), len(all))
}

// failures counts errors by their text.
type failures struct {
	mutex  sync.Mutex
	counts map[string]int
}

func (f *failures) add(err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.counts == nil {
		f.counts = map[string]int{}
	}
	f.counts[err.Error()]++
}

func (d *day) checkTimes() claims {
	loaded, loadedText := d.waits.summary(string(heavy))
	rested, restedText := d.waits.summary(string(idle))
	quiet, quietText := d.waits.summary(string(noFeed))
	found := claims{
		{"The heavy user is served", fmt.Sprintf("%d pricings of %d options", d.pricings, d.contracts), d.pricings > 0},
		{"Dashboards answer with no feed", quietText, quiet > 0},
		{"Dashboards answer with the feed (idle)", restedText, rested > 0},
		{"With the heavy user, p99 is within 5 times idle", fmt.Sprintf("%.2f times: %s", loaded.Seconds()/rested.Seconds(), loadedText), loaded <= 5*rested},
	}
	for _, name := range append([]string{pricedTicks, viewedChanges}, arrivalNames...) {
		p99, text := d.freshness.summary(name)
		found = append(found, claim{"Fresh within a second: " + name, text, p99 < time.Second})
	}
	return found
}
