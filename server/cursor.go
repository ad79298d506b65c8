package server

import (
	"errors"
	"iter"
	"os"
	"path/filepath"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/query"
	"bourse/server/wire"
	"bourse/sqlerr"
	"bourse/storage"
)

// cursor is a whole result, kept for the client to fetch at its own pace while the session does other things.
type cursor struct {
	*reply
	spool *storage.Spool
	// next and stop pull batches from the spool. Rows of batch before sent have gone out.
	next  func() (arrow.RecordBatch, error, bool)
	stop  func()
	batch arrow.RecordBatch
	sent  int
}

func (s *Server) cursorDirectory() string { return filepath.Join(s.config.Data, "cursors") }

// clearCursorFiles removes what a crash left behind.
func (s *Server) clearCursorFiles() error {
	if err := os.RemoveAll(s.cursorDirectory()); err != nil {
		return err
	}
	return os.Mkdir(s.cursorDirectory(), 0o700)
}

// openCursor executes a statement and sends only the columns of its result.
func (s *statement) openCursor(r *reply, request query.Request) error {
	s.cursor = &cursor{reply: r}
	outcome, _, err := r.execute(request, s.cursor)
	if err != nil {
		s.closeCursor()
		return err
	}
	if s.cursor.spool == nil {
		s.closeCursor()
		return r.finish(outcome, 0)
	}
	s.cursor.next, s.cursor.stop = iter.Pull2(s.cursor.batches)
	if err := r.writeHeader(r.format); err != nil {
		return err
	}
	return r.finish(outcome, wire.CursorExists)
}

func (s *statement) closeCursor() {
	if s.cursor == nil {
		return
	}
	if s.cursor.stop != nil {
		s.cursor.stop()
	}
	if s.cursor.spool != nil {
		s.cursor.spool.Close()
	}
	s.cursor = nil
}

// Columns starts the spool.
func (c *cursor) Columns(columns []query.Column) error {
	if c.spool != nil {
		return sqlerr.Unsupported("a cursor over more than one result set")
	}
	fields := make([]storage.Field, len(columns))
	for i, column := range columns {
		fields[i] = column.Field
	}
	c.spool = storage.NewSpool(c.server.cursorDirectory(), fields)
	c.spool.Limit = c.server.config.SpillLimit
	return c.describe(columns)
}

// Rows adds to the spool.
func (c *cursor) Rows(batch arrow.RecordBatch) error { return c.spool.Append(batch) }

var errCursorClosed = errors.New("the cursor was closed")

func (c *cursor) batches(yield func(arrow.RecordBatch, error) bool) {
	err := c.spool.Source().Each(c.ctx, func(batch arrow.RecordBatch) error {
		if !yield(batch, nil) {
			return errCursorClosed
		}
		return nil
	})
	if err != nil && !errors.Is(err, errCursorClosed) {
		yield(nil, err)
	}
}

// send queues up to count rows, and reports whether it ran out of them.
func (c *cursor) send(count int) (exhausted bool, err error) {
	for count > 0 {
		if c.batch == nil || c.sent == int(c.batch.NumRows()) {
			var more bool
			if c.batch, err, more = c.next(); err != nil || !more {
				return true, err
			}
			c.sent = 0
		}
		end := min(c.sent+count, int(c.batch.NumRows()))
		if err := c.wire.WriteRows(c.format, c.batch, c.sent, end); err != nil {
			return true, err
		}
		count, c.sent = count-(end-c.sent), end
	}
	return false, nil
}

func (c *connection) fetch(s *statement, count int) error {
	if s.cursor == nil {
		return sqlerr.New(sqlerr.NoOpenCursor, "The statement has no open cursor")
	}
	exhausted, err := s.cursor.send(count)
	if !exhausted {
		return c.writeEnd(wire.CursorExists, 0)
	}
	if s.closeCursor(); err != nil {
		return err
	}
	return c.writeEnd(wire.LastRowSent, 0)
}
