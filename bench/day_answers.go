package main

import (
	"cmp"
	"database/sql"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"
)

// total is a query, and the rows that the producer expects of it in any order, with spaces between their cells.
type total struct {
	name, query string
	want        []string
}

// checkAnswers needs the feed to have ended and arrived.
func (d *day) checkAnswers() claims {
	// A view over HBase follows it after a pause. Whether it did in time shows among the totals.
	for deadline := time.Now().Add(time.Minute); d.compare(d.book.storedTotal()) != nil && time.Now().Before(deadline) && d.ctx.Err() == nil; {
		time.Sleep(retryPause)
	}
	found := claims{d.checkViews(), d.checkJournal()}
	for _, t := range slices.Concat(d.market.expected(), d.book.expected(), []total{{"rejects", "SELECT COUNT(*) FROM bourse.rejects", []string{"0"}}}) {
		found = append(found, claimOf("Equal to the producer's: "+t.name, fmt.Sprint("rows compared: ", len(t.want)), d.compare(t)))
	}
	return found
}

func (d *day) lines(query string) (lines []string, err error) {
	err = eachRow(d.root, query, func(row []sql.NullString) {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = cmp.Or(cell.String, "NULL")
		}
		lines = append(lines, strings.Join(cells, " "))
	})
	return lines, err
}

func (d *day) compare(t total) error {
	got, err := d.lines(t.query)
	if err != nil {
		return err
	}
	if len(got) != len(t.want) {
		return fmt.Errorf("%d rows, and the producer has %d", len(got), len(t.want))
	}
	slices.Sort(got)
	for i, want := range slices.Sorted(slices.Values(t.want)) {
		if got[i] != want {
			return fmt.Errorf("%q, and the producer has %q", got[i], want)
		}
	}
	return nil
}

func (d *day) checkViews() claim {
	const name = "Every view passes CHECK TABLE"
	views, err := d.lines("SELECT name FROM bourse.views UNION SELECT name FROM bourse.cubes ORDER BY 1")
	if err != nil {
		return claimOf(name, "", err)
	}
	verdicts, err := d.lines("CHECK TABLE " + strings.Join(views, ", "))
	if faults := slices.DeleteFunc(verdicts, func(verdict string) bool { return strings.HasSuffix(verdict, " status OK") }); len(faults) > 0 {
		err = fmt.Errorf("%q", faults)
	}
	return claimOf(name, strings.Join(views, ", "), err)
}

func (d *day) checkJournal() claim {
	copies, acknowledged := map[int64]int{}, 0
	err := eachRow(d.root, "SELECT id FROM journal WHERE amount * 100 = id", func(row []int64) { copies[row[0]]++ })
	for id, sure := range d.journal {
		if n := copies[int64(id)]; err == nil && (n > 1 || sure && n == 0) {
			err = fmt.Errorf("write %d is stored %d times", id, n)
		}
		if sure {
			acknowledged++
		}
	}
	return claimOf("Each acknowledged SQL write is stored once", fmt.Sprintf("%d acknowledged of %d", acknowledged, len(d.journal)), err)
}

func (m *market) expected() []total {
	var sums, bars, latest []string
	var worth, firstWorth int64
	sectors := sumsByKey{}
	for i, t := range m.totals {
		ticker := int64(i)
		sum := fmt.Sprintf("%s %d %d %s %s %s", tickerName(ticker), t.trades, t.volume, money(t.turnover), money(t.high), money(t.low))
		sums, bars = append(sums, sum), append(bars, sum+" "+money(t.first)+" "+money(t.last))
		latest = append(latest, tickerName(ticker)+" "+money(t.last))
		sectors.add(sectorOf(ticker), t.trades, t.turnover)
		worth, firstWorth = worth+t.last*sharesOf(ticker), firstWorth+t.first*sharesOf(ticker)
	}
	const perTicker = "SELECT ticker, COUNT(*), SUM(size), SUM(price * size), MAX(price), MIN(price) FROM %s GROUP BY ticker"
	return []total{
		{fmt.Sprint(m.sent, " ticks"), fmt.Sprintf(perTicker, "ticks"), sums},
		{"ticks in HBase", fmt.Sprintf(perTicker, "tick_archive"), sums},
		{"bars", `SELECT ticker, SUM(trades), SUM(volume), SUM(turnover), MAX(high), MIN(low), min_by(open, minute), max_by(close, minute)
			FROM bars GROUP BY ticker`, bars},
		{"sectors", "SELECT * FROM sectors", sectors.lines()},
		{"latest prices", "SELECT ticker, price FROM latest", latest},
		{"the index", "SELECT max_by(value, ts) FROM live_index", []string{big.NewRat(1000*worth, max(firstWorth, 1)).FloatString(10)}},
		{"alerts on ticks", "SELECT COUNT(*), COUNT(DISTINCT id) FROM blocks", []string{fmt.Sprint(m.blocks, m.blocks)}},
	}
}

func (b *orderBook) expected() []total {
	var rows, large []string
	for _, o := range b.open {
		rows = append(rows, fmt.Sprintf("%d %d %s %s %d %s", o.id, o.account, tickerName(o.ticker), o.status, o.quantity, money(o.cents)))
		if o.quantity >= largeQuantity {
			large = append(large, fmt.Sprint(o.id))
		}
	}
	return []total{
		{"orders", "SELECT * FROM orders", rows},
		{"orders in HBase", "SELECT * FROM order_store", rows},
		{"exposure", "SELECT * FROM exposure", b.sumsBy(func(o order) string { return fmt.Sprint(o.account) })},
		{"the cube", "SELECT desk, ticker, status, orders, amount FROM flow",
			b.sumsBy(func(o order) string { return deskOf(o.account) + " " + tickerName(o.ticker) + " " + o.status })},
		// An order that was large only within one batch fires nothing, so only those that stayed large are sure to have.
		{"alerts on orders", "SELECT DISTINCT id FROM large_orders JOIN orders USING (id, quantity)", large},
		b.storedTotal(),
	}
}

func (b *orderBook) storedTotal() total {
	return total{"the view over HBase", "SELECT * FROM stored_statuses", b.sumsBy(func(o order) string { return o.status })}
}

func (b *orderBook) sumsBy(key func(order) string) []string {
	sums := sumsByKey{}
	for _, o := range b.open {
		sums.add(key(o), 1, o.quantity*o.cents)
	}
	return sums.lines()
}

type sumsByKey map[string]struct{ count, cents int64 }

func (s sumsByKey) add(key string, count, cents int64) {
	sum := s[key]
	sum.count, sum.cents = sum.count+count, sum.cents+cents
	s[key] = sum
}

func (s sumsByKey) lines() (lines []string) {
	for key, sum := range s {
		lines = append(lines, fmt.Sprintf("%s %d %s", key, sum.count, money(sum.cents)))
	}
	return lines
}
