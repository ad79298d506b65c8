package option

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

// unbiased returns a contract of each style that has no bias, and a truePrice.
func unbiased(method Method, paths int64) []Contract {
	var book []Contract
	for _, style := range []Style{European, Asian, GeometricAsian, Barrier, Barrier, Lookback, Lookback} {
		c := atTheMoney(style, method, map[Style]int{Asian: 2, GeometricAsian: 7}[style], paths)
		c.Dividend, c.Put = 0.02, len(book)%2 == 1
		if style == Barrier {
			c.Up, c.KnockIn, c.Barrier = c.Put, c.Put, 100-12*c.sign()
		}
		book = append(book, c)
	}
	return book
}

func seeded(c Contract, seeds int) []Contract {
	book := slices.Repeat([]Contract{c}, seeds)
	for i := range book {
		book[i].Seed = uint64(i + 1)
	}
	return book
}

func TestIntervalsCoverTheTruePrice(t *testing.T) {
	for _, method := range Methods {
		total, book := 0, unbiased(method, 4000)
		for _, c := range book {
			want, covered := truePrice(c), 0
			for _, e := range price(t, Pricer{}, seeded(c, 200)...) {
				if math.Abs(e.Price-want) <= 1.96*e.StdError {
					covered++
				}
			}
			// The count is binomial, with a mean of 190 and a deviation of 3.1.
			if total += covered; covered < 180 || covered > 198 {
				t.Errorf("%+v: %d of 200 intervals cover %v", c, covered, want)
			}
		}
		if share := float64(total) / float64(200*len(book)); math.Abs(share-0.95) > 0.025 {
			t.Errorf("%s covers %.3f", method, share)
		}
	}
}

func TestStepsDoNotBiasBarriersOrLookbacks(t *testing.T) {
	for _, c := range unbiased(Plain, 1000)[3:] {
		c.Steps = 9
		checkScores(t, price(t, Pricer{}, seeded(c, 100)...), func(int) Estimate { return Estimate{Price: truePrice(c)} })
	}
}

func TestEveryMethodBeatsPlain(t *testing.T) {
	book := func(method Method) []Contract {
		american := atTheMoney(American, method, 10, 1<<14)
		american.Put = true
		return append(unbiased(method, 1<<14), atTheMoney(Asian, method, 100, 1<<14), american)
	}
	plain := price(t, Pricer{}, book(Plain)...)
	for method, gain := range map[Method]float64{Auto: 1.2, Sobol: 10, Antithetic: 1.02, ControlVariate: 1.05} {
		for i, e := range price(t, Pricer{}, book(method)...) {
			if e.StdError*gain > plain[i].StdError || math.Abs(e.Price-plain[i].Price) > 4*math.Hypot(e.StdError, plain[i].StdError) {
				t.Errorf("%+v: got %v ± %v, and plain %v ± %v", book(method)[i], e.Price, e.StdError, plain[i].Price, plain[i].StdError)
			}
		}
	}
}

func TestGreeksAndTheirErrorsAreHonest(t *testing.T) {
	for _, method := range []Method{Auto, Plain, Sobol} {
		for _, c := range unbiased(method, 2000) {
			c.Greeks = true
			want, estimates := trueGreeks(c, 2e-4), price(t, Pricer{}, seeded(c, 50)...)
			for greek, name := range GreekNames {
				t.Run(fmt.Sprint(method, "/", c.Style, "/", name), func(t *testing.T) {
					var got []Estimate
					for _, e := range estimates {
						got = append(got, Estimate{Price: e.Greeks[greek].Value, StdError: e.Greeks[greek].StdError})
					}
					if c.Style != Lookback || greek != gamma {
						checkScores(t, got, func(int) Estimate { return Estimate{Price: want[greek]} })
					} else if math.Abs(got[0].Price) > 1e-12 {
						t.Errorf("a price in proportion to spot has a gamma of %v", got[0].Price)
					}
				})
			}
		}
	}
}

// Each strike puts the jump in delta at another place among the points.
func TestSobolGreeksAllowForAJumpThatNoPointSees(t *testing.T) {
	book := randomBook(300, European, Sobol, 500)
	for i := range book {
		book[i].Greeks = true
	}
	for i, e := range price(t, Pricer{}, book...) {
		if got, want := e.Greeks[delta], trueGreeks(book[i], 1e-4)[delta]; math.Abs(got.Value-want) > 4.5*got.StdError {
			t.Errorf("%+v: got %v, want %v", book[i], got, want)
		}
	}
}

func everyKind(paths int64) (book []Contract) {
	for _, method := range Methods {
		american := atTheMoney(American, method, 5, paths)
		american.Dividend = 0.08
		book = append(append(book, unbiased(method, paths)...), american)
	}
	return book
}

