package view

import (
	"context"
	"slices"

	"bourse/plan"
)

// merging combines the pieces of groups: what is stored, what is added and what is removed. A piece has the core, then
// notes that only removed pieces fill in: a marker, and the value of each watched state. Last is a stored piece's RowID.
type merging struct {
	*update
	removes bool
	// watching has the positions of the watched states, if anything is removed.
	watching []int
}

// merge reads no table but the view's own, except for the groups whose states it comes to doubt.
func (u *update) merge(ctx context.Context, added, removed plan.Node) error {
	m := merging{update: u, removes: removed != nil}
	var pieces []plan.Node
	if m.removes {
		for i, st := range u.states {
			if st.removal == watched {
				m.watching = append(m.watching, i)
			}
		}
		pieces = append(pieces, m.removedPiece(m.partial(removed)))
	}
	if added != nil {
		partial := m.partial(added)
		pieces = append(pieces, m.piece(partial, outputs(partial), plan.Null(marker.Type())))
	}
	set, err := u.touched(ctx, unionAll(pieces...), len(u.keys))
	if err != nil || set.rows.Rows == 0 {
		return err
	}
	stored := u.storedRows(set)
	if err := m.combine(ctx, unionAll(set.rows.Scan(), m.piece(stored, pick(outputs(stored), u.stored), rowID(stored)))); err != nil {
		return err
	}
	if u.spools[doubted].Rows() == 0 {
		return nil
	}
	doubts := u.spools[doubted].Source().Select(append(slices.Clip(u.keyColumns()), len(u.columns)))
	if set, err = newKeySet(ctx, doubts, len(u.keys)); err != nil {
		return err
	}
	return u.recompute(ctx, set)
}

// partial returns the core of each group that has some of rows.
func (m merging) partial(rows plan.Node) plan.Node {
	core := m.core(rows)
	if len(m.keys) > 0 {
		return core
	}
	return &plan.Filter{Input: core, Predicate: m.isPositive(core.Output()[0])}
}

func (m merging) piece(node plan.Node, core []plan.Expr, id plan.Expr) plan.Node {
	var notes []plan.Expr
	if m.removes {
		notes = append(notes, plan.Null(marker.Type()))
	}
	for _, i := range m.watching {
		notes = append(notes, plan.Null(m.states[i].partial.Type()))
	}
	return project(node, slices.Concat(core, notes, []plan.Expr{id})...)
}

func (m merging) removedPiece(partial plan.Node) plan.Node {
	core := outputs(partial)
	states := core[len(m.keys):]
	notes := append([]plan.Expr{marker}, pick(states, m.watching)...)
	for i, e := range states {
		states[i] = plan.Null(e.Type())
		if m.states[i].removal == subtracted {
			states[i] = m.Convert(m.Call("neg", e), e.Type())
		}
	}
	return project(partial, slices.Concat(core, notes, []plan.Expr{plan.Null(marker.Type())})...)
}

func (m merging) combine(ctx context.Context, pieces plan.Node) error {
	columns, keys, width := outputs(pieces), len(m.keys), len(m.keys)+len(m.states)
	group := &plan.Group{Input: pieces, Keys: nullable(columns[:keys]...)}
	for _, st := range m.states {
		group.Aggregates = append(group.Aggregates, nullable(st.merge(columns[keys:width]))...)
	}
	for _, column := range columns[width:] {
		group.Aggregates = append(group.Aggregates, nullable(m.aggregate("max", column))...)
	}
	merged, id := group.Output(), rowID(group)
	if !m.removes {
		return m.settle(ctx, group, merged[:width], id, m.verdictOn(merged[keys], nil, id))
	}
	core, states := slices.Clone(merged[:width]), merged[keys:width]
	var sums []plan.Named
	for i, st := range m.states {
		if st.partial.Name == "sum" {
			sums = append(sums, nullable(m.onlyIf(m.isPositive(states[st.terms]), states[i]))...)
			core[keys+i] = sums[len(sums)-1].Column
		}
	}
	doubt := m.doubt(merged[:keys], states, merged[width:])
	return m.settle(ctx, plan.Extend(group, sums...), core, id, m.verdictOn(states[0], doubt, id))
}

// doubt is true of a merged group if a row that left may have held one of its extremes, or the spelling that it shows.
// It is nil if the view has neither.
func (m merging) doubt(keys, states, notes []*plan.Column) plan.Expr {
	var reasons []plan.Expr
	for note, i := range m.watching {
		removed := notes[1+note]
		reasons = append(reasons, m.Call(plan.OpAnd, m.not(m.isNull(removed)), m.same(removed, states[i])))
	}
	for i, st := range m.states {
		if st.spells != nil {
			reasons = append(reasons, m.not(m.same(m.BytesOf(keys[*st.spells]), states[i])))
		}
	}
	if len(reasons) == 0 {
		return nil
	}
	return m.Call(plan.OpAnd, m.not(m.isNull(notes[0])), m.Call(plan.OpOr, reasons...))
}
