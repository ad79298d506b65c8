package udf

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
	"bourse/udf/option"
)

const (
	// maxPathRows bounds the rows of one call.
	maxPathRows = 1e12
	// pathSplitRows is few enough for a split to run to its end while those before it are read.
	pathSplitRows = 100_000
	maxPathSplits = 10_000
)

var pathsSignature = Signature{
	Function:   "mc_paths",
	Positional: 6,
	Parameters: []Parameter{
		{Name: "spot", Kind: NumberParameter, Required: true, Range: amountRange, Summary: "today's price"},
		{
			Name: "maturity", Synonyms: []string{"horizon", "years"}, Kind: NumberParameter, Required: true,
			Range: Range{Max: option.MaxMaturity}, Summary: "the time of the last step, in years",
		},
		{
			Name: "rate", Synonyms: []string{"drift"}, Kind: NumberParameter, Required: true, Range: rateRange,
			Summary: "the expected growth: annual, continuously compounded",
		},
		{Name: "volatility", Kind: NumberParameter, Required: true, Range: Range{Max: 100}, Summary: "annual; 0.2 is 20%"},
		{Name: "steps", Kind: IntegerParameter, Default: "252", Range: Range{Min: 1, Max: option.MaxSteps}, Summary: "evenly spaced, after today"},
		{Name: "paths", Kind: IntegerParameter, Default: "100", Range: Range{Min: 1, Max: maxPathRows / 2}, Summary: "how many to simulate"},
		{Name: "dividend", Kind: NumberParameter, Default: "0", Range: rateRange, Summary: "the yield, quoted as rate is"},
		{Name: "seed", Kind: IntegerParameter, Default: "1", Summary: "picks the random numbers"},
	},
}

var pathsFields = []storage.Field{
	{Name: "path", Type: value.BigInt, NotNull: true},
	{Name: "step", Type: value.BigInt, NotNull: true},
	{Name: "time", Type: value.DoubleType, NotNull: true},
	{Name: "price", Type: value.DoubleType, NotNull: true},
}

func init() {
	Register(&Function{
		Signature: &pathsSignature, Page: "option-pricing.md",
		Summary: "Streams simulated price paths as rows.",
		Results: pathsFields, Returns: "one row for each path, from 1, and each step, from 0, which is today; time is in years",
		Example: "SELECT * FROM mc_paths(spot => 100, maturity => 1, rate => 0.05, volatility => 0.2, steps => 4, paths => 2)",
		Bind:    bindPaths,
	})
}

func bindPaths(_ context.Context, call Call) (*Bound, error) {
	a, err := pathsSignature.Match(call)
	if err != nil {
		return nil, err
	}
	open := func(ctx context.Context, _ []storage.Source) (storage.Source, error) {
		if err := a.Ready(); err != nil {
			return storage.Source{}, err
		}
		paths, count := &option.Paths{
			Spot: a.Number("spot"), Maturity: a.Number("maturity"), Rate: a.Number("rate"), Dividend: a.Number("dividend"),
			Volatility: a.Number("volatility"), Steps: int(a.Integer("steps")), Seed: uint64(a.Integer("seed")), Kernel: defaultPricer().Kernel,
		}, a.Integer("paths")
		if err := paths.Validate(); err != nil {
			return storage.Source{}, pathsSignature.Errorf("%v", err)
		}
		rows := count * int64(paths.Steps+1)
		if rows > maxPathRows {
			return storage.Source{}, pathsSignature.Errorf("paths * (steps + 1) must be at most %.0f rows, not %d", maxPathRows, rows)
		}
		shared, err := progress.SimulateShared(ctx, count)
		return storage.Source{Fields: pathsFields, Splits: splitPaths(paths, count, shared), Ordered: true, Rows: rows}, err
	}
	return &Bound{Fields: pathsFields, Open: open}, nil
}

func splitPaths(paths *option.Paths, count int64, shared *progress.Shared) (splits []storage.Split) {
	size := max(pathSplitRows/int64(paths.Steps+1), count/maxPathSplits)
	size += option.PathsAtOnce - size%option.PathsAtOnce
	for first := int64(0); first < count; first += size {
		splits = append(splits, func(ctx context.Context, emit storage.Emit) error {
			task := shared.Join(ctx)
			defer shared.Leave()
			return emitPaths(paths, first, min(first+size, count), task, emit)
		})
	}
	return splits
}

func emitPaths(paths *option.Paths, first, end int64, task *progress.Task, emit storage.Emit) error {
	steps, times := make([]int64, paths.Steps+1), make([]float64, paths.Steps+1)
	for step := range steps {
		steps[step], times[step] = int64(step), paths.Time(step)
	}
	builder := array.NewRecordBuilder(memory.DefaultAllocator, storage.Schema(pathsFields))
	defer builder.Release()
	numbers := builder.Field(0).(*array.Int64Builder)
	return paths.Walk(first, end, func(path int64, prices []float64) error {
		if numbers.Len() == 0 {
			builder.Reserve(storage.BatchRows + len(prices))
		}
		for range prices {
			numbers.UnsafeAppend(path + 1)
		}
		builder.Field(1).(*array.Int64Builder).AppendValues(steps, nil)
		builder.Field(2).(*array.Float64Builder).AppendValues(times, nil)
		builder.Field(3).(*array.Float64Builder).AppendValues(prices, nil)
		task.Add(1)
		if numbers.Len() < storage.BatchRows && path+1 < end {
			return nil
		}
		batch := builder.NewRecordBatch()
		defer batch.Release()
		return emit(batch)
	})
}