func TestThreadsNeighboursAndGreeksChangeNoPrice(t *testing.T) {
	book := everyKind(10_000)
	without := price(t, Pricer{Threads: 2}, book...)
	for i := range book {
		book[i].Greeks = true
	}
	for i, got := range price(t, Pricer{Threads: 5}, book...) {
		if alone := price(t, Pricer{Threads: 1}, book[i])[0]; got != alone || got.Price != without[i].Price || !got.HasGreeks {
			t.Errorf("%+v: got %v, alone %v, without Greeks %v", book[i], got, alone, without[i])
		}
	}
}

func TestTargetsAreMetWithoutWaste(t *testing.T) {
	book := everyKind(0)
	for i, pilot := range price(t, Pricer{}, everyKind(pilotPaths)...) {
		book[i].TargetError = pilot.StdError / 3
	}
	for i, e := range price(t, Pricer{}, book...) {
		c := book[i]
		if e.StdError > c.TargetError || e.StdError < c.TargetError/5 {
			t.Errorf("%+v: got %+v", c, e)
		}
		c.TargetError, c.Paths = 0, e.Paths
		if again := price(t, Pricer{}, c)[0]; again != e {
			t.Errorf("%+v: got %+v, but %+v from its paths", c, e, again)
		}
	}
	for _, c := range everyKind(0) {
		c.TargetError = 1e-20
		if _, err := (Pricer{}).Price(t.Context(), c); err == nil || !strings.Contains(err.Error(), "target_error") {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestATargetIsNotMetByPathsThatNeverPay(t *testing.T) {
	c := atTheMoney(European, Plain, 1, 0)
	c.Strike, c.TargetError = 250, 2e-5
	if e := price(t, Pricer{}, c)[0]; e.Price == 0 || math.Abs(e.Price-blackScholes(c)) > 4*c.TargetError {
		t.Errorf("got %+v, want %v", e, blackScholes(c))
	}
}

func TestExtremeTermsGiveFinitePrices(t *testing.T) {
	var book []Contract
	for i, c := range everyKind(64) {
		for j, terms := range [][4]float64{ // maturity, volatility, rate, dividend
			{0, 0.2, 0.05, 0}, {1, 0, 0.05, 0.01}, {1, 1e-9, 0.05, 0.07}, {1e-12, 0.2, 0.05, 0.01}, {1, 5, 2, 0.1}, {100, 0.5, -2, 2},
			{100, 0.01, 2, -2}, {100, 1e-200, -2, -1.9}, {1, 1e-200, 0.05, 0.01},
		} {
			c.Maturity, c.Volatility, c.Rate, c.Dividend, c.Greeks = terms[0], terms[1], terms[2], terms[3], true
			c.Strike, c.Put = []float64{1e-9, 100, 1e15}[(i+j)%3], (i/8+j)%2 == 0
			book = append(book, c)
		}
	}
	for i, e := range price(t, Pricer{}, book...) {
		if sum := e.Price + e.StdError; math.IsNaN(sum) || sum > math.MaxFloat64 || book[i].spread() == 0 && e.StdError != 0 {
			t.Errorf("%+v: got %+v", book[i], e)
		}
	}
}

func TestEveryStyleStopsWhenCancelled(t *testing.T) {
	for _, c := range everyKind(MaxSobolPaths)[8:24] {
		c.Steps = MaxSteps
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
		if _, err := (Pricer{}).Price(ctx, c); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%+v: got %v", c, err)
		}
		cancel()
	}
}

// The first 2^k points have one in each slice of every axis, and the first two axes one in each square of a grid.
func TestScrambledSobolPointsStayEven(t *testing.T) {
	const count = 1024
	random := newSource(3, scramblingStream)
	random.moveTo(0)
	points, seen := newSobolPoints(sobolDimensions, random.Rand), map[[2]int]bool{}
	for range count {
		point := points.next()
		seen[[2]int{-1 - int(32*point[0]), int(32 * point[1])}] = true
		for axis, x := range point {
			seen[[2]int{axis, int(count * x)}] = true
		}
	}
	if len(seen) != count*(sobolDimensions+1) {
		t.Errorf("%d cells are filled", len(seen))
	}
	var polynomials []uint32
	for p := nextPrimitive(1); p < 64; p = nextPrimitive(p) {
		polynomials = append(polynomials, p)
	}
	if want := []uint32{3, 7, 11, 13, 19, 25, 37, 41, 47, 55, 59, 61}; !slices.Equal(polynomials, want) { // OEIS A091250
		t.Errorf("the primitive polynomials are %v", polynomials)
	}
}
