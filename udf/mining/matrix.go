// Package mining clusters rows of numbers, finds outliers among them and fits logistic regressions. Each result
// depends on the rows, their order and a seed, and never on the number of threads.
package mining

import (
	"context"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"bourse/guard"
	"bourse/pace"
)

const (
	// Rows are cut into parts by their number alone, so that sums are always added in one order.
	maxParts    = 32
	minPartRows = 4096
	// rowsBetweenChecks is how many rows are worked on before looking for a cancellation.
	rowsBetweenChecks = 512
)

// Matrix holds rows of finite numbers, one after another.
type Matrix struct {
	Width  int
	Values []float64
}

// Rows returns the number of rows.
func (m Matrix) Rows() int { return len(m.Values) / m.Width }

// Row returns a row, which shares the matrix's memory.
func (m Matrix) Row(i int) []float64 { return m.Values[i*m.Width : (i+1)*m.Width] }

// Slice returns the rows from one position up to another.
func (m Matrix) Slice(from, to int) Matrix {
	return Matrix{Width: m.Width, Values: m.Values[from*m.Width : to*m.Width]}
}

func (m Matrix) column(j int) []float64 {
	column := make([]float64, m.Rows())
	for i := range column {
		column[i] = m.Values[i*m.Width+j]
	}
	return column
}

// Scaling is each column's mean and population standard deviation. A constant column's deviation counts as 1.
type Scaling struct{ Means, Deviations []float64 }

// Standardize gives each column a mean of 0 and a deviation of 1, in place, but for those that keep marks.
func (m Matrix) Standardize(keep []bool) Scaling {
	s := Scaling{Means: make([]float64, m.Width), Deviations: make([]float64, m.Width)}
	for j := range m.Width {
		if s.Deviations[j] = 1; keep != nil && keep[j] {
			continue
		}
		// Measuring from the first value makes a constant column exactly 0, whatever its mean would round to.
		column, first := m.column(j), m.Values[j]
		for i := range column {
			column[i] -= first
		}
		mean, deviation := stat.PopMeanStdDev(column, nil)
		if s.Means[j] = first + mean; deviation > 0 {
			s.Deviations[j] = deviation
		}
		for i, x := range column {
			m.Values[i*m.Width+j] = (x - mean) / s.Deviations[j]
		}
	}
	return s
}

func partsOf(rows int) int { return min(maxParts, (rows+minPartRows-1)/minPartRows) }

// inParts visits every row, a stretch at a time. Parts run in parallel, and each part's stretches in order.
func inParts(ctx context.Context, rows int, visit func(part, from, to int)) error {
	parts := partsOf(rows)
	return Each(ctx, parts, func(part int) error {
		end := rows * (part + 1) / parts
		for from := rows * part / parts; from < end && ctx.Err() == nil; from += rowsBetweenChecks {
			pace.Yield(ctx)
			visit(part, from, min(from+rowsBetweenChecks, end))
		}
		return nil
	})
}

// Each runs numbered tasks on all cores.
func Each(ctx context.Context, tasks int, run func(task int) error) error {
	var group guard.Group
	group.SetLimit(pace.Cores())
	for task := 0; task < tasks && ctx.Err() == nil; task++ {
		pace.Yield(ctx)
		group.Go(func() error { return run(task) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return context.Cause(ctx)
}

func newRandom(seed uint64, stream int) *rand.Rand {
	mixer := rand.NewPCG(seed, uint64(stream))
	return rand.New(rand.NewPCG(mixer.Uint64(), mixer.Uint64()))
}

func squaredDistance(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for j, x := range a {
		sum += (x - b[j]) * (x - b[j])
	}
	return sum
}
