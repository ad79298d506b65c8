package txn

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

func TestCommitAndRollback(t *testing.T) {
	c, other, a, _ := start(t)
	c.run(insert(a, 1))
	c.conn.Begin()
	c.run(insert(a, 2))
	c.want(a, 1, 2)
	other.want(a, 1)
	c.must(c.conn.Commit())
	other.want(a, 1, 2)
	c.conn.Begin()
	c.run(rewrite(a, func(n int64) int64 { return n - 1 }))
	c.want(a, 1)
	c.must(c.conn.Rollback())
	c.want(a, 1, 2)
}

func TestFailedStatementUndoesItselfAlone(t *testing.T) {
	c, other, a, b := start(t)
	c.wantCode(c.try(insert(a, 9), refuse), sqlerr.DuplicateKey)
	c.conn.Begin()
	c.run(insert(a, 1, 2))
	c.wantCode(c.try(insert(a, 3), insert(b, 3), refuse), sqlerr.DuplicateKey)
	c.run(rewrite(a, func(n int64) int64 { return 10 * n }))
	c.wantCode(c.try(overflow), sqlerr.OutOfRange)
	c.want(a, 10, 20)
	c.wantCode(c.try(insert(a, 4), overflow), sqlerr.OutOfRange)
	c.must(c.conn.Commit())
	other.want(a, 10, 20)
	other.want(b)
}

func TestPanicAndCancellationUndoTheStatement(t *testing.T) {
	c, other, a, _ := start(t)
	c.conn.Begin()
	c.run(insert(a, 1))
	func() {
		defer func() { _ = recover() }()
		c.run(insert(a, 2), func(context.Context, *Statement) error { panic("a bug") })
	}()
	killed, kill := context.WithCancelCause(t.Context())
	c.wantCode(c.conn.Run(killed, Options{}, func(s *Statement) error {
		c.must(insert(a, 3)(killed, s))
		kill(sqlerr.New(sqlerr.Interrupted, "killed"))
		return insert(a, 4)(killed, s)
	}), sqlerr.Interrupted)
	c.must(c.conn.Commit())
	other.want(a, 1)
}

func TestSavepoints(t *testing.T) {
	c, _, a, _ := start(t)
	c.conn.Begin()
	for n, name := range []string{"p", "q", "P", "r"} {
		c.run(insert(a, int64(n)))
		c.conn.Savepoint(name)
	}
	c.must(c.conn.RollbackTo("p"))
	c.want(a, 0, 1, 2)
	c.wantCode(c.conn.RollbackTo("r"), sqlerr.DoesNotExist)
	c.must(c.conn.RollbackTo("q"))
	c.must(c.conn.Release("q"))
	c.wantCode(c.conn.RollbackTo("q"), sqlerr.DoesNotExist)
	c.must(c.conn.Commit())
	c.want(a, 0, 1)
}

func TestRandomTransactionsMatchAList(t *testing.T) {
	c, other, a, _ := start(t)
	r := rand.New(rand.NewPCG(1, 2))
	var committed, saved, current []int64
	c.conn.Begin()
	c.conn.Savepoint("s")
	for n := range int64(150) {
		next, statement := append(slices.Clone(current), 1000+n), insert(a, 1000+n)
		if r.IntN(3) == 0 {
			to := func(old int64) int64 { return (old + 1) * min((old+n)%5, 1) }
			next, statement = nil, rewrite(a, to)
			for _, old := range current {
				if to(old) != 0 {
					next = append(next, to(old))
				}
			}
		}
		switch choice := r.IntN(14); choice {
		case 0:
			c.must(c.conn.Commit())
			committed = current
		case 1:
			c.must(c.conn.Rollback())
			current = committed
		case 2:
			c.conn.Savepoint("s")
			saved = current
		case 3:
			c.must(c.conn.RollbackTo("s"))
			current = saved
		case 4, 5:
			c.wantCode(c.try(statement, overflow), sqlerr.OutOfRange)
		default:
			c.run(statement)
			current = slices.Sorted(slices.Values(next))
		}
		if !c.conn.InTransaction() {
			c.conn.Begin()
			c.conn.Savepoint("s")
			saved = current
		}
		c.want(a, current...)
		other.want(a, committed...)
	}
}

