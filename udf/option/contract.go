// Package option prices options in the Black-Scholes-Merton model by Monte Carlo simulation.
//
// A contract's answer depends only on the contract and its seed: not on the threads, the kernel or the rest of the book.
package option

import (
	"fmt"
	"math"
	"slices"
)

// Style says what an option's payoff is taken on.
type Style string

// The styles.
const (
	// European pays on the price at maturity.
	European Style = "european"
	// Asian pays on the arithmetic mean of the prices after each step. Today's price is not among them.
	Asian Style = "asian"
	// GeometricAsian pays on the geometric mean of those prices.
	GeometricAsian Style = "asian_geometric"
	// Barrier is a European that starts or ends when the price touches a level, which is watched continuously.
	Barrier Style = "barrier"
	// Lookback has for its strike the least price from today on, or for a put the greatest.
	Lookback Style = "lookback"
	// American may be exercised today, or after any step.
	American Style = "american"
)

// Styles lists them all.
var Styles = []Style{European, Asian, GeometricAsian, Barrier, Lookback, American}

// Averages reports whether the style's steps are its fixings.
func (s Style) Averages() bool { return s == Asian || s == GeometricAsian }

// Method is a way to estimate a price.
type Method string

// The methods.
const (
	// Auto reduces the variance, and takes no step that the payoff does not need.
	Auto Method = "auto"
	// Plain simulates every step of every path, with no variance reduction.
	Plain Method = "plain"
	// Sobol is Auto on scrambled Sobol points.
	Sobol Method = "sobol"
	// Antithetic is Plain with each path paired with its mirror image.
	Antithetic Method = "antithetic"
	// ControlVariate is Plain, regressed on a related payoff whose price is known.
	ControlVariate Method = "control_variate"
)

// Methods lists them all.
var Methods = []Method{Auto, Plain, Sobol, Antithetic, ControlVariate}

func (m Method) reducesFully() bool { return m == Auto || m == Sobol }

// The limits of a contract.
const (
	MaxAmount     = 1e15
	MaxMaturity   = 100
	MaxRate       = 2
	MaxSteps      = 100_000
	MinPaths      = 2
	MaxPaths      = 1e15
	MaxSobolPaths = 1e11
	// MaxPathSteps bounds paths x steps.
	MaxPathSteps = 1e17
	// MaxSpread bounds volatility x sqrt(maturity). Past it, a price is made by paths too rare to be sampled.
	MaxSpread = 5
)

// DefaultPaths serve a contract that names neither its paths nor a target.
const DefaultPaths = 100_000

// Contract is an option, and how to simulate it. Rates are annual and continuously compounded.
type Contract struct {
	Style                      Style
	Put                        bool
	Spot, Strike               float64
	Maturity                   float64 // in years
	Rate, Dividend, Volatility float64
	// Barrier lies above Spot if Up is set. Touching it starts the option if KnockIn is set, and otherwise ends it.
	Barrier     float64
	Up, KnockIn bool

	Method Method
	// Steps may be 0, for as many as the style needs, unless the style averages.
	Steps int
	// Paths may be 0, for the default. With a TargetError they are the first try.
	Paths int64
	// TargetError, unless 0, is the greatest standard error that the price may have.
	TargetError float64
	Seed        uint64
	Greeks      bool
}

// Estimate is a simulated price.
type Estimate struct {
	Price, StdError float64
	// Paths is how many made it.
	Paths int64
	// Greeks are in the order of GreekNames. HasGreeks is false if they were not asked for, or nothing is left to chance.
	Greeks    [len(GreekNames)]Sensitivity
	HasGreeks bool
}

// Sensitivity is a simulated derivative of a price.
type Sensitivity struct {
	Value, StdError float64
}

type limit struct {
	name             string
	value, low, high float64
}

// Validate says which term, if any, is outside its limits.
func (c *Contract) Validate() error {
	if !slices.Contains(Styles, c.Style) {
		return fmt.Errorf("there is no style %q", c.Style)
	}
	if !slices.Contains(Methods, c.Method) {
		return fmt.Errorf("there is no method %q", c.Method)
	}
	for _, term := range c.limits() {
		if math.IsNaN(term.value) || term.value < term.low || term.value > term.high {
			return fmt.Errorf("%s must be from %g to %g, not %g", term.name, term.low, term.high, term.value)
		}
	}
	switch {
	case c.Style == Barrier && c.Up && c.Barrier <= c.Spot:
		return fmt.Errorf("barrier must be above spot (%g) for an up barrier, not %g, which is touched already", c.Spot, c.Barrier)
	case c.Style == Barrier && !c.Up && c.Barrier >= c.Spot:
		return fmt.Errorf("barrier must be below spot (%g) for a down barrier, not %g, which is touched already", c.Spot, c.Barrier)
	}
	return nil
}

func (c *Contract) limits() []limit {
	const least = math.SmallestNonzeroFloat64
	limits := []limit{
		{"spot", c.Spot, least, MaxAmount},
		{"maturity", c.Maturity, 0, MaxMaturity},
		{"rate", c.Rate, -MaxRate, MaxRate},
		{"dividend", c.Dividend, -MaxRate, MaxRate},
		{"volatility * sqrt(maturity)", c.spread(), 0, MaxSpread},
		{"target_error", c.TargetError, 0, MaxAmount},
	}
	if c.Style != Lookback {
		limits = append(limits, limit{"strike", c.Strike, least, MaxAmount})
	}
	if c.Style == Barrier {
		limits = append(limits, limit{"barrier", c.Barrier, least, MaxAmount})
	}
	if c.Steps != 0 || c.Style.Averages() {
		limits = append(limits, limit{"steps", float64(c.Steps), 1, MaxSteps})
	}
	if c.Paths != 0 {
		limits = append(limits, limit{"paths", float64(c.Paths), MinPaths, c.maxPaths()},
			limit{"paths * steps", float64(c.Paths) * float64(c.Steps), 0, MaxPathSteps})
	}
	return limits
}

func (c *Contract) maxPaths() float64 {
	if c.Method == Sobol {
		return MaxSobolPaths
	}
	return MaxPaths
}

// spread is the standard deviation of the log price at maturity.
func (c *Contract) spread() float64 { return c.Volatility * math.Sqrt(c.Maturity) }

// drift is the mean of the log return at maturity.
func (c *Contract) drift() float64 { return (c.Rate-c.Dividend)*c.Maturity - c.spread()*c.spread()/2 }

func (c *Contract) discount() float64 { return math.Exp(-c.Rate * c.Maturity) }

// sign is 1 for a call and -1 for a put.
func (c *Contract) sign() float64 {
	if c.Put {
		return -1
	}
	return 1
}

// simulatedSteps leaves out steps that cannot change the distribution of the payoff.
func (c *Contract) simulatedSteps() int {
	switch {
	case c.Style.Averages():
		return c.Steps
	case c.Style == American && c.spread() > 0:
		dates, _ := c.exerciseDates()
		return dates
	case c.Method.reducesFully():
		return 1
	default:
		return max(c.Steps, 1)
	}
}
