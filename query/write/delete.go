package write

import (
	"context"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/txn"
)

// Delete runs DELETE.
func (w *Writer) Delete(ctx context.Context, s *syntax.Delete) (Result, error) {
	bindAll := func(r *run) (*selection, error) { return r.bindDelete(s) }
	if err := w.lockSelection(ctx, s.Selection, system.Delete, "DELETE", bindAll); err != nil {
		return Result{}, err
	}
	chosen, err := bindAll(w.begin(s.Ignore))
	if err != nil {
		return Result{}, err
	}
	if err := chosen.checkSafety(); err != nil {
		return Result{}, err
	}
	changes, err := chosen.deletions(ctx)
	if err != nil {
		return Result{}, err
	}
	var count uint64
	for _, change := range changes {
		if err := chosen.target(change.Table).apply(ctx, change); err != nil {
			return Result{}, err
		}
		count += uint64(change.Deleted.Rows)
	}
	return Result{Affected: count, Matched: count}, nil
}

func (r *run) planDelete(s *syntax.Delete) (plan.Node, error) {
	chosen, err := r.bindDelete(s)
	if err != nil {
		return nil, err
	}
	return chosen.finish(chosen.node), nil
}

func (r *run) bindDelete(s *syntax.Delete) (*selection, error) {
	chosen, err := r.bindSelection(s.Selection, system.Delete)
	if err != nil {
		return nil, err
	}
	for _, name := range s.Targets {
		named := slices.DeleteFunc(slices.Clone(chosen.scope.Sources), func(source *bind.Source) bool {
			return !strings.EqualFold(source.Alias, name.Name) || name.Database != "" && !strings.EqualFold(source.Database, name.Database)
		})
		if len(named) > 1 {
			named = slices.DeleteFunc(named, func(source *bind.Source) bool { return !strings.EqualFold(source.Database, r.binder.Database) })
		}
		switch {
		case len(named) == 0:
			return nil, sqlerr.New(sqlerr.UnknownTableIn, "Unknown table '%s' in MULTI DELETE", name.Name)
		case slices.Contains(chosen.written, named[0]):
			return nil, sqlerr.New(sqlerr.DuplicateAlias, "Not unique table/alias: '%s'", name.Name)
		}
		chosen.written = append(chosen.written, named[0])
	}
	return chosen, chosen.settle(system.Delete, "DELETE")
}

// deletions finds the rows that each table loses, before any loses them.
func (s *selection) deletions(ctx context.Context) ([]txn.Change, error) {
	if err := s.fix(ctx); err != nil {
		return nil, err
	}
	var changes []txn.Change
	for _, source := range slices.SortedStableFunc(slices.Values(s.written), storedFirst) {
		t := s.target(source.Table)
		node := s.node
		if s.joined {
			node = t.once(node, storedRow(source), nil)
		}
		node = project(node, storedRow(source))
		// A table that is named twice loses each row once.
		for _, earlier := range changes {
			if isSameTable(earlier.Table, t.table) {
				node = t.without(node, earlier.Deleted)
			}
		}
		if s.Err != nil {
			return nil, s.Err
		}
		rows, err := s.Statement.Evaluate(ctx, s.finish(node))
		if err != nil {
			return nil, err
		}
		changes = append(changes, txn.Change{Table: t.table, Deleted: t.asRows(rows)})
	}
	return changes, nil
}

func isSameTable(a, b *catalog.Table) bool { return a.ID == b.ID && a.Storage == b.Storage }
