package duck

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	capi "github.com/duckdb/duckdb-go-bindings"

	"bourse/pace"
	"bourse/storage"
)

const (
	// interruptEvery repeats an interrupt, since DuckDB forgets one at each step from parsing to execution.
	interruptEvery = 5 * time.Millisecond
	// spinFor is how long a caller with no task to run asks for one without pause.
	spinFor    = 200 * time.Microsecond
	longestNap = time.Millisecond
	// fetchAfterFailure is what DuckDB puts before an error that it held back until the waiting rows were fetched.
	fetchAfterFailure = "Invalid Input Error: Attempting to execute an unsuccessful or closed pending query result\nError: "
)

// statement is one call of Exec or Query, which DuckDB's threads see through their callbacks.
type statement struct {
	conn *Conn
	// ctx ends when the caller's does, when a split fails, and when the statement is over.
	ctx    context.Context
	cancel context.CancelCauseFunc
	// stopped is a cheaper test of ctx, for kernels to make at every row.
	stopped atomic.Bool
	// failure is the latest error of a callback. It does not end the statement: DuckDB ignores one in folding a constant.
	failure atomic.Pointer[error]
	splits  sync.WaitGroup
	// readsSources is set once a linked source has been bound.
	readsSources atomic.Bool
	// addedText is the sum of its kernels' lastAdded.
	addedText atomic.Int64
}

func (c *Conn) runStatement(ctx context.Context, work func(*statement) error) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	s := &statement{conn: c}
	s.ctx, s.cancel = c.db.whileAlive(ctx)
	c.current = s
	defer s.finish(s.interruptWhenDone())
	return s.explain(work(s))
}

// interruptWhenDone returns a function after which DuckDB is interrupted no more.
func (s *statement) interruptWhenDone() (stop func()) {
	over := make(chan struct{})
	forget := context.AfterFunc(s.ctx, func() {
		s.stopped.Store(true)
		for {
			capi.Interrupt(s.conn.handle)
			select {
			case over <- struct{}{}:
				return
			case <-time.After(interruptEvery):
			}
		}
	})
	return func() {
		if !forget() {
			<-over
		}
	}
}

func (s *statement) finish(stopInterrupting func()) {
	stopInterrupting()
	s.cancel(nil)
	s.splits.Wait()
	s.conn.current = nil
}

// explain replaces DuckDB's account of an error with its cause.
func (s *statement) explain(err error) error {
	message, fromEngine := err.(EngineError) //nolint:errorlint // A wrapped one has been explained already.
	if !fromEngine {
		return err
	}
	if cause := context.Cause(s.ctx); cause != nil {
		return cause
	}
	failure := s.failure.Load()
	if failure != nil && (strings.Contains(string(message), callbackFailed) || message.isInterrupt()) {
		return *failure
	}
	return translate(message)
}

func (s *statement) execute(sql string) (changedRows int64, err error) {
	var parts capi.ExtractedStatements
	defer capi.DestroyExtracted(&parts)
	count := capi.ExtractStatements(s.conn.handle, sql, &parts)
	if message := capi.ExtractStatementsError(parts); message != "" {
		return 0, EngineError(message)
	}
	for i := capi.IdxT(0); i < count && err == nil; i++ {
		changedRows, err = s.executePart(parts, i)
	}
	return changedRows, err
}

func (s *statement) executePart(parts capi.ExtractedStatements, i capi.IdxT) (int64, error) {
	var prepared capi.PreparedStatement
	defer capi.DestroyPrepare(&prepared)
	if capi.PrepareExtractedStatement(s.conn.handle, parts, i, &prepared) == capi.StateError {
		return 0, EngineError(capi.PrepareError(prepared))
	}
	var result capi.Result
	defer capi.DestroyResult(&result)
	if err := s.start(prepared, capi.PendingPrepared, &result); err != nil {
		return 0, err
	}
	s.countRowsRead()
	return int64(capi.RowsChanged(&result)), nil
}

func (s *statement) query(sql string, fields []storage.Field, emit storage.Emit) error {
	var prepared capi.PreparedStatement
	defer capi.DestroyPrepare(&prepared)
	if capi.Prepare(s.conn.handle, sql, &prepared) == capi.StateError {
		return EngineError(capi.PrepareError(prepared))
	}
	reader, err := newResultReader(prepared, fields)
	if err != nil {
		return err
	}
	var result capi.Result
	defer capi.DestroyResult(&result)
	if err := s.start(prepared, capi.PendingPreparedStreaming, &result); err != nil {
		return err
	}
	return s.stream(&result, reader, emit)
}

// start runs a statement until it has a result.
func (s *statement) start(
	prepared capi.PreparedStatement, launch func(capi.PreparedStatement, *capi.PendingResult) capi.State, result *capi.Result,
) error {
	if capi.PreparedStatementType(prepared) == capi.StatementTypeTransaction {
		return internalError(errors.New("BEGIN, COMMIT and ROLLBACK each need an Exec of their own"))
	}
	if err := context.Cause(s.ctx); err != nil {
		return err
	}
	var pending capi.PendingResult
	defer capi.DestroyPending(&pending)
	launch(prepared, &pending)
	return await(pending, result, s.executeTask)
}

// executeTask gives way to short work. A task that reads a source may wait for Go, and must hold no core meanwhile.
func (s *statement) executeTask(pending capi.PendingResult) (state capi.PendingState) {
	if s.readsSources.Load() {
		pace.Yield(s.ctx)
		return capi.PendingExecuteTask(pending)
	}
	pace.Execute(s.ctx, func() { state = capi.PendingExecuteTask(pending) })
	return state
}

// await runs a statement's tasks until it has a result. DuckDB's own loop for this spins whenever other threads hold all
// the tasks, which takes a core from the Go code that those threads are waiting for.
func await(pending capi.PendingResult, result *capi.Result, executeTask func(capi.PendingResult) capi.PendingState) error {
	for worked := time.Now(); ; {
		switch executeTask(pending) {
		case capi.PendingStateResultNotReady:
			worked = time.Now()
		case capi.PendingStateNoTasksAvailable:
			if idle := time.Since(worked); idle > spinFor {
				nap(min(idle/16, longestNap))
			}
		case capi.PendingStateError:
			return EngineError(capi.PendingError(pending))
		default:
			if capi.ExecutePending(pending, result) == capi.StateError {
				return EngineError(capi.ResultError(result))
			}
			return nil
		}
	}
}

func (s *statement) stream(result *capi.Result, reader *resultReader, emit storage.Emit) error {
	drained := false
	defer func() {
		if !drained {
			s.abandon()
		}
	}()
	for {
		if err := context.Cause(s.ctx); err != nil {
			return err
		}
		pace.Yield(s.ctx)
		chunk := capi.FetchChunk(*result)
		if drained = chunk.Ptr == nil; drained {
			break
		}
		batch, err := reader.read(chunk)
		capi.DestroyDataChunk(&chunk)
		if err == nil {
			err = emit(batch)
		}
		if err != nil {
			return err
		}
	}
	if message := capi.ResultError(result); message != "" {
		return EngineError(strings.TrimPrefix(message, fetchAfterFailure))
	}
	s.countRowsRead()
	return nil
}

// abandon ends a query that has rows left. Freeing its result would not: only the start of another statement stops
// its tasks. An empty one goes no further, so the interrupt cannot reach it and abort the transaction.
func (s *statement) abandon() {
	s.cancel(errAbandoned)
	var prepared capi.PreparedStatement
	capi.Prepare(s.conn.handle, "", &prepared)
	capi.DestroyPrepare(&prepared)
}

var errAbandoned = errors.New("the statement's rows are no longer wanted")
