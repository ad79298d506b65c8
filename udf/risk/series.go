package risk

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Series is numbers at strictly increasing times.
type Series struct {
	Times  []int64
	Values []float64
}

// Align returns each series' values at the times that all of them have. They may share memory with the series.
func Align(all ...Series) [][]float64 {
	common := all[0].Times
	for _, s := range all[1:] {
		if !slices.Equal(common, s.Times) {
			common = pick(s.Times, s.Times, common)
		}
	}
	aligned := make([][]float64, len(all))
	for i, s := range all {
		if aligned[i] = s.Values; len(s.Times) > len(common) {
			aligned[i] = pick(s.Values, s.Times, common)
		}
	}
	return aligned
}

// pick returns the values whose times are wanted.
func pick[T int64 | float64](values []T, times, wanted []int64) []T {
	picked := make([]T, 0, min(len(times), len(wanted)))
	for i, j := 0, 0; i < len(times) && j < len(wanted); {
		switch {
		case times[i] < wanted[j]:
			i++
		case times[i] > wanted[j]:
			j++
		default:
			picked = append(picked, values[i])
			i, j = i+1, j+1
		}
	}
	return picked
}

// Over returns the changes between neighbours. A nil Change returns the values as they are.
func (c Change) Over(values []float64) []float64 {
	if c == nil || len(values) == 0 {
		return values
	}
	changes := make([]float64, len(values)-1)
	for i := range changes {
		changes[i] = c(values[i], values[i+1])
	}
	return changes
}

// Fit is the least-squares line of y on x.
type Fit struct {
	Observations                         int
	Beta, Alpha, Correlation, Covariance float64
	// BetaError is the standard error of Beta.
	BetaError float64
}

// Sample is the changes of a series, ready to be compared with many others.
type Sample struct {
	series         Series
	change         Change
	centred        []float64
	mean, variance float64
}

// NewSample measures a series' changes.
func NewSample(series Series, change Change) *Sample {
	s := &Sample{series: series, change: change, centred: slices.Clone(change.Over(series.Values))}
	s.mean, s.variance = meanVariance(s.centred)
	floats.AddConst(-s.mean, s.centred)
	return s
}

// Regress fits y to x, by their changes between the times that both have.
func Regress(y, x *Sample) Fit {
	if !slices.Equal(y.series.Times, x.series.Times) {
		both := Align(y.series, x.series)
		y, x = NewSample(Series{Values: both[0]}, y.change), NewSample(Series{Values: both[1]}, x.change)
	}
	none, count := math.NaN(), len(x.centred)
	fit := Fit{count, none, none, none, none, none}
	if count < 2 {
		return fit
	}
	if fit.Covariance = 0; x.variance > 0 && y.variance > 0 {
		fit.Covariance = floats.Dot(x.centred, y.centred) / float64(count-1)
		fit.Correlation = max(-1, min(1, fit.Covariance/math.Sqrt(x.variance*y.variance)))
		if slices.Equal(x.centred, y.centred) {
			fit.Covariance, fit.Correlation = x.variance, 1
		}
	}
	if x.variance == 0 {
		return fit
	}
	fit.Beta = fit.Covariance / x.variance
	fit.Alpha = y.mean - fit.Beta*x.mean
	if count > 2 {
		fit.BetaError = math.Sqrt(max(0, y.variance-fit.Beta*fit.Covariance) / x.variance / float64(count-2))
	}
	return fit
}

// meanOf avoids stat.Mean, whose last digit depends on where the numbers lie in memory.
func meanOf(x []float64) float64 { return floats.SumCompensated(x) / float64(len(x)) }

// meanVariance takes numbers that differ only by rounding, such as the returns of steady growth, as constant.
func meanVariance(x []float64) (mean, variance float64) {
	const rounding = 1e-14
	mean = meanOf(x)
	for _, v := range x {
		variance += (v - mean) * (v - mean)
	}
	if variance /= float64(len(x) - 1); math.Sqrt(variance) > rounding*math.Abs(mean) {
		return mean, variance
	}
	return mean, 0
}
