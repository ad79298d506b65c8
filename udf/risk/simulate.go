package risk

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"bourse/guard"
	"bourse/pace"
)

// blockPaths is how many paths share a stream of random numbers. It is fixed, so threads do not change the answer.
const blockPaths = 1024

// ErrTotalLoss is a return that has no logarithm.
var ErrTotalLoss = errors.New("a return is -1 or less")

// Simulation says how to draw scenarios.
type Simulation struct {
	Paths int
	Seed  uint64
	// Done is told of paths as they are finished, from any goroutine.
	Done func(paths int)
}

// MonteCarlo draws the assets' log returns from the normal distribution that has the history's means and covariances,
// and revalues the portfolio in full. It needs two periods.
func (p Portfolio) MonteCarlo(ctx context.Context, confidence float64, horizon int, s Simulation) (Tail, error) {
	means, loadings, err := p.model(float64(horizon))
	if err != nil {
		return Tail{}, err
	}
	gains := make([]float64, s.Paths)
	err = InParallel(ctx, (s.Paths+blockPaths-1)/blockPaths, func(block int) error {
		var key [32]byte
		binary.LittleEndian.PutUint64(key[:], s.Seed)
		binary.LittleEndian.PutUint64(key[8:], uint64(block))
		random, shocks := rand.New(rand.NewChaCha8(key)), make([]float64, len(loadings[0]))
		own := gains[block*blockPaths : min(s.Paths, (block+1)*blockPaths)]
		pace.Compute(ctx, func() {
			for path := range own {
				for i := range shocks {
					shocks[i] = random.NormFloat64()
				}
				for asset, loading := range loadings {
					r := means[asset] + floats.Dot(loading, shocks)
					if !p.Additive {
						r = math.Expm1(r)
					}
					own[path] += p.Exposures[asset] * r
				}
			}
		})
		s.Done(len(own))
		return nil
	})
	if err != nil {
		return Tail{}, err
	}
	return tailOf(gains, confidence), nil
}

// model returns each asset's mean over the horizon, and its loadings on independent shocks. They come from a QR
// factorisation of the history, which unlike Cholesky's also serves assets that move as one, or outnumber the periods.
func (p Portfolio) model(horizon float64) (means []float64, loadings [][]float64, err error) {
	periods, assets := p.Periods(), len(p.Returns)
	history, column := mat.NewDense(periods, assets, nil), make([]float64, periods)
	for asset, returns := range p.Returns {
		for i, r := range returns {
			if column[i] = r; p.Additive {
				continue
			}
			if r <= -1 {
				return nil, nil, ErrTotalLoss
			}
			column[i] = math.Log1p(r)
		}
		mean := meanOf(column)
		floats.AddConst(-mean, column)
		floats.Scale(math.Sqrt(horizon/float64(periods-1)), column)
		history.SetCol(asset, column)
		means = append(means, mean*horizon)
	}
	if periods > assets {
		var qr mat.QR
		qr.Factorize(history)
		qr.RTo(history)
	}
	for asset := range assets {
		loadings = append(loadings, mat.Col(nil, asset, history.Slice(0, min(periods, assets), 0, assets)))
	}
	return means, loadings, nil
}

// InParallel runs the tasks from 0 to count on every core. If several fail, it returns the error of the first.
func InParallel(ctx context.Context, count int, task func(i int) error) error {
	group, running := guard.WithContext(ctx)
	group.SetLimit(pace.Cores())
	failures := make([]error, count)
	for i := 0; i < count && running.Err() == nil; i++ {
		group.Go(func() error {
			failures[i] = task(i)
			return failures[i]
		})
	}
	if group.Wait() != nil {
		for _, err := range failures {
			if err != nil {
				return err
			}
		}
	}
	return context.Cause(ctx)
}
