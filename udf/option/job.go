package option

import (
	"context"
	"math/bits"
	"sync"
	"sync/atomic"

	"bourse/pace"
	"bourse/progress"
)

const (
	// blockSteps is the path steps in one call of a kernel: well under a millisecond, after which ctx is checked and short work may go first.
	blockSteps = 1 << 18
	// sampledBlockSteps is the same for a sampler, which is slower.
	sampledBlockSteps = 1 << 15
	// maxParts bounds the partial sums that are kept for one contract.
	maxParts = 1024
)

// order asks for one run of a contract: of its Greeks if it has them set, and otherwise of its price.
type order struct {
	contract Contract
	index    int
	result   *Estimate
}

// engine simulates one contract, by samples. A sample is a path, or a path and its mirror image.
type engine interface {
	// open returns a function that sums the next count samples, starting from first.
	open(first int64) func(count int64) tally
	// report writes what the sums of all the parts say.
	report(parts []tally, result *Estimate)
}

// vectorEngine runs a contract on a kernel.
type vectorEngine struct {
	kernel kernel
	model  *model
	paths  int64
}

func (c *Contract) suitsKernel() bool {
	return (c.Style == European || c.Style == Asian) && (c.Method == Auto || c.Method == Plain) && !c.Greeks
}

func (e vectorEngine) open(first int64) func(int64) tally {
	return func(count int64) (t tally) {
		t.price = e.kernel.simulate(e.model, first, count)
		first += count
		return t
	}
}

func (e vectorEngine) report(parts []tally, result *Estimate) {
	*result = e.model.estimate(sumOf(parts).price, e.paths)
}

// samplePaths is the paths in one sample.
func (c *Contract) samplePaths() int64 {
	if c.Method == Antithetic || c.Method == Auto && c.Style == American {
		return 2
	}
	return 1
}

// samples rounds the paths up: to two pairs, or to a power of two, at which Sobol points are most even.
func (c *Contract) samples() int64 {
	if c.Method == Sobol {
		return max(int64(1)<<bits.Len64(uint64(c.Paths-1)), scramblings)
	}
	return max(divideUp(c.Paths, c.samplePaths()), MinPaths)
}

func (c *Contract) simulatedPaths() int64 { return c.samples() * c.samplePaths() }

// book hands out the parts of its orders in turn, so that only a few are under way at a time.
type book struct {
	kernel kernel
	orders []order

	mu       sync.Mutex
	started  int
	current  *job
	nextPart int
}

func (b *book) work(ctx context.Context, task *progress.Task) {
	for ctx.Err() == nil {
		j, part := b.take(ctx)
		if j == nil {
			return
		}
		j.run(ctx, part, task)
	}
}

func (b *book) take(ctx context.Context) (*job, int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.current == nil || b.nextPart == len(b.current.parts) {
		if b.started == len(b.orders) {
			return nil, 0
		}
		b.current, b.nextPart = newJob(ctx, b.kernel, &b.orders[b.started]), 0
		b.started++
	}
	b.nextPart++
	return b.current, b.nextPart - 1
}

// job is an order under way. The contract alone decides how its samples are cut into parts and blocks, and the parts
// are added in order, so no sum depends on the threads.
type job struct {
	*order
	engine                       func() engine
	samples, partSize, blockSize int64
	parts                        []tally
	finished                     atomic.Int64
}

func newJob(ctx context.Context, k kernel, o *order) *job {
	c := &o.contract
	j := &job{order: o, samples: c.samples()}
	steps := int64(max(c.simulatedSteps(), groupSteps))
	if c.suitsKernel() {
		j.engine = sync.OnceValue(func() engine { return vectorEngine{k, newModel(c), j.samples} })
		j.blockSize = tilePaths * divideUp(blockSteps, tilePaths*steps)
	} else {
		j.engine = sync.OnceValue(func() engine { return newSampler(ctx, c) })
		j.blockSize = divideUp(sampledBlockSteps, steps)
	}
	j.partSize = j.blockSize * divideUp(j.samples, j.blockSize*maxParts)
	if c.Method == Sobol {
		j.partSize = j.samples / scramblings
	}
	j.parts = make([]tally, divideUp(j.samples, j.partSize))
	return j
}

func (j *job) run(ctx context.Context, part int, task *progress.Task) {
	first := int64(part) * j.partSize
	next := j.engine().open(first)
	var sum tally
	for end := min(first+j.partSize, j.samples); first < end; first += j.blockSize {
		if ctx.Err() != nil {
			return
		}
		count := min(j.blockSize, end-first)
		pace.Compute(ctx, func() { sum.add(next(count)) })
		task.Add(count * j.contract.samplePaths())
	}
	j.parts[part] = sum
	if j.finished.Add(1) < int64(len(j.parts)) {
		return
	}
	j.engine().report(j.parts, j.result)
	if !j.contract.Greeks {
		j.result.Paths = j.contract.simulatedPaths()
	}
}

func divideUp(a, b int64) int64 { return (a + b - 1) / b }
