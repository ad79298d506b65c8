package demo

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"time"
)

type stock struct {
	ticker, name string
	shares       int64
	// cents is not rounded, so that small steps add up.
	cents float64
}

// Market is stocks whose prices walk at random.
type Market struct {
	path   string
	random *rand.Rand
	stocks []stock
	// next is the time of the next tick.
	next time.Time
}

func newMarket(path string, random *rand.Rand, start time.Time) *Market {
	return &Market{path: path, random: random, next: start.UTC(), stocks: []stock{
		{"ALDR", "Alder Robotics", 820e6, 14250}, {"BRCH", "Birch Mutual", 1900e6, 4810},
		{"CEDR", "Cedar Power", 640e6, 7325}, {"ELMW", "Elm Waterworks", 210e6, 3160},
		{"HAZL", "Hazel Confectionery", 380e6, 9540}, {"LRCH", "Larch Freight", 450e6, 5875},
		{"MAPL", "Maple Semiconductor", 1250e6, 21080}, {"OAKH", "Oak Holdings", 990e6, 12690},
		{"ROWN", "Rowan Pharma", 720e6, 8415}, {"YEWS", "Yew Software", 560e6, 17730},
	}}
}

func (m *Market) members() []byte {
	csv := []byte("ticker,name,shares\n")
	for _, s := range m.stocks {
		csv = fmt.Appendf(csv, "%s,%s,%d\n", s.ticker, s.name, s.shares)
	}
	return csv
}

func (m *Market) appendTicks(csv []byte, until time.Time) []byte {
	const longestGapMillis, volatilityPerTick, lot = 100, 0.0001, 100
	for ; m.next.Before(until); m.next = m.next.Add(time.Duration(1+m.random.IntN(longestGapMillis)) * time.Millisecond) {
		s := &m.stocks[m.random.IntN(len(m.stocks))]
		s.cents *= math.Exp(volatilityPerTick * m.random.NormFloat64())
		csv = fmt.Appendf(csv, "%s,%s,%s,%d\n", s.ticker, m.next.Format("2006-01-02 15:04:05.000"), cents(s.cents), lot*(1+m.random.IntN(20)))
	}
	return csv
}

// Trade appends ticks to the feed as their time comes, until ctx ends.
func (m *Market) Trade(ctx context.Context) error {
	feed, err := os.OpenFile(m.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer feed.Close()
	for clock := time.Tick(250 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return nil
		case now := <-clock:
			if _, err := feed.Write(m.appendTicks(nil, now)); err != nil {
				return err
			}
		}
	}
}
