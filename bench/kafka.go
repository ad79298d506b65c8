package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	barsView = `CREATE MATERIALIZED VIEW bars AS
		SELECT ticker, time_bucket('1m', ts) AS minute, min_by(price, ts) AS open, MAX(price) AS high,
			MIN(price) AS low, max_by(price, ts) AS close, COUNT(*) AS trades
		FROM ticks GROUP BY ticker, minute`
	// bareBars is the same in DuckDB's words. No two ticks share a time, so no tie can be broken another way.
	bareBars = `SELECT ticker, time_bucket(INTERVAL 1 MINUTE, ts) AS minute, arg_min(price, ts) AS open, MAX(price) AS high,
		MIN(price) AS low, arg_max(price, ts) AS close, COUNT(*) AS trades FROM ticks GROUP BY ALL`
	barSums = "SELECT COUNT(*), SUM(open), SUM(high), SUM(low), SUM(close), SUM(trades) FROM bars"
)

// feed is ticks in a CSV file, a topic for them, and the engines that load them.
type feed struct {
	*topic
	rows      int64
	file      string
	own, bare *engine
}

func (l *lab) newFeed(rows int64) (*feed, error) {
	f := &feed{rows: rows}
	dir, err := l.directory()
	if err != nil {
		return nil, err
	}
	if f.topic, err = l.newTopic(); err != nil {
		return nil, err
	}
	if f.bare, err = l.bareDuckDB(); err != nil {
		return nil, err
	}
	server, err := l.startBourse(serving{files: dir})
	if err != nil {
		return nil, err
	}
	f.own, f.file = server.engine, filepath.Join(dir, "ticks.csv")
	return f, f.bare.exec(fmt.Sprintf("COPY (%s FROM range(%d) AS r(n)) TO %s (HEADER false)", ticksQuery, rows, quote(f.file)))
}

func (f *feed) loadBare() (timing, error) {
	if err := f.bare.exec("DROP TABLE IF EXISTS ticks", ticksTable); err != nil {
		return timing{}, err
	}
	return measure(f.bare.pid, func() error { return f.bare.exec("COPY ticks FROM " + quote(f.file) + " (HEADER false)") })
}

func (f *feed) loadOwn() (timing, error) {
	err := f.own.exec("DROP SOURCE IF EXISTS feed", "DROP MATERIALIZED VIEW IF EXISTS bars", "DROP TABLE IF EXISTS ticks", ticksTable, barsView)
	if err != nil {
		return timing{}, err
	}
	return measure(f.own.pid, func() error {
		if err := f.own.exec(f.source()); err != nil {
			return err
		}
		return awaitCount(f.own, "SELECT rows_stored FROM bourse.sources", f.rows, 50*time.Millisecond, func(int64) {})
	})
}

// check compares the ticks and their bars with those that bare DuckDB has loaded.
func (f *feed) check() error {
	if err := f.bare.exec("CREATE VIEW bars AS " + bareBars); err != nil {
		return err
	}
	_, ticksFault := checkAnswer(f.own, f.bare, "SELECT COUNT(*), SUM(id), SUM(price * size), MAX(ts) FROM ticks")
	_, barsFault := checkAnswer(f.own, f.bare, barSums)
	return errors.Join(ticksFault, barsFault)
}

func kafkaRate(l *lab) ([]figure, error) {
	f, err := l.newFeed(l.scaled(10_000_000))
	if err != nil {
		return nil, err
	}
	if err := f.sendLines(f.file, func(int64) {}); err != nil {
		return nil, err
	}
	consume := func() (timing, error) { return measure(os.Getpid(), func() error { return f.consume(f.rows) }) }
	best, err := l.race(f.loadOwn, consume, f.loadBare)
	if err != nil {
		return nil, err
	}
	if err := f.check(); err != nil {
		return nil, err
	}
	against := func(peerName string, peer timing, goal target) figure {
		thousands := float64(f.rows) / 1000
		return figure{
			name: "Kafka into ticks and bars", unit: "k rows/s", peerName: peerName, target: goal,
			own: thousands / best[0].wall.Seconds(), peer: thousands / peer.wall.Seconds(), cpuRatio: peer.cpu.Seconds() / best[0].cpu.Seconds(),
		}
	}
	return []figure{against("franz-go alone", best[1], atLeast(0.4)), against("DuckDB's CSV load", best[2], atLeast(0.334))}, nil
}

const (
	ticksPerSecond = 20_000
	delayLimit     = 500 * time.Millisecond
)

// kafkaDelay times each tick from when it was due to be sent until a query on the view has counted it. Partitions may
// overtake each other, so the nth tick to be sent is matched with the nth to be seen.
func kafkaDelay(l *lab) ([]figure, error) {
	f, err := l.newFeed(l.scaled(30 * ticksPerSecond))
	if err != nil {
		return nil, err
	}
	if err := f.own.exec(ticksTable, barsView, f.source()); err != nil {
		return nil, err
	}
	start := time.Now().Add(time.Second)
	due := func(tick int64) time.Time { return start.Add(time.Duration(tick) * time.Second / ticksPerSecond) }
	sent := make(chan error, 1)
	go func() { sent <- f.sendLines(f.file, func(line int64) { time.Sleep(time.Until(due(line))) }) }()
	delays := make([]time.Duration, 0, f.rows)
	err = awaitCount(f.own, "SELECT COALESCE(SUM(trades), 0) FROM bars", f.rows, 10*time.Millisecond, func(count int64) {
		for tick, now := int64(len(delays)), time.Now(); tick < count; tick++ {
			delays = append(delays, now.Sub(due(tick)))
		}
	})
	if err := errors.Join(err, <-sent); err != nil {
		return nil, err
	}
	if _, err := f.loadBare(); err != nil {
		return nil, err
	}
	if err := f.check(); err != nil {
		return nil, err
	}
	slices.Sort(delays)
	return []figure{{
		name: "Kafka: produce to visible, p99", unit: "ms", peerName: "the limit", target: atMost(1),
		own: milliseconds(delays[len(delays)*99/100]), peer: milliseconds(delayLimit),
	}}, nil
}
