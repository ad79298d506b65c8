package option

import (
	"context"
	"math"
)

// doubleRounding is the relative error of a double-precision payoff.
const doubleRounding = 1e-13

// sampler is the engine for any style and method. It walks one path at a time, in double precision.
type sampler struct {
	contract *Contract
	walks    *walks
	// payoffs are the contract's, and then for Greeks those of its nudged copies. All are paid on the same paths.
	payoffs []payoff
	stencil *stencil
}

func newSampler(ctx context.Context, c *Contract) *sampler {
	s, payoffOf := &sampler{contract: c}, payoffMaker(ctx, c)
	contracts := []Contract{*c}
	if c.Greeks {
		s.stencil = newStencil(c)
		contracts = s.stencil.contracts
	}
	for i := range contracts {
		s.payoffs = append(s.payoffs, payoffOf(&contracts[i]))
	}
	tilt := 0.0
	if c.Method.reducesFully() && c.spread() > 0 {
		tilt = mode(s.payoffs[0].shape)
	}
	s.walks = newWalks(c, tilt)
	return s
}

// mode finds the factor at which a payoff times the factor's density is greatest.
func mode(shape func(factor float64) float64) (at float64) {
	best := 0.0
	for factor := float64(-maxTilt); factor <= maxTilt; factor += 1.0 / 32 {
		if mass := shape(factor) * math.Exp(-factor*factor/2); mass > best {
			best, at = mass, factor
		}
	}
	return at
}

func (s *sampler) open(first int64) func(int64) tally {
	w, values := s.walks.open(first), make([]float64, len(s.payoffs))
	sides := []float64{1, -1}[:s.contract.samplePaths()]
	return func(count int64) (t tally) {
		for range count {
			w.advance()
			clear(values)
			control := 0.0
			for _, side := range sides {
				p, weight := w.path(side)
				weight /= float64(len(sides))
				for i := range s.payoffs {
					paid, related := s.payoffs[i].pay(p)
					if s.payoffs[i].subtracts {
						paid -= related
					}
					values[i] += weight * paid
					control += weight * related
				}
			}
			s.observe(&t, values, control)
		}
		return t
	}
}

func (s *sampler) observe(t *tally, values []float64, control float64) {
	if s.stencil != nil {
		for greek := range t.greeks {
			t.greeks[greek].observe(s.stencil.apply(greek, values))
		}
		return
	}
	t.price.observe(values[0])
	t.control.observe(control)
	t.products += values[0] * control
}

func (s *sampler) report(parts []tally, result *Estimate) {
	c, total, n := s.contract, sumOf(parts), float64(s.contract.samples())
	var unseen [len(GreekNames)]float64
	if c.Method == Sobol { // only whole scramblings are independent, so their means are the samples
		for greek, sums := range total.greeks {
			// A first derivative jumps at the strike, and all but a few scramblings may fall on one side of the jump.
			if greek != gamma {
				unseen[greek] = 5 * math.Sqrt(sums.scatter(n)/n) / n
			}
		}
		total = tally{}
		for _, part := range parts {
			total.price.observe(part.price.sum * scramblings / n)
			for greek := range part.greeks {
				total.greeks[greek].observe(part.greeks[greek].sum * scramblings / n)
			}
		}
		n = scramblings
	}
	known := make([]float64, len(s.payoffs))
	for i := range known {
		known[i] = s.payoffs[i].certain()
	}
	if s.stencil != nil {
		for greek, sums := range total.greeks {
			e := s.stencil.estimate(greek, sums, n, known, max(result.Price, c.Spot))
			result.Greeks[greek] = Sensitivity{Value: e.Value, StdError: math.Hypot(e.StdError, unseen[greek])}
		}
		result.HasGreeks = true
		return
	}
	mean, stdError := total.price.mean(n)
	if c.Method == ControlVariate {
		mean, stdError = total.regressed(n, s.payoffs[0].controlMean)
	}
	*result = Estimate{Price: max(known[0]+mean, 0)}
	if c.spread() > 0 {
		result.StdError = math.Hypot(stdError, doubleRounding*max(result.Price, c.Spot))
	}
}
