package risk

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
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

// Regress fits y to x. They have the same length.
func Regress(y, x []float64) Fit {
	none := math.NaN()
	fit := Fit{len(x), none, none, none, none, none}
	if len(x) < 2 {
		return fit
	}
	meanX, varianceX := meanVariance(x)
	meanY, varianceY := meanVariance(y)
	if fit.Covariance = 0; varianceX > 0 && varianceY > 0 {
		fit.Covariance = stat.Covariance(x, y, nil)
		fit.Correlation = max(-1, min(1, fit.Covariance/math.Sqrt(varianceX*varianceY)))
		if slices.Equal(x, y) {
			fit.Covariance, fit.Correlation = varianceX, 1
		}
	}
	if varianceX == 0 {
		return fit
	}
	fit.Beta = fit.Covariance / varianceX
	fit.Alpha = meanY - fit.Beta*meanX
	if len(x) > 2 {
		fit.BetaError = math.Sqrt(max(0, varianceY-fit.Beta*fit.Covariance) / varianceX / float64(len(x)-2))
	}
	return fit
}

// meanVariance takes numbers that differ only by rounding, such as the returns of steady growth, as constant.
func meanVariance(x []float64) (mean, variance float64) {
	const rounding = 1e-14
	if mean, variance = stat.MeanVariance(x, nil); !(math.Sqrt(variance) > rounding*math.Abs(mean)) {
		return mean, 0
	}
	return mean, variance
}
