package option

import (
	"context"
	"math"
	"slices"
)

// The bounds of the exercise dates of an American that does not name them.
const (
	minDates = 50
	maxDates = 20_000
)

// asPut returns the put that has the same price on any exercise dates (McDonald and Schroder, 1998). A put's payoff is
// bounded, so it simulates better.
func (c *Contract) asPut() Contract {
	put := *c
	if !c.Put {
		put.Put, put.Spot, put.Strike, put.Rate, put.Dividend = true, c.Strike, c.Spot, c.Dividend, c.Rate
	}
	return put
}

// waits reports whether early exercise never pays, as for a call without dividends.
func (c *Contract) waits() bool {
	put := c.asPut()
	return put.Rate <= 0 && put.Dividend >= put.Rate
}

func (c *Contract) intrinsic() float64 { return max(c.sign()*(c.Spot-c.Strike), 0) }

// exerciseIfBetter gives an American its choice today. The estimate is of holding it.
func (c *Contract) exerciseIfBetter(e *Estimate) {
	if c.Style != American || c.intrinsic() <= e.Price {
		return
	}
	if c.intrinsic() > e.Price+4*e.StdError {
		e.StdError = 0
	}
	e.Price = c.intrinsic()
}

// exerciseDates returns how many evenly spaced dates there are after today, and the share of the maturity that they span.
//
// Waiting for the next date costs a share of the price that grows with the gap times the rate, and times the square of
// the carry in volatilities. The default holds it near 0.1%. A strong carry soon takes every path out of the money for
// good, so the dates then stop short of maturity.
func (c *Contract) exerciseDates() (dates int, horizon float64) {
	if c.Steps > 0 {
		return c.Steps, 1
	}
	put := c.asPut()
	escape := math.Pow(max(put.Rate-put.Dividend, 0)*c.Maturity/c.spread(), 2)
	horizon = 1
	if away := put.drift() / c.spread(); away > 4 && !c.hasCorridor() {
		horizon = max(16/(away*away), 1e-200)
	}
	return int(min(max(horizon*(1000*math.Abs(put.Rate)*c.Maturity+600*escape), minDates), maxDates)), horizon
}

// schedule is a put with a strike of 1 and its exercise dates. Its state is the log of spot over strike.
type schedule struct {
	rate, dividend, volatility, maturity float64
	// gap is the years between dates, over which the state moves by stepDrift on average.
	gap, stepDrift float64
}

func newSchedule(put *Contract, dates int, horizon float64) *schedule {
	share := horizon / float64(dates)
	return &schedule{put.Rate, put.Dividend, put.Volatility, put.Maturity, put.Maturity * share, put.drift() * share}
}

// worth returns the value of exercising on a date and of holding to maturity, both discounted to today.
func (s *schedule) worth(date int, state float64) (exercised, european float64) {
	now := float64(date) * s.gap
	left := max(s.maturity-now, 0)
	return -math.Exp(-s.rate*now) * math.Expm1(state),
		black(-1, math.Exp(state-s.rate*now-s.dividend*left), math.Exp(-s.rate*s.maturity), s.volatility*math.Sqrt(left))
}

// exerciseRule returns, for today and each date, the states between which a put is exercised.
func exerciseRule(ctx context.Context, put Contract, dates int, horizon float64) (floor, ceiling []float64) {
	if put.hasCorridor() {
		return findCorridor(ctx, put, dates)
	}
	return slices.Repeat([]float64{math.Inf(-1)}, dates+1), learnBoundary(ctx, put, dates, horizon)
}

// americanMaker learns when to exercise from paths of its own. A rule that has not seen the paths it prices can only lose
// by its mistakes, and their standard error is honest. The control is the European's value when the path stops.
func americanMaker(ctx context.Context, base *Contract) func(*Contract) payoff {
	if base.spread() == 0 {
		return certainAmerican
	}
	dates, horizon := base.exerciseDates()
	floor, ceiling := exerciseRule(ctx, base.asPut(), dates, horizon)
	return func(c *Contract) payoff {
		put := c.asPut()
		s, start, spread := newSchedule(&put, dates, horizon), math.Log(put.Spot/put.Strike), c.spread()*math.Sqrt(horizon)
		_, european := s.worth(0, start)
		outOfTheMoney := (start + min(s.stepDrift*float64(dates), 0)) / spread
		return payoff{
			controlMean: put.Strike * european, subtracts: c.Method.reducesFully(),
			pay: func(p *path) (float64, float64) {
				for i, at := range p.positions {
					if state := start + s.stepDrift*float64(i+1) + spread*at; state < ceiling[i+1] && state > floor[i+1] {
						if exercised, held := s.worth(i+1, state); exercised > held {
							return put.Strike * exercised, put.Strike * held
						}
					}
				}
				_, held := s.worth(dates, start+s.stepDrift*float64(dates)+spread*p.end())
				return put.Strike * held, put.Strike * held
			},
			shape: func(factor float64) float64 { return max(math.Copysign(1, 1-outOfTheMoney-factor), 0) },
		}
	}
}

// certainAmerican exercises on the best date of the only path.
func certainAmerican(c *Contract) payoff {
	dates := c.Steps
	if dates == 0 {
		dates = maxDates
	}
	result := payoff{pay: func(*path) (float64, float64) { return 0, 0 }}
	for date := range dates + 1 {
		now := c.Maturity * float64(date) / float64(dates)
		result.known = max(result.known, c.sign()*(c.Spot*math.Exp(-c.Dividend*now)-c.Strike*math.Exp(-c.Rate*now)))
	}
	return result
}
