package mining

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// These turn a median and a mean absolute deviation into the standard deviation of normal data.
const (
	medianDeviationScale = 1.482602218505602
	meanDeviationScale   = 1.2533141373155003
)

// RobustZ fills scores with each row's robust z-score in the column where it is furthest from 0, and columns with
// that column. Where over half of a column is one value, its mean absolute deviation stands in for the median one.
func RobustZ(ctx context.Context, rows Matrix, scores []float64, columns []int32, advance func(int64)) error {
	for j := range rows.Width {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		column := rows.column(j)
		middle := median(column)
		for i, x := range column {
			column[i] = math.Abs(x - middle)
		}
		spread := medianDeviationScale * median(column)
		if spread == 0 {
			spread = meanDeviationScale * stat.Mean(column, nil)
		}
		if advance(int64(len(column))); spread == 0 {
			continue
		}
		for i := range scores {
			z := min(max((rows.Row(i)[j]-middle)/spread, -math.MaxFloat64), math.MaxFloat64)
			if math.Abs(z) > math.Abs(scores[i]) {
				scores[i], columns[i] = z, int32(j)
			}
		}
	}
	return nil
}

// Cutoff returns the size that a share of the scores exceed, but for ties.
func Cutoff(scores []float64, share float64) float64 {
	sizes := make([]float64, len(scores))
	for i, score := range scores {
		sizes[i] = math.Abs(score)
	}
	// The lower neighbour marks the same rows as an interpolated quantile would.
	return nthLeast(sizes, int((1-share)*float64(len(sizes)-1)+1e-9))
}

// nthLeast moves what is less than its result before position n. It takes linear time, as a sort cannot be cancelled.
func nthLeast(values []float64, n int) float64 {
	random := newRandom(0, 0)
	for low, high := 0, len(values)-1; low < high; {
		pivot, i, j := values[low+random.IntN(high-low+1)], low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			low = i
		}
		if n < i {
			high = j
		}
	}
	return values[n]
}

// median reorders its argument.
func median(values []float64) float64 {
	half := len(values) / 2
	upper := nthLeast(values, half)
	if len(values)%2 == 1 {
		return upper
	}
	return (slices.Max(values[:half]) + upper) / 2
}
