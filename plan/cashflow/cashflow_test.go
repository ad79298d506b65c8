package cashflow

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Flows are multiplied out from chosen rates, the first two of which may lie within one step of the search.
func TestFindsEveryRate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		want := []float64{random.Float64()*2 - 0.9}
		if random.IntN(2) == 0 {
			want = append(want, want[0]+2e-5+random.Float64()*1e-3)
		}
		for range random.IntN(3) {
			want = append(want, want[len(want)-1]+0.3+random.Float64())
		}
		flows := []Flow{{Amount: -1000}}
		for _, rate := range want {
			flows = append(flows, Flow{Time: float64(len(flows))})
			for i := len(flows) - 1; i > 0; i-- {
				flows[i].Amount -= flows[i-1].Amount * (1 + rate)
			}
		}
		got, err := InternalRates(flows, nil)
		if err != nil {
			t.Fatal(err)
		}
		if len(got) != len(want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		for i := range want {
			if math.Abs(got[i]-want[i]) > 1e-7 {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	}
}
