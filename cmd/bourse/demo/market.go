package demo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"
)

// history is how far back ticks start, and the most that is made up for after the machine has slept.
const history = 2 * time.Hour

type stock struct {
	ticker, name string
	shares       int64
	base         cents
}

var stocks = []stock{
	{"ALDR", "Alder Robotics", 820e6, 14250}, {"BRCH", "Birch Mutual", 1900e6, 4810},
	{"CEDR", "Cedar Power", 640e6, 7325}, {"ELMW", "Elm Waterworks", 210e6, 3160},
	{"HAZL", "Hazel Confectionery", 380e6, 9540}, {"LRCH", "Larch Freight", 450e6, 5875},
	{"MAPL", "Maple Semiconductor", 1250e6, 21080}, {"OAKH", "Oak Holdings", 990e6, 12690},
	{"ROWN", "Rowan Pharma", 720e6, 8415}, {"YEWS", "Yew Software", 560e6, 17730},
}

func members() []byte {
	csv := []byte("ticker,name,shares,base_price\n")
	for _, s := range stocks {
		csv = fmt.Appendf(csv, "%s,%s,%d,%s\n", s.ticker, s.name, s.shares, s.base)
	}
	return csv
}

// market has prices that walk at random, with a slight pull towards their bases.
type market struct {
	random *rand.Rand
	// moves are the logarithms of each stock's price over its base.
	moves []float64
	// next is the time of the next tick.
	next time.Time
}

func (m *market) appendTicks(csv []byte, until time.Time) []byte {
	const longestGapMillis = 100
	if earliest := until.Add(-history); m.next.Before(earliest) {
		m.next = earliest.UTC()
	}
	for ; m.next.Before(until); m.next = m.next.Add(time.Duration(1+m.random.IntN(longestGapMillis)) * time.Millisecond) {
		i := m.random.IntN(len(stocks))
		price := cents(float64(stocks[i].base) * math.Exp(m.step(i)))
		csv = fmt.Appendf(csv, "%s,%s,%s,%d\n", stocks[i].ticker, m.next.Format("2006-01-02 15:04:05.000"), price, m.size())
	}
	return csv
}

// step moves a stock. Now and then it jumps, which may raise an alert.
func (m *market) step(stock int) float64 {
	const volatility, jumpVolatility, ticksPerJump, pull = 0.00015, 0.003, 4000, 0.00002
	scale := volatility
	if m.random.IntN(ticksPerJump) == 0 {
		scale = jumpVolatility
	}
	m.moves[stock] += scale*m.random.NormFloat64() - pull*m.moves[stock]
	return m.moves[stock]
}

// size is a few lots, or about once a minute a block that raises an alert.
func (m *market) size() int {
	const lot, ticksPerBlock = 100, 1200
	if m.random.IntN(ticksPerBlock) == 0 {
		return lot * (500 + m.random.IntN(1500))
	}
	return lot * (1 + m.random.IntN(20))
}
