package index

import (
	"math/big"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// State is what a calculator knows beyond what follows from the events so far and each ticker's last tick.
type State struct {
	Based                      bool
	Level, Reinvested, Divisor *big.Int
}

// Holding is a member's part of the level.
type Holding struct {
	Units *big.Rat
	Worth *big.Int
}

// Pause closes every instant before a time, and applies nothing of that time itself. Like a Holding, the state is valid
// until the next tick.
func (c *Calculator) Pause(time int64) (State, error) {
	err := c.advance(time - 1)
	if err == nil {
		err = c.closeInstant()
	}
	return State{Based: c.based, Level: &c.level, Reinvested: &c.reinvested, Divisor: c.divisor.BigInt()}, err
}

// Holding returns nil for a ticker that is not a member of a running index.
func (c *Calculator) Holding(ticker int) *Holding {
	if s := &c.stocks[ticker]; c.based && s.member {
		return &Holding{s.units, &s.worth}
	}
	return nil
}

// Resume brings a new calculator to where another paused, which had the same events before that time. Replay must call Tick
// with each ticker's last tick, and holdings are by ticker. The zero State is that of an index that has not started.
func (c *Calculator) Resume(time int64, state State, holdings []*Holding, replay func() error) error {
	c.replaying = true
	defer func() { c.replaying = false }()
	if err := replay(); err != nil {
		return err
	}
	if _, err := c.Pause(time); err != nil || !state.Based {
		return err
	}
	c.based, c.divisor, c.paid = true, Narrowed(state.Divisor), state.Reinvested.Cmp(&c.reinvested) != 0
	c.level.Set(state.Level)
	c.reinvested.Set(state.Reinvested)
	for ticker, holding := range holdings {
		if holding != nil {
			c.hold(&c.stocks[ticker], holding.Units)
			c.stocks[ticker].worth.Set(holding.Worth)
		}
	}
	return nil
}

// Narrowed returns a stored number, which may be nil, as a Row has it.
func Narrowed(stored *big.Int) decimal128.Num {
	if stored == nil {
		return decimal128.Num{}
	}
	return rounded(new(big.Int).Lsh(stored, fractionBits).Bits())
}
