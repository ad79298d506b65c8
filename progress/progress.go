// Package progress carries, in a statement's context, how far its long work has got, for SHOW PROCESSLIST and for the meter.
package progress

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Board holds the tasks that a statement has under way. The zero Board is ready for use.
type Board struct {
	lock  sync.Mutex
	tasks []*Task
}

type (
	boardKey struct{}
	nameKey  struct{}
)

// WithBoard makes the tasks that start under ctx appear on the board.
func WithBoard(ctx context.Context, board *Board) context.Context {
	return context.WithValue(ctx, boardKey{}, board)
}

// Named gives the tasks that start under ctx a name, such as that of a function.
func Named(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, nameKey{}, name)
}

// Task is work that is counted in some unit. Any goroutine may add to it.
type Task struct {
	board       *Board
	name, unit  string
	done, total atomic.Int64
	meter       Meter
	// paths is set if the units are simulated paths, which are charged for.
	paths *atomic.Int64
}

// Start begins a task of total units, such as "rows". The total is 0 if it is not known.
func Start(ctx context.Context, total int64, unit string) *Task {
	t := &Task{unit: unit}
	t.total.Store(total)
	t.name, _ = ctx.Value(nameKey{}).(string)
	if t.meter, _ = ctx.Value(meterKey{}).(Meter); t.meter != nil {
		t.meter.Enter(t.name)
	}
	if t.board, _ = ctx.Value(boardKey{}).(*Board); t.board != nil {
		t.board.lock.Lock()
		defer t.board.lock.Unlock()
		t.board.tasks = append(t.board.tasks, t)
	}
	return t
}

// Add counts more units as done.
func (t *Task) Add(units int64) {
	t.done.Add(units)
	if t.paths != nil {
		t.paths.Add(units)
	}
}

// Expect adds to the total. It fails only if the units are paths, and the quota has no room for them.
func (t *Task) Expect(units int64) error {
	if t.total.Add(units); t.paths != nil {
		return t.meter.Reserve(units)
	}
	return nil
}

// End takes the task off its board.
func (t *Task) End() {
	if t.meter != nil {
		t.meter.Leave(t.name)
	}
	if t.board != nil {
		t.board.lock.Lock()
		defer t.board.lock.Unlock()
		t.board.tasks = slices.DeleteFunc(t.board.tasks, func(other *Task) bool { return other == t })
	}
}

func (t *Task) String() string {
	done, total := t.done.Load(), t.total.Load()
	switch {
	case t.unit == "":
		return t.name
	case total <= 0:
		return fmt.Sprintf("%s: %d %s", t.name, done, t.unit)
	default:
		return fmt.Sprintf("%s: %d%% (%d of %d %s)", t.name, int(100*float64(min(done, total))/float64(total)), done, total, t.unit)
	}
}

// String describes the innermost task, which started last, but prefers one that knows its total. It is empty if there is none.
func (b *Board) String() string {
	shown := b.shown()
	if shown == nil {
		return ""
	}
	return strings.TrimPrefix(shown.String(), ": ")
}

// Fraction returns how much is done of the task that String describes, if that is known.
func (b *Board) Fraction() (fraction float64, known bool) {
	shown := b.shown()
	if shown == nil || shown.total.Load() <= 0 {
		return 0, false
	}
	return min(1, float64(shown.done.Load())/float64(shown.total.Load())), true
}

func (b *Board) shown() *Task {
	b.lock.Lock()
	defer b.lock.Unlock()
	var shown *Task
	for _, t := range b.tasks {
		if shown == nil || t.total.Load() > 0 || shown.total.Load() <= 0 {
			shown = t
		}
	}
	return shown
}
