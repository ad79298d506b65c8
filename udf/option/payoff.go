package option

import (
	"context"
	"math"
)

// payoff is what a contract pays, discounted to today. Its price is known plus the mean of what pay gives.
type payoff struct {
	known float64
	// pay also gives a control: a related payoff whose mean is controlMean.
	pay         func(*path) (paid, control float64)
	controlMean float64
	// subtracts says that the control is so near the payoff that only their difference is simulated.
	subtracts bool
	// shape is roughly the payoff as a function of the paths' factor.
	shape func(factor float64) float64
}

// certain is the part of the price that is not simulated.
func (p *payoff) certain() float64 {
	if p.subtracts {
		return p.known + p.controlMean
	}
	return p.known
}

// payoffMaker makes the choices that must be the same for a contract and its nudged copies.
func payoffMaker(ctx context.Context, base *Contract) func(*Contract) payoff {
	switch base.Style {
	case Barrier:
		return barrierPayoff
	case Lookback:
		return lookbackPayoff
	case American:
		return americanMaker(ctx, base)
	}
	// By parity either side prices the other, and the one out of the money varies less.
	side := base.sign()
	if base.Method.reducesFully() && side*(base.forward()-base.Strike*base.discount()) > 0 {
		side = -side
	}
	return func(c *Contract) payoff { return fixedStrikePayoff(c, side) }
}

// black is Black's formula, for a discounted forward and strike.
func black(sign, forward, strike, spread float64) float64 {
	if spread == 0 || forward == 0 || strike == 0 {
		return max(sign*(forward-strike), 0)
	}
	d := math.Log(forward/strike)/spread + spread/2
	return sign * (forward*normalBelow(sign*d) - strike*normalBelow(sign*(d-spread)))
}

// forward is the discounted mean of what the payoff is taken on.
func (c *Contract) forward() float64 {
	n, carry := float64(c.Steps), (c.Rate-c.Dividend)*c.Maturity
	switch c.Style {
	case Asian:
		sum := 0.0
		for step := range c.Steps {
			sum += math.Exp(carry*float64(step+1)/n - c.Rate*c.Maturity)
		}
		return c.Spot * sum / n
	case GeometricAsian:
		spread := c.spread() * meanSpread(c.Steps)
		return c.Spot * math.Exp(c.drift()*(n+1)/(2*n)+spread*spread/2-c.Rate*c.Maturity)
	default:
		return c.Spot * math.Exp(-c.Dividend*c.Maturity)
	}
}

// fixedStrikePayoff serves a European and both Asians, by simulating a call for side 1 and a put for -1.
func fixedStrikePayoff(c *Contract, side float64) payoff {
	forward, strike, spread := c.forward(), c.Strike*c.discount(), c.spread()
	scale, position := 1.0, (*path).end
	if c.Style.Averages() {
		scale, position = meanSpread(c.Steps), (*path).mean
	}
	// lognormal is the underlying, or for an arithmetic mean the geometric one, scaled to the same forward.
	lognormal := func(at float64) float64 { return forward * math.Exp(spread*(at-spread*scale*scale/2)) }
	gain := func(underlying float64) float64 { return max(side*(underlying-strike), 0) }
	result := payoff{controlMean: forward, shape: func(factor float64) float64 { return gain(lognormal(factor * scale)) }}
	if side != c.sign() {
		result.known = c.sign() * (forward - strike)
	}
	result.pay = func(p *path) (float64, float64) {
		underlying := lognormal(position(p))
		return gain(underlying), underlying
	}
	if c.Style != Asian || c.Steps == 1 {
		return result
	}
	n := float64(c.Steps)
	stepDrift, discounting := c.drift()/n, c.Rate*c.Maturity
	result.controlMean, result.subtracts = black(side, forward, strike, spread*scale), c.Method.reducesFully()
	result.pay = func(p *path) (float64, float64) {
		sum := 0.0
		for i, at := range p.positions {
			sum += math.Exp(stepDrift*float64(i+1) + spread*at - discounting)
		}
		return gain(c.Spot * sum / n), gain(lognormal(p.mean()))
	}
	return result
}

// barrierPayoff weighs a European's payoff by the chance that a Brownian bridge through the steps touches the barrier.
func barrierPayoff(c *Contract) payoff {
	sign, forward, strike, drift, spread := c.sign(), c.forward(), c.Strike*c.discount(), c.drift(), c.spread()
	level := math.Log(c.Barrier / c.Spot)
	return inOneStep(black(sign, forward, strike, spread), func(p *path) (float64, float64) {
		european := max(sign*(forward*math.Exp(spread*(p.end()-spread/2))-strike), 0)
		if european == 0 {
			return 0, 0
		}
		n := float64(len(p.positions))
		touched, room := 0.0, level
		for i, at := range p.positions {
			next := level - drift*float64(i+1)/n - spread*at
			if room*next <= 0 {
				touched = 1
				break
			}
			touched += (1 - touched) * math.Exp(-2*n*room*next/(spread*spread))
			room = next
		}
		if c.KnockIn {
			return touched * european, european
		}
		return (1 - touched) * european, european
	})
}

// lookbackPayoff draws the extreme of a Brownian bridge within each step.
func lookbackPayoff(c *Contract) payoff {
	sign, drift, spread, discounting := c.sign(), c.drift(), c.spread(), c.Rate*c.Maturity
	return inOneStep(c.forward(), func(p *path) (float64, float64) {
		n := float64(len(p.positions))
		var least, last float64 // of the log return, turned over for a put
		for i, at := range p.positions {
			next := sign * (drift*float64(i+1)/n + spread*at)
			least = min(least, (last+next-math.Sqrt((next-last)*(next-last)+2*spread*spread*p.depths[i]/n))/2)
			last = next
		}
		final := c.Spot * math.Exp(sign*last-discounting)
		return sign * (final - c.Spot*math.Exp(sign*least-discounting)), final
	})
}

// inOneStep completes a payoff whose shape is what it pays on a typical path of one step.
func inOneStep(controlMean float64, pay func(*path) (float64, float64)) payoff {
	return payoff{pay: pay, controlMean: controlMean, shape: func(factor float64) float64 {
		paid, _ := pay(&path{positions: []float64{factor}, depths: []float64{1}})
		return paid
	}}
}
