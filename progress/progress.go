// Package progress carries, in a statement's context, how far its long work has got, for SHOW PROCESSLIST.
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
}

// Start begins a task of total units, such as "paths" or "rows". The total is 0 if it is not known.
func Start(ctx context.Context, total int64, unit string) *Task {
	t := &Task{unit: unit}
	t.total.Store(total)
	t.name, _ = ctx.Value(nameKey{}).(string)
	if t.board, _ = ctx.Value(boardKey{}).(*Board); t.board != nil {
		t.board.lock.Lock()
		defer t.board.lock.Unlock()
		t.board.tasks = append(t.board.tasks, t)
	}
	return t
}

// Add counts more units as done.
func (t *Task) Add(units int64) { t.done.Add(units) }

// Expect adds to the total.
func (t *Task) Expect(units int64) { t.total.Add(units) }

// End takes the task off its board.
func (t *Task) End() {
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
	b.lock.Lock()
	defer b.lock.Unlock()
	var shown *Task
	for _, t := range b.tasks {
		if shown == nil || t.total.Load() > 0 || shown.total.Load() <= 0 {
			shown = t
		}
	}
	if shown == nil {
		return ""
	}
	return strings.TrimPrefix(shown.String(), ": ")
}
