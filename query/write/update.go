package write

import (
	"context"
	"fmt"
	"slices"

	"bourse/plan"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// Update runs UPDATE.
func (w *Writer) Update(ctx context.Context, s *syntax.Update) (Result, error) {
	bindAll := func(r *run) (*selection, error) { return r.bindUpdate(s) }
	if err := w.lockSelection(ctx, s.Selection, system.Update, "UPDATE", bindAll); err != nil {
		return Result{}, err
	}
	chosen, err := bindAll(w.begin(s.Ignore))
	if err != nil {
		return Result{}, err
	}
	edits, err := chosen.bindEdits(s)
	if err != nil {
		return Result{}, err
	}
	if err := chosen.checkSafety(); err != nil {
		return Result{}, err
	}
	if err := chosen.fix(ctx); err != nil {
		return Result{}, err
	}
	for _, e := range edits {
		if err := e.prepare(ctx, chosen.planOf(e, s)); err != nil {
			return Result{}, err
		}
	}
	var result Result
	for _, e := range edits {
		changed, err := e.write(ctx)
		if err != nil {
			return Result{}, err
		}
		result.Affected, result.Matched = result.Affected+changed, result.Matched+e.matched
	}
	result.Info = fmt.Sprintf("Rows matched: %d  Changed: %d  Warnings: %d", result.Matched, result.Affected, chosen.warnings.Load())
	return result, nil
}

func (r *run) planUpdate(s *syntax.Update) (plan.Node, error) {
	r.lenient = s.Ignore || r.lenient
	chosen, err := r.bindUpdate(s)
	if err != nil {
		return nil, err
	}
	edits, err := chosen.bindEdits(s)
	if err != nil {
		return nil, err
	}
	return chosen.planOf(edits[0], s), r.Err
}

func (r *run) bindUpdate(s *syntax.Update) (*selection, error) {
	chosen, err := r.bindSelection(s.Selection, system.Update)
	if err != nil {
		return nil, err
	}
	for _, assignment := range s.Set {
		field, err := chosen.scope.Field(assignment.Column)
		if err != nil {
			return nil, err
		}
		if field.Source == nil {
			return nil, checkWritable(nil, field.Name, "UPDATE")
		}
		if !slices.Contains(chosen.written, field.Source) {
			chosen.written = append(chosen.written, field.Source)
		}
	}
	return chosen, chosen.settle(system.Update, "UPDATE")
}

// bindEdits binds the SET clause, table by table.
func (s *selection) bindEdits(update *syntax.Update) ([]*edit, error) {
	var edits []*edit
	for _, source := range slices.SortedStableFunc(slices.Values(s.written), storedFirst) {
		if slices.ContainsFunc(edits, func(e *edit) bool { return isSameTable(e.table, source.Table) }) {
			return nil, sqlerr.Unsupported("an UPDATE that assigns to '%s' under two aliases", source.Table.Name)
		}
		edits = append(edits, s.bindEdit(source, update.Set))
	}
	return edits, s.Err
}

func (s *selection) bindEdit(source *bind.Source, assignments []syntax.Assignment) *edit {
	before, width := storedRow(source), len(source.Table.Columns)
	d := s.target(source.Table).draft(nil, slices.Clone(before[:width]))
	// With one table an assignment sees those before it. With several MySQL promises no order, and all see the old row.
	found := make([]plan.Expr, len(source.Fields))
	for i, field := range source.Fields {
		found[i], field.Value = field.Value, d.own.Fields[i].Value
	}
	for _, assignment := range assignments {
		if field, _ := s.scope.Field(assignment.Column); field.Source == source {
			if d.assign(field.Position, assignment.Value, s.scope); !s.joined {
				field.Value = d.own.Fields[field.Position].Value
			}
		}
	}
	for i, field := range source.Fields {
		field.Value = found[i]
	}
	d.touch(before)
	d.generate()
	d.outputs = slices.Concat(before, pick(d.cells, d.assigned), d.verdicts())
	return &edit{draft: d, source: source}
}

// planOf returns the plan of an edit's outputs.
func (s *selection) planOf(e *edit, update *syntax.Update) plan.Node {
	node, row := s.node, storedRow(e.source)
	if s.joined {
		// Of several matches the one that was stored first counts, so that the result does not depend on the plan.
		var order []plan.SortKey
		for _, other := range s.scope.Sources {
			if other != e.source && other.Scan != nil && checkWritable(other.Table, "", "") == nil {
				order = append(order, ascending(pick(storedRow(other), s.target(other.Table).identity()))...)
			}
		}
		node = e.once(node, row, order)
	}
	// Under IGNORE the order decides which rows keep their keys, and InnoDB's is that of the primary key.
	if s.ignore && update.OrderBy == nil && len(e.keysAmong(e.assigned)) > 0 {
		node = &plan.Sort{Input: node, Keys: ascending(pick(row, append(e.keys[0].columns(), e.identity()...)))}
	}
	return s.finish(e.over(node))
}

func ascending(exprs []plan.Expr) []plan.SortKey {
	keys := make([]plan.SortKey, len(exprs))
	for i, e := range exprs {
		keys[i].Expr = e
	}
	return keys
}
