package index

import "math/big"

// applyEvents applies the events of the current instant, at the prices from before it.
func (c *Calculator) applyEvents() error {
	memberSplit := false
	for _, e := range c.take(splits) {
		memberSplit = c.split(e) || memberSplit
	}
	tickersChanged, sharesChanged, err := c.changeMembers()
	if err != nil {
		return err
	}
	c.moved = memberSplit || tickersChanged || sharesChanged
	stale := tickersChanged || sharesChanged && c.method.UsesShares() || memberSplit && c.method == Price
	if stale && c.based && c.members > 0 {
		if err := c.reset(); err != nil {
			return err
		}
	}
	for _, e := range c.take(pays) {
		c.pay(e)
	}
	return nil
}

// take removes the current instant's events of one kind.
func (c *Calculator) take(kind eventKind) []event {
	n := 0
	for n < len(c.events) && c.events[n].time == c.now && c.events[n].kind == kind {
		n++
	}
	taken := c.events[:n]
	c.events = c.events[n:]
	return taken
}

// split leaves the stock's worth as it is, and reports whether it is a member.
func (c *Calculator) split(e event) bool {
	s := &c.stocks[e.ticker]
	if s.splitSince == nil {
		s.splitSince = big.NewRat(1, 1)
	}
	s.splitSince.Mul(s.splitSince, e.value)
	if !s.member {
		return false
	}
	s.shares = new(big.Rat).Mul(s.shares, e.value)
	if c.based {
		c.hold(s, new(big.Rat).Mul(s.units, e.value))
	}
	return true
}

// changeMembers treats a ticker that leaves and joins at one instant as one that stays, perhaps with other shares.
func (c *Calculator) changeMembers() (tickersChanged, sharesChanged bool, err error) {
	left := map[int]bool{}
	for _, e := range c.take(leaves) {
		c.setMember(&c.stocks[e.ticker], false)
		left[e.ticker] = true
	}
	for _, e := range c.take(joins) {
		s := &c.stocks[e.ticker]
		switch {
		case left[e.ticker]:
			delete(left, e.ticker)
			sharesChanged = sharesChanged || s.shares.Cmp(e.value) != 0
		case c.based && !s.priced:
			return false, false, &Error{e.ticker, c.now, "joins without an earlier price"}
		default:
			tickersChanged = true
		}
		s.shares = e.value
		c.setMember(s, true)
	}
	return tickersChanged || len(left) > 0, sharesChanged, nil
}

func (c *Calculator) setMember(s *stock, member bool) {
	change := -1
	if member {
		change = 1
	}
	s.member = member
	c.members += change
	if !s.priced {
		c.unpriced += change
	}
}

func (c *Calculator) pay(e event) {
	s := &c.stocks[e.ticker]
	c.moved = c.moved || s.member
	if s.member && c.based && c.method == Cap {
		c.dividendPoints.Add(&c.dividendPoints, setFixed(new(big.Int), e.value, s.units))
	}
}
