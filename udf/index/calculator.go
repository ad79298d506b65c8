package index

import (
	"context"
	"math/big"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// Calculator turns ticks into rows. Its memory grows with the definition, and a tick costs the same for any number of
// members.
type Calculator struct {
	// ctx is checked at each event, as a reset can take long.
	ctx       context.Context
	method    Method
	base      *big.Rat
	priceUnit *big.Rat
	emit      func(Row) error
	// highestWins is the definition's.
	highestWins bool

	events []event // those still to come
	stocks []stock
	// members counts the current members, and unpriced those of them that have not ticked yet.
	members, unpriced int

	now int64
	// moved is whether the current instant makes a row.
	moved bool
	based bool
	// replaying is set while Resume catches up, which makes no rows.
	replaying bool

	// These are in fixed point. level is the sum of the members' worth, and keeps its value while there is no member.
	level, dividendPoints big.Int
	// reinvested is total return over level, with fractionBits bits after the point.
	reinvested big.Int
	// paid is whether reinvested is other than 1.
	paid bool

	divisor decimal128.Num
	scratch big.Int
}

type stock struct {
	member, priced bool
	shares         *big.Rat
	traded         decimal128.Num
	tradedAt       int64
	// splitSince is the product of the splits since the last tick, or nil.
	splitSince *big.Rat
	// units is how many of its shares make up the level.
	units *big.Rat
	// weight is the fixed-point worth of the last digit of a price, and worth the member's part of the level.
	weight, worth big.Int
}

// New returns a calculator that calls emit for each instant at which a member ticks, a member's action takes effect
// or the members change, from the first instant at which every member has a price.
func New(ctx context.Context, d Definition, emit func(Row) error) (*Calculator, error) {
	events, err := d.events()
	if err != nil {
		return nil, err
	}
	c := &Calculator{
		ctx: ctx, method: d.Method, base: d.Base, priceUnit: new(big.Rat).SetFrac(big.NewInt(1), powerOfTen(d.PriceScale)),
		highestWins: d.HighestWins, emit: emit, events: events, stocks: make([]stock, d.Tickers), now: Always,
	}
	c.reinvested.SetBit(&c.reinvested, fractionBits, 1)
	return c, nil
}

// Tick takes an unscaled price. Ticks come in order of time.
func (c *Calculator) Tick(ticker int, time int64, price decimal128.Num) error {
	switch {
	case price.HighBits() < 0:
		return &Error{ticker, time, "has a negative price"}
	case time < c.now:
		return &Error{ticker, time, "ticks out of order"}
	case time > c.now:
		if err := c.advance(time); err != nil {
			return err
		}
	}
	s := &c.stocks[ticker]
	if c.highestWins && s.priced && s.tradedAt == time && price.Less(s.traded) {
		return nil
	}
	if s.member && !s.priced {
		c.unpriced--
	}
	s.traded, s.tradedAt, s.priced, s.splitSince = price, time, true, nil
	c.moved = c.moved || s.member
	switch {
	case !s.member || !c.based:
	case price.HighBits() == 0:
		replaceProduct(&c.level, &s.worth, &s.weight, price.LowBits())
	default:
		c.level.Sub(&c.level, &s.worth)
		c.level.Add(&c.level, s.worth.Mul(&s.weight, price.BigInt()))
	}
	return nil
}

// Finish emits the last tick's row, and those of any later events.
func (c *Calculator) Finish() error { return c.advance(Forever) }

// advance closes every instant before time, and applies the events of time itself.
func (c *Calculator) advance(time int64) error {
	for {
		if err := c.closeInstant(); err != nil {
			return err
		}
		if len(c.events) == 0 || c.events[0].time > time {
			c.now = time
			return nil
		}
		if err := context.Cause(c.ctx); err != nil {
			return err
		}
		c.now = c.events[0].time
		if err := c.applyEvents(); err != nil || c.now == time {
			return err
		}
	}
}

func (c *Calculator) closeInstant() error {
	moved := c.moved
	c.moved = false
	if !moved || c.replaying || c.members == 0 || c.unpriced > 0 {
		return nil
	}
	if !c.based {
		c.based = true
		setFixed(&c.level, c.base)
		if err := c.reset(); err != nil {
			return err
		}
	}
	row := Row{Time: c.now, Value: rounded(c.level.Bits()), Divisor: c.divisor}
	if c.method.HasTotalReturn() {
		if err := c.reinvest(); err != nil {
			return err
		}
		if row.TotalReturn = row.Value; c.paid {
			product := c.scratch.Mul(&c.level, &c.reinvested).Bits()
			row.TotalReturn = rounded(product[min(fractionWords, len(product)):])
		}
	}
	return c.emit(row)
}

func (c *Calculator) reinvest() error {
	if c.dividendPoints.Sign() == 0 {
		return nil
	}
	if c.level.Sign() == 0 {
		return &Error{NoTicker, c.now, "is worth 0, so a dividend cannot be reinvested"}
	}
	c.reinvested.Mul(&c.reinvested, c.dividendPoints.Add(&c.dividendPoints, &c.level))
	c.reinvested.Quo(&c.reinvested, &c.level)
	c.dividendPoints.SetInt64(0)
	c.paid = true
	return nil
}

// price is the last traded price, divided by the splits since.
func (c *Calculator) price(s *stock) *big.Rat {
	price := new(big.Rat).SetInt(s.traded.BigInt())
	if s.splitSince != nil {
		price.Quo(price, s.splitSince)
	}
	return price.Mul(price, c.priceUnit)
}
