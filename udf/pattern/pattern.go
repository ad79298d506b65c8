// Package pattern finds the stretches of some series that are most like a given one.
package pattern

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Scaling is what is done to a stretch and to the pattern before their Euclidean distance is taken.
type Scaling string

// The scalings.
const (
	// ZScore takes away the mean and divides by the population's standard deviation, so only the shape counts.
	ZScore Scaling = "zscore"
	// Raw leaves the values as they are.
	Raw Scaling = "none"
)

// Pattern is what to look for.
type Pattern struct {
	scaling Scaling
	values  []float64
	// scores is nil if the values are all the same.
	scores []float64
}

// New returns false if the scaling needs a shape, and the values are all the same.
func New(values []float64, scaling Scaling) (*Pattern, bool) {
	p := &Pattern{scaling: scaling, values: values, scores: make([]float64, len(values))}
	if !standardize(p.scores, values) {
		p.scores = nil
	}
	return p, p.scores != nil || scaling == Raw
}

// Len returns the length of a stretch.
func (p *Pattern) Len() int { return len(p.values) }

// standardize writes z-scores, unless the values are all the same. Each stretch is summed afresh, as running sums would lose
// a small move on a large level. Taking away the first value makes a flat stretch exactly 0.
func standardize(scores, values []float64) bool {
	first, sum, count := values[0], 0.0, float64(len(values))
	for i, x := range values {
		scores[i] = x - first
		sum += x - first
	}
	floats.AddConst(-sum/count, scores)
	deviation := math.Sqrt(floats.Dot(scores, scores) / count)
	if deviation == 0 {
		return false
	}
	floats.Scale(1/deviation, scores)
	return true
}

// Distances writes the distance of the stretch that starts at each of the first len(distances) values. It is infinite for one
// that cannot be compared.
func (p *Pattern) Distances(distances, series []float64) {
	gaps := make([]float64, p.Len())
	for i := range distances {
		switch stretch := series[i : i+p.Len()]; {
		case p.scaling == Raw:
			floats.SubTo(gaps, stretch, p.values)
		case standardize(gaps, stretch):
			floats.Sub(gaps, p.scores)
		default:
			distances[i] = math.Inf(1)
			continue
		}
		distances[i] = math.Sqrt(floats.Dot(gaps, gaps))
	}
}

// Correlation returns Pearson's for a stretch, or NaN if it or the pattern is flat.
func (p *Pattern) Correlation(stretch []float64) float64 {
	scores := make([]float64, p.Len())
	if p.scores == nil || !standardize(scores, stretch) {
		return math.NaN()
	}
	return max(-1, min(1, floats.Dot(scores, p.scores)/float64(p.Len())))
}

// Match is a stretch, by the position of its first value.
type Match struct {
	Start    int
	Distance float64
}

// block is how many distances share one remembered minimum.
const block = 2048

// Nearest picks up to count stretches, each the nearest of those that start at least apart from all picked before it. Of equals,
// the first wins. It overwrites the distances.
func Nearest(distances []float64, count, apart int) (matches []Match) {
	within := func(b int) []float64 { return distances[b*block : min((b+1)*block, len(distances))] }
	least := make([]float64, (len(distances)+block-1)/block)
	for b := range least {
		least[b] = slices.Min(within(b))
	}
	for len(matches) < count && len(least) > 0 {
		best := floats.MinIdx(least)
		if math.IsInf(least[best], 1) {
			break
		}
		start := best*block + floats.MinIdx(within(best))
		matches = append(matches, Match{start, distances[start]})
		from, to := max(start-apart+1, 0), min(start+apart, len(distances))
		for i := from; i < to; i++ {
			distances[i] = math.Inf(1)
		}
		for b := from / block; b*block < to; b++ {
			least[b] = slices.Min(within(b))
		}
	}
	return matches
}
