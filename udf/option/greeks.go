package option

import "math"

// GreekNames are in the order of Estimate.Greeks. Vega and rho are per 1.0, and theta is per year of time passing.
var GreekNames = [...]string{"delta", "gamma", "vega", "theta", "rho"}

const (
	delta = iota
	gamma
	vega
	theta
	rho
)

// minGreeksSpread is the least volatility x sqrt(maturity) at which differences of prices rise above their rounding.
const minGreeksSpread = 1e-5

// stencil takes each Greek as a central difference between nudged copies of a contract, on one path at a time. Every
// path so gives a sample of every Greek, and they have standard errors as a price has.
type stencil struct {
	// contracts start with the contract itself.
	contracts []Contract
	terms     [len(GreekNames)][]term
}

type term struct {
	contract int
	weight   float64
}

func newStencil(c *Contract) *stencil {
	s := &stencil{contracts: []Contract{*c}}
	// Payoffs are continuous, so a tiny nudge serves a first derivative. An American's jumps when its date of exercise does.
	nudge, spread, years := 1e-4, c.spread(), c.Maturity
	if c.Style == American {
		_, horizon := c.exerciseDates()
		nudge, spread, years = 0.03, max(spread*math.Sqrt(horizon), minGreeksSpread), years*horizon
	}
	reach := min(spread, 1) * c.Spot / 10
	if c.Style == Barrier {
		reach = min(reach, math.Abs(c.Barrier-c.Spot)/2.5)
	}
	spot := func(c *Contract) *float64 { return &c.Spot }
	s.slope(delta, spot, 10*nudge*reach, 1)
	s.slope(vega, func(c *Contract) *float64 { return &c.Volatility }, nudge*c.Volatility, 1)
	rateNudge := nudge * min(spread, 0.2) / years
	if c.Style == American { // early exercise stops paying near a rate of 0, so the price bends there
		rateNudge = min(rateNudge, max(math.Abs(c.Rate)/4, math.Abs(c.Dividend)/4, 1e-6))
	}
	s.slope(rho, func(c *Contract) *float64 { return &c.Rate }, rateNudge, 1)

	// Gamma needs a wide reach to find paths near a kink. Five points leave an error of the fourth order in it.
	unit := 1 / (12 * reach * reach)
	s.terms[gamma] = []term{
		{0, -30 * unit},
		{s.nudged(spot, reach), 16 * unit}, {s.nudged(spot, -reach), 16 * unit},
		{s.nudged(spot, 2*reach), -unit}, {s.nudged(spot, -2*reach), -unit},
	}
	if c.Style.Averages() {
		// A shorter maturity would draw the fixings together, which passing time does not. Black and Scholes's equation holds.
		s.terms[theta] = []term{{0, c.Rate}}
		s.borrow(theta, delta, -(c.Rate-c.Dividend)*c.Spot)
		s.borrow(theta, gamma, -c.Volatility*c.Volatility*c.Spot*c.Spot/2)
	} else {
		s.slope(theta, func(c *Contract) *float64 { return &c.Maturity }, nudge*c.Maturity, -1)
	}
	return s
}

// nudged adds a copy of the contract with one field moved, and returns its place.
func (s *stencil) nudged(field func(*Contract) *float64, by float64) int {
	c := s.contracts[0]
	*field(&c) += by
	s.contracts = append(s.contracts, c)
	return len(s.contracts) - 1
}

func (s *stencil) slope(greek int, field func(*Contract) *float64, by, sign float64) {
	s.terms[greek] = []term{{s.nudged(field, by), sign / (2 * by)}, {s.nudged(field, -by), -sign / (2 * by)}}
}

func (s *stencil) borrow(greek, from int, factor float64) {
	for _, t := range s.terms[from] {
		s.terms[greek] = append(s.terms[greek], term{t.contract, factor * t.weight})
	}
}

// apply combines a value for each of the contracts into a Greek.
func (s *stencil) apply(greek int, values []float64) (sum float64) {
	for _, t := range s.terms[greek] {
		sum += t.weight * values[t.contract]
	}
	return sum
}

// estimate adds the known parts of the prices to the mean of n samples. Its standard error allows for the differences'
// own error, and for the rounding of prices as large as size.
func (s *stencil) estimate(greek int, samples moments, n float64, known []float64, size float64) Sensitivity {
	mean, stdError := samples.mean(n)
	value, truncation, rounding := mean+s.apply(greek, known), 1e-7, 0.0
	if greek == gamma || greek == theta && s.contracts[0].Style.Averages() {
		truncation = 5e-5
	}
	for _, t := range s.terms[greek] {
		rounding += 0x1p-52 * size * math.Abs(t.weight)
	}
	return Sensitivity{Value: value, StdError: math.Hypot(stdError, truncation*math.Abs(value)+rounding)}
}
