package view

import (
	"context"
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/value"
)

// tolerance is how far two sums of the same doubles may be apart: as a share of their size, or outright below 1.
const tolerance = 1e-9

// Check compares a view with a recomputation, and returns how many of its rows are wrong, missing or doubled.
func (m *Maintainer) Check(ctx context.Context, view *catalog.Table) (int64, error) {
	steps, err := m.updatesOf(view)
	if err != nil {
		return 0, err
	}
	// Each stage is held against those below it. The first that is wrong may account for all that is wrong above.
	for _, u := range steps {
		if wrong, err := m.count(ctx, u.algebra, u.faults()...); wrong > 0 || err != nil {
			return wrong, err
		}
	}
	return 0, nil
}

func (u *update) faults() []plan.Node {
	if u.operator != nil {
		return u.wrongOperatorRows()
	}
	stored := u.table.Scan()
	return []plan.Node{u.wrongRows(), u.doubled(stored, pick(outputs(stored), u.keyColumns()))}
}

// CheckKey returns how many values of a stored table's unique key are in more than one row.
func (m *Maintainer) CheckKey(ctx context.Context, table *catalog.Table, key catalog.Key) (int64, error) {
	a, rows := newAlgebra(), table.Scan()
	var parts, present []plan.Expr
	for _, part := range key.Parts {
		var e plan.Expr = rows.Columns[part.Column]
		present = append(present, a.not(a.isNull(e)))
		if part.Prefix > 0 {
			e = a.Call("left", e, plan.Integer(int64(part.Prefix)))
		}
		parts = append(parts, e)
	}
	return m.count(ctx, a, a.doubled(&plan.Filter{Input: rows, Predicate: a.Call(plan.OpAnd, present...)}, parts))
}

func (m *Maintainer) count(ctx context.Context, a *algebra, faults ...plan.Node) (int64, error) {
	for i, rows := range faults {
		faults[i] = &plan.Group{Input: rows, Aggregates: nullable(a.aggregate("count"))}
	}
	if a.Err != nil {
		return 0, a.Err
	}
	counts, err := m.Statement.Rows(ctx, unionAll(faults...))
	var total int64
	for _, row := range counts {
		total += row[0].Int
	}
	return total, err
}

func (a *algebra) doubled(rows plan.Node, keys []plan.Expr) plan.Node {
	counted := &plan.Group{Input: rows, Keys: nullable(keys...), Aggregates: nullable(a.aggregate("count"))}
	return &plan.Filter{Input: counted, Predicate: a.Call(plan.OpGreater, counted.Aggregates[0].Column, plan.Integer(1))}
}

// wrongRows holds the stored core against a fresh one, and the other columns against the stored core. So the rounding
// of a double is allowed for once, whatever is then computed from it.
func (u *update) wrongRows() plan.Node {
	scan, core := u.table.Scan(), u.core(clone(u.input))
	width := len(u.columns)
	all := project(scan, outputs(scan)...)
	stored := u.finish(all, pick(all.Output(), u.stored), nil, outputs(all)...)
	derived, held := outputs(stored)[:width], outputs(stored)[width:]
	fresh := project(core, append(outputs(core), marker)...)
	faults := []plan.Expr{u.isNull(rowID(fresh)), u.isNull(rowID(stored))}
	for column := range width {
		if position := slices.Index(u.stored, column); position >= 0 {
			faults = append(faults, u.differs(held[column], fresh.Output()[position]))
		} else {
			faults = append(faults, u.differs(held[column], derived[column]))
		}
	}
	on := u.sameKeys(pick(held, u.keyColumns()), outputs(fresh))
	return &plan.Filter{Input: &plan.Join{Kind: plan.FullJoin, Left: stored, Right: fresh, On: on}, Predicate: u.Call(plan.OpOr, faults...)}
}

func (a *algebra) differs(l, r plan.Expr) plan.Expr {
	l, r = a.Exactly(l), a.Exactly(r)
	unequal := a.not(a.same(l, r))
	if l.Type().Kind != value.Double {
		return unequal
	}
	// Both are scaled first, since their difference might overflow.
	size := a.Call("greatest", a.Call("abs", l), a.Call("abs", r), plan.Integer(1))
	gap := a.Call("abs", a.Call("-", a.Call("/", l, size), a.Call("/", r, size)))
	return a.Call("coalesce", a.Call(plan.OpGreater, gap, plan.NewLiteral(value.OfFloat(tolerance), value.DoubleType)), unequal)
}
