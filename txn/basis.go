package txn

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/compile"
	"bourse/plan/value"
)

// Basis is the committed rows that a plan's answer comes from.
type Basis struct {
	store   *Store
	catalog *catalog.Snapshot
	tables  []int64
	// seen is no newer than the snapshot that the plan runs on.
	seen stamp
	// fixed is set if that snapshot has been taken already.
	fixed bool
}

// IsFixed reports whether the statement is tied to a snapshot, so that it may not see later commits.
func (b Basis) IsFixed() bool { return b.fixed }

// IsCurrent reports whether those rows are still the latest.
func (b Basis) IsCurrent() bool {
	return b.catalog == b.store.Catalog() && b.store.versions.unchanged(b.tables, b.seen)
}

// Serves reports whether an answer from b is right for a statement whose own basis, for the same plan, was current.
// That statement may have a snapshot from before b's, so the rows must have stood still since the earlier of the two.
func (b Basis) Serves(own Basis) bool {
	b.seen = min(b.seen, own.seen)
	return b.catalog == own.catalog && b.IsCurrent()
}

// Identify returns a text that says what a plan computes under one session's settings, and the rows that it would read.
// It returns no text unless the answer depends on nothing but the latest committed rows of some stored tables.
func (s *Statement) Identify(ctx context.Context, node plan.Node) (identity string, basis Basis, err error) {
	c := s.conn
	tables := s.storedInputs(node)
	if len(tables) == 0 || len(c.journal) > 0 {
		return "", Basis{}, nil
	}
	// A transaction's first read fixes its snapshot, even if DuckDB is never asked for the rows.
	if c.explicit {
		if err := c.ensureBegun(ctx); err != nil {
			return "", Basis{}, err
		}
	}
	basis = Basis{store: c.store, catalog: s.catalog, tables: tables, seen: c.store.versions.latest()}
	if c.begun {
		basis.seen, basis.fixed = c.stampSeen, true
	}
	if c.begun && c.catalogSeen != s.catalog || !basis.IsCurrent() {
		return "", Basis{}, nil
	}
	compiled, err := compile.Query(node, compile.Options{Linker: namer{}})
	return compiled.SQL, basis, err
}

// storedInputs returns the storage of each table that node reads. It returns none if node reads anything but the
// catalog's stored tables, or has a call that may give another value each time.
func (s *Statement) storedInputs(node plan.Node) (tables []int64) {
	repeatable := true
	plan.Walk(node, func(n plan.Node) {
		for _, e := range plan.Expressions(n) {
			repeatable = repeatable && !plan.IsVolatile(e) && !plan.Contains(e, mayReadToday)
		}
		if scan, ok := n.(*plan.Scan); ok {
			if table := s.tableOf(scan); table != nil {
				tables = append(tables, table.Storage)
			} else {
				repeatable = false
			}
		}
	})
	if !repeatable {
		return nil
	}
	return tables
}

// mayReadToday picks the kernels that take a TIME, since one that makes a date of it takes today's.
func mayReadToday(e plan.Expr) bool {
	call, ok := e.(*plan.Call)
	return ok && call.Form == "" && slices.ContainsFunc(call.Args, func(arg plan.Expr) bool { return arg.Type().Kind == value.Time })
}

func (s *Statement) tableOf(scan *plan.Scan) *catalog.Table {
	if stored, ok := scan.Source.(*plan.Stored); ok {
		if table := s.catalog.TableByID(stored.TableID); table != nil && table.Stored().Table == stored.Table {
			return table
		}
	}
	return nil
}

// namer is a compile.Linker that only names kernels. It runs none, so it gives no warning.
type namer struct{}

func (namer) Table(*plan.Scan) (string, error) {
	return "", errors.New("internal error: a source outside DuckDB has no identity")
}

func (namer) Function(call *plan.Call, args []string) string {
	name := fmt.Appendf(nil, "%q %#v %q", call.Name, call.Result, call.Collation)
	for i, arg := range call.Args {
		name = fmt.Appendf(name, ", %#v %s", arg.Type(), args[i])
	}
	return string(name)
}
