package option

import (
	"context"
	"math"
)

const (
	// leastLatticeSteps make the lattice fine enough, however few the exercise dates are.
	leastLatticeSteps = 2000
	// latticeReach is how many spreads the lattice extends either side of the mean path.
	latticeReach = 6
)

// hasCorridor reports whether exercise pays only between two levels (Battauz, De Donno and Sbuelz, 2015). With a negative
// rate, a put that is deep enough in the money loses more on the strike than it gains on the dividends.
func (c *Contract) hasCorridor() bool {
	put := c.asPut()
	return put.Dividend < put.Rate && put.Rate < 0
}

// findCorridor returns, for today and each date, the states between which a put is exercised. It uses a binomial lattice,
// since the two levels may meet and vanish, where a regression about one of them has no root to find.
func findCorridor(ctx context.Context, put Contract, dates int) (floor, ceiling []float64) {
	perDate := (leastLatticeSteps + dates - 1) / dates
	steps := dates * perDate
	s, start := newSchedule(&put, steps, 1), math.Log(put.Spot/put.Strike)
	jump, reach := put.Volatility*math.Sqrt(s.gap), int(latticeReach*math.Sqrt(float64(steps)))
	floor, ceiling = make([]float64, dates+1), make([]float64, dates+1)
	values, later := make([]float64, 2*reach+1), make([]float64, 2*reach+1)
	for step := steps; step > 0 && ctx.Err() == nil; step-- {
		low, high, discount := math.Inf(1), math.Inf(-1), math.Exp(-put.Rate*s.gap*float64(step))
		for node := range values {
			values[node] = (later[max(node-1, 0)] + later[min(node+1, 2*reach)]) / 2
			if step%perDate != 0 {
				continue
			}
			state := start + s.stepDrift*float64(step) + jump*float64(node-reach)
			if exercised := -discount * math.Expm1(state); exercised > values[node] {
				values[node], low, high = exercised, min(low, state-jump/2), state+jump/2
			}
		}
		if step%perDate == 0 {
			floor[step/perDate], ceiling[step/perDate] = low, high
		}
		values, later = later, values
	}
	return floor, ceiling
}
