package option

import "math"

// Paths are prices that follow geometric Brownian motion, on the draws that Plain uses for a European or an Asian.
// A path depends on the seed and its number, and not on how many others there are.
type Paths struct {
	Spot, Maturity             float64
	Rate, Dividend, Volatility float64
	Steps                      int
	Seed                       uint64
	Kernel                     Kernel
}

// PathsAtOnce is how many paths are drawn together. Walk wastes least on ranges that start at a multiple of it.
const PathsAtOnce = tilePaths

// Validate says which term, if any, is outside a contract's limits.
func (p *Paths) Validate() error {
	asian := Contract{
		Style: Asian, Method: Plain, Spot: p.Spot, Strike: p.Spot, Maturity: p.Maturity,
		Rate: p.Rate, Dividend: p.Dividend, Volatility: p.Volatility, Steps: p.Steps,
	}
	return asian.Validate()
}

// Time is the years from today to a step.
func (p *Paths) Time(step int) float64 {
	if step == p.Steps {
		return p.Maturity
	}
	return p.Maturity * float64(step) / float64(p.Steps)
}

// Walk visits the paths from first up to end, counted from 0. The prices are today's and then one for each step,
// and are valid until visit returns.
func (p *Paths) Walk(first, end int64, visit func(path int64, prices []float64) error) error {
	k, err := findKernel(p.Kernel)
	if err != nil {
		return err
	}
	stepYears := p.Maturity / float64(p.Steps)
	drift, shock := (p.Rate-p.Dividend-p.Volatility*p.Volatility/2)*stepYears, p.Volatility*math.Sqrt(stepYears)
	normals, prices := make([][tilePaths]float32, p.Steps), make([]float64, p.Steps+1)
	prices[0] = p.Spot
	for path := first; path < end; path++ {
		place := path % tilePaths
		if place == 0 || path == first {
			k.draw(p.Seed, path-place, normals)
		}
		logReturn := 0.0
		for step := range normals {
			logReturn += drift + shock*float64(normals[step][place])
			prices[step+1] = p.Spot * math.Exp(logReturn)
		}
		if err := visit(path, prices); err != nil {
			return err
		}
	}
	return nil
}
