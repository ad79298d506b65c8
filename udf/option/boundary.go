package option

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"bourse/pace"
)

const (
	// trainingPairs of mirrored paths make one regression.
	trainingPairs = 1024
	// Up to allDates dates, each has a regression. Past that one in four has, up to maxTrainedDates.
	allDates        = 32
	maxTrainedDates = 256
	// maxRefits bounds the regressions that one date's search takes.
	maxRefits = 8
	// overshoot is how far a boundary that is watched at intervals lies from one watched always, in spreads of an
	// interval (Broadie, Glasserman and Kou, 1997).
	overshoot = 0.5826
)

// learnBoundary returns, for today and each date, the state below which a put is exercised.
func learnBoundary(ctx context.Context, put Contract, dates int, horizon float64) []float64 {
	trained := min(dates, max(allDates, dates/4), maxTrainedDates)
	t := trainer{schedule: newSchedule(&put, trained, horizon), random: newSource(put.Seed, trainingStream)}
	t.random.moveTo(0)
	t.stepSpread, t.boundary = put.Volatility*math.Sqrt(t.gap), make([]float64, trained+1)
	// Exercise earns interest on the strike and gives up dividends, so it pays only where the first is greater.
	ceiling := 0.0
	if put.Dividend > put.Rate {
		ceiling = math.Log(put.Rate / put.Dividend)
	}
	t.boundary[trained] = ceiling
	for date := trained - 1; date >= 0 && ctx.Err() == nil; date-- {
		pace.Compute(ctx, func() { t.boundary[date] = min(t.search(date), ceiling) })
	}

	shift := overshoot * t.stepSpread * (1 - math.Sqrt(float64(trained)/float64(dates)))
	boundary := make([]float64, dates+1)
	for date := range boundary {
		at := float64(date*trained) / float64(dates)
		before := min(int(at), trained-1)
		share := at - float64(before)
		boundary[date] = (1-share)*(t.boundary[before]-shift) + share*(t.boundary[before+1]-shift)
		if before == trained-1 { // the shift fades as the last date nears
			boundary[date] += share * shift
		}
	}
	return boundary
}

// trainer works back from the last date, as Longstaff and Schwartz do, and regresses what paths go on to earn on their
// state. Its paths start afresh on each date, in a narrow band about the boundary, since only there is the choice in doubt.
type trainer struct {
	*schedule
	stepSpread float64
	boundary   []float64
	random     source
}

// search moves the band until the gain from holding changes sign inside it.
func (t *trainer) search(date int) float64 {
	centre := t.boundary[date+1]
	for range maxRefits {
		gain := t.fit(date, centre)
		root := 1.0
		for root > -1 && gain(root) > 0 {
			root -= 1.0 / 128
		}
		centre += root * t.stepSpread
		if math.Abs(root) < 0.5 {
			break
		}
	}
	return centre
}

// fit returns the least-squares parabola of the gain from holding over exercising, at -1 to 1 step spreads from centre.
func (t *trainer) fit(date int, centre float64) func(offset float64) float64 {
	var offsets, bends, gains [trainingPairs]float64
	for i := range offsets {
		offset := (2*float64(i)+1)/trainingPairs - 1
		state := centre + offset*t.stepSpread
		exercised, european := t.worth(date, state)
		offsets[i], bends[i], gains[i] = offset, offset*offset, european+t.premium(date, state)-exercised
	}
	// The offsets are symmetric, so they are orthogonal to their squares, and the two slopes can be fitted apart.
	_, slope := stat.LinearRegression(offsets[:], gains[:], nil, false)
	level, bend := stat.LinearRegression(bends[:], gains[:], nil, false)
	return func(offset float64) float64 { return level + offset*(slope+offset*bend) }
}

// premium is the mean that a path and its mirror image earn over a European by being exercised after a date.
func (t *trainer) premium(date int, state float64) (mean float64) {
	stopped, shock := [2]bool{}, 0.0
	for date++; date < len(t.boundary) && stopped != [2]bool{true, true}; date++ {
		state, shock = state+t.stepDrift, shock+t.stepSpread*t.random.NormFloat64()
		for side, at := range [2]float64{state + shock, state - shock} {
			if stopped[side] || at >= t.boundary[date] {
				continue
			}
			if exercised, held := t.worth(date, at); exercised > held {
				mean, stopped[side] = mean+(exercised-held)/2, true
			}
		}
	}
	return mean
}
