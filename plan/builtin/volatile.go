package builtin

import (
	"math/rand/v2"
	"sync"
	"time"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func init() {
	define("rand", 0, 1, (*builder).random)
	define("sleep", 1, 1, (*builder).sleep)
}

// generator is the random sequence that MySQL gives for a seed.
type generator struct{ first, second uint64 }

const generatorModulus = 0x3FFFFFFF

func newGenerator(seed value.Value) generator {
	n := uint32(seed.Int)
	return generator{uint64(n*0x10001+55555555) % generatorModulus, uint64(n*0x10000001) % generatorModulus}
}

func (g *generator) next() value.Value {
	g.first = (g.first*3 + g.second) % generatorModulus
	g.second = (g.first + g.second + 33) % generatorModulus
	return value.OfFloat(float64(g.first) / generatorModulus)
}

// random starts one sequence from a constant seed, and a new one at each row from any other.
func (b *builder) random() plan.Expr {
	s, args := spec{result: value.DoubleType, nulls: neverNull, varies: plan.ByRow}, b.take(asInt)
	switch {
	case len(args) == 0:
		s.form, s.kernel = "random()", func([]value.Value) (value.Value, error) { return value.OfFloat(rand.Float64()), nil }
	case isConstant(args[0]):
		seed, _ := constant(args[0])
		sequence := newGenerator(seed)
		var turn sync.Mutex
		s.kernel = func([]value.Value) (value.Value, error) {
			turn.Lock()
			defer turn.Unlock()
			return sequence.next(), nil
		}
	default:
		s.varies, s.kernel = plan.Pure, func(args []value.Value) (value.Value, error) {
			if args[0].Null {
				args = []value.Value{{}}
			}
			sequence := newGenerator(args[0])
			return sequence.next(), nil
		}
	}
	return b.scalar(s, args...)
}

func (b *builder) sleep() plan.Expr {
	const longestSeconds = 1e9
	return b.scalar(spec{result: value.BigInt, nulls: neverNull, varies: plan.ByRow, kernel: func(args []value.Value) (value.Value, error) {
		if args[0].Null || args[0].Float < 0 {
			return value.NullValue, sqlerr.New(sqlerr.WrongArguments, "Incorrect arguments to sleep.")
		}
		select {
		case <-time.After(time.Duration(min(args[0].Float, longestSeconds) * float64(time.Second))):
			return value.OfInt(0), nil
		case <-b.Done:
			return value.OfInt(1), nil
		}
	}}, b.take(asDouble)...)
}
