package duck

import (
	"context"
	"errors"
	"sync"

	capi "github.com/duckdb/duckdb-go-bindings"

	"bourse/sqlerr"
	"bourse/storage"
)

// connectionSettings count the rows that scans read, and let scans run far enough ahead of the reader to stay parallel.
const connectionSettings = `
SET enable_profiling = 'no_output';
SET custom_profiling_settings = '{"CUMULATIVE_ROWS_SCANNED": "true", "OPERATOR_NAME": "true"}';
SET streaming_buffer_size = '8MiB'`

var errClosed = sqlerr.New(sqlerr.ServerShutdown, "The connection to the database is closed")

// Conn is a connection, with its own transaction and temporary tables. It runs one statement at a time.
type Conn struct {
	db     *DB
	id     capi.IdxT
	handle capi.Connection

	busy     sync.Mutex
	current  *statement
	rowsRead int64

	inTransaction bool
	// maybeAborted is set once a statement of the transaction has failed.
	maybeAborted bool
	// apart is set from QueryApart until the next transaction.
	apart bool
}

// Connect returns a new connection.
func (db *DB) Connect() (*Conn, error) {
	if db.life.Err() != nil || !db.closing.TryRLock() {
		return nil, errClosed
	}
	defer db.closing.RUnlock()
	c := &Conn{db: db}
	if db.handle.Ptr == nil || capi.Connect(db.handle, &c.handle) == capi.StateError {
		return nil, errClosed
	}
	var client capi.ClientContext
	capi.ConnectionGetClientContext(c.handle, &client)
	c.id = capi.ClientContextGetConnectionId(client)
	capi.DestroyClientContext(&client)
	db.connections.Store(c.id, c)
	if err := c.command(connectionSettings); err != nil {
		c.Close()
		return nil, db.noteFault(translate(err))
	}
	return c, nil
}

// Close rolls back any open transaction and closes the connection.
func (c *Conn) Close() {
	c.busy.Lock()
	defer c.busy.Unlock()
	c.db.connections.Delete(c.id)
	capi.Disconnect(&c.handle)
}

// Exec runs statements that return no rows, and returns how many rows the last one changed. Outside a transaction they
// commit together. BEGIN, COMMIT and ROLLBACK each go in a call of their own, and ROLLBACK runs even if ctx is done.
// A COMMIT that fails leaves the transaction rolled back.
func (c *Conn) Exec(ctx context.Context, sql string) (changedRows int64, err error) {
	switch firstWordOfOne(sql) {
	case beginWord:
		return 0, c.exclusively(func() error { return c.begin(ctx, sql) })
	case commitWord:
		return 0, c.exclusively(func() error { return c.commit(ctx) })
	case rollbackWord:
		return 0, c.exclusively(c.rollBack)
	}
	err = c.run(ctx, func(s *statement) error {
		changedRows, err = s.execute(sql)
		return err
	})
	if err != nil {
		return 0, err
	}
	return changedRows, nil
}

// Query streams a query's rows to emit, in batches of storage.Schema(fields) that are safe to keep. With no fields
// the batches only count the rows. Emit may not use the connection; if it fails, the transaction goes on.
func (c *Conn) Query(ctx context.Context, sql string, fields []storage.Field, emit storage.Emit) error {
	return c.run(ctx, func(s *statement) error { return s.query(sql, fields, emit) })
}

// RowsRead returns how many rows the last Query or Exec read from DuckDB's own tables, if it succeeded.
func (c *Conn) RowsRead() int64 { return c.rowsRead }

// InTransaction reports whether a BEGIN has had no COMMIT or ROLLBACK yet.
func (c *Conn) InTransaction() bool { return c.inTransaction }

func (c *Conn) exclusively(work func() error) error {
	isFree := c.busy.TryLock()
	if isFree {
		defer c.busy.Unlock()
	}
	switch {
	case c.Lost():
		return errReopening
	case !isFree:
		return internalError(errors.New("the connection is running another statement"))
	case c.handle.Ptr == nil:
		return errClosed
	default:
		return c.db.noteFault(work())
	}
}

// run always works inside a transaction. Otherwise DuckDB would plan in one snapshot and execute in the next, with
// filters and casts that it had optimised for the older rows' least and greatest values.
func (c *Conn) run(ctx context.Context, work func(*statement) error) error {
	return c.exclusively(func() error {
		c.rowsRead = 0
		if c.inTransaction {
			err := c.runStatement(ctx, work)
			c.maybeAborted = c.maybeAborted || err != nil
			return err
		}
		if err := c.begin(ctx, beginWord); err != nil {
			return err
		}
		defer func() { _ = c.rollBack() }() // After a commit it does nothing; after a failure, that says more.
		if err := c.runStatement(ctx, work); err != nil {
			return err
		}
		return c.commit(context.Background())
	})
}

// command runs SQL that is quick and calls nothing in Go.
func (c *Conn) command(sql string) error {
	var result capi.Result
	defer capi.DestroyResult(&result)
	if capi.Query(c.handle, sql, &result) == capi.StateError {
		return EngineError(capi.ResultError(&result))
	}
	return nil
}
