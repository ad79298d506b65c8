package main

import (
	"database/sql"
	"errors"
	"fmt"
	"hash/maphash"
	"strconv"
)

const allTicks = "SELECT * FROM ticks"

func transfer(l *lab) ([]figure, error) {
	ticks, err := l.loadTicks(1_000_000)
	if err != nil {
		return nil, err
	}
	mysql, err := l.startMySQL(ticks.serving.files)
	if err != nil {
		return nil, err
	}
	if err := copyToMySQL(ticks.bare, tableIn(ticks.serving.files, ticksTable), mysql.engine); err != nil {
		return nil, err
	}
	got, gotErr := digest(ticks.own.engine, allTicks)
	want, wantErr := digest(mysql.engine, allTicks)
	if err := errors.Join(gotErr, wantErr); err != nil {
		return nil, err
	}
	if got != want {
		return nil, errors.New("wrong answer: the rows differ from MySQL's")
	}
	best, err := l.race(ticks.own.fetching(allTicks), mysql.fetching(allTicks))
	if err != nil {
		return nil, err
	}
	return []figure{timeFigure("A result of 1M rows", best[0], mysql.name, best[1], atMost(1))}, nil
}

var digestSeed = maphash.MakeSeed()

// digest sums the hashes of a query's rows, so their order does not count.
func digest(e *engine, query string) (sum uint64, err error) {
	var line []byte
	err = eachRow(e, query, func(row []sql.RawBytes) {
		line = line[:0]
		for _, cell := range row {
			line = append(append(line, cell...), '\t')
		}
		sum += maphash.Bytes(digestSeed, line)
	})
	return sum, err
}

// extract reads from a new server, so that the peak is that of the extract and not of the load.
func extract(l *lab) ([]figure, error) {
	const limitBytes, megabyte = 1_000_000_000, 1e6
	ticks, err := l.loadTicks(50_000_000)
	if err != nil {
		return nil, err
	}
	ticks.own.stop()
	ticks.serving.memoryLimit = "1GB"
	var figures []figure
	for _, variant := range []struct{ name, query string }{
		{"Peak memory of a 50M-row extract", allTicks},
		{"Peak memory of that extract, sorted", allTicks + " ORDER BY price, id"},
	} {
		peak, err := l.peakOfExtract(ticks, variant.query)
		if err != nil {
			return figures, err
		}
		figures = append(figures, figure{
			name: variant.name, unit: "MB", own: float64(peak) / megabyte, peerName: "`--memory-limit 1GB`", peer: limitBytes / megabyte, target: atMost(1),
		})
	}
	return figures, nil
}

func (l *lab) peakOfExtract(ticks *tickSet, query string) (int64, error) {
	own, err := l.startBourse(ticks.serving)
	if err != nil {
		return 0, err
	}
	defer own.stop()
	return own.peakOfReading(query, ticks.rows)
}

// peakOfReading returns the server's peak memory after a query whose first column counts its rows from 0.
func (s *server) peakOfReading(query string, want int64) (int64, error) {
	var rows, sumOfIDs int64
	err := eachRow(s.engine, query, func(row []sql.RawBytes) {
		id, _ := strconv.ParseInt(string(row[0]), 10, 64) // A bad one shows in the sum.
		rows, sumOfIDs = rows+1, sumOfIDs+id
	})
	if err != nil {
		return 0, err
	}
	if rows != want || sumOfIDs != rows*(rows-1)/2 {
		return 0, fmt.Errorf("wrong answer: %d rows of %d, whose ids add up to %d", rows, want, sumOfIDs)
	}
	return s.peakBytes()
}
