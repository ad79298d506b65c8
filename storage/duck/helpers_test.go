package duck

import (
	"context"
	"log/slog"
	"reflect"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
)

// Many tests provoke internal errors, which are logged.
func init() { slog.SetDefault(slog.New(slog.DiscardHandler)) }

// fixture is a database with one connection and one set of links.
type fixture struct {
	*testing.T
	db    *DB
	conn  *Conn
	links *Links
}

func open(t *testing.T, config Config) *fixture {
	t.Helper()
	config.Threads = 4
	db, err := Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(db.Close)
	return (&fixture{T: t, db: db}).another()
}

// another returns a second connection to the same database.
func (f *fixture) another() *fixture {
	f.Helper()
	conn, err := f.db.Connect()
	if err != nil {
		f.Fatal(err)
	}
	return &fixture{T: f.T, db: f.db, conn: conn, links: f.db.NewLinks()}
}

func fieldsOf(types ...value.Type) []storage.Field {
	fields := make([]storage.Field, len(types))
	for i, t := range types {
		fields[i].Type = t
	}
	return fields
}

func (f *fixture) exec(statements ...string) {
	f.Helper()
	for _, sql := range statements {
		if _, err := f.conn.Exec(f.Context(), sql); err != nil {
			f.Fatalf("%s: %v", sql, err)
		}
	}
}

func (f *fixture) try(sql string, types ...value.Type) (rows [][]value.Value, err error) {
	err = f.conn.Query(f.Context(), sql, fieldsOf(types...), func(batch arrow.RecordBatch) error {
		rows = storage.CopyRows(rows, batch)
		return nil
	})
	return rows, err
}

func (f *fixture) rows(sql string, types ...value.Type) [][]value.Value {
	f.Helper()
	rows, err := f.try(sql, types...)
	if err != nil {
		f.Fatalf("%s: %v", sql, err)
	}
	return rows
}

func (f *fixture) wantNumber(sql string, want int64) {
	f.Helper()
	if got := f.rows("SELECT ("+sql+")::BIGINT", value.BigInt)[0][0]; got != value.OfInt(want) {
		f.Errorf("%s: got %+v, want %d", sql, got, want)
	}
}

func (f *fixture) wantRows(what string, got, want [][]value.Value) {
	f.Helper()
	if len(got) != len(want) {
		f.Fatalf("%s: got %d rows, want %d", what, len(got), len(want))
	}
	for i := range want {
		if !reflect.DeepEqual(got[i], want[i]) {
			f.Fatalf("%s, row %d: got %+v, want %+v", what, i, got[i], want[i])
		}
	}
}

// function links a kernel of one argument, which the SQL arg gives.
func (f *fixture) function(from, to value.Type, arg string, kernel func(value.Value) (value.Value, error)) string {
	call := &plan.Call{
		Typing: plan.Typing{Result: to}, Args: []plan.Expr{&plan.Column{Typing: plan.Typing{Result: from}}},
		Kernel: func(args []value.Value) (value.Value, error) { return kernel(args[0]) },
	}
	return f.links.Function(call, []string{arg})
}

// counting returns a split of the numbers in [from, to).
func counting(from, to int64) storage.Split {
	return func(_ context.Context, emit storage.Emit) error {
		builder := storage.NewBuilder(fieldsOf(value.BigInt))
		for n := from; n < to; n++ {
			if builder.Append(value.OfInt(n)); builder.Len() == 3000 {
				if err := builder.Flush(emit); err != nil {
					return err
				}
			}
		}
		return builder.Flush(emit)
	}
}

func (f *fixture) numbers(ordered bool, splits ...storage.Split) string {
	return f.links.Table(storage.Source{Fields: fieldsOf(value.BigInt), Splits: splits, Ordered: ordered})
}

func discard(arrow.RecordBatch) error { return nil }
