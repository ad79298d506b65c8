package mining

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// roughGain is the share of its inertia that a step must gain for a start to go on. Only the best start is finished.
const roughGain = 1e-5

// KMeans is Lloyd's algorithm from several greedy k-means++ starts.
type KMeans struct {
	K, Starts, MaxIterations int
	Seed                     uint64
	// Step is called after each start.
	Step func()
}

// Clustering has its centers in ascending order, and the nearest one to each row.
type Clustering struct {
	Centers Matrix
	Cluster []int32
	// Squared is each row's squared distance from its center, and Inertia is their sum.
	Squared []float64
	Inertia float64
	// Converged says that each center is the mean of its rows.
	Converged bool
}

// TooFewRowsError says that there are fewer different rows than clusters.
type TooFewRowsError struct{ Different int }

func (e TooFewRowsError) Error() string { return fmt.Sprintf("only %d rows differ", e.Different) }

// Fit clusters the rows, of which there must be at least one.
func (k KMeans) Fit(ctx context.Context, rows Matrix) (*Clustering, error) {
	c := &Clustering{Cluster: make([]int32, rows.Rows()), Squared: make([]float64, rows.Rows())}
	var best Matrix
	least := math.Inf(1)
	for start := range k.Starts {
		if err := c.seed(ctx, rows, k.K, newRandom(k.Seed, start)); err != nil {
			return nil, err
		}
		if err := c.improve(ctx, rows, k.MaxIterations, roughGain); err != nil {
			return nil, err
		}
		if c.Inertia < least {
			best, least = c.Centers, c.Inertia
		}
		k.Step()
	}
	c.Centers = best
	if err := c.improve(ctx, rows, k.MaxIterations, math.Inf(-1)); err != nil {
		return nil, err
	}
	c.renumber()
	return c, nil
}

// seed draws a few candidates for each center, by their squared distance from those before, and keeps the best.
func (c *Clustering) seed(ctx context.Context, rows Matrix, k int, random *rand.Rand) error {
	c.Centers = Matrix{Width: rows.Width}
	for i := range c.Squared {
		c.Squared[i] = math.Inf(1)
	}
	cumulative := make([]float64, rows.Rows())
	center := rows.Row(random.IntN(rows.Rows()))
	for {
		if c.Centers.Values = append(c.Centers.Values, center...); c.Centers.Rows() == k {
			return nil
		}
		err := inParts(ctx, rows.Rows(), func(_, from, to int) {
			for i := from; i < to; i++ {
				c.Squared[i] = min(c.Squared[i], squaredDistance(rows.Row(i), center))
			}
		})
		if err != nil {
			return err
		}
		total := floats.CumSum(cumulative, c.Squared)[len(cumulative)-1]
		if total == 0 {
			return TooFewRowsError{Different: c.Centers.Rows()}
		}
		least := math.Inf(1)
		for range 2 + int(math.Log(float64(k))) {
			drawn, _ := slices.BinarySearch(cumulative, (1-random.Float64())*total)
			inertia, err := c.inertiaWith(ctx, rows, rows.Row(drawn))
			if err != nil {
				return err
			}
			if inertia < least {
				center, least = rows.Row(drawn), inertia
			}
		}
	}
}

func (c *Clustering) inertiaWith(ctx context.Context, rows Matrix, candidate []float64) (float64, error) {
	sums := make([]float64, partsOf(rows.Rows()))
	err := inParts(ctx, rows.Rows(), func(part, from, to int) {
		var sum float64
		for i := from; i < to; i++ {
			sum += min(c.Squared[i], squaredDistance(rows.Row(i), candidate))
		}
		sums[part] += sum
	})
	return floats.Sum(sums), err
}

// tally is what one pass learns. Offsets are summed from each center, which keeps large coordinates accurate.
type tally struct {
	offsets Matrix
	sizes   []float64
	inertia float64
	moved   bool
}

// improve steps until no row changes its cluster, or a step gains too little. It leaves each row with its nearest center.
func (c *Clustering) improve(ctx context.Context, rows Matrix, steps int, leastGain float64) error {
	for step, before := 0, math.Inf(1); ; step++ {
		t, err := c.assign(ctx, rows)
		if err != nil {
			return err
		}
		empty := slices.Index(t.sizes, 0)
		c.Inertia, c.Converged = t.inertia, step > 0 && !t.moved && empty < 0
		if c.Converged || step == steps || empty < 0 && before-t.inertia < leastGain*t.inertia {
			return nil
		}
		before = t.inertia
		for cluster, size := range t.sizes {
			floats.AddScaled(c.Centers.Row(cluster), 1/max(size, 1), t.offsets.Row(cluster))
		}
		if empty >= 0 {
			copy(c.Centers.Row(empty), rows.Row(floats.MaxIdx(c.Squared)))
		}
	}
}

func (c *Clustering) assign(ctx context.Context, rows Matrix) (tally, error) {
	k := c.Centers.Rows()
	tallies := make([]tally, partsOf(rows.Rows()))
	for i := range tallies {
		tallies[i] = tally{offsets: Matrix{Width: rows.Width, Values: make([]float64, k*rows.Width)}, sizes: make([]float64, k)}
	}
	err := inParts(ctx, rows.Rows(), func(part, from, to int) {
		t := tallies[part]
		for i := from; i < to; i++ {
			row, nearest, least := rows.Row(i), 0, math.Inf(1)
			for cluster := range k {
				if d := squaredDistance(row, c.Centers.Row(cluster)); d < least {
					nearest, least = cluster, d
				}
			}
			t.moved = t.moved || c.Cluster[i] != int32(nearest)
			c.Cluster[i], c.Squared[i] = int32(nearest), least
			t.inertia += least
			t.sizes[nearest]++
			offsets := t.offsets.Row(nearest)
			for j, x := range c.Centers.Row(nearest) {
				offsets[j] += row[j] - x
			}
		}
		tallies[part] = t
	})
	total := tallies[0]
	for _, t := range tallies[1:] {
		floats.Add(total.offsets.Values, t.offsets.Values)
		floats.Add(total.sizes, t.sizes)
		total.inertia, total.moved = total.inertia+t.inertia, total.moved || t.moved
	}
	return total, err
}

// renumber makes the clusters' numbers independent of the start that found them.
func (c *Clustering) renumber() {
	order := upTo(c.Centers.Rows())
	slices.SortFunc(order, func(a, b int) int { return slices.Compare(c.Centers.Row(a), c.Centers.Row(b)) })
	numbers, sorted := make([]int32, len(order)), Matrix{Width: c.Centers.Width}
	for number, cluster := range order {
		numbers[cluster], sorted.Values = int32(number), append(sorted.Values, c.Centers.Row(cluster)...)
	}
	c.Centers = sorted
	for i, cluster := range c.Cluster {
		c.Cluster[i] = numbers[cluster]
	}
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
