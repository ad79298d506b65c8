package index

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// A level is kept as an integer with fractionBits binary digits below the last decimal of the output. Adding and
// taking away such integers never drifts. Only a weight is cut short, which for any price that fits in 128 bits
// costs less than 2^-128 of that last decimal.
const fractionBits = 256

// fractionWords is the same in the 64-bit words of a big.Int.
const fractionWords = fractionBits / 64

var (
	fixedOne = new(big.Int).Lsh(powerOfTen(Decimals), fractionBits)
	// TooLarge stands for a number that 128 bits cannot hold.
	TooLarge = decimal128.New(math.MaxInt64, math.MaxUint64)
)

func powerOfTen(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

// setFixed sets z to the product of the factors, in fixed point.
func setFixed(z *big.Int, factors ...*big.Rat) *big.Int {
	denominator := big.NewInt(1)
	z.Set(fixedOne)
	for _, f := range factors {
		z.Mul(z, f.Num())
		denominator.Mul(denominator, f.Denom())
	}
	return z.Quo(z, denominator)
}

// replaceProduct sets part, a term of sum, to weight times price, and keeps sum right. None is negative. It takes one pass over
// the words, where big.Int would take three and spend longer getting ready than working.
func replaceProduct(sum, part, weight *big.Int, price uint64) {
	factor := weight.Bits()
	length := max(len(sum.Bits()), len(factor)+1) + 1
	total, term := padded(sum.Bits(), length), padded(part.Bits(), length)
	var high, borrow, carry uint64
	for i := range total {
		product := high
		if high = 0; i < len(factor) {
			upper, lower := bits.Mul64(uint64(factor[i]), price)
			product, high = bits.Add64(product, lower, 0)
			high += upper
		}
		var word uint64
		word, borrow = bits.Sub64(uint64(total[i]), uint64(term[i]), borrow)
		word, carry = bits.Add64(word, product, carry)
		total[i], term[i] = big.Word(word), big.Word(product)
	}
	sum.SetBits(total)
	part.SetBits(term)
}

func padded(words []big.Word, length int) []big.Word {
	for len(words) < length {
		words = append(words, 0)
	}
	return words
}

// rounded takes the words of a fixed-point number that is not negative, and returns it in the scale of the output. It adds
// 2^-96 more than one half, so that an exact half still rounds up after weights were cut short.
func rounded(words []big.Word) decimal128.Num {
	word := func(i int) uint64 {
		if i < len(words) {
			return uint64(words[i])
		}
		return 0
	}
	_, carry := bits.Add64(word(fractionWords-2), 1<<32, 0)
	_, carry = bits.Add64(word(fractionWords-1), 1<<63, carry)
	low, carry := bits.Add64(word(fractionWords), 0, carry)
	high, carry := bits.Add64(word(fractionWords+1), 0, carry)
	if carry > 0 || high > math.MaxInt64 || len(words) > fractionWords+2 {
		return TooLarge
	}
	return decimal128.New(int64(high), low)
}
