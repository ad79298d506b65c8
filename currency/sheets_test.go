package currency

import (
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"bourse/plan/value"
	"bourse/storage"
)

type tableRow struct {
	day      int64
	from, to string
	// rate is 0 for NULL.
	rate int64
}

const testMaxAge = 4

// naiveLeg searches all rows for the rate of one pair, in either direction.
func naiveLeg(rows []tableRow, from, to string, day int64) (rate *big.Rat, quoted int64) {
	for _, inverted := range []bool{true, false} {
		latest := tableRow{day: -1 - testMaxAge}
		for _, r := range rows {
			if inverted {
				r.from, r.to = r.to, r.from
			}
			if r.from == from && r.to == to && r.day <= day && r.day > latest.day {
				latest = r
			}
		}
		if latest.rate != 0 && day-latest.day <= testMaxAge && (rate == nil || latest.day >= quoted) {
			if rate, quoted = big.NewRat(latest.rate, 1), latest.day; inverted {
				rate.Inv(rate)
			}
		}
	}
	return rate, quoted
}

func naiveRate(rows []tableRow, codes []string, from, to string, day int64) *big.Rat {
	best, newest := naiveLeg(rows, from, to, day)
	if best != nil {
		return best
	}
	for _, via := range codes {
		first, a := naiveLeg(rows, from, via, day)
		second, b := naiveLeg(rows, via, to, day)
		if first != nil && second != nil && (best == nil || min(a, b) > newest) {
			best, newest = first.Mul(first, second), min(a, b)
		}
	}
	return best
}

func sheetsByDay(t *testing.T, rows []tableRow) map[int64]string {
	l, err := newLayout([]storage.Field{
		{Name: "day", Type: value.DateType}, {Name: "base", Type: value.LongText}, {Name: "quote", Type: value.LongText}, {Name: "rate", Type: value.BigInt},
	}, Options{MaxAge: testMaxAge})
	series := map[pair][]quote{}
	for i := 0; i < len(rows) && err == nil; i++ {
		r := rows[i]
		err = l.addQuotes(series, []value.Value{value.OfInt(r.day), value.OfText(r.from), value.OfText(r.to), {Int: r.rate, Null: r.rate == 0}})
	}
	if err != nil {
		t.Fatal(err)
	}
	source, err := l.sheetsOf(series)
	if err != nil {
		t.Fatal(err)
	}
	found, err := storage.ReadRows(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	sheets := map[int64]string{}
	for _, row := range found {
		sheets[row[0].Int] = row[1].Text
	}
	return sheets
}

func TestSheetsAgreeWithASearchOfTheRates(t *testing.T) {
	const days = 20
	codes := []string{"EUR", "GBP", "MAD", "US", "USD"}
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 7))
		var rows []tableRow
		for _, slot := range random.Perm(days * len(codes) * len(codes))[:30] {
			if r := (tableRow{int64(slot % days), codes[slot/days%len(codes)], codes[slot/days/len(codes)], random.Int64N(9)}); r.from != r.to {
				rows = append(rows, r)
			}
		}
		sheets := sheetsByDay(t, rows)
		for range 200 {
			day, order := random.Int64N(days+testMaxAge+2), random.Perm(len(codes))
			from, to := codes[order[0]], codes[order[1]]
			rate, got := rateOn(sheets[day], from, to), big.NewRat(1, 1)
			for fraction := range strings.FieldsSeq(rate) {
				factor, _ := new(big.Rat).SetString(fraction)
				got.Mul(got, factor)
			}
			if want := naiveRate(rows, codes, from, to, day); (want == nil) != (rate == "") || want != nil && want.Cmp(got) != 0 {
				t.Fatalf("seed %d: %s to %s on day %d is %q, want %v", seed, from, to, day, rate, want)
			}
		}
	}
}
