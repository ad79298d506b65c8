package option

import "math"

const (
	// maxTilt keeps the kernels' exponentials inside single precision.
	maxTilt = 8
	// rounding is the relative error of a single-precision path.
	rounding = 1.0 / (1 << 22)
)

// model is a contract in the terms that the kernels use.
//
// The underlying is the mean of the prices at the fixings, of which a European has one. Nearly all of its randomness
// lies in one standard normal factor, the log of the geometric mean. Auto uses that twice. It shifts the factor to
// where the payoff has most of its value, and weighs each path by its likelihood ratio. And for an Asian it simulates
// only the difference from a proxy with a closed form: the geometric mean, scaled to have the same forward.
type model struct {
	seed                      uint64
	steps                     int
	averages, controlled      bool
	stepVolatility            float64
	firstWeight, weightGrowth float64
	factorScale               float64
	proxyVolatility           float64
	tilt                      float64
	// sign is 1 for a call and -1 for a put.
	sign float64
	// forward and strike are discounted, and divided by unit so that the greater is 1.
	forward, strike, unit float64
}

func newModel(c *Contract) *model {
	m := &model{seed: c.Seed, steps: c.simulatedSteps(), sign: c.sign()}
	steps := float64(m.steps)
	m.averages = c.Style == Asian && m.steps > 1
	m.stepVolatility = c.Volatility * math.Sqrt(c.Maturity/steps)

	fixings, areaVariance := 1.0, steps
	if m.averages {
		fixings, areaVariance = steps, steps*(steps+1)*(2*steps+1)/6
	}
	m.factorScale = 1 / math.Sqrt(areaVariance)
	m.proxyVolatility = m.stepVolatility * math.Sqrt(areaVariance) / fixings
	m.setAmounts(c, fixings)

	if c.Method == Auto && m.proxyVolatility > 0 {
		m.controlled, m.tilt = m.averages, m.bestTilt()
	}
	return m
}

func (m *model) setAmounts(c *Contract, fixings float64) {
	carry := (c.Rate - c.Dividend) * c.Maturity / fixings
	weights := fixings // the sum of the fixings' forwards, over the first
	if carry != 0 {
		weights = math.Expm1(carry*fixings) / math.Expm1(carry)
	}
	m.firstWeight, m.weightGrowth = 1/weights, math.Exp(carry)

	forward := c.Spot * (math.Exp(carry-c.Rate*c.Maturity) * weights / fixings)
	strike := c.Strike * math.Exp(-c.Rate*c.Maturity)
	m.unit = max(forward, strike, math.SmallestNonzeroFloat64)
	m.forward, m.strike = forward/m.unit, strike/m.unit
}

// bestTilt finds, by bisection, the factor at which the proxy's payoff times its density is greatest.
func (m *model) bestTilt() float64 {
	spread := m.proxyVolatility
	near, far := 0.0, m.sign*maxTilt
	for range 20 {
		factor := (near + far) / 2
		proxy := m.forward * math.Exp(spread*(factor-spread/2))
		if m.sign*(proxy-m.strike)*math.Abs(factor) < spread*proxy {
			near = factor
		} else {
			far = factor
		}
	}
	return near
}

// chance is the probability that the proxy pays.
func (m *model) chance() float64 {
	d := m.proxyVolatility / 2
	if m.forward != m.strike { // both may have underflowed
		d += math.Log(m.forward/m.strike) / m.proxyVolatility
	}
	return normalBelow(m.sign * (d - m.proxyVolatility))
}

func normalBelow(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }

// moments are sums over paths, of payoffs and of their squares.
type moments struct {
	sum, squares float64
}

func (m *moments) add(other moments) {
	m.sum += other.sum
	m.squares += other.squares
}

func (m *model) estimate(total moments, paths int64) Estimate {
	if m.stepVolatility == 0 {
		return Estimate{Price: m.unit * max(m.sign*(m.forward-m.strike), 0)}
	}
	n, likelihood := float64(paths), math.Exp(-m.tilt*m.tilt/2)
	mean := total.sum / n
	price := likelihood * mean
	if m.controlled {
		price += black(m.sign, m.forward, m.strike, m.proxyVolatility)
	}
	sampling := likelihood * math.Sqrt(max(total.squares/n-mean*mean, 0)/(n-1))
	return Estimate{Price: m.unit * max(price, 0), StdError: m.unit * math.Hypot(sampling, m.roundingError(price))}
}

// roundingError bounds the bias of single precision, in units. A path that pays is rounded in proportion to its
// payoff, and to its distance from the forward.
func (m *model) roundingError(price float64) float64 {
	return rounding * (price + m.chance()*m.forward*min(m.proxyVolatility, 1))
}
