package duck

import (
	"context"
	"errors"
	"strings"

	capi "github.com/duckdb/duckdb-go-bindings"
)

const (
	beginWord    = "BEGIN"
	commitWord   = "COMMIT"
	rollbackWord = "ROLLBACK"
)

// firstWordOfOne returns the first word of sql in capitals, or "" if sql might be more than one statement.
func firstWordOfOne(sql string) string {
	sql = strings.Trim(sql, "; \t\r\n")
	if strings.Contains(sql, ";") {
		return ""
	}
	word, _, _ := strings.Cut(sql, " ")
	return strings.ToUpper(word)
}

func (c *Conn) begin(ctx context.Context, sql string) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	if err := c.standApart(false); err != nil {
		return err
	}
	if err := c.command(sql); err != nil {
		c.maybeAborted = c.inTransaction
		return translate(err)
	}
	c.inTransaction = true
	return nil
}

// Aborted reports whether a failure has left the open transaction fit only for ROLLBACK.
func (c *Conn) Aborted() (aborted bool) {
	return c.exclusively(func() error { aborted = c.aborted(); return nil }) != nil || aborted
}

func (c *Conn) aborted() bool {
	c.maybeAborted = c.maybeAborted && c.command("SELECT 1") != nil
	return c.maybeAborted
}

func (c *Conn) commit(ctx context.Context) error {
	err := context.Cause(ctx)
	if err == nil && c.aborted() {
		// DuckDB answers the COMMIT of an aborted transaction by rolling back, and calls that a success.
		err = internalError(errors.New("an aborted transaction cannot commit"))
	}
	if err != nil {
		_ = c.rollBack() // The first error says more.
		return err
	}
	return c.end(commitWord, c.longCommand)
}

func (c *Conn) rollBack() error { return c.end(rollbackWord, c.command) }

// longCommand is command for SQL that may take seconds, as a commit that compresses many rows does.
func (c *Conn) longCommand(sql string) error {
	var prepared capi.PreparedStatement
	defer capi.DestroyPrepare(&prepared)
	if capi.Prepare(c.handle, sql, &prepared) == capi.StateError {
		return EngineError(capi.PrepareError(prepared))
	}
	var result capi.Result
	defer capi.DestroyResult(&result)
	var pending capi.PendingResult
	defer capi.DestroyPending(&pending)
	capi.PendingPrepared(prepared, &pending)
	return await(pending, &result, capi.PendingExecuteTask)
}

func (c *Conn) end(word string, run func(sql string) error) error {
	if !c.inTransaction {
		return nil
	}
	c.inTransaction, c.maybeAborted = false, false
	return translate(run(word))
}
