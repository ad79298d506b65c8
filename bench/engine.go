package main

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	_ "github.com/duckdb/duckdb-go/v2" // The driver of bare DuckDB.
)

// engine is Bourse or a peer, and the process that does its work.
type engine struct {
	name string
	pid  int
	ctx  context.Context
	pool *sql.DB
}

// bareDuckDB opens a database file in this process, with as many threads as a server takes.
func (l *lab) bareDuckDB() (*engine, error) {
	dir, err := l.directory()
	if err != nil {
		return nil, err
	}
	pool, err := sql.Open("duckdb", fmt.Sprintf("%s?threads=%d", filepath.Join(dir, "bare.duckdb"), runtime.GOMAXPROCS(0)))
	if err != nil {
		return nil, err
	}
	l.atClose(func() { pool.Close() })
	return &engine{name: "bare DuckDB", pid: os.Getpid(), ctx: l.ctx, pool: pool}, nil
}

func (e *engine) exec(statements ...string) error {
	for _, statement := range statements {
		if _, err := e.pool.ExecContext(e.ctx, statement); err != nil {
			return fmt.Errorf("%s: %.60q: %w", e.name, statement, err)
		}
	}
	return nil
}

// eachRow scans every row of a query into one slice of cells, which it hands to visit.
func eachRow[Cell any](e *engine, query string, visit func([]Cell)) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", e.name, err)
		}
	}()
	rows, err := e.pool.QueryContext(e.ctx, query)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	cells, targets := make([]Cell, len(columns)), make([]any, len(columns))
	for i := range cells {
		targets[i] = &cells[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		visit(cells)
	}
	return rows.Err()
}

// ignored takes a value from a driver without converting it.
type ignored struct{}

func (*ignored) Scan(any) error { return nil }

// fetching is the work of running a query and receiving all its rows.
func (e *engine) fetching(query string) contender {
	return func() (timing, error) {
		return measure(e.pid, func() error { return eachRow(e, query, func([]ignored) {}) })
	}
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
