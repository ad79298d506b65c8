package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

var methods = []Method{Cap, Price, Equal, Sum}

func formatRow(method Method, row Row) string {
	text := fmt.Sprint(row.Time)
	for i, number := range []decimal128.Num{row.Value, row.Divisor, row.TotalReturn} {
		if []bool{true, method.HasDivisor(), method.HasTotalReturn()}[i] {
			text += " " + new(big.Rat).SetFrac(number.BigInt(), powerOfTen(Decimals)).FloatString(Decimals)
		}
	}
	return text
}

func calculate(d Definition, ticks []tick) (rows []string, err error) {
	c, err := New(context.Background(), d, func(row Row) error {
		rows = append(rows, formatRow(d.Method, row))
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, t := range ticks {
		if err := c.Tick(t.ticker, t.time, decimal128.FromI64(t.cents)); err != nil {
			return nil, err
		}
	}
	err = c.Finish()
	return rows, err
}

// randomMarket crowds its events into few instants, so that every kind meets every other.
func randomMarket(r *rand.Rand, end int64) naive {
	n := naive{Definition: Definition{Base: big.NewRat(1+r.Int64N(1e6), 100), PriceScale: 2, Tickers: 1 + r.IntN(4)}}
	for ticker := range n.Tickers {
		bounds := []int64{Always, r.Int64N(end), r.Int64N(end), r.Int64N(end), Forever}
		slices.Sort(bounds)
		for i := range 4 {
			if shares := big.NewRat(1e12*(1+r.Int64N(2))+1, 8); r.IntN(4) > 0 {
				n.Memberships = append(n.Memberships, Membership{ticker, shares, bounds[i], bounds[i+1]})
			}
		}
	}
	for range r.IntN(8) {
		kind := []ActionKind{Split, Dividend}[r.IntN(2)]
		n.Actions = append(n.Actions, Action{r.IntN(n.Tickers), r.Int64N(end), kind, big.NewRat(1+r.Int64N(7), 2)})
	}
	for range r.IntN(40) {
		n.ticks = append(n.ticks, tick{r.IntN(n.Tickers), r.Int64N(end - 2), 1 + r.Int64N(1e5)})
	}
	slices.SortStableFunc(n.ticks, func(a, b tick) int { return cmp.Compare(a.time, b.time) })
	return n
}

func TestEveryDigitMatchesNaiveRecomputation(t *testing.T) {
	const end = 16
	compared := 0
	for seed := range uint64(500) {
		market := randomMarket(rand.New(rand.NewPCG(seed, 0)), end)
		for _, market.Method = range methods {
			want, ok := market.rows(end)
			got, err := calculate(market.Definition, market.ticks)
			if ok != (err == nil) || ok && !slices.Equal(got, want) {
				t.Fatalf("seed %d, %s:\n got %q, %v\nwant %q, %v", seed, market.Method, got, err, want, ok)
			}
			compared += len(want)
		}
	}
	if compared < 10_000 {
		t.Errorf("only %d rows were compared", compared)
	}
}

func TestExactHalfRoundsUp(t *testing.T) {
	d := Definition{Method: Sum, Base: big.NewRat(1, 1), PriceScale: 2, Tickers: 1}
	d.Memberships = []Membership{{0, big.NewRat(1, 1e9), Always, Forever}}
	got, err := calculate(d, []tick{{0, 1, 15}, {0, 2, 25}, {0, 3, 24}})
	if want := []string{"1 0.0000000002", "2 0.0000000003", "3 0.0000000002"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestRoundingCarriesThroughEveryWord(t *testing.T) {
	half := new(big.Int).Lsh(big.NewInt(1), fractionBits-1)
	for _, width := range []uint{0, 1, 64, 65, 126, 127, 128, 129, 200} {
		power := new(big.Int).Lsh(big.NewInt(1), width)
		want := TooLarge
		if width < 127 {
			want = decimal128.FromBigInt(power)
		}
		fixed := new(big.Int).Lsh(power, fractionBits)
		if got := rounded(fixed.Sub(fixed, half).Bits()); got != want {
			t.Errorf("2^%d - 1/2 gives %v", width, got.BigInt())
		}
	}
}

func TestInputWithoutALevelIsRefused(t *testing.T) {
	one := big.NewRat(1, 1)
	always := Membership{0, one, Always, Forever}
	for _, c := range []struct {
		method  Method
		members []Membership
		ticks   []tick
		want    Error
	}{
		{Cap, []Membership{always, {0, one, 5, 9}}, nil, Error{0, 5, "has two memberships that overlap"}},
		{Cap, []Membership{{1, one, 9, 5}}, nil, Error{1, 5, "leaves before it joins"}},
		{Sum, []Membership{always, {1, one, 5, 9}}, []tick{{0, 1, 1}, {1, 5, 1}}, Error{1, 5, "joins without an earlier price"}},
		{Cap, []Membership{always}, []tick{{0, 1, -1}}, Error{0, 1, "has a negative price"}},
		{Cap, []Membership{always}, []tick{{0, 2, 1}, {0, 1, 1}}, Error{0, 1, "ticks out of order"}},
		{Price, []Membership{always}, []tick{{0, 1, 0}}, Error{NoTicker, 1, "is worth 0, so its divisor cannot be set"}},
		{Equal, []Membership{always}, []tick{{0, 1, 0}}, Error{0, 1, "has a price of 0, so it cannot be given an equal weight"}},
	} {
		_, err := calculate(Definition{Method: c.method, Base: one, Tickers: 2, Memberships: c.members}, c.ticks)
		if got, ok := errors.AsType[*Error](err); !ok || *got != c.want {
			t.Errorf("got %#v, want %v", err, c.want)
		}
	}
}

func TestSamplerNeverLooksAhead(t *testing.T) {
	var got []string
	ceiling := func(time int64) int64 { return 3 + 10*int64(math.Ceil(float64(time-3)/10)) }
	s := Sampler{Ceiling: ceiling, Emit: func(row Row) error {
		got = append(got, fmt.Sprint(row.Time, row.Value.BigInt()))
		return nil
	}}
	for _, time := range []int64{-20, -17, -16, 3, 4, 12, 50} {
		if err := s.Add(Row{Time: time, Value: decimal128.FromI64(time)}); err != nil {
			t.Fatal(err)
		}
	}
	err := s.Flush()
	if want := []string{"-17 -17", "-7 -16", "3 3", "13 12", "53 50"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestReplaceProductAgreesWithBigInt(t *testing.T) {
	var numbers []*big.Int
	for _, bit := range []uint{0, 1, 63, 64, 128, 300, 384} {
		power := new(big.Int).Lsh(big.NewInt(1), bit)
		numbers = append(numbers, power, new(big.Int).Sub(power, big.NewInt(1)))
	}
	for _, rest := range numbers {
		for _, old := range numbers {
			for _, weight := range numbers {
				for _, price := range []uint64{0, 1, 12345, math.MaxUint64} {
					sum, part := new(big.Int).Add(rest, old), new(big.Int).Set(old)
					replaceProduct(sum, part, weight, price)
					want := new(big.Int).Mul(weight, new(big.Int).SetUint64(price))
					if part.Cmp(want) != 0 || sum.Cmp(want.Add(want, rest)) != 0 {
						t.Fatalf("%v + %v, with %v times %d: got %v and %v", rest, old, weight, price, sum, part)
					}
				}
			}
		}
	}
}

func BenchmarkTick(b *testing.B) {
	d := Definition{Method: Cap, Base: big.NewRat(1000, 1), PriceScale: 2, Tickers: 500}
	for ticker := range d.Tickers {
		d.Memberships = append(d.Memberships, Membership{ticker, big.NewRat(1e9+int64(ticker), 1), Always, Forever})
	}
	c, err := New(b.Context(), d, func(Row) error { return nil })
	for time := int64(0); err == nil && b.Loop(); time++ {
		err = c.Tick(int(time%500), time, decimal128.FromI64(10_000+time%997))
	}
	if err != nil {
		b.Fatal(err)
	}
}
