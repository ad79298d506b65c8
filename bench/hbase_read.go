package main

import (
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// lookups is how many weeks a round reads. Java's compiler needs thousands of them to reach its full speed.
	lookups, warmLookups = 500, 5000
	// smallShare is how many times smaller the table is whose scan the whole table's memory is compared with.
	smallShare = 4
)

func hbaseRead(l *lab) ([]figure, error) {
	f, err := l.stageFlows()
	if err != nil {
		return nil, err
	}
	if err := f.fill("flows", f.rows); err != nil {
		return nil, err
	}
	var figures []figure
	for _, compare := range []func() (figure, error){f.liveAggregate, f.accountWeek, f.scanMemory, f.cachedAggregate} {
		next, err := compare()
		if err != nil {
			return figures, err
		}
		figures = append(figures, next)
	}
	return figures, nil
}

// fill makes a table of the first rows, in HBase's files: a scan of its memory is several times slower.
func (f *flowSet) fill(table string, rows int64) error {
	if err := f.own.exec(f.definition(table, table, "")); err != nil {
		return err
	}
	if _, err := f.copying("REPLACE", table, 0, rows)(); err != nil {
		return err
	}
	_, err := f.java.Run("flush", f.prefix+table)
	return err
}

// warmRace runs each contender once before the rounds.
func (l *lab) warmRace(contenders ...contender) ([]timing, error) {
	for _, work := range contenders {
		if _, err := work(); err != nil {
			return nil, err
		}
	}
	return l.race(contenders...)
}

func (f *flowSet) liveAggregate() (figure, error) {
	want := totalsOf(f.rows)
	best, err := f.lab.warmRace(f.totalling("flows", want), f.inJava(want, "totals", "flows"))
	if err != nil {
		return figure{}, err
	}
	f.live = best[0]
	return speedFigure("HBase full-scan aggregate", f.rows, best[0], javaName, best[1], atLeast(1.2)), nil
}

func (f *flowSet) cachedAggregate() (figure, error) {
	if err := f.own.exec(f.definition("cached", "flows", "&cache=columnar")); err != nil {
		return figure{}, err
	}
	best, err := f.lab.warmRace(f.totalling("cached", totalsOf(f.rows)))
	if err != nil {
		return figure{}, err
	}
	return speedFigure("HBase cached aggregate", f.rows, best[0], "live", f.live, atLeast(30)), nil
}

func (f *flowSet) accountWeek() (figure, error) {
	warmOwn, warmJava := f.readingWeeks(min(warmLookups, f.accounts))
	for _, work := range []contender{warmJava, warmOwn} {
		if _, err := work(); err != nil {
			return figure{}, err
		}
	}
	best, err := f.lab.race(f.readingWeeks(min(lookups, f.accounts)))
	if err != nil {
		return figure{}, err
	}
	return figure{
		name: "HBase account's week", unit: "µs", peerName: javaName, target: atMost(2),
		own: float64(best[0].wall.Microseconds()), peer: float64(best[1].wall.Microseconds()),
	}, nil
}

// readingWeeks is the work of reading the second week of scattered accounts, one by one. Its time is the median.
func (f *flowSet) readingWeeks(count int64) (own, java contender) {
	var accounts []string
	var cents int64
	for i := range count {
		account := i * 7919 % f.accounts
		accounts = append(accounts, fmt.Sprint(firstAccount+account))
		for flow := range int64(weekFlows) {
			cents += centsOf((weekFlows+flow)*f.accounts + account)
		}
	}
	contenderOf := func(name string, read func() (string, error)) contender {
		return func() (timing, error) {
			answer, err := read()
			median, sums, _ := strings.Cut(answer, " ")
			nanoseconds, _ := strconv.ParseInt(median, 10, 64) // A bad answer shows in the sums.
			return timing{wall: time.Duration(nanoseconds)}, expect(name, sums, fmt.Sprint(count*weekFlows, cents), err)
		}
	}
	return contenderOf(f.own.name, func() (string, error) { return f.weeks(accounts) }),
		contenderOf(javaName, func() (string, error) { return f.java.Run("weeks", f.prefix+"flows", accounts...) })
}

// weeks answers as the Java client's command does: the median nanoseconds, the rows and their cents.
func (f *flowSet) weeks(accounts []string) (string, error) {
	var times []int64
	var rows, cents int64
	for _, account := range accounts {
		query := "SELECT * FROM flows WHERE account = '" + account + "' AND ts >= '2024-01-08' AND ts < '2024-01-15'"
		started := time.Now()
		err := eachRow(f.own.engine, query, func(row []sql.RawBytes) {
			amount, _ := strconv.ParseInt(strings.Replace(string(row[3]), ".", "", 1), 10, 64) // A bad one shows in the sum.
			rows, cents = rows+1, cents+amount
		})
		if err != nil {
			return "", err
		}
		times = append(times, time.Since(started).Nanoseconds())
	}
	slices.Sort(times)
	return fmt.Sprint(times[len(times)/2], rows, cents), nil
}

func (f *flowSet) scanMemory() (figure, error) {
	const megabyte = 1e6
	if err := f.fill("small", f.rows/smallShare); err != nil {
		return figure{}, err
	}
	small, err := f.peakOfScan("small", f.rows/smallShare)
	if err != nil {
		return figure{}, err
	}
	whole, err := f.peakOfScan("flows", f.rows)
	return figure{
		name: "HBase scan, peak memory", unit: "MB", peerName: "a quarter of the rows", target: atMost(1.25),
		own: float64(whole) / megabyte, peer: float64(small) / megabyte,
	}, err
}

// peakOfScan reads every row through a new server, which shares the table.
func (f *flowSet) peakOfScan(table string, rows int64) (int64, error) {
	reader, err := f.lab.startBourse(serving{})
	if err != nil {
		return 0, err
	}
	defer reader.stop()
	if err := reader.exec(f.definition(table, table, "")); err != nil {
		return 0, err
	}
	return reader.peakOfReading("SELECT id, account, ts, amount, channel, counterparty FROM "+table, rows)
}
