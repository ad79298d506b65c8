// Package cashflow discounts cash flows, and finds the rates at which they are worth nothing.
package cashflow

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Flow is an amount, the periods until it is paid, and the rate for each of them.
type Flow struct{ Time, Amount, Rate float64 }

// Sort puts flows in order of time, and ties in an order of their own, so that no sum depends on the order of rows.
func Sort(flows []Flow) {
	slices.SortFunc(flows, func(a, b Flow) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Amount, b.Amount), cmp.Compare(a.Rate, b.Rate))
	})
}

// PresentValue discounts each flow at its own rate.
func PresentValue(flows []Flow) (sum float64) {
	for _, f := range flows {
		sum += f.Amount * math.Exp(-f.Time*math.Log1p(f.Rate))
	}
	return sum
}

// Net adds up the sorted flows of each time, and drops those that cancel.
func Net(flows []Flow) (net []Flow) {
	var sum, size float64
	for i, f := range flows {
		sum, size = sum+f.Amount, size+math.Abs(f.Amount)
		if i+1 < len(flows) && flows[i+1].Time == f.Time {
			continue
		}
		if math.Abs(sum) > rounding*size {
			net = append(net, Flow{Time: f.Time, Amount: sum})
		}
		sum, size = 0, 0
	}
	return net
}

// Rates are sought as forces of interest, ln(1 + rate), whose growth in a period a float64 can hold.
const (
	leastForce, greatestForce = -700.0, 700.0
	// searchStep is the step of the search near 0. Further out it is a hundredth of the force.
	searchStep = 1e-4
	// rounding is the share of some amounts' size within which their sum counts as 0.
	rounding = 1e-14
)

// InternalRates returns the rates at which net flows have no present value, in rising order. Flows that change sign once have
// one. For others it searches in steps, and stops too wherever the value turns, since there it may touch 0 or cross it twice.
// Once done is closed it gives up, with an error.
func InternalRates(net []Flow, done <-chan struct{}) (rates []float64, _ error) {
	changes := 0
	for i := 1; i < len(net); i++ {
		if net[i].Amount < 0 != (net[i-1].Amount < 0) {
			changes++
		}
	}
	if changes == 0 {
		return nil, nil
	}
	low := worth(net, leastForce)
	advance := func(high point) {
		if high.value == 0 && low.value != 0 {
			rates = append(rates, math.Expm1(high.force))
		} else if opposed(low.value, high.value) {
			rates = append(rates, math.Expm1(bisect(net, low, high, func(p point) float64 { return p.value }).force))
		}
		low = high
	}
	for low.force < greatestForce {
		select {
		case <-done:
			return nil, context.Canceled
		default:
		}
		high := worth(net, nextForce(low.force, changes))
		if changes > 1 && opposed(low.slope, high.slope) {
			advance(bisect(net, low, high, func(p point) float64 { return p.slope }).rounded())
		}
		if high.force == 0 {
			high = high.rounded()
		}
		advance(high)
	}
	return rates, nil
}

// nextForce ends a step at 0, so that flows which only pay back their cost give exactly that.
func nextForce(force float64, changes int) float64 {
	next := force + max(searchStep, math.Abs(force)/100)
	if changes == 1 {
		next = greatestForce
	}
	if force < 0 {
		return min(next, 0)
	}
	return min(next, greatestForce)
}

func opposed(a, b float64) bool { return a < 0 && b > 0 || a > 0 && b < 0 }

// point is the flows' present value at a force, its derivative, and the sum of its terms' sizes, all times one positive number.
type point struct{ force, value, slope, size float64 }

func (p point) rounded() point {
	if math.Abs(p.value) <= rounding*p.size {
		p.value = 0
	}
	return p
}

// worth values the flows at their first or their last time, whichever cannot overflow.
func worth(net []Flow, force float64) point {
	p, at := point{force: force}, net[0].Time
	if force < 0 {
		at = net[len(net)-1].Time
	}
	for _, f := range net {
		term := f.Amount * math.Exp(force*(at-f.Time))
		p.value, p.slope, p.size = p.value+term, p.slope+term*(net[0].Time-f.Time), p.size+math.Abs(term)
	}
	return p
}

// bisect finds where a measure, whose signs at low and high are opposed, is 0.
func bisect(net []Flow, low, high point, measure func(point) float64) point {
	for range 80 {
		switch middle := worth(net, (low.force+high.force)/2); {
		case measure(middle) == 0:
			return middle
		case opposed(measure(middle), measure(high)):
			low = middle
		default:
			high = middle
		}
	}
	return low
}

// Nearest returns the rate whose growth, 1 + rate, is nearest in ratio to the guess's. By difference, the rate of almost -1
// that a small last payment adds would be nearer to a usual guess than a high true return.
func Nearest(rates []float64, guess float64) float64 {
	gap := func(rate float64) float64 { return math.Abs(math.Log1p(rate) - math.Log1p(guess)) }
	return slices.MinFunc(rates, func(a, b float64) int { return cmp.Compare(gap(a), gap(b)) })
}