func TestSnapshots(t *testing.T) {
	c, other, a, _ := start(t)
	c.conn.Begin()
	other.run(insert(a, 1))
	c.want(a, 1)
	other.run(insert(a, 2))
	c.wantCode(c.try(func(ctx context.Context, s *Statement) error {
		return s.Each(ctx, a.Scan(), func(arrow.RecordBatch) error { return errRefused })
	}), sqlerr.DuplicateKey)
	c.want(a, 1)
	c.options.ReadCommitted = true
	c.want(a, 1, 2)
	c.options.ReadCommitted = false
	other.run(insert(a, 3))
	c.run(rewrite(a, func(n int64) int64 { return 10 * n }))
	c.must(c.conn.Commit())
	other.want(a, 10, 20, 30)

	c.conn.Begin()
	c.run(func(ctx context.Context, s *Statement) error { return s.TakeSnapshot(ctx) })
	other.run(insert(a, 4))
	c.want(a, 10, 20, 30)
}

func TestTemporaryTableOutlastsRollback(t *testing.T) {
	c, _, _, _ := start(t)
	scratch := newTable("scratch")
	scratch.Temporary = true
	c.conn.Begin()
	c.run(create(scratch))
	c.run(insert(scratch, 1))
	c.wantCode(c.try(overflow), sqlerr.OutOfRange)
	c.want(scratch, 1)
	c.must(c.conn.Rollback())
	c.want(scratch)
	c.run(insert(scratch, 2))
	c.conn.Begin()
	c.wantCode(c.try(drop(scratch), refuse), sqlerr.DuplicateKey)
	c.want(scratch, 2)
}

func TestSourceSeesUncommittedRows(t *testing.T) {
	c, _, a, _ := start(t)
	copied := &storage.Deferred{Make: func(ctx context.Context, e storage.Evaluator) (storage.Source, error) {
		return e.Evaluate(ctx, a.Scan())
	}}
	c.conn.Begin()
	c.run(insert(a, 1, 2, 3))
	c.run(func(ctx context.Context, s *Statement) error {
		var rows int64
		both := &plan.Join{Left: storage.NewScan(copied, a.RowFields()), Right: storage.NewScan(copied, a.RowFields())}
		err := s.Stream(ctx, both, func(batch arrow.RecordBatch) error {
			rows += batch.NumRows()
			return nil
		})
		if rows != 9 || s.RowsRead() != 6 {
			t.Errorf("got %d rows from %d, want 9 from 6", rows, s.RowsRead())
		}
		return err
	})
}

func TestKernelThatIsFixedForTheStatementRunsOnce(t *testing.T) {
	c, _, a, _ := start(t)
	var calls atomic.Int64
	now := &plan.Call{Typing: plan.Typing{Result: value.BigInt}, Varies: plan.ByStatement, Kernel: func([]value.Value) (value.Value, error) {
		return value.OfInt(calls.Add(1)), nil
	}}
	c.run(insert(a, 1, 2, 3), func(ctx context.Context, s *Statement) error {
		rows, err := s.Rows(ctx, &plan.Project{Input: a.Scan(), Items: []plan.Named{{Column: &plan.Column{Typing: now.Typing}, Expr: now}}})
		if len(rows) != 3 || rows[2][0].Int != 1 || calls.Load() != 1 {
			t.Errorf("got %v from %d calls", rows, calls.Load())
		}
		return err
	})
}

func TestSpilledWriteIsReplayed(t *testing.T) {
	c, other, a, _ := start(t)
	numbers := make([]int64, 400_000)
	for i := range numbers {
		numbers[i] = int64(i)
	}
	c.conn.Begin()
	c.run(insert(a, numbers...))
	c.wantCode(c.try(overflow), sqlerr.OutOfRange)
	c.must(c.conn.Commit())
	other.want(a, numbers...)
}
