package index

import "math/big"

// A level is kept as an integer with fractionBits binary digits below the last decimal of the output. Adding and
// taking away such integers never drifts. Only a weight is cut short, which for any price that fits in 128 bits
// costs less than 2^-128 of that last decimal.
const fractionBits = 256

var (
	fixedOne = new(big.Int).Lsh(powerOfTen(Decimals), fractionBits)
	// roundingHalf is a trace above one half, so that an exact half still rounds up after weights were cut short.
	roundingHalf = new(big.Int).SetBit(new(big.Int).SetBit(new(big.Int), fractionBits-1, 1), fractionBits-96, 1)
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

// roundFixed sets z to x in the scale of the output.
func roundFixed(z, x *big.Int) *big.Int { return z.Rsh(z.Add(x, roundingHalf), fractionBits) }
