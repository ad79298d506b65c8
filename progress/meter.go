package progress

import (
	"context"
	"sync/atomic"
)

// Meter charges a statement for its tasks, by their names. Any goroutine may call it.
type Meter interface {
	Enter(name string)
	Leave(name string)
	// Reserve asks leave to simulate more paths. A negative number gives some back.
	Reserve(paths int64) error
	// Paths returns the count to which simulated paths are added.
	Paths(name string) *atomic.Int64
}

type meterKey struct{}

// WithMeter has the tasks that start under ctx charged to the meter.
func WithMeter(ctx context.Context, meter Meter) context.Context {
	return context.WithValue(ctx, meterKey{}, meter)
}

const pathsUnit = "paths"

// Simulate begins a task whose units are simulated paths, unless the user's quota has no room for them.
func Simulate(ctx context.Context, paths int64) (*Task, error) {
	if err := reserve(ctx, paths); err != nil {
		return nil, err
	}
	return startSimulation(ctx, paths), nil
}

func reserve(ctx context.Context, paths int64) error {
	if meter, ok := ctx.Value(meterKey{}).(Meter); ok {
		return meter.Reserve(paths)
	}
	return nil
}

func startSimulation(ctx context.Context, paths int64) *Task {
	t := Start(ctx, paths, pathsUnit)
	if t.meter != nil {
		t.paths = t.meter.Paths(t.name)
	}
	return t
}
