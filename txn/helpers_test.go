package txn

import (
	"context"
	"slices"
	"testing"
	"time"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// work is a part of a statement.
type work func(ctx context.Context, s *Statement) error

// client is a connection to a store that has the database db, in which every table has one column of numbers.
type client struct {
	*testing.T
	conn    *Conn
	options Options
}

func openStore(t *testing.T, dir string) *Store {
	t.Helper()
	store, err := Open(t.Context(), Config{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() }) // A test may have closed it.
	return store
}

func connect(t *testing.T, store *Store, who string) *client {
	t.Helper()
	conn, err := store.Connect(who)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	return &client{T: t, conn: conn}
}

// start returns two clients of a new store, and empty tables a and b.
func start(t *testing.T) (first, second *client, a, b *catalog.Table) {
	t.Helper()
	store := openStore(t, t.TempDir())
	first, second = connect(t, store, "first"), connect(t, store, "second")
	a, b = newTable("a"), newTable("b")
	first.run(func(ctx context.Context, s *Statement) error {
		return s.PutDatabase(ctx, &catalog.Database{ID: s.NewID(), Name: "db"})
	}, create(a), create(b))
	return first, second, a, b
}

func (c *client) try(parts ...work) error {
	return c.conn.Run(c.Context(), c.options, func(s *Statement) error {
		for _, part := range parts {
			if err := part(c.Context(), s); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *client) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *client) run(parts ...work) {
	c.Helper()
	c.must(c.try(parts...))
}

func (c *client) wantCode(err error, want sqlerr.Code) {
	c.Helper()
	if err == nil || sqlerr.CodeOf(err) != want {
		c.Fatalf("got %v, want error %d", err, want)
	}
}

func (c *client) want(table *catalog.Table, want ...int64) {
	c.Helper()
	var got []int64
	c.run(func(ctx context.Context, s *Statement) error {
		rows, err := s.Rows(ctx, table.Scan())
		for _, row := range rows {
			got = append(got, row[0].Int)
		}
		return err
	})
	if slices.Sort(got); !slices.Equal(got, want) {
		c.Fatalf("%s holds %v, want %v", table.Name, got, want)
	}
}

// awaitWaiters returns once that many statements wait for locks.
func (c *client) awaitWaiters(count int) {
	for locks := &c.conn.store.locks; ; time.Sleep(time.Millisecond) {
		locks.mu.Lock()
		waiting := len(locks.waiters)
		locks.mu.Unlock()
		if waiting == count {
			return
		}
	}
}

func newTable(name string) *catalog.Table {
	return &catalog.Table{Database: "db", Name: name, Kind: catalog.Columnar, Columns: []catalog.Column{{Name: "n", Type: value.BigInt}}}
}

func create(table *catalog.Table) work {
	return func(ctx context.Context, s *Statement) error {
		table.ID = s.NewID()
		if err := s.CreateStorage(ctx, table); err != nil || table.Temporary {
			return err
		}
		return s.PutTable(ctx, table)
	}
}

func drop(table *catalog.Table) work {
	return func(ctx context.Context, s *Statement) error {
		if err := s.DropStorage(ctx, table); err != nil || table.Temporary {
			return err
		}
		return s.RemoveTable(ctx, table)
	}
}

func lock(table *catalog.Table) work {
	return func(ctx context.Context, s *Statement) error { return s.Lock(ctx, table.ID) }
}

func insert(table *catalog.Table, numbers ...int64) work {
	return func(ctx context.Context, s *Statement) (err error) {
		var rows [][]value.Value
		for _, n := range numbers {
			rows = append(rows, []value.Value{value.OfInt(n)})
		}
		change := Change{Table: table}
		if err := s.Lock(ctx, table.ID); err != nil {
			return err
		}
		if change.Inserted, err = s.NewRows(ctx, table, storage.FromRows(table.Fields(), rows).Scan()); err != nil {
			return err
		}
		return s.Apply(ctx, change)
	}
}

// rewrite updates each row to what to returns, or deletes it if that is 0.
func rewrite(table *catalog.Table, to func(n int64) int64) work {
	return func(ctx context.Context, s *Statement) error {
		if err := s.Lock(ctx, table.ID); err != nil {
			return err
		}
		rows, err := s.Rows(ctx, table.Scan())
		if err != nil {
			return err
		}
		var deleted, before, after [][]value.Value
		for _, row := range rows {
			if n := to(row[0].Int); n == 0 {
				deleted = append(deleted, row)
			} else {
				before, after = append(before, row), append(after, []value.Value{value.OfInt(n), row[1]})
			}
		}
		source := func(rows [][]value.Value) storage.Source { return storage.FromRows(table.RowFields(), rows) }
		return s.Apply(ctx, Change{Table: table, Deleted: source(deleted), Before: source(before), After: source(after), Updated: []int{0}})
	}
}

var errRefused = sqlerr.New(sqlerr.DuplicateKey, "refused")

func refuse(context.Context, *Statement) error { return errRefused }

// overflow fails inside DuckDB, which aborts its transaction.
func overflow(ctx context.Context, s *Statement) error {
	typing := plan.Typing{Result: value.BigInt}
	sum := &plan.Call{Typing: typing, Form: "9223372036854775807::BIGINT + 1"}
	_, err := s.Rows(ctx, &plan.Values{Columns: []*plan.Column{{Typing: typing}}, Rows: [][]plan.Expr{{sum}}})
	return err
}
