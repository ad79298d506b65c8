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
func RobustZ(ctx context.Context, rows Matrix, scores []float64, columns []int32) error {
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
		if spread == 0 {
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

// median sorts its argument.
func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
