package udf

import (
	"cmp"
	"context"
	"sync"

	"bourse/guard"
	"bourse/pace"
)

const rowsBetweenYields = 64

// inParts cuts so many rows into a range for each core, and returns the error of the first range that has one.
func inParts(rows int, work func(from, to int) error) error {
	faults := make([]error, pace.Cores())
	var workers sync.WaitGroup
	for part := range faults {
		workers.Go(func() {
			faults[part] = guard.Run(func() error { return work(rows*part/len(faults), rows*(part+1)/len(faults)) })
		})
	}
	workers.Wait()
	return cmp.Or(faults...)
}

// mapRows computes something for each of so many rows, on every core.
func mapRows[T any](ctx context.Context, rows int, compute func(row int) T) ([]T, error) {
	results := make([]T, rows)
	return results, inParts(rows, func(from, to int) error {
		for row := from; row < to && ctx.Err() == nil; row++ {
			if row%rowsBetweenYields == 0 {
				pace.Yield(ctx)
			}
			results[row] = compute(row)
		}
		return context.Cause(ctx)
	})
}
