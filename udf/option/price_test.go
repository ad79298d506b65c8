package option

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func atTheMoney(style Style, method Method, steps int, paths int64) Contract {
	return Contract{
		Style: style, Spot: 100, Strike: 100, Maturity: 1, Rate: 0.05, Volatility: 0.2,
		Method: method, Steps: steps, Paths: paths, Seed: 1,
	}
}

func price(t testing.TB, p Pricer, contracts ...Contract) []Estimate {
	t.Helper()
	estimates, err := p.Price(t.Context(), contracts...)
	if err != nil {
		t.Fatal(err)
	}
	return estimates
}

func blackScholes(c Contract) float64 {
	spread, sign := c.Volatility*math.Sqrt(c.Maturity), c.sign()
	d := (math.Log(c.Spot/c.Strike)+(c.Rate-c.Dividend)*c.Maturity)/spread + spread/2
	return sign * (c.Spot*math.Exp(-c.Dividend*c.Maturity)*normalBelow(sign*d) -
		c.Strike*math.Exp(-c.Rate*c.Maturity)*normalBelow(sign*(d-spread)))
}

// naive walks the same draws as the kernels, one path at a time, in double precision.
func naive(c Contract) Estimate {
	dt, n := c.Maturity/float64(c.Steps), float64(c.Paths)
	var sum, squares float64
	for path := range c.Paths {
		spot, mean := c.Spot, 0.0
		for _, draw := range referenceNormals(c.Seed, path, c.Steps) {
			shock := c.Volatility * math.Sqrt(dt) * draw
			spot *= math.Exp((c.Rate-c.Dividend-c.Volatility*c.Volatility/2)*dt + shock)
			mean += spot / float64(c.Steps)
		}
		underlying := map[Style]float64{European: spot, Asian: mean}[c.Style]
		paid := math.Exp(-c.Rate*c.Maturity) * max(c.sign()*(underlying-c.Strike), 0)
		sum, squares = sum+paid, squares+paid*paid
	}
	return Estimate{Price: sum / n, StdError: math.Sqrt((squares - sum*sum/n) / (n - 1) / n)}
}

func randomBook(size int, style Style, method Method, paths int64) []Contract {
	r := rand.New(rand.NewPCG(1, 2))
	book := make([]Contract, size)
	for i := range book {
		book[i] = Contract{
			Style: style, Put: r.IntN(2) == 0, Spot: 100, Strike: 70 + 60*r.Float64(), Maturity: 0.5 + 3*r.Float64(),
			Rate: 0.2*r.Float64() - 0.05, Dividend: 0.1 * r.Float64(), Volatility: 0.2 + 0.5*r.Float64(),
			Method: method, Steps: 1 + r.IntN(40), Paths: paths + r.Int64N(100), Seed: r.Uint64(),
		}
	}
	return book
}

func TestPlainMatchesDoublePrecisionOnTheSameDraws(t *testing.T) {
	book := slices.Concat(randomBook(10, European, Plain, 2000), randomBook(10, Asian, Plain, 2000))
	book = append(book, atTheMoney(Asian, Plain, 36, 20_001), atTheMoney(Asian, Plain, MaxSteps, 10))
	for i, got := range price(t, Pricer{}, book...) {
		want := naive(book[i])
		if !(math.Abs(got.Price-want.Price)+math.Abs(got.StdError-want.StdError) < 1e-4*want.StdError) {
			t.Errorf("%+v: got %v, want %v", book[i], got, want)
		}
	}
}

func TestSameAnswerOnAnyKernelAndThreads(t *testing.T) {
	book := slices.Concat(randomBook(8, European, Plain, 30_000), randomBook(8, Asian, Plain, 30_000),
		randomBook(8, European, Auto, 200_000), randomBook(8, Asian, Auto, 30_000))
	var want []Estimate
	for _, c := range book {
		want = append(want, price(t, Pricer{Threads: 1, Kernel: Portable}, c)...)
	}
	eachKernel(t, func(t *testing.T, k kernel) {
		for _, threads := range []int{1, 2, 7} {
			if got := price(t, Pricer{Threads: threads, Kernel: k.name}, book...); !slices.Equal(got, want) {
				t.Errorf("%d threads:\n got %v\nwant %v", threads, got, want)
			}
		}
	})
}

// checkScores wants errors that, in units of their standard errors, look like standard normal draws.
func checkScores(t *testing.T, got []Estimate, want func(i int) Estimate) {
	t.Helper()
	var sum, squares float64
	for i, e := range got {
		score := (e.Price - want(i).Price) / math.Hypot(e.StdError, want(i).StdError)
		sum, squares = sum+score, squares+score*score
	}
	n := float64(len(got))
	if !(math.Abs(sum) < 4*math.Sqrt(n) && math.Abs(squares-n) < 4*math.Sqrt(2*n)) {
		t.Errorf("scores have mean %.3f and variance %.3f", sum/n, squares/n)
	}
}

