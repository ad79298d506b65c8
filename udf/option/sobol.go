package option

import (
	"math/bits"
	"math/rand/v2"
	"sync"
)

const (
	// sobolDimensions are the draws of a path that come from Sobol's sequence. Finer detail is pseudo-random.
	sobolDimensions = 64
	// scramblings are independent copies of the points. Their scatter gives the standard error.
	scramblings = 64
)

// directions are Sobol's direction numbers, with the first binary digit in the lowest bit. The polynomials are the
// primitive ones in order, and the free digits are drawn once from a fixed seed.
var directions = sync.OnceValue(func() *[sobolDimensions][32]uint32 {
	var all [sobolDimensions][32]uint32
	for k := range all[0] {
		all[0][k] = 1 << k
	}
	random, polynomial := newSource(0, directionStream), uint32(1)
	random.moveTo(0)
	for dimension := 1; dimension < sobolDimensions; dimension++ {
		polynomial = nextPrimitive(polynomial)
		v, degree := &all[dimension], bits.Len32(polynomial)-1
		for k := range v {
			if k < degree {
				v[k] = 1<<k | random.Uint32N(1<<k)
				continue
			}
			v[k] = v[k-degree] << degree
			for back := 1; back <= degree; back++ {
				v[k] ^= (polynomial >> (degree - back) & 1) * v[k-back]
			}
		}
	}
	return &all
})

// nextPrimitive returns the next polynomial over GF(2), as bits, modulo which the powers of x take every nonzero value.
func nextPrimitive(polynomial uint32) uint32 {
	for {
		polynomial += 2
		top := uint32(1) << (bits.Len32(polynomial) - 1)
		for power, order := uint32(1), uint32(1); ; order++ {
			if power <<= 1; power&top != 0 {
				power ^= polynomial
			}
			if power == 1 && order == top-1 {
				return polynomial
			}
			if power == 1 {
				break
			}
		}
	}
}

// scrambling is a random nested permutation, as Owen's is: each bit is flipped by a hash of those below it.
type scrambling [3]struct{ offset, factor uint32 }

func (s *scrambling) apply(x uint32) uint32 {
	for _, round := range s {
		x += round.offset
		x ^= x * (round.factor << 1)
	}
	return x
}

// sobolPoints yields one scrambling of the sequence, in Gray code order.
type sobolPoints struct {
	made        uint32
	digits      []uint32
	scramblings []scrambling
	point       []float64
}

func newSobolPoints(dimensions int, random *rand.Rand) *sobolPoints {
	s := &sobolPoints{digits: make([]uint32, dimensions), scramblings: make([]scrambling, dimensions), point: make([]float64, dimensions)}
	for d := range s.scramblings {
		for i := range s.scramblings[d] {
			s.scramblings[d][i].offset, s.scramblings[d][i].factor = random.Uint32(), random.Uint32()
		}
	}
	return s
}

// next returns a point strictly inside the unit cube. It is valid until the next call.
func (s *sobolPoints) next() []float64 {
	s.made++
	v, changed := directions(), bits.TrailingZeros32(s.made)
	for d, digits := range s.digits {
		s.point[d] = (float64(bits.Reverse32(s.scramblings[d].apply(digits))) + 0.5) / (1 << 32)
		s.digits[d] ^= v[d][changed]
	}
	return s.point
}
