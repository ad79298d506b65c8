package index

import "math/big"

// reset weighs the members afresh, under a divisor that keeps the level where it is. Sum has no divisor, and jumps.
func (c *Calculator) reset() error {
	var members []*stock
	var counts []*big.Rat
	total := new(big.Rat)
	for ticker := range c.stocks {
		s := &c.stocks[ticker]
		if !s.member {
			continue
		}
		price := c.price(s)
		if c.method == Equal && price.Sign() == 0 {
			return &Error{ticker, c.now, "has a price of 0, so it cannot be given an equal weight"}
		}
		count := c.count(s, price)
		members, counts = append(members, s), append(counts, count)
		total.Add(total, new(big.Rat).Mul(price, count))
	}
	divisor, err := c.resetDivisor(total)
	if err != nil {
		return err
	}
	c.level.SetInt64(0)
	for i, s := range members {
		c.hold(s, new(big.Rat).Quo(counts[i], divisor))
		c.level.Add(&c.level, setFixed(&s.worth, c.price(s), s.units))
	}
	return nil
}

// count is how many of a member's shares are summed, before the divisor.
func (c *Calculator) count(s *stock, price *big.Rat) *big.Rat {
	switch c.method {
	case Price:
		return big.NewRat(1, 1)
	case Equal:
		return new(big.Rat).Inv(price)
	default:
		return s.shares
	}
}

func (c *Calculator) resetDivisor(total *big.Rat) (*big.Rat, error) {
	if c.method == Sum {
		return big.NewRat(1, 1), nil
	}
	if total.Sign() == 0 || c.level.Sign() == 0 {
		return nil, &Error{NoTicker, c.now, "is worth 0, so its divisor cannot be set"}
	}
	divisor := new(big.Rat).Mul(total, new(big.Rat).SetFrac(fixedOne, &c.level))
	if c.method.HasDivisor() {
		c.divisor = rounded(setFixed(new(big.Int), divisor).Bits())
	}
	return divisor, nil
}

func (c *Calculator) hold(s *stock, units *big.Rat) {
	s.units = units
	setFixed(&s.weight, units, c.priceUnit)
}
