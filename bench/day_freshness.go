package main

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// arrivals counts what has come of each feed. Ticks are counted at the top of three layers of views, and the rest by
// their source, whose count commits with its rows.
const arrivals = `SELECT (SELECT COALESCE(SUM(trades), 0) FROM sectors),
	SUM(IF(name = 'archive_feed', rows_stored, 0)), SUM(IF(name = 'order_feed', rows_stored, 0)), SUM(IF(name = 'store_feed', rows_stored, 0))
	FROM bourse.sources`

var arrivalNames = []string{"ticks in views", "ticks in HBase", "changes in views", storedChanges}

const (
	storedChanges = "changes in HBase"
	pricedTicks   = "ticks in the latest prices"
	viewedChanges = "changes in the view over HBase"
)

// watch times each message from when it was due until a query shows it.
type watch struct {
	*day
	reader *engine
	// seen is how many messages of each series have been timed.
	seen map[string]int64
	// stored says when HBase had how many changes, oldest first.
	stored []storedAt
}

type storedAt struct {
	changes int64
	time    time.Time
}

func (d *day) watchArrivals(ctx context.Context) error {
	const every, patience = 100 * time.Millisecond, 3 * time.Minute
	w := &watch{day: d, reader: d.root.within(ctx), seen: map[string]int64{}}
	for asked := time.Now(); !w.sawAll(); asked = time.Now() {
		if time.Since(d.opening) > d.duration+patience {
			return fmt.Errorf("of %d ticks and %d changes, only these have arrived: %v", d.ticks.messages, d.orders.messages, w.seen)
		}
		for _, look := range []func() error{w.countFeeds, w.readPrices, w.readViewLag} {
			if err := d.outlive(look()); err != nil {
				return err
			}
		}
		if !sleepUntil(ctx, asked.Add(every)) {
			return ctx.Err()
		}
	}
	return nil
}

// feeds returns the stream behind each of arrivalNames.
func (d *day) feeds() []*stream { return []*stream{d.ticks, d.ticks, d.orders, d.orders} }

func (w *watch) sawAll() bool {
	for i, s := range w.feeds() {
		if w.seen[arrivalNames[i]] < s.messages {
			return false
		}
	}
	return w.seen[pricedTicks] == w.ticks.messages && w.seen[viewedChanges] == w.orders.messages
}

// reach times the messages of a series up to a count, matching the nth to be sent with the nth to be seen.
func (w *watch) reach(series string, s *stream, count int64) {
	for now := time.Now(); w.seen[series] < min(count, s.messages); w.seen[series]++ {
		w.freshness.add(series, now.Sub(s.due(w.opening, w.seen[series])))
	}
}

func (w *watch) countFeeds() error {
	return eachRow(w.reader, arrivals, func(counts []int64) {
		for i, s := range w.feeds() {
			w.reach(arrivalNames[i], s, counts[i])
		}
		w.stored = append(w.stored, storedAt{w.seen[storedChanges], time.Now()})
	})
}

// readPrices follows each ticker by itself, since a count would hide most of the delay of one partition that lags.
func (w *watch) readPrices() error {
	query := fmt.Sprintf("SELECT CAST(SUBSTR(ticker, 2) AS SIGNED), TIMESTAMPDIFF(MICROSECOND, '%s', ts) FROM latest", bell.Format(time.DateTime))
	return eachRow(w.reader, query, func(row []int64) {
		open := time.Since(w.opening)
		for _, due := range w.market.unseen.take(row[0], time.Duration(row[1])*time.Microsecond) {
			w.freshness.add(pricedTicks, open-due)
			w.seen[pricedTicks]++
		}
	})
}

// readViewLag takes the view to have the changes that HBase had when its last refresh began.
func (w *watch) readViewLag() error {
	asked := time.Now()
	return eachRow(w.reader, "SELECT lag_seconds FROM bourse.views WHERE name = 'stored_statuses' AND lag_seconds IS NOT NULL", func(lag []float64) {
		began := asked.Add(-time.Duration(lag[0] * float64(time.Second)))
		for ; len(w.stored) > 0 && w.stored[0].time.Before(began); w.stored = w.stored[1:] {
			w.reach(viewedChanges, w.orders, w.stored[0].changes)
		}
	})
}

// unseenTicks has, for each ticker, the times after the bell of the ticks that no query has shown yet.
type unseenTicks struct {
	mutex sync.Mutex
	times [tickers][]time.Duration
}

func (u *unseenTicks) add(ticker int64, at time.Duration) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.times[ticker] = append(u.times[ticker], at)
}

// take removes and returns a ticker's times up to the one given.
func (u *unseenTicks) take(ticker int64, latest time.Duration) []time.Duration {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	all, shown := u.times[ticker], 0
	for shown < len(all) && all[shown] <= latest {
		shown++
	}
	u.times[ticker] = all[shown:]
	return all[:shown]
}
