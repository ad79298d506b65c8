package risk

import "math/big"

// costUnit is the finest part of an average cost's share that is kept, since exact fractions would grow with every trade.
var costUnit = new(big.Int).Exp(big.NewInt(10), big.NewInt(60), nil)

// Position is what a run of trades in one asset leaves. Its arithmetic is exact.
type Position struct {
	// FIFO closes the oldest lots first. Otherwise all units have their average cost.
	FIFO bool
	// Quantity is negative for a short position.
	Quantity big.Rat
	// cash is what the trades brought in, less what they cost.
	cash big.Rat
	lots []*lot
}

// lot is open units and what they cost, with the same sign.
type lot struct{ quantity, cost big.Rat }

// Trade buys a positive quantity or sells a negative one. A fee is realised at once.
func (p *Position) Trade(quantity, price, fee *big.Rat) {
	p.Quantity.Add(&p.Quantity, quantity)
	p.cash.Sub(&p.cash, new(big.Rat).Mul(quantity, price)).Sub(&p.cash, fee)
	left := new(big.Rat).Set(quantity)
	for len(p.lots) > 0 && left.Sign() == -p.lots[0].quantity.Sign() {
		oldest := p.lots[0]
		if left.Add(left, &oldest.quantity).Sign() != oldest.quantity.Sign() {
			p.lots = p.lots[1:]
			continue
		}
		oldest.cost.Mul(&oldest.cost, left).Quo(&oldest.cost, &oldest.quantity)
		if oldest.cost.Denom().Cmp(costUnit) > 0 {
			oldest.cost.SetFrac(Round(&oldest.cost, costUnit), costUnit)
		}
		oldest.quantity.Set(left)
		return
	}
	if left.Sign() == 0 {
		return
	}
	if p.FIFO || len(p.lots) == 0 {
		p.lots = append(p.lots, &lot{})
	}
	newest := p.lots[len(p.lots)-1]
	newest.quantity.Add(&newest.quantity, left)
	newest.cost.Add(&newest.cost, left.Mul(left, price))
}

// Cost returns what the open units cost.
func (p *Position) Cost() *big.Rat {
	cost := new(big.Rat)
	for _, l := range p.lots {
		cost.Add(cost, &l.cost)
	}
	return cost
}

// Profit returns the whole gain, realised or not, when the open units are worth marketValue.
func (p *Position) Profit(marketValue *big.Rat) *big.Rat {
	return new(big.Rat).Add(&p.cash, marketValue)
}

// Round returns x times unit as a whole number, rounding half away from zero.
func Round(x *big.Rat, unit *big.Int) *big.Int {
	whole, rest := new(big.Int).Mul(x.Num(), unit), new(big.Int)
	if whole.QuoRem(whole, x.Denom(), rest); rest.Lsh(rest, 1).CmpAbs(x.Denom()) >= 0 {
		whole.Add(whole, big.NewInt(int64(x.Sign())))
	}
	return whole
}

// Concentration is how an account's worth is spread over its positions.
type Concentration struct {
	// Net adds up the market values, and Gross their sizes.
	Net, Gross big.Rat
	// Largest is the first of the largest positions.
	Largest int
	squares big.Rat
}

// Concentrate sums up market values.
func Concentrate(marketValues []*big.Rat) *Concentration {
	c, largest := &Concentration{}, new(big.Rat)
	for i, v := range marketValues {
		size := new(big.Rat).Abs(v)
		c.Net.Add(&c.Net, v)
		c.Gross.Add(&c.Gross, size)
		c.squares.Add(&c.squares, new(big.Rat).Mul(v, v))
		if size.Cmp(largest) > 0 {
			c.Largest, largest = i, size
		}
	}
	return c
}

// Weight returns a market value's size as a share of the gross, or nil if that is zero.
func (c *Concentration) Weight(marketValue *big.Rat) *big.Rat {
	return Ratio(new(big.Rat).Abs(marketValue), &c.Gross)
}

// Herfindahl returns the sum of the squared weights, or nil if there are none.
func (c *Concentration) Herfindahl() *big.Rat {
	return Ratio(&c.squares, new(big.Rat).Mul(&c.Gross, &c.Gross))
}

// Ratio returns a / b, or nil if b is zero.
func Ratio(a, b *big.Rat) *big.Rat {
	if b.Sign() == 0 {
		return nil
	}
	return new(big.Rat).Quo(a, b)
}
