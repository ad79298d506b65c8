// Package risk measures price series and portfolios: returns, volatility, drawdown, beta, correlation, value at risk,
// and exact profit and loss. A figure that does not exist, such as the return of a first price, is NaN.
package risk

import "math"

// Change is how the step from one number to a later one is measured.
type Change func(from, to float64) float64

// SimpleReturn is the gain for each unit invested.
func SimpleReturn(from, to float64) float64 { return (to - from) / from }

// LogReturn is the continuously compounded return.
func LogReturn(from, to float64) float64 {
	if to < from/2 {
		return math.Log(to) - math.Log(from)
	}
	return math.Log1p(SimpleReturn(from, to))
}

// Lag remembers the last Periods numbers.
type Lag struct {
	Periods int
	ring    []float64
	seen    int
}

// Next takes a number, and returns the one that came Periods before it.
func (l *Lag) Next(x float64) float64 {
	at := l.seen % l.Periods
	if l.seen++; l.seen <= l.Periods {
		l.ring = append(l.ring, x)
		return math.NaN()
	}
	earlier := l.ring[at]
	l.ring[at] = x
	return earlier
}

// EMA is an exponential moving average that starts at the first number.
type EMA struct {
	Alpha float64
	// Adjust weights the first number like the others, rather than as if it had always held.
	Adjust       bool
	mean, weight float64
}

// Next takes a number and returns the average so far.
func (e *EMA) Next(x float64) float64 {
	share := e.Alpha
	if e.Adjust || e.weight == 0 {
		e.weight = e.weight*(1-e.Alpha) + 1
		share = 1 / e.weight
	}
	e.mean += share * (x - e.mean)
	return e.mean
}

// moments are a count, a mean, and the sum of squared distances from it.
type moments struct{ count, mean, squares float64 }

func (a moments) plus(b moments) moments {
	count, gap := a.count+b.count, b.mean-a.mean
	return moments{count, a.mean + gap*(b.count/count), a.squares + b.squares + gap*gap*a.count*b.count/count}
}

// Deviation is the sample standard deviation of the last Window numbers. It never subtracts a number that leaves, so
// an outlier leaves no rounding error behind.
type Deviation struct {
	Window int
	// older has the moments of ever longer tails of the window's older part.
	older  []moments
	newer  []float64
	newest moments
}

// Next takes a number, and returns the deviation once the window is full.
func (d *Deviation) Next(x float64) float64 {
	d.newer, d.newest = append(d.newer, x), d.newest.plus(moments{count: 1, mean: x})
	if len(d.older)+len(d.newer) < d.Window {
		return math.NaN()
	}
	if len(d.older) == 0 {
		var tail moments
		for i := len(d.newer) - 1; i >= 0; i-- {
			tail = tail.plus(moments{count: 1, mean: d.newer[i]})
			d.older = append(d.older, tail)
		}
		d.newer, d.newest = d.newer[:0], moments{}
	}
	oldest := len(d.older) - 1
	all := d.older[oldest].plus(d.newest)
	d.older = d.older[:oldest]
	return math.Sqrt(all.squares / (all.count - 1))
}

// Point is a price at a time.
type Point struct {
	Time  int64
	Price float64
}

// Fall is the way from a peak down to a trough.
type Fall struct {
	Peak, Trough Point
	// Depth is zero or negative.
	Depth float64
	// Recovery is the first later point that is as high as the peak, or nil.
	Recovery *Point
}

// Drawdown follows how far positive prices are below their peak.
type Drawdown struct {
	// Peak is the latest of the highest points.
	Peak Point
	// Worst is the first of the deepest falls.
	Worst Fall
}

// Next takes a point, and returns its return since the peak.
func (d *Drawdown) Next(p Point) float64 {
	if p.Price >= d.Peak.Price {
		d.Peak = p
		if d.Worst.Depth < 0 && d.Worst.Recovery == nil {
			d.Worst.Recovery = new(p)
		}
	}
	depth := SimpleReturn(d.Peak.Price, p.Price)
	if depth < d.Worst.Depth {
		d.Worst = Fall{Peak: d.Peak, Trough: p, Depth: depth}
	}
	return depth
}
