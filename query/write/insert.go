package write

import (
	"context"

	"bourse/catalog"
	"bourse/plan"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// Insert runs INSERT or REPLACE.
func (w *Writer) Insert(ctx context.Context, s *syntax.Insert) (Result, error) {
	if err := w.lockNamed(ctx, s.Table, insertPrivileges(s), "INSERT"); err != nil {
		return Result{}, err
	}
	in, err := w.begin(s.Ignore).bindInsert(s)
	if err != nil {
		return Result{}, err
	}
	drafts := in.results(in.selected)
	if in.values != nil {
		drafts, in.resident = in.computed(in.values.stream, in.maker), in.Statement.IsAlone()
	}
	if err := in.add(ctx, drafts); err != nil {
		return Result{}, err
	}
	return in.result(s.RowCount() != 1), nil
}

func (r *run) planInsert(s *syntax.Insert) (plan.Node, error) {
	r.lenient = s.Ignore || r.lenient
	in, err := r.bindInsert(s)
	if err != nil {
		return nil, err
	}
	if in.values != nil {
		return in.values.plan()
	}
	return in.selected, nil
}

func insertPrivileges(s *syntax.Insert) system.Privilege {
	switch {
	case s.Replace:
		return system.Insert | system.Delete
	case s.OnDuplicate != nil:
		return system.Insert | system.Update
	default:
		return system.Insert
	}
}

func conflictOf(replace, ignore bool) Conflict {
	switch {
	case replace:
		return Replace
	case ignore:
		return Ignore
	default:
		return Fail
	}
}

// insertion is a bound INSERT. Its rows are those of selected, or else what maker makes of values.
type insertion struct {
	*addition
	selected plan.Node
	values   *valueRows
	maker    *program
}

func (r *run) bindInsert(s *syntax.Insert) (*insertion, error) {
	table, err := r.find(s.Table, insertPrivileges(s), "INSERT")
	if err != nil {
		return nil, err
	}
	// Whatever the mode, MySQL refuses a NULL in a lone row.
	r.fillsNull = r.fillsNull && (s.Ignore || s.RowCount() != 1)
	in := &insertion{addition: &addition{target: r.target(table), conflict: conflictOf(s.Replace, s.Ignore), reserve: reserve(s.RowCount())}}
	if in.conflict == Fail && s.OnDuplicate == nil && r.KeepsShared && table.Kind == catalog.HBase && !table.Owned {
		in.conflict = Ignore
	}
	names := s.Columns
	switch {
	case len(names) == 0 && s.Query == nil && len(s.Rows[0]) == 0:
		names = []string{}
	case len(names) == 0:
		names = nil
	}
	listed, err := in.positions(names)
	if err != nil {
		return nil, err
	}
	var borrowed []*bind.Field
	if s.Query != nil {
		borrowed, err = in.bindSelect(s, listed)
	} else {
		err = in.bindValues(s, listed)
	}
	if err != nil {
		return nil, err
	}
	if s.OnDuplicate != nil {
		return in, in.reviseBy(s, listed, borrowed)
	}
	return in, r.Err
}

func (in *insertion) bindSelect(s *syntax.Insert, listed []int) ([]*bind.Field, error) {
	query, borrowed, err := in.borrow(s)
	if err != nil {
		return nil, err
	}
	relation, err := in.binder.Query(query)
	if err != nil {
		return nil, err
	}
	if len(relation.Columns) != len(listed)+len(borrowed) {
		return nil, wrongCount(1)
	}
	for _, column := range relation.Columns {
		if column.Assigns != "" {
			return nil, sqlerr.Unsupported("an assignment with := in INSERT … SELECT")
		}
	}
	input, values, finish := in.unprojected(relation.Node)
	d := in.blank(input.Output())
	for i, position := range listed {
		if err := in.checkAssignable(position, nil); err != nil {
			return nil, err
		}
		d.set(position, values[i])
	}
	in.complete(d, values[len(listed):])
	in.selected = finish(d.over(input))
	return borrowed, nil
}

// unprojected parts a query into its select list and the rows that it is computed from, because MySQL stores a quotient
// with more digits than it would show. It does not if the query reads the table itself: those rows are set aside first.
func (t *target) unprojected(node plan.Node) (input plan.Node, values []plan.Expr, finish func(plan.Node) plan.Node) {
	switch n := node.(type) {
	case *plan.With:
		input, values, inner := t.unprojected(n.Input)
		return input, values, func(node plan.Node) plan.Node { return &plan.With{Definitions: n.Definitions, Input: inner(node)} }
	case *plan.Limit:
		if _, ok := n.Input.(*plan.Project); ok {
			input, values, finish := t.unprojected(n.Input)
			return &plan.Limit{Input: input, Count: n.Count, Offset: n.Offset}, values, finish
		}
	case *plan.Project:
		if !t.isReadBy(n) {
			return n.Input, plan.ExprsOf(n.Items), func(node plan.Node) plan.Node { return node }
		}
	}
	return node, plan.Exprs(node.Output()), func(node plan.Node) plan.Node { return node }
}

func (t *target) isReadBy(node plan.Node) (reads bool) {
	plan.Walk(node, func(n plan.Node) {
		if scan, ok := n.(*plan.Scan); ok {
			stored, ok := scan.Source.(*plan.Stored)
			reads = reads || ok && stored.TableID == t.table.ID
		}
	})
	return reads
}

func (in *insertion) bindValues(s *syntax.Insert, listed []int) error {
	for i, row := range s.Rows {
		if err := in.checkRow(i+1, row, listed); err != nil {
			return err
		}
	}
	in.values = in.newValueRows(s, listed)
	d := in.blank(in.values.frame.columns)
	for i, column := range in.table.Columns {
		if column.Generated == "" {
			d.set(i, d.inputs[i])
		}
	}
	in.complete(d, nil)
	in.maker = d.program
	return nil
}

func (t *target) checkRow(number int, row []syntax.Expr, listed []int) error {
	if len(row) != len(listed) {
		return wrongCount(number)
	}
	for i, position := range listed {
		if err := t.checkAssignable(position, row[i]); err != nil {
			return err
		}
	}
	return nil
}

func wrongCount(row int) error {
	return sqlerr.New(sqlerr.ValueCount, "Column count doesn't match value count at row %d", row)
}
