package option

import "math"

// tally is the sums over some samples.
type tally struct {
	price, control moments
	// products is the sum of price x control.
	products float64
	greeks   [len(GreekNames)]moments
}

func (t *tally) add(other tally) {
	t.price.add(other.price)
	t.control.add(other.control)
	t.products += other.products
	for i := range t.greeks {
		t.greeks[i].add(other.greeks[i])
	}
}

func sumOf(parts []tally) (total tally) {
	for _, part := range parts {
		total.add(part)
	}
	return total
}

func (m *moments) observe(x float64) { m.add(moments{sum: x, squares: x * x}) }

// scatter is the sum of the squared distances of n samples from their mean.
func (m moments) scatter(n float64) float64 { return max(m.squares-m.sum*m.sum/n, 0) }

// mean returns the mean of n independent samples, and its standard error.
func (m moments) mean(n float64) (mean, stdError float64) {
	return m.sum / n, math.Sqrt(m.scatter(n) / (n - 1) / n)
}

// regressed returns the mean price where the control has its true mean, and its standard error.
func (t *tally) regressed(n, controlMean float64) (mean, stdError float64) {
	mean, stdError = t.price.mean(n)
	scatter := t.control.scatter(n)
	if n < 3 || scatter <= 1e-10*t.control.squares {
		return mean, stdError
	}
	shared := t.products - t.price.sum*t.control.sum/n
	slope := shared / scatter
	unexplained := max(t.price.scatter(n)-slope*shared, 0)
	// A perfect fit says only that no path has broken it yet, so allow for one that does.
	unseen := stdError / math.Sqrt(n)
	return mean - slope*(t.control.sum/n-controlMean), math.Hypot(math.Sqrt(unexplained/(n-2)/n), unseen)
}
