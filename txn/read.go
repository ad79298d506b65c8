package txn

import (
	"context"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/compile"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/duck"
)

var errDefinitionChanged = sqlerr.New(sqlerr.DefinitionChanged, "Table definition has changed, please retry transaction")

// Stream runs the last plan of a statement, and emits its rows in order. Emit must not use the statement.
func (s *Statement) Stream(ctx context.Context, node plan.Node, emit storage.Emit) error {
	c := s.conn
	if c.explicit || len(c.journal) > 0 || len(c.held) > 0 {
		return s.Each(ctx, node, emit)
	}
	// A lone query is its own snapshot, and has nothing to lose if it must run again.
	narrowed, err := s.query(ctx, node, lone, emit)
	if narrowed && sqlerr.CodeOf(err) == sqlerr.OutOfRange {
		_, err = s.query(ctx, node, loneAgain, emit)
	}
	return err
}

// Each runs a plan on the statement's snapshot, and emits its rows in order. Emit must not use the statement.
func (s *Statement) Each(ctx context.Context, node plan.Node, emit storage.Emit) error {
	if err := s.conn.ensureBegun(ctx); err != nil {
		return err
	}
	if err := s.checkVisible(node); err != nil {
		return err
	}
	_, err := s.query(ctx, node, inTransaction, emit)
	return err
}

// Evaluate implements storage.Evaluator. The source's Rows is exact.
func (s *Statement) Evaluate(ctx context.Context, node plan.Node) (storage.Source, error) {
	if sort, ok := node.(*plan.Sort); ok && sort.Likely {
		return s.evaluateSorted(ctx, sort)
	}
	return s.evaluate(ctx, node)
}

func (s *Statement) evaluate(ctx context.Context, node plan.Node) (storage.Source, error) {
	spool := s.NewSpool(storage.FieldsOf(node.Output()))
	if err := s.Each(ctx, node, spool.Append); err != nil {
		return storage.Source{}, err
	}
	return spool.Source(), nil
}

// Rows returns all the rows of a plan that gives few.
func (s *Statement) Rows(ctx context.Context, node plan.Node) ([][]value.Value, error) {
	var rows [][]value.Value
	err := s.Each(ctx, node, func(batch arrow.RecordBatch) error {
		rows = storage.CopyRows(rows, batch)
		return nil
	})
	return rows, err
}

// standing says what may follow a query on its snapshot.
type standing int

const (
	inTransaction standing = iota
	// lone queries try the narrow forms of their calls first, and are run loneAgain if those overflow.
	lone
	loneAgain
)

func (s *Statement) query(ctx context.Context, node plan.Node, as standing, emit storage.Emit) (narrowed bool, err error) {
	links := s.conn.store.db.NewLinks()
	defer links.Close()
	d := planDirect(node)
	l := &linker{ctx: ctx, statement: s, links: links, copies: isCopy(node), direct: d}
	compiled, err := compile.Query(node, compile.Options{Linker: l, Narrow: as == lone})
	if err != nil {
		return false, err
	}
	if d != nil && d.scan != nil {
		return false, d.run(ctx, node.Output(), emit)
	}
	// A table function has its inputs by now, and may compute for minutes. A snapshot would keep every version of every
	// row that others write meanwhile.
	needsSnapshot := as == inTransaction || compiled.ReadsStored || l.readsStored || compiled.Narrowed && s.conn.begun
	if l.readsOutside && !needsSnapshot {
		s.conn.abandon()
		return compiled.Narrowed, s.conn.explainLoss(s.conn.duck.QueryApart(ctx, compiled.SQL, storage.FieldsOf(node.Output()), emit))
	}
	err = s.conn.query(ctx, compiled.SQL, storage.FieldsOf(node.Output()), emit)
	s.rowsRead.Add(s.conn.duck.RowsRead())
	// Readers take no locks, so a table may have gone between the statement's catalog and its snapshot.
	if duck.IsMissingTable(err) && s.differsIn(s.conn.store.Settled(), node) {
		err = errDefinitionChanged
	}
	return compiled.Narrowed, err
}

