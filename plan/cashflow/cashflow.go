// Package cashflow discounts cash flows, and finds the rates at which they are worth nothing.
package cashflow

import (
	"cmp"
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
		if math.Abs(sum) > 1e-14*size {
			net = append(net, Flow{Time: f.Time, Amount: sum})
		}
		sum, size = 0, 0
	}
	return net
}

// Rates are sought as forces of interest, ln(1 + rate), between the least and the greatest that a float64 can show as a rate.
const (
	leastForce, greatestForce = -36.0, 700.0
	// searchStep is the step of the search near 0. Further out it is a hundredth of the force.
	searchStep = 1e-4
)

// InternalRates returns the rates at which net flows have no present value, in rising order. Flows that change sign once have
// one. For others it searches in steps, and so misses two rates that lie within one step.
func InternalRates(net []Flow) (rates []float64) {
	changes := 0
	for i := 1; i < len(net); i++ {
		if net[i].Amount < 0 != (net[i-1].Amount < 0) {
			changes++
		}
	}
	if changes == 0 {
		return nil
	}
	// A step ends at 0, so that flows which only pay back their cost give exactly that.
	next := func(force float64) float64 {
		step := force + max(searchStep, math.Abs(force)/100)
		if changes == 1 {
			step = greatestForce
		}
		if force < 0 {
			return min(step, 0)
		}
		return min(step, greatestForce)
	}
	for low, before := leastForce, worth(net, leastForce); low < greatestForce; {
		high := next(low)
		after := worth(net, high)
		if after == 0 {
			rates = append(rates, math.Expm1(high))
		} else if before != 0 && before < 0 != (after < 0) {
			rates = append(rates, math.Expm1(bisect(net, low, high, before < 0)))
		}
		low, before = high, after
	}
	return rates
}

// worth is the flows' value at their first or their last time, whichever cannot overflow.
func worth(net []Flow, force float64) (sum float64) {
	at := net[0].Time
	if force < 0 {
		at = net[len(net)-1].Time
	}
	for _, f := range net {
		sum += f.Amount * math.Exp(force*(at-f.Time))
	}
	return sum
}

func bisect(net []Flow, low, high float64, rising bool) float64 {
	for range 80 {
		middle := (low + high) / 2
		switch w := worth(net, middle); {
		case w == 0:
			return middle
		case w < 0 == rising:
			low = middle
		default:
			high = middle
		}
	}
	return low
}
