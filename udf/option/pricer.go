package option

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// blockSteps is the path steps in one call of a kernel: well under a millisecond, after which ctx is checked.
	blockSteps = 1 << 18
	// maxParts bounds the partial sums that are kept for one contract.
	maxParts = 1024
)

// Pricer simulates contracts. The zero Pricer uses DefaultKernel on GOMAXPROCS threads.
type Pricer struct {
	Threads int
	Kernel  Kernel
}

// Price returns an estimate for each contract. Its threads share the paths of large contracts and the whole of small ones.
func (p Pricer) Price(ctx context.Context, contracts ...Contract) ([]Estimate, error) {
	k, err := findKernel(p.Kernel)
	if err != nil {
		return nil, err
	}
	for i := range contracts {
		if err := contracts[i].Validate(); err != nil {
			return nil, fmt.Errorf("contract %d: %w", i+1, err)
		}
	}
	threads := p.Threads
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	b := &book{kernel: k, contracts: contracts, estimates: make([]Estimate, len(contracts))}
	var workers sync.WaitGroup
	for range threads {
		workers.Go(func() {
			defer func() {
				if failure := recover(); failure != nil {
					stop(fmt.Errorf("the simulation failed: %v", failure))
				}
			}()
			b.work(ctx)
		})
	}
	workers.Wait()
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return b.estimates, nil
}

// book hands out the parts of its contracts in order, so that only a few contracts are under way at a time.
type book struct {
	kernel    kernel
	contracts []Contract
	estimates []Estimate

	mu       sync.Mutex
	started  int
	current  *job
	nextPart int
}

func (b *book) work(ctx context.Context) {
	for ctx.Err() == nil {
		j, part := b.take()
		if j == nil {
			return
		}
		j.run(ctx, b.kernel, part)
	}
}

func (b *book) take() (*job, int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.current == nil || b.nextPart == len(b.current.parts) {
		if b.started == len(b.contracts) {
			return nil, 0
		}
		b.current, b.nextPart = newJob(&b.contracts[b.started], &b.estimates[b.started]), 0
		b.started++
	}
	b.nextPart++
	return b.current, b.nextPart - 1
}

// job is a contract under way. The contract alone decides how its paths are cut into parts and blocks, and the parts
// are added in order, so no sum depends on the threads.
type job struct {
	model                        func() *model
	paths, partPaths, blockPaths int64
	parts                        []moments
	finished                     atomic.Int64
	result                       *Estimate
}

func newJob(c *Contract, result *Estimate) *job {
	j := &job{model: sync.OnceValue(func() *model { return newModel(c) }), paths: c.Paths, result: result}
	j.blockPaths = tilePaths * divideUp(blockSteps, tilePaths*int64(max(c.simulatedSteps(), groupSteps)))
	j.partPaths = j.blockPaths * divideUp(c.Paths, j.blockPaths*maxParts)
	j.parts = make([]moments, divideUp(c.Paths, j.partPaths))
	return j
}

func (j *job) run(ctx context.Context, k kernel, part int) {
	m, first := j.model(), int64(part)*j.partPaths
	var sum moments
	for end := min(first+j.partPaths, j.paths); first < end; first += j.blockPaths {
		if ctx.Err() != nil {
			return
		}
		sum.add(k.simulate(m, first, min(j.blockPaths, end-first)))
	}
	j.parts[part] = sum
	if j.finished.Add(1) < int64(len(j.parts)) {
		return
	}
	var total moments
	for _, p := range j.parts {
		total.add(p)
	}
	*j.result = m.estimate(total, j.paths)
}

func divideUp(a, b int64) int64 { return (a + b - 1) / b }
