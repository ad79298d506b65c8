package option

import (
	"math"
	"slices"
	"testing"
)

// inDoublePrecision is the kernels' estimate from the same draws. It takes only the size of the tilt from the model.
func inDoublePrecision(c Contract) float64 {
	m := newModel(&c)
	steps, fixings := m.steps, 1
	if c.Style == Asian {
		fixings = steps
	}
	dt := c.Maturity / float64(steps)
	// The factor is the draws' part in the log of the geometric mean.
	loadings, length, forward := make([]float64, steps), 0.0, 0.0
	for step := range steps {
		loadings[step] = float64(min(steps-step, fixings)) / float64(fixings)
		length = math.Hypot(length, loadings[step])
		if steps-step <= fixings {
			forward += c.Spot * math.Exp((c.Rate-c.Dividend)*dt*float64(step+1)) / float64(fixings)
		}
	}
	spread, sum := c.Volatility*math.Sqrt(dt)*length, 0.0
	for path := range c.Paths {
		logReturn, mean, factor := 0.0, 0.0, 0.0
		for step, draw := range referenceNormals(c.Seed, path, steps) {
			draw += m.tilt * loadings[step] / length
			factor += draw * loadings[step] / length
			logReturn += c.drift()/float64(steps) + c.Volatility*math.Sqrt(dt)*draw
			if steps-step <= fixings {
				mean += c.Spot * math.Exp(logReturn) / float64(fixings)
			}
		}
		paid := max(c.sign()*(mean-c.Strike), 0)
		if m.controlled {
			paid -= max(c.sign()*(forward*math.Exp(spread*(factor-spread/2))-c.Strike), 0)
		}
		sum += paid * math.Exp(m.tilt*(m.tilt/2-factor))
	}
	mean := sum / float64(c.Paths)
	if m.controlled {
		mean += black(c.sign(), forward, c.Strike, spread)
	}
	return c.discount() * mean
}

// On the same draws, sampling cancels, and leaves the bias of single precision. std_error must allow for all of it.
func TestSinglePrecisionBiasIsWithinItsAllowance(t *testing.T) {
	var book []Contract
	for _, method := range []Method{Plain, Auto} {
		book = slices.Concat(book, randomBook(10, European, method, 20_000), randomBook(10, Asian, method, 20_000))
		for _, volatility := range []float64{0.001, 0.2, 1} {
			c := atTheMoney(Asian, method, 36, 20_000)
			c.Volatility = volatility
			book = append(book, c)
		}
		book = append(book, atTheMoney(Asian, method, 252, 20_000))
	}
	for i, got := range price(t, Pricer{}, book...) {
		m := newModel(&book[i])
		bias, allowance := math.Abs(got.Price-inDoublePrecision(book[i])), m.unit*m.roundingError(got.Price/m.unit)
		if !(bias <= allowance) {
			t.Errorf("%+v: the bias is %.2g, and the allowance %.2g", book[i], bias, allowance)
		}
	}
}

func TestBiasIsAHundredthOfTheBenchmarksTarget(t *testing.T) {
	for _, method := range []Method{Plain, Auto} {
		c := atTheMoney(Asian, method, 36, 100_000)
		if bias := price(t, Pricer{}, c)[0].Price - inDoublePrecision(c); !(math.Abs(bias) < 0.0001/100) {
			t.Errorf("%s has a bias of %.2g", method, bias)
		}
	}
}
