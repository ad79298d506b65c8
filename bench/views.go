package main

import (
	"fmt"
	"strings"
)

// viewKind is a materialized view over ticks, and tickers(ticker, sector, shares).
type viewKind struct{ name, query string }

var viewKinds = []viewKind{
	{"filter", "SELECT id, ticker, price * size AS amount FROM ticks WHERE size <= 100"},
	{"join", "SELECT id, sector, price FROM ticks JOIN tickers USING (ticker) WHERE size <= 100"},
	{"left join, grouped", "SELECT sector, COUNT(id) AS n, SUM(size) AS volume FROM tickers LEFT JOIN ticks USING (ticker) GROUP BY sector"},
	{"UNION ALL", "SELECT id, price FROM ticks WHERE size <= 50 UNION ALL SELECT id, -price FROM ticks WHERE size > 950"},
	{"DISTINCT", "SELECT DISTINCT ticker FROM ticks"},
	{"sums, HAVING", "SELECT ticker, AVG(price) AS mean, vwap(price, size) AS paid FROM ticks GROUP BY ticker HAVING SUM(size) > 1000"},
	{"bars", `SELECT ticker, time_bucket('1m', ts) AS minute, min_by(price, ts) AS open, MAX(price) AS high, MIN(price) AS low,
		max_by(price, ts) AS close FROM ticks GROUP BY ticker, minute`},
	{"extremes", "SELECT ticker, MAX(price) AS high, max_by(price, ts) AS close FROM ticks GROUP BY ticker"},
	{"distinct count", "SELECT ticker, COUNT(DISTINCT size) AS sizes FROM ticks GROUP BY ticker"},
	{"deviation", "SELECT ticker, STDDEV(price) AS deviation FROM ticks GROUP BY ticker"},
	{"median", "SELECT ticker, time_bucket('1m', ts) AS minute, median(price) AS middle FROM ticks GROUP BY ticker, minute"},
	{"top N", "SELECT id, ticker, price FROM ticks QUALIFY ROW_NUMBER() OVER (PARTITION BY ticker ORDER BY price DESC) <= 3"},
	{"latest", "SELECT ticker, ts, price FROM ticks QUALIFY ROW_NUMBER() OVER (PARTITION BY ticker ORDER BY ts DESC) = 1"},
	{"LAG", "SELECT id, LAG(price) OVER (PARTITION BY ticker, time_bucket('1m', ts) ORDER BY ts) AS previous FROM ticks WHERE size <= 100"},
	{"grouped twice", `SELECT minute, MAX(volume) AS most FROM
		(SELECT ticker, time_bucket('1m', ts) AS minute, SUM(size) AS volume FROM ticks GROUP BY ticker, minute) AS bars GROUP BY minute`},
	{"tumble", "SELECT ticker, window_end, MAX(price) AS high FROM tumble(TABLE ticks, 'ts', '1m') GROUP BY ticker, window_end"},
	{"hop", "SELECT ticker, window_start, MAX(price) AS high FROM hop(TABLE ticks, 'ts', '2m', '1m') GROUP BY ticker, window_start"},
	{"session", `SELECT ticker, window_start, SUM(size) AS volume
		FROM session(TABLE (SELECT ticker, ts, size FROM ticks WHERE size <= 100), 'ts', '5s', 'ticker') GROUP BY ticker, window_start`},
	{"window close", `SELECT ticker, window_end, SUM(size) AS volume FROM tumble(TABLE ticks, 'ts', '1m') GROUP BY ticker, window_end
		EMIT ON WINDOW CLOSE WATERMARK '2m'`},
	{"live index", "SELECT ts, value FROM stock_index(TABLE ticks, TABLE tickers, every => '1s')"},
}

const batchRows = 1000

// viewedTicks is a server whose ticks have the ids below next.
type viewedTicks struct {
	*tickSet
	next, prices int64
}