// checkVisible refuses a table that was made, rebuilt or given another's name after the transaction's snapshot.
func (s *Statement) checkVisible(node plan.Node) error {
	if s.conn.explicit && s.differsIn(s.conn.catalogSeen, node) {
		return errDefinitionChanged
	}
	return nil
}

// differsIn reports whether another catalog lacks the storage of a table that node reads, or gives its name to another.
func (s *Statement) differsIn(other *catalog.Snapshot, node plan.Node) (differs bool) {
	if other == s.catalog {
		return false
	}
	plan.Walk(node, func(n plan.Node) {
		scan, ok := n.(*plan.Scan)
		if !ok {
			return
		}
		if stored, ok := scan.Source.(*plan.Stored); ok {
			ours := s.catalog.TableByID(stored.TableID)
			differs = differs || ours != nil && !holdsSame(other, ours)
		}
	})
	return differs
}

func holdsSame(other *catalog.Snapshot, ours *catalog.Table) bool {
	theirs, namesake := other.TableByID(ours.ID), other.Table(ours.Database, ours.Name)
	return theirs != nil && theirs.Storage == ours.Storage && (ours.IsHidden() || namesake == nil || namesake.ID == ours.ID)
}

// linker opens the sources of one query.
type linker struct {
	ctx       context.Context
	statement *Statement
	links     *duck.Links
	// copies is set if the query only passes on the rows of one source.
	copies bool
	// direct is set if the query may do without DuckDB.
	direct *direct
	// readsStored and readsOutside say what the FROM items that it has given read.
	readsStored, readsOutside bool
}

func isCopy(node plan.Node) bool {
	switch n := node.(type) {
	case *plan.Project:
		return len(plan.Subqueries(plan.ExprsOf(n.Items)...)) == 0 && isCopy(n.Input)
	case *plan.Limit:
		return isCopy(n.Input)
	case *plan.Scan:
		return true
	default:
		return false
	}
}

// Function folds a call such as one on NOW(), because DuckDB would run its kernel at every row, and skip no blocks by it.
func (l *linker) Function(call *plan.Call, args []string) string {
	if v, constant, err := builtin.Fold(call); constant && err == nil {
		return ducksql.Literal(v, call.Result)
	}
	return l.links.Function(call, args)
}

func (l *linker) Table(scan *plan.Scan) (string, error) {
	if source, ok := scan.Source.(Expander); ok {
		return l.expanded(source, scan)
	}
	scanner, ok := scan.Source.(storage.Scanner)
	if !ok {
		return "", fmt.Errorf("internal error: %T cannot be scanned", scan.Source)
	}
	before := l.statement.RowsRead()
	source, err := scanner.Open(l.ctx, scan, l.statement)
	if err != nil {
		return "", err
	}
	if _, made := scanner.(*storage.Deferred); !made {
		if source = l.counted(source); len(scan.Matches) > 0 {
			l.statement.rowsRead.Store(before) // The other side of a join counts when the join itself reads it.
		}
	}
	if l.direct != nil && source.LookUp && l.direct.reads(scan) {
		if source, err = l.direct.fetch(l.ctx, l.statement, scan, source); err != nil {
			return "", err
		}
	}
	// A table that keeps its file's order compresses better, and lets scans skip more blocks.
	source.Ordered = source.Ordered || l.copies && source.OrderedIfCopied
	l.readsOutside = true
	return l.links.Table(source), nil
}

func (l *linker) counted(source storage.Source) storage.Source {
	source.Splits = slices.Clone(source.Splits)
	for i, split := range source.Splits {
		source.Splits[i] = func(ctx context.Context, emit storage.Emit) error {
			return split(ctx, func(batch arrow.RecordBatch) error {
				l.statement.rowsRead.Add(batch.NumRows())
				return emit(batch)
			})
		}
	}
	return source
}
