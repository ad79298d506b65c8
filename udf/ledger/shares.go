package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// Shares are the weighted numbers of shares in a period, at Scale. Basic is nil if they are not known.
type Shares struct {
	Basic, Diluted     *big.Rat
	PreferredDividends Amount
}

// ShareCount is the shares that an entity has outstanding from a day on. An empty Entity is the whole ledger.
type ShareCount struct {
	Entity         string
	From           Day
	Basic, Diluted Amount
}

// WeightedShares averages the counts over the days of the period. It gives none if the report has no counts.
func (r *Report) WeightedShares(counts []ShareCount, onlyEntity string) (Shares, error) {
	counts = slices.DeleteFunc(slices.Clone(counts), func(c ShareCount) bool {
		return fold(cmp.Or(c.Entity, onlyEntity)) != fold(cmp.Or(r.Entity, onlyEntity))
	})
	if len(counts) == 0 {
		return Shares{}, nil
	}
	slices.SortFunc(counts, func(a, b ShareCount) int { return cmp.Compare(a.From, b.From) })
	shares := Shares{Basic: new(big.Rat), Diluted: new(big.Rat)}
	for i, count := range counts {
		end := r.Period.To + 1
		if i+1 < len(counts) {
			if end = min(end, counts[i+1].From); counts[i+1].From == count.From {
				return shares, errors.New("shares has two rows for one entity and date")
			}
		}
		if count.Basic.Sign() < 0 || count.Diluted.Less(count.Basic) {
			return shares, errors.New("shares must not be negative, nor diluted_shares fewer than shares")
		}
		weight := big.NewRat(int64(max(end-max(count.From, r.Period.From), 0)), int64(r.Period.To-r.Period.From+1))
		for sum, number := range map[*big.Rat]Amount{shares.Basic: count.Basic, shares.Diluted: count.Diluted} {
			sum.Add(sum, new(big.Rat).Mul(weight, new(big.Rat).SetInt(number.BigInt())))
		}
	}
	if shares.Basic.Cmp(big.NewRat(1, 1)) < 0 {
		return shares, fmt.Errorf("no shares are outstanding from %s to %s", r.Period.From, r.Period.To)
	}
	return shares, nil
}

// earnings follows IAS 33, under which dilution never makes a loss look smaller.
func (s Shares) earnings(profit Amount) (basic, diluted Amount) {
	earned := profit.Sub(s.PreferredDividends)
	per := func(shares *big.Rat) Amount {
		scaled := new(big.Int).Mul(earned.BigInt(), decimal128.GetScaleMultiplier(Scale).BigInt())
		// FloatString rounds exactly, half away from zero.
		rounded, _ := new(big.Int).SetString(new(big.Rat).Quo(new(big.Rat).SetInt(scaled), shares).FloatString(0), 10)
		return decimal128.FromBigInt(rounded)
	}
	if earned.Sign() < 0 {
		return per(s.Basic), per(s.Basic)
	}
	return per(s.Basic), per(s.Diluted)
}
