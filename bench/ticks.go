package main

import (
	"fmt"
	"path/filepath"
)

const ticksTable = `CREATE TABLE ticks (
	id BIGINT NOT NULL, ticker VARCHAR(8) NOT NULL, ts DATETIME(6) NOT NULL, price DECIMAL(12,4) NOT NULL, size INT NOT NULL)`

// ticksQuery makes a tick a millisecond, each of a random one of 500 tickers. It gives the same rows every time.
const ticksQuery = `SELECT n AS id,
	translate(format('{:03d}', hash(n, 'ticker') % 500), '0123456789', 'ACEGIKMOQS') || 'X' AS ticker,
	TIMESTAMP '2024-01-02 09:30:00' + to_microseconds(n * 1000 + (hash(n, 'ts') % 1000)::BIGINT) AS ts,
	((100000 + hash(n, 'price') % 4900000)::DECIMAL(12,0) * 0.0001)::DECIMAL(12,4) AS price,
	(1 + hash(n, 'size') % 1000)::INT AS size`

// tickSet is generated rows, and a server that has them in the table ticks.
type tickSet struct {
	rows      int64
	serving   serving
	own       *server
	bare      *engine
	inParquet string
}

// loadTicks leaves bare DuckDB empty: it reads the same rows from inParquet.
func (l *lab) loadTicks(fullRows int64) (*tickSet, error) { return l.loadTicksBy(fullRows, "") }

func (l *lab) loadTicksBy(fullRows int64, order string) (*tickSet, error) {
	t := &tickSet{rows: l.scaled(fullRows)}
	var err error
	if t.serving.files, err = l.directory(); err != nil {
		return nil, err
	}
	if t.serving.data, err = l.directory(); err != nil {
		return nil, err
	}
	if t.bare, err = l.bareDuckDB(); err != nil {
		return nil, err
	}
	t.inParquet = quote(filepath.Join(t.serving.files, "ticks.parquet"))
	if err := t.bare.exec(fmt.Sprintf("COPY (%s FROM range(%d) AS r(n) %s) TO %s", ticksQuery, t.rows, order, t.inParquet)); err != nil {
		return nil, err
	}
	if t.own, err = l.startBourse(t.serving); err != nil {
		return nil, err
	}
	return t, t.own.exec(ticksTable, "INSERT INTO ticks SELECT * FROM read_file('ticks.parquet')")
}

var groupBy = workload{
	name: "`GROUP BY` over 20M ticks",
	fill: generated(func(l *lab) [][2]string {
		return [][2]string{{ticksTable, fmt.Sprintf("%s FROM range(%d) AS r(n)", ticksQuery, l.scaled(20_000_000))}}
	}),
	queries: []string{`SELECT ticker, COUNT(*), MIN(price), MAX(price), AVG(price), SUM(size), SUM(price * size)
		FROM ticks GROUP BY ticker ORDER BY ticker`},
	goal: atMost(1.3),
}
