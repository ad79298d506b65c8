package index

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
)

type tick struct {
	ticker int
	time   int64
	cents  int64
}

func times(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
func over(a, b *big.Rat) *big.Rat  { return new(big.Rat).Quo(a, b) }

// naive recomputes each instant from the whole input in exact fractions, and chains returns instead of keeping a divisor.
type naive struct {
	Definition
	ticks []tick
}

// splitsIn multiplies a ticker's splits in (after, until].
func (n naive) splitsIn(ticker int, after, until int64) *big.Rat {
	product := big.NewRat(1, 1)
	for _, a := range n.Actions {
		if a.Kind == Split && a.Ticker == ticker && after < a.Time && a.Time <= until {
			product.Mul(product, a.Value)
		}
	}
	return product
}

// priceAt is the last price traded by tradedBy, in the shares of now.
func (n naive) priceAt(ticker int, tradedBy, now int64) *big.Rat {
	for _, t := range slices.Backward(n.ticks) {
		if t.ticker == ticker && t.time <= tradedBy {
			return over(big.NewRat(t.cents, 100), n.splitsIn(ticker, t.time, now))
		}
	}
	return nil
}

// sharesAt has the members of time, in the shares of now.
func (n naive) sharesAt(time, now int64) map[int]*big.Rat {
	shares := map[int]*big.Rat{}
	for _, m := range n.Memberships {
		if m.From <= time && time < m.To {
			shares[m.Ticker] = times(m.Shares, n.splitsIn(m.Ticker, m.From, now))
		}
	}
	return shares
}

func (n naive) makesRow(now int64) bool {
	members := n.sharesAt(now, now)
	return !maps.EqualFunc(members, n.sharesAt(now-1, now), func(a, b *big.Rat) bool { return a.Cmp(b) == 0 }) ||
		slices.ContainsFunc(n.ticks, func(t tick) bool { return t.time == now && members[t.ticker] != nil }) ||
		slices.ContainsFunc(n.Actions, func(a Action) bool { return a.Time == now && members[a.Ticker] != nil })
}

// basket values the members of now. For Equal, each was worth 1 at the prices traded by balancedBy.
func (n naive) basket(tradedBy, balancedBy, now int64) *big.Rat {
	total := new(big.Rat)
	for ticker, count := range n.sharesAt(now, now) {
		price := n.priceAt(ticker, tradedBy, now)
		switch {
		case price == nil || n.priceAt(ticker, balancedBy, now) == nil:
			return nil
		case n.Method == Price:
			total.Add(total, price)
		case n.Method == Equal:
			total.Add(total, over(price, n.priceAt(ticker, balancedBy, now)))
		default:
			total.Add(total, times(price, count))
		}
	}
	return total
}

func (n naive) withDividends(basket *big.Rat, now int64) *big.Rat {
	total, shares := new(big.Rat).Set(basket), n.sharesAt(now, now)
	for _, a := range n.Actions {
		if a.Kind == Dividend && a.Time == now && shares[a.Ticker] != nil {
			total.Add(total, times(a.Value, shares[a.Ticker]))
		}
	}
	return total
}

// rows is false if a ticker joins without a price.
func (n naive) rows(end int64) (rows []string, ok bool) {
	level, returns := n.Base, n.Base
	var balancedBy int64
	for now := range end {
		members := n.sharesAt(now, now)
		if len(members) == 0 || !n.makesRow(now) {
			continue
		}
		if rows == nil {
			balancedBy = now
		} else if !maps.EqualFunc(members, n.sharesAt(now-1, now), func(_, _ *big.Rat) bool { return true }) {
			balancedBy = now - 1
		}
		after := n.basket(now, balancedBy, now)
		if rows != nil {
			before := n.basket(now-1, balancedBy, now)
			if before == nil {
				return nil, false
			}
			level, returns = times(level, over(after, before)), times(returns, over(n.withDividends(after, now), before))
		}
		if after != nil {
			rows = append(rows, n.format(now, after, level, returns))
		}
	}
	return rows, true
}

func (n naive) format(now int64, basket, level, returns *big.Rat) string {
	numbers := map[Method][]*big.Rat{
		Cap: {level, over(basket, level), returns}, Price: {level, over(basket, level)}, Equal: {level}, Sum: {basket},
	}
	text := fmt.Sprint(now)
	for _, number := range numbers[n.Method] {
		text += " " + number.FloatString(Decimals)
	}
	return text
}
