package option

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"bourse/guard"
	"bourse/pace"
	"bourse/progress"
)

// Pricer simulates contracts. The zero Pricer uses DefaultKernel on every core.
type Pricer struct {
	Threads int
	Kernel  Kernel
	// Task, if set, is told of the paths. Otherwise each call of Price reports its own.
	Task *progress.Task
}

// ContractError is a fault in the terms of one contract.
type ContractError struct {
	// Index counts from 0.
	Index int
	Err   error
}

func (e *ContractError) Error() string { return fmt.Sprintf("contract %d: %v", e.Index+1, e.Err) }

// Price returns an estimate for each contract. Its threads share the paths of large contracts and the whole of small ones.
func (p Pricer) Price(ctx context.Context, contracts ...Contract) ([]Estimate, error) {
	k, err := findKernel(p.Kernel)
	if err != nil {
		return nil, err
	}
	estimates, orders := make([]Estimate, len(contracts)), make([]order, len(contracts))
	var planned int64
	for i, c := range contracts {
		if err := c.Validate(); err != nil {
			return nil, &ContractError{Index: i, Err: err}
		}
		orders[i] = order{contract: c.firstTry(), index: i, result: &estimates[i]}
		planned += c.PlannedPaths()
	}
	if p.Task == nil {
		if p.Task, err = progress.Simulate(ctx, planned); err != nil {
			return nil, err
		}
		defer p.Task.End()
	}
	if err := p.meetTargets(ctx, k, contracts, orders); err != nil {
		return nil, err
	}
	orders, unplanned := orderGreeks(contracts, estimates)
	if err := p.Task.Expect(unplanned); err != nil {
		return nil, err
	}
	return estimates, p.run(ctx, k, orders)
}

// PlannedPaths is the paths that the first try and its Greeks take. Price tells its Task of any more.
func (c *Contract) PlannedPaths() int64 {
	first := c.firstTry()
	return first.simulatedPaths() + c.plannedGreeksPaths()
}

func (c *Contract) plannedGreeksPaths() int64 {
	if !c.Greeks || c.spread() < minGreeksSpread {
		return 0
	}
	first := c.firstTry()
	run := c.greeksRun(first.simulatedPaths())
	return run.simulatedPaths()
}

// greeksRun is the contract as its Greeks are simulated, once its price has taken so many paths.
func (c *Contract) greeksRun(paths int64) Contract {
	run := c.firstTry()
	if run.Greeks, run.Paths = true, paths; c.Paths == 0 {
		run.Paths = max(paths, DefaultPaths)
	}
	return run
}

// meetTargets runs the orders, and then those that missed their targets again, with more paths.
func (p Pricer) meetTargets(ctx context.Context, k kernel, contracts []Contract, orders []order) error {
	for len(orders) > 0 {
		if err := p.run(ctx, k, orders); err != nil {
			return err
		}
		for i := range orders {
			o := &orders[i]
			contracts[o.index].exerciseIfBetter(o.result)
			paths, err := o.contract.nextTry(o.result)
			if err != nil {
				return &ContractError{Index: o.index, Err: err}
			}
			if o.contract.Paths = paths; paths == 0 {
				continue
			}
			if err := p.Task.Expect(o.contract.simulatedPaths()); err != nil {
				return err
			}
		}
		orders = slices.DeleteFunc(orders, func(o order) bool { return o.contract.Paths == 0 })
	}
	return nil
}

// orderGreeks plans runs of their own for the Greeks, so that asking for them changes no price. It also returns how
// many more paths they take than PlannedPaths foresaw.
func orderGreeks(contracts []Contract, estimates []Estimate) (orders []order, unplanned int64) {
	for i := range contracts {
		c, e := &contracts[i], &estimates[i]
		unplanned -= c.plannedGreeksPaths()
		switch {
		case !c.Greeks || c.spread() < minGreeksSpread:
		case c.Style == American && !c.waits() && e.Price > 0 && e.Price == c.intrinsic():
			e.Greeks[delta].Value, e.HasGreeks = c.sign(), true
		default:
			o := order{contract: c.greeksRun(e.Paths), index: i, result: e}
			unplanned += o.contract.simulatedPaths()
			orders = append(orders, o)
		}
	}
	return orders, unplanned
}

func (p Pricer) run(ctx context.Context, k kernel, orders []order) error {
	if len(orders) == 0 {
		return nil
	}
	threads := p.Threads
	if threads <= 0 {
		threads = pace.Cores()
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	b := &book{kernel: k, orders: orders}
	var workers sync.WaitGroup
	for range threads {
		workers.Go(func() {
			if err := guard.Run(func() error { b.work(ctx, p.Task); return nil }); err != nil {
				stop(err)
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}
