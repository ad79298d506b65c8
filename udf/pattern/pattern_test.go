package pattern

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNearestEqualsAGreedyPickFromAllSorted(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		distances, count, apart := make([]float64, r.IntN(4*block)), 1+r.IntN(200), 1+r.IntN(1<<r.IntN(13))
		var all, want []Match
		for i := range distances {
			distances[i] = float64(r.IntN(500))
			all = append(all, Match{i, distances[i]})
		}
		slices.SortStableFunc(all, func(a, b Match) int { return cmp.Compare(a.Distance, b.Distance) })
		for _, m := range all {
			if len(want) < count && !slices.ContainsFunc(want, func(o Match) bool { return max(o.Start-m.Start, m.Start-o.Start) < apart }) {
				want = append(want, m)
			}
		}
		if got := Nearest(distances, count, apart); !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}
