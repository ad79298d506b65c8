package risk

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// Portfolio is amounts held in assets, and how the assets did over the same periods.
type Portfolio struct {
	Exposures []float64
	// Returns has the simple returns of each asset, oldest first.
	Returns [][]float64
	// Additive says that Returns are sums of money, which add up over periods rather than compound.
	Additive bool
}

// Tail is a value at risk and the mean loss beyond it. Losses are positive.
type Tail struct {
	ValueAtRisk, Shortfall float64
	// Error is the standard error that simulation leaves in ValueAtRisk.
	Error float64
}

// Periods is the length of the portfolio's history.
func (p Portfolio) Periods() int { return len(p.Returns[0]) }

// gains returns what the portfolio would have made in every run of horizon periods.
func (p Portfolio) gains(ctx context.Context, horizon int) ([]float64, error) {
	gains := make([]float64, p.Periods()-horizon+1)
	for asset, returns := range p.Returns {
		for start := range gains {
			if start%blockPaths == 0 && ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			total := 0.0
			for _, r := range returns[start : start+horizon] {
				if !p.Additive {
					r *= 1 + total
				}
				total += r
			}
			gains[start] += p.Exposures[asset] * total
		}
	}
	return gains, nil
}

// Historical replays the history, which has at least horizon periods.
func (p Portfolio) Historical(ctx context.Context, confidence float64, horizon int) (Tail, error) {
	gains, err := p.gains(ctx, horizon)
	if err != nil {
		return Tail{}, err
	}
	tail := tailOf(gains, confidence)
	tail.Error = math.NaN()
	return tail, nil
}

// Parametric takes each period's gain to be normal and independent. It needs two periods.
func (p Portfolio) Parametric(ctx context.Context, confidence float64, horizon int) (Tail, error) {
	gains, err := p.gains(ctx, 1)
	if err != nil {
		return Tail{}, err
	}
	mean, variance := meanVariance(gains)
	mean, deviation := mean*float64(horizon), math.Sqrt(variance*float64(horizon))
	z := distuv.UnitNormal.Quantile(confidence)
	return Tail{z*deviation - mean, deviation*distuv.UnitNormal.Prob(z)/(1-confidence) - mean, math.NaN()}, nil
}

// tailOf overwrites gains.
func tailOf(gains []float64, confidence float64) Tail {
	losses := gains
	for i, gain := range gains {
		losses[i] = 0 - gain // which is never -0
	}
	slices.Sort(losses)
	atRisk := quantile(losses, confidence)
	first, _ := slices.BinarySearch(losses, atRisk)
	// The count of losses below a quantile is binomial, so this many on either side span two standard errors.
	spread := math.Sqrt(confidence * (1 - confidence) / float64(len(losses)))
	width := quantile(losses, min(1, confidence+2*spread)) - quantile(losses, max(0, confidence-2*spread))
	return Tail{atRisk, max(atRisk, meanOf(losses[first:])), width / 4}
}

// quantile interpolates as spreadsheets and NumPy do, which neither of gonum's rules does.
func quantile(sorted []float64, p float64) float64 {
	place := p * float64(len(sorted)-1)
	// Rounding must not decide whether the loss at a whole place is in the tail.
	if whole := math.Round(place); math.Abs(place-whole) <= 1e-14*whole {
		return sorted[int(whole)]
	}
	below, part := math.Modf(place)
	low, high := sorted[int(below)], sorted[int(below)+1]
	return low + part*(high-low)
}
