package main

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
)

const (
	membersTable = "CREATE TABLE members (sector VARCHAR(8), ticker VARCHAR(8), shares BIGINT)"
	fillMembers  = `INSERT INTO members SELECT SUBSTR(ticker, 3, 1), ticker, 1000003 * (ASCII(ticker) + ASCII(SUBSTR(ticker, 2)))
		FROM (SELECT DISTINCT ticker FROM ticks) t`
)

// stockIndex has the ticks shuffled, which makes sorting real work, and then in order of time, as a feed leaves them.
func stockIndex(l *lab) ([]figure, error) {
	shuffled, shuffledErr := l.indexOver("shuffled ticks", "ORDER BY hash(n, 'place')")
	l.close()
	ordered, orderedErr := l.indexOver("ticks in order of time", "")
	return append(shuffled, ordered...), errors.Join(shuffledErr, orderedErr)
}

func (l *lab) indexOver(name, order string) ([]figure, error) {
	ticks, err := l.loadTicksBy(20_000_000, order)
	if err != nil {
		return nil, err
	}
	own, bare := ticks.own.engine, ticks.bare
	if err := errors.Join(own.exec(membersTable, fillMembers), bare.exec(ticksTable, "INSERT INTO ticks FROM "+ticks.inParquet, membersTable, fillMembers, "CHECKPOINT")); err != nil {
		return nil, err
	}
	if err := checkIndex(own, bare); err != nil {
		return nil, err
	}
	// The offset makes DuckDB sort every row, and neither send nor store them.
	contenders := []contender{bare.fetching(fmt.Sprintf("SELECT ticker, ts, price FROM ticks ORDER BY ts OFFSET %d", ticks.rows-1))}
	variants := []struct{ name, options string }{
		{"every tick", ""}, {"every second", ", every => '1s'"}, {"ten indices", ", every => '1s', by => sector"},
	}
	for _, v := range variants {
		contenders = append(contenders, own.fetching("SELECT COUNT(*), MAX(value) FROM stock_index(TABLE ticks, TABLE members"+v.options+")"))
	}
	best, err := l.race(contenders...)
	if err != nil {
		return nil, err
	}
	var figures []figure
	for i, v := range variants {
		figures = append(figures, timeFigure(v.name, best[i+1], "DuckDB's sort", best[0], atMost(3)))
	}
	return worstOf("`stock_index()` over 20M "+name, figures), nil
}

// checkIndex compares each sector's last sum, and the whole index's count of rows and last level, with what plain SQL gives.
func checkIndex(own, bare *engine) error {
	const (
		start  = "(SELECT MAX(t) FROM (SELECT MIN(ts) t FROM ticks GROUP BY ticker))"
		latest = "SELECT ticker, arg_max(price, ts)::DECIMAL(24,4) p, arg_max(price, ts) FILTER (ts <= " + start + ")::DECIMAL(24,4) p0 FROM ticks GROUP BY ticker"
		worths = " FROM members JOIN (" + latest + ") USING (ticker)"
	)
	for _, check := range []struct{ query, reference string }{{
		"SELECT sector, ROUND(max_by(value, ts), 4) FROM stock_index(TABLE ticks, TABLE members, method => 'sum', every => '1s', by => sector) GROUP BY 1 ORDER BY 1",
		"SELECT sector, SUM(p * shares)::VARCHAR" + worths + " GROUP BY 1 ORDER BY 1",
	}, {
		"SELECT COUNT(*), ROUND(max_by(value, ts), 6) FROM stock_index(TABLE ticks, TABLE members)",
		"SELECT (SELECT COUNT(*) FROM ticks WHERE ts >= " + start + "), (1000 * SUM(p * shares) / SUM(p0 * shares))::DECIMAL(18,6)::VARCHAR" + worths,
	}} {
		got, gotErr := rowsOf[sql.NullString](own, check.query)
		want, wantErr := rowsOf[sql.NullString](bare, check.reference)
		if err := errors.Join(gotErr, wantErr); err != nil {
			return err
		}
		if !slices.EqualFunc(got, want, slices.Equal) {
			return fmt.Errorf("wrong answer: %v, and %s has %v", got, bare.name, want)
		}
	}
	return nil
}
