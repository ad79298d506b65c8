package udf

import (
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/pace"
	"bourse/progress"
	"bourse/storage"
)

// WatchInput returns a function's input as one whose reading shows as progress, and stops at a cancellation.
func WatchInput(function string, input storage.Source) storage.Source {
	if len(input.Splits) != 1 {
		return watch(function, input, 0, "rows read")
	}
	return watch(function, input, input.Rows, "rows read")
}

// WatchResult does the same for its result, and gives the function's name to the tasks that its splits start.
func WatchResult(function string, result storage.Source) storage.Source {
	return watch(function, result, 0, "rows")
}

func watch(function string, source storage.Source, total int64, unit string) storage.Source {
	source.Splits = slices.Clone(source.Splits)
	for i, split := range source.Splits {
		source.Splits[i] = func(ctx context.Context, emit storage.Emit) error {
			ctx = progress.Named(ctx, function)
			task := progress.Start(ctx, total, unit)
			defer task.End()
			return split(ctx, func(batch arrow.RecordBatch) error {
				if ctx.Err() != nil {
					return context.Cause(ctx)
				}
				pace.Yield(ctx)
				defer task.Add(batch.NumRows())
				return emit(batch)
			})
		}
	}
	return source
}
