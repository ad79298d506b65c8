// Package option prices options in the Black-Scholes-Merton model by Monte Carlo simulation.
//
// A contract's answer depends only on the contract and its seed: not on the threads, the kernel or the rest of the book.
package option

import (
	"fmt"
	"math"
)

// Style says what an option's payoff is taken on.
type Style string

// The styles.
const (
	// European pays on the price at maturity.
	European Style = "european"
	// Asian pays on the arithmetic mean of the prices after each step. Today's price is not among them.
	Asian Style = "asian"
)

// Method is a way to estimate a price.
type Method string

// The methods.
const (
	// Auto reduces the variance, and takes no step that the payoff does not need.
	Auto Method = "auto"
	// Plain simulates every step of every path, with no variance reduction.
	Plain Method = "plain"
)

// The limits of a contract.
const (
	MaxAmount   = 1e15
	MaxMaturity = 100
	MaxRate     = 2
	MaxSteps    = 100_000
	MinPaths    = 2
	MaxPaths    = 1e15
	// MaxSpread bounds volatility x sqrt(maturity). Past it, a price is made by paths too rare to be sampled.
	MaxSpread = 5
)

// Contract is an option, and how to simulate it. Rates are annual and continuously compounded.
type Contract struct {
	Style                      Style
	Put                        bool
	Spot, Strike               float64
	Maturity                   float64 // in years
	Rate, Dividend, Volatility float64

	Method Method
	Steps  int
	Paths  int64
	Seed   uint64
}

// Estimate is a simulated price.
type Estimate struct {
	Price, StdError float64
}

// Validate says which term, if any, is outside its limits.
func (c *Contract) Validate() error {
	if c.Style != European && c.Style != Asian {
		return fmt.Errorf("there is no style %q", c.Style)
	}
	if c.Method != Auto && c.Method != Plain {
		return fmt.Errorf("there is no method %q", c.Method)
	}
	for _, term := range []struct {
		name             string
		value, low, high float64
	}{
		{"spot", c.Spot, math.SmallestNonzeroFloat64, MaxAmount},
		{"strike", c.Strike, math.SmallestNonzeroFloat64, MaxAmount},
		{"maturity", c.Maturity, 0, MaxMaturity},
		{"rate", c.Rate, -MaxRate, MaxRate},
		{"dividend", c.Dividend, -MaxRate, MaxRate},
		{"volatility * sqrt(maturity)", c.Volatility * math.Sqrt(c.Maturity), 0, MaxSpread},
		{"steps", float64(c.Steps), 1, MaxSteps},
		{"paths", float64(c.Paths), MinPaths, MaxPaths},
	} {
		if math.IsNaN(term.value) || term.value < term.low || term.value > term.high {
			return fmt.Errorf("%s must be from %g to %g, not %g", term.name, term.low, term.high, term.value)
		}
	}
	return nil
}

// simulatedSteps leaves out steps that cannot change the distribution of the payoff.
func (c *Contract) simulatedSteps() int {
	if c.Style == European && c.Method == Auto {
		return 1
	}
	return c.Steps
}
