package risk

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func TestDeviationForgetsAnOutlier(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for window := 2; window < 12; window++ {
		d := Deviation{Window: window}
		var seen []float64
		for i := range 100 {
			x := random.NormFloat64()
			if i == 30 {
				x = 1e15
			}
			seen = append(seen, x)
			got := d.Next(x)
			if len(seen) < window {
				if !math.IsNaN(got) {
					t.Fatalf("window %d has %v after %d numbers", window, got, len(seen))
				}
			} else if want := stat.StdDev(seen[len(seen)-window:], nil); !(math.Abs(got-want) <= 1e-11*want) {
				t.Fatalf("window %d at %d: got %v, want %v", window, i, got, want)
			}
		}
	}
}

func simulated(ctx context.Context, seed uint64) (Tail, error) {
	// The log returns have mean 0 and deviation 0.1.
	p := Portfolio{Exposures: []float64{100}, Returns: [][]float64{{math.Expm1(-0.1), 0, math.Expm1(0.1)}}}
	return p.MonteCarlo(ctx, 0.95, 4, Simulation{Paths: 10_000, Seed: seed, Done: func(int) {}})
}

func TestMonteCarloCoversTheLognormalQuantile(t *testing.T) {
	z := distuv.UnitNormal.Quantile(0.05)
	atRisk, shortfall := -100*math.Expm1(0.2*z), 100*(1-math.Exp(0.02)*distuv.UnitNormal.CDF(z-0.2)/0.05)
	covered, mean := 0, 0.0
	for seed := range uint64(200) {
		tail, err := simulated(t.Context(), seed)
		if err != nil {
			t.Fatal(err)
		}
		if mean += tail.Shortfall / 200; math.Abs(tail.ValueAtRisk-atRisk) < 1.96*tail.Error {
			covered++
		}
	}
	if covered < 180 || covered > 198 || math.Abs(mean-shortfall) > 0.1 {
		t.Errorf("%d of 200 intervals hold the quantile; the shortfall is %v, want %v", covered, mean, shortfall)
	}
}

func TestMonteCarloIgnoresThreadsAndStops(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone, _ := simulated(t.Context(), 7)
	runtime.GOMAXPROCS(5)
	if together, err := simulated(t.Context(), 7); err != nil || together != alone {
		t.Errorf("one thread gives %v, and five give %v, %v", alone, together, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := simulated(ctx, 7); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled simulation gives %v", err)
	}
}

func TestPositionAgreesWithTradingUnitByUnit(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, fifo := range []bool{false, true} {
		p := Position{FIFO: fifo}
		var units []float64 // what each open unit cost, with the position's sign
		for trade := range 2000 {
			sign, count, price := float64(random.IntN(2)*2-1), random.IntN(9), float64(1+random.IntN(99))
			p.Trade(big.NewRat(int64(sign)*int64(count), 1), big.NewRat(int64(price), 1), new(big.Rat))
			for range count {
				if len(units) > 0 && units[0]*sign < 0 {
					units = units[1:]
				} else {
					units = append(units, sign*price)
				}
			}
			want := 0.0
			for _, cost := range units {
				want += cost
			}
			for i := 0; i < len(units) && !fifo; i++ {
				units[i] = want / float64(len(units))
			}
			if got, _ := p.Cost().Float64(); math.Abs(got-want) > 1e-6 {
				t.Fatalf("fifo %v, trade %d: the cost is %v, want %v", fifo, trade, got, want)
			}
		}
	}
}
