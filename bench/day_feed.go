package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

// stream is a topic that gets a fixed count of messages at an even rate.
type stream struct {
	*topic
	rate, messages int64
	next           func() *kgo.Record
}

func (d *day) newStream(rate int64, next func() *kgo.Record) (*stream, error) {
	t, err := d.newTopic()
	return &stream{topic: t, rate: rate, messages: int64(d.duration.Seconds() * float64(rate)), next: next}, err
}

func (s *stream) due(opening time.Time, message int64) time.Time {
	return opening.Add(time.Duration(message) * time.Second / time.Duration(s.rate))
}

func (s *stream) produce(ctx context.Context, opening time.Time) error {
	for message := range s.messages {
		if !sleepUntil(ctx, s.due(opening, message)) {
			return ctx.Err()
		}
		s.send(s.next())
	}
	return s.flush()
}

const (
	tickers, accounts = 100, 500
	// A tick of blockSize or more fires an alert, as does an order of largeQuantity.
	blockSize, largeQuantity = 1000, 995
)

func tickerName(i int64) string { return fmt.Sprintf("T%03d", i) }

func sectorOf(ticker int64) string { return fmt.Sprint("sector ", ticker%10) }

func sharesOf(ticker int64) int64 { return 1_000_000 + 37_001*ticker }

func deskOf(account int64) string { return fmt.Sprint("desk ", account%8) }

func money(cents int64) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }

// tickerTotals are the producer's own, in cents.
type tickerTotals struct{ trades, volume, turnover, first, last, high, low int64 }

// market makes ticks, each a step of its ticker's random walk, and adds them up.
type market struct {
	random             *rand.Rand
	rate, sent, blocks int64
	totals             [tickers]tickerTotals
	unseen             unseenTicks
}

func newMarket(seed uint64, rate int64) *market {
	return &market{random: rand.New(rand.NewPCG(seed, 1)), rate: rate}
}

var bell = time.Date(2024, 1, 2, 9, 30, 0, 0, time.UTC)

// next opens with one tick of each ticker, so those are the prices at which the index starts.
func (m *market) next() *kgo.Record {
	ticker, size := m.random.Int64N(tickers), 1+m.random.Int64N(blockSize)
	if m.sent < tickers {
		ticker = m.sent
		price := 2000 + m.random.Int64N(30_000)
		m.totals[ticker] = tickerTotals{first: price, last: price, high: price, low: price}
	} else {
		m.totals[ticker].last = max(m.totals[ticker].last+m.random.Int64N(7)-3, 1)
	}
	t := &m.totals[ticker]
	t.trades, t.volume, t.turnover, t.high, t.low = t.trades+1, t.volume+size, t.turnover+size*t.last, max(t.high, t.last), min(t.low, t.last)
	if size >= blockSize {
		m.blocks++
	}
	sinceBell := (time.Duration(m.sent) * time.Second / time.Duration(m.rate)).Truncate(time.Microsecond)
	m.unseen.add(ticker, sinceBell)
	at := bell.Add(sinceBell).Format("2006-01-02 15:04:05.000000")
	m.sent++
	name := tickerName(ticker)
	return kgo.KeyStringRecord(name, fmt.Sprintf("%d,%s,%s,%s,%d", m.sent, name, at, money(t.last), size))
}

var statuses = []string{"filled", "new", "partial"}

type order struct {
	id, account, ticker, quantity, cents int64
	status                               string
}

func (o order) image() string {
	return fmt.Sprintf(`{"id":%d,"account":%d,"ticker":%q,"status":%q,"quantity":%d,"price":%q}`,
		o.id, o.account, tickerName(o.ticker), o.status, o.quantity, money(o.cents))
}

// orderBook is the upstream table, which tells of its changes as Debezium does.
type orderBook struct {
	random *rand.Rand
	placed int64
	open   []order
}

func newOrderBook(seed uint64) *orderBook { return &orderBook{random: rand.New(rand.NewPCG(seed, 2))} }

// next inserts three times in ten, updates five times and deletes twice. Any order may be hit, however old.
func (b *orderBook) next() *kgo.Record {
	draw := b.random.IntN(10)
	if draw < 3 || len(b.open) == 0 {
		b.placed++
		o := b.amended(order{id: b.placed, account: b.random.Int64N(accounts), ticker: b.random.Int64N(tickers)})
		b.open = append(b.open, o)
		return changeOf(o.id, "c", "null", o.image())
	}
	i, last := b.random.IntN(len(b.open)), len(b.open)-1
	old := b.open[i]
	if draw < 8 {
		b.open[i] = b.amended(old)
		return changeOf(old.id, "u", old.image(), b.open[i].image())
	}
	b.open[i] = b.open[last]
	b.open = b.open[:last]
	return changeOf(old.id, "d", old.image(), "null")
}

func (b *orderBook) amended(o order) order {
	o.status, o.quantity, o.cents = statuses[b.random.IntN(len(statuses))], 1+b.random.Int64N(1000), 2000+b.random.Int64N(30_000)
	return o
}

func changeOf(id int64, operation, before, after string) *kgo.Record {
	return kgo.KeyStringRecord(fmt.Sprintf(`{"id":%d}`, id),
		fmt.Sprintf(`{"before":%s,"after":%s,"source":{"db":"oms","table":"orders"},"op":%q}`, before, after, operation))
}
