package duck

import (
	"context"
	"errors"

	"bourse/storage"
)

// QueryApart is Query, outside a transaction, for SQL that names no table. It takes no snapshot, so however long it runs
// DuckDB need keep no old versions of rows for it, and can checkpoint.
func (c *Conn) QueryApart(ctx context.Context, sql string, fields []storage.Field, emit storage.Emit) error {
	return c.exclusively(func() error {
		if c.inTransaction {
			return internalError(errors.New("a transaction has a snapshot already"))
		}
		if err := c.standApart(true); err != nil {
			return err
		}
		c.rowsRead = 0
		return c.runStatement(ctx, func(s *statement) error { return s.query(sql, fields, emit) })
	})
}

// standApart takes the database off the search path, or puts it back. Merely looking there for a function takes a snapshot.
func (c *Conn) standApart(apart bool) error {
	if c.apart == apart {
		return nil
	}
	sql := "RESET search_path"
	if apart {
		sql = "SET search_path = 'system.main'"
	}
	if err := c.command(sql); err != nil {
		return translate(err)
	}
	c.apart = apart
	return nil
}