func TestEuropeanErrorsAreHonest(t *testing.T) {
	for _, method := range []Method{Plain, Auto} {
		book := randomBook(500, European, method, 10_000)
		checkScores(t, price(t, Pricer{}, book...), func(i int) Estimate { return Estimate{Price: blackScholes(book[i])} })
	}
}

func TestAsianAutoAgreesWithPlainAndBeatsIt(t *testing.T) {
	plain, auto := randomBook(300, Asian, Plain, 10_000), randomBook(300, Asian, Auto, 10_000)
	for i := range auto {
		auto[i].Seed++
	}
	rough, fine := price(t, Pricer{}, plain...), price(t, Pricer{}, auto...)
	checkScores(t, rough, func(i int) Estimate { return fine[i] })
	for i := range auto {
		if fine[i].StdError > rough[i].StdError {
			t.Errorf("%+v: auto has %v, plain %v", auto[i], fine[i], rough[i])
		}
	}
}

// A call less a put is the discounted mean of the forwards less the strike, whatever the volatility.
func TestAsianParity(t *testing.T) {
	calls := randomBook(300, Asian, Auto, 10_000)
	puts := slices.Clone(calls)
	for i := range calls {
		calls[i].Put, puts[i].Put, puts[i].Seed = false, true, puts[i].Seed+1
	}
	putPrices := price(t, Pricer{}, puts...)
	checkScores(t, price(t, Pricer{}, calls...), func(i int) Estimate {
		c, want := calls[i], putPrices[i]
		for step := 1; step <= c.Steps; step++ {
			forward := c.Spot * math.Exp((c.Rate-c.Dividend)*c.Maturity*float64(step)/float64(c.Steps))
			want.Price += math.Exp(-c.Rate*c.Maturity) * (forward - c.Strike) / float64(c.Steps)
		}
		return want
	})
}

func TestAutoAtTheLimits(t *testing.T) {
	for _, strike := range []float64{1e-6, 30, 100, 400, 1e9} {
		for _, volatility := range []float64{1e-9, 1e-3, 0.2, MaxSpread} {
			for _, rate := range []float64{-MaxRate, 0, MaxRate} {
				for _, put := range []bool{false, true} {
					c := atTheMoney(European, Auto, 12, 20_000)
					c.Strike, c.Volatility, c.Rate, c.Put = strike, volatility, rate, put
					asian := c
					asian.Style = Asian
					got, want := price(t, Pricer{}, c, asian), blackScholes(c)
					if !(math.Abs(got[0].Price-want) <= 4*got[0].StdError+1e-8) {
						t.Errorf("%+v: got %v, want %v", c, got[0], want)
					}
					if sum := got[1].Price + got[1].StdError; math.IsNaN(sum) || math.IsInf(sum, 0) {
						t.Errorf("%+v: got %v", asian, got[1])
					}
				}
			}
		}
	}
}

func TestWithoutRandomnessThePriceIsExact(t *testing.T) {
	still, expired := atTheMoney(Asian, Auto, 2, 100), atTheMoney(European, Plain, 1, 100)
	still.Volatility, expired.Maturity, expired.Strike = 0, 0, 90
	want := []float64{math.Exp(-0.05) * (50*math.Exp(0.025) + 50*math.Exp(0.05) - 100), 10}
	for i, got := range price(t, Pricer{}, still, expired) {
		if !(math.Abs(got.Price-want[i]) < 1e-12) || got.StdError != 0 {
			t.Errorf("got %v, want %v", got, want[i])
		}
	}
}

func TestHugeRunStopsWhenCancelledAndHoldsLittle(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Pricer{}.Price(ctx, atTheMoney(Asian, Plain, MaxSteps, MaxPathSteps/MaxSteps))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, context.DeadlineExceeded) || allocated > 1<<20 {
		t.Errorf("got %v after allocating %d bytes", err, allocated)
	}
}

func TestRefusals(t *testing.T) {
	good := atTheMoney(European, Auto, 1, 100)
	bad := good
	bad.Rate = math.NaN()
	if _, err := (Pricer{}).Price(t.Context(), good, bad); err == nil || !strings.HasPrefix(err.Error(), "contract 2: rate") {
		t.Errorf("a NaN rate gives %v", err)
	}
	if _, err := (Pricer{Kernel: "mmx"}).Price(t.Context(), good); err == nil || !strings.Contains(err.Error(), "mmx") {
		t.Errorf("an unknown kernel gives %v", err)
	}
}
