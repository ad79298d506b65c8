package option

import (
	"fmt"
	"math"
)

const (
	// pilotPaths are the first try at a target.
	pilotPaths = 10_000
	// maxGrowth bounds the paths of one try over the last, so that the final one is planned from a steady estimate.
	maxGrowth = 100
)

// firstTry is the contract as its price is first simulated.
func (c *Contract) firstTry() Contract {
	first := *c
	first.Greeks = false
	switch {
	case c.TargetError > 0:
		first.Paths = max(c.Paths, pilotPaths)
	case c.Paths == 0:
		first.Paths = DefaultPaths
	}
	if c.Style == American && c.waits() {
		first.Style = European
		if c.Method == Auto && first.Paths <= MaxSobolPaths { // to be as close as other Americans are
			first.Method = Sobol
		}
	}
	return first
}

// nextTry returns the paths with which to start again, or 0 if the estimate will do.
func (c *Contract) nextTry(e *Estimate) (int64, error) {
	if c.TargetError == 0 {
		return 0, nil
	}
	paths, miss := float64(e.Paths), e.StdError/c.TargetError
	if e.Price == 0 && !c.Method.reducesFully() {
		// That no path paid shows only that fewer than about three in so many do.
		miss = max(miss, math.Sqrt(3*max(c.Spot, c.Strike)*c.spread()/paths/c.TargetError))
	}
	if miss <= 1 {
		return 0, nil
	}
	if least := c.leastError(e.Price); c.TargetError < least {
		return 0, fmt.Errorf("target_error must be at least %.1g, as rounding allows this price no less, not %g", 1.5*least, c.TargetError)
	}
	growth := 1.1 * miss * miss
	needed := paths * growth
	if c.Method == Sobol { // its error falls as anything from 1/sqrt(paths) to 1/paths, and at times faster
		growth, needed = max(min(miss, 8), 2), paths*2
		if miss*math.Pow(paths/MaxSobolPaths, 1.5) > 1 {
			needed = math.Inf(1)
		}
	}
	if needed > c.maxPaths() {
		return 0, fmt.Errorf("target_error %g needs over %g paths by method '%s'; ask for a larger one", c.TargetError, c.maxPaths(), c.Method)
	}
	return int64(min(paths*min(growth, maxGrowth), c.maxPaths())), nil
}

// leastError is the least target that leaves room for sampling beside the allowance for rounding.
func (c *Contract) leastError(price float64) float64 {
	if !c.suitsKernel() {
		return 2 * doubleRounding * max(price, c.Spot)
	}
	m := newModel(c)
	return 1.5 * m.unit * m.roundingError(price/m.unit)
}
