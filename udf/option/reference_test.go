package option

import "math"

// truePrice is the price by a closed form, a quadrature or a tree. It shares no code with the simulation. An Asian must
// have two steps, and a barrier must lie where the option is out of the money.
func truePrice(c Contract) float64 {
	switch c.Style {
	case Asian:
		return twoFixingAsian(c, c.Maturity/2)
	case GeometricAsian:
		return geometricAsian(c, 0)
	case Barrier:
		return reflectedBarrier(c)
	case Lookback:
		return floatingLookback(c)
	case American:
		return binomialTree(c, 1000)
	default:
		return blackScholes(c)
	}
}

// twoFixingAsian integrates over the first fixing, after which a European is left.
func twoFixingAsian(c Contract, first float64) (sum float64) {
	const width = 0.002
	for z := -9.0; z < 9; z += width {
		rest := c
		rest.Maturity -= first
		rest.Spot = c.Spot / 2 * math.Exp((c.Rate-c.Dividend-c.Volatility*c.Volatility/2)*first+c.Volatility*math.Sqrt(first)*z)
		rest.Strike -= rest.Spot
		worth := max(c.sign()*(rest.Spot*math.Exp(-c.Dividend*rest.Maturity)-rest.Strike*math.Exp(-c.Rate*rest.Maturity)), 0)
		if rest.Strike > 0 {
			worth = blackScholes(rest)
		}
		sum += worth * math.Exp(-z*z/2) * width
	}
	return sum * math.Exp(-c.Rate*first) / math.Sqrt(2*math.Pi)
}

// geometricAsian is the price once some years have passed, but no fixing has.
func geometricAsian(c Contract, passed float64) float64 {
	n, left := float64(c.Steps), c.Maturity-passed
	var meanTime, covariance float64
	for i := range c.Steps {
		meanTime += (float64(i+1)*c.Maturity/n - passed) / n
		for j := range c.Steps {
			covariance += (float64(min(i, j)+1)*c.Maturity/n - passed) / (n * n)
		}
	}
	variance := c.Volatility * c.Volatility
	c.Spot *= math.Exp((c.Rate-c.Dividend-variance/2)*meanTime + variance*covariance/2)
	c.Maturity, c.Dividend, c.Volatility = left, c.Rate, math.Sqrt(variance*covariance/left)
	return blackScholes(c)
}

// reflectedBarrier is Merton's formula.
func reflectedBarrier(c Contract) float64 {
	image := c
	image.Spot = c.Barrier * c.Barrier / c.Spot
	knockIn := math.Pow(c.Barrier/c.Spot, 2*(c.Rate-c.Dividend)/(c.Volatility*c.Volatility)-1) * blackScholes(image)
	if c.KnockIn {
		return knockIn
	}
	return blackScholes(c) - knockIn
}

// floatingLookback is Goldman, Sosin and Gatto's formula.
func floatingLookback(c Contract) float64 {
	carry, sign, root := c.Rate-c.Dividend, c.sign(), math.Sqrt(c.Maturity)
	d := (carry/c.Volatility + c.Volatility/2) * root
	c.Strike = c.Spot
	return blackScholes(c) + sign*c.Spot*math.Exp(-c.Rate*c.Maturity)*c.Volatility*c.Volatility/(2*carry)*
		(normalBelow(sign*(2*carry*root/c.Volatility-d))-math.Exp(carry*c.Maturity)*normalBelow(-sign*d))
}

// binomialTree is Cox, Ross and Rubinstein's, with Black and Scholes's formula for its last level. If the contract has
// steps, which must divide levels, it is exercised only after those.
func binomialTree(c Contract, levels int) float64 {
	every, last := 1, c
	if c.Steps > 0 {
		every = levels / c.Steps
	}
	last.Maturity /= float64(levels)
	up := math.Exp(c.Volatility * math.Sqrt(last.Maturity))
	chance, discount := (math.Exp((c.Rate-c.Dividend)*last.Maturity)-1/up)/(up-1/up), math.Exp(-c.Rate*last.Maturity)
	values := make([]float64, levels)
	for level := levels - 1; level >= 0; level-- {
		last.Spot = c.Spot * math.Pow(up, -float64(level))
		for node := range level + 1 {
			if level == levels-1 {
				values[node] = blackScholes(last)
			} else {
				values[node] = discount * (chance*values[node+1] + (1-chance)*values[node])
			}
			if level%every == 0 {
				values[node] = max(values[node], c.sign()*(last.Spot-c.Strike))
			}
			last.Spot *= up * up
		}
	}
	return values[0]
}

// trueGreeks are central differences of truePrice, by the given share of each term's scale.
func trueGreeks(c Contract, share float64) (greeks [len(GreekNames)]float64) {
	moved := func(spot, volatility, maturity, rate float64) float64 {
		m := c
		m.Spot, m.Volatility, m.Maturity, m.Rate = c.Spot+spot, c.Volatility+volatility, c.Maturity+maturity, c.Rate+rate
		switch {
		case maturity != 0 && c.Style == Asian:
			return twoFixingAsian(m, c.Maturity/2+maturity)
		case maturity != 0 && c.Style == GeometricAsian:
			return geometricAsian(c, -maturity)
		}
		return truePrice(m)
	}
	s, v, t, r := share*c.Spot, share*c.Volatility, share*c.Maturity, share/10
	greeks[delta] = (moved(s, 0, 0, 0) - moved(-s, 0, 0, 0)) / (2 * s)
	greeks[gamma] = (moved(s, 0, 0, 0) - 2*truePrice(c) + moved(-s, 0, 0, 0)) / (s * s)
	greeks[vega] = (moved(0, v, 0, 0) - moved(0, -v, 0, 0)) / (2 * v)
	greeks[theta] = (moved(0, 0, -t, 0) - moved(0, 0, t, 0)) / (2 * t)
	greeks[rho] = (moved(0, 0, 0, r) - moved(0, 0, 0, -r)) / (2 * r)
	return greeks
}