func (l *lab) loadViewedTicks(fullRows int64) (*viewedTicks, error) {
	ticks, err := l.loadTicks(fullRows)
	if err != nil {
		return nil, err
	}
	return &viewedTicks{tickSet: ticks, next: ticks.rows}, ticks.own.exec("ALTER TABLE ticks ADD PRIMARY KEY (id)",
		"CREATE TABLE tickers AS SELECT ticker, LEFT(ticker, 1) AS sector, 1000 + ASCII(ticker) AS shares FROM ticks GROUP BY ticker")
}

// values gives the next ticks of the generated series, from an id on.
func (t *viewedTicks) values(from int64) (string, error) {
	var rows []string
	query := fmt.Sprintf("SELECT format('({}, ''{}'', ''{}'', {}, {})', id, ticker, ts::TEXT, price::TEXT, size) FROM (%s FROM range(%d, %d) AS r(n))",
		ticksQuery, from, from+batchRows)
	err := eachRow(t.bare, query, func(row []string) { rows = append(rows, row[0]) })
	return "INSERT INTO ticks VALUES " + strings.Join(rows, ", "), err
}

// batchKinds each give a statement that changes the newest ticks. The deletes take away what the appends added.
var batchKinds = []struct {
	name      string
	statement func(*viewedTicks) (string, error)
}{
	{"append", func(t *viewedTicks) (string, error) {
		t.next += batchRows
		return t.values(t.next - batchRows)
	}},
	{"update", func(t *viewedTicks) (string, error) {
		return fmt.Sprint("UPDATE ticks SET price = price + 1, size = size % 1000 + 1 WHERE id >= ", t.next-batchRows), nil
	}},
	{"upsert", func(t *viewedTicks) (string, error) {
		t.prices++
		insert, err := t.values(t.next - batchRows)
		return fmt.Sprintf("%s ON DUPLICATE KEY UPDATE price = VALUES(price) - 0.01 * %d, size = size %% 1000 + 1", insert, t.prices%100), err
	}},
	{"delete", func(t *viewedTicks) (string, error) {
		t.next -= batchRows
		return fmt.Sprint("DELETE FROM ticks WHERE id >= ", t.next), nil
	}},
}

func (t *viewedTicks) batch(statement func(*viewedTicks) (string, error)) contender {
	return func() (timing, error) {
		text, err := statement(t)
		if err != nil {
			return timing{}, err
		}
		return measure(t.own.pid, func() error { return t.own.exec(text) })
	}
}

func (t *viewedTicks) checkAndDrop() error {
	var verdict string
	if err := eachRow(t.own.engine, "CHECK TABLE v", func(row []string) { verdict += row[3] }); err != nil {
		return err
	}
	if verdict != "OK" {
		return fmt.Errorf("wrong answer: %s", verdict)
	}
	return t.own.exec("DROP MATERIALIZED VIEW v")
}

func viewBatches(l *lab) (figures []figure, _ error) {
	large, err := l.loadViewedTicks(50_000_000)
	if err != nil {
		return nil, err
	}
	small, err := l.loadViewedTicks(5_000_000)
	if err != nil {
		return nil, err
	}
	for _, kind := range viewKinds {
		more, err := l.batchesInto(kind, large, small)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", kind.name, err)
		}
		figures = append(figures, more...)
	}
	return worstOf("A batch into a view on 50M rows", figures), nil
}

// batchesInto returns a figure for each kind of batch, of how its cost grows with the table.
func (l *lab) batchesInto(kind viewKind, large, small *viewedTicks) (figures []figure, _ error) {
	for _, t := range []*viewedTicks{large, small} {
		if err := t.own.exec("CREATE MATERIALIZED VIEW v AS " + kind.query); err != nil {
			return nil, err
		}
	}
	for _, batch := range batchKinds {
		best, err := l.race(large.batch(batch.statement), small.batch(batch.statement))
		if err != nil {
			return nil, err
		}
		figures = append(figures, timeFigure(kind.name+", "+batch.name, best[0], "a tenth of the rows", best[1], atMost(2)))
	}
	if err := large.checkAndDrop(); err != nil {
		return nil, err
	}
	return figures, small.checkAndDrop()
}
