package view

import (
	"slices"

	"bourse/plan"
	"bourse/txn"
)

// era is one side of a change.
type era bool

const (
	before era = false
	after  era = true
)

// delta derives what a change does to a flat plan. The rows of either era are exactly those that are kept and those
// that are only in that era, so no row is ever computed that was never there, and an append removes none.
// Each method returns a new plan, or nil for no rows.
type delta struct {
	*algebra
	// changes are by table. They have been applied.
	changes map[int64]txn.Change
	// matched, if set, may know at little cost that paddedOnly has no rows.
	matched func(*plan.Join, era) bool
}

func (d delta) changeOf(scan *plan.Scan) txn.Change {
	return d.changes[scan.Source.(*plan.Stored).TableID]
}

func (d delta) touches(node plan.Node) bool {
	if scan, ok := node.(*plan.Scan); ok {
		return !d.changeOf(scan).IsEmpty()
	}
	return slices.ContainsFunc(plan.Inputs(node), d.touches)
}

// whole returns all the rows of an era.
func (d delta) whole(node plan.Node, when era) plan.Node {
	if scan, ok := node.(*plan.Scan); ok && when == before {
		return unionAll(d.kept(scan), d.only(scan, before))
	}
	return overEach(node, func(input plan.Node) plan.Node { return d.whole(input, when) })
}

// kept returns the rows that the change leaves alone.
func (d delta) kept(node plan.Node) plan.Node {
	switch n := node.(type) {
	case *plan.Scan:
		all, added := clone(n), d.only(n, after)
		if added == nil {
			return all
		}
		return &plan.Join{Kind: plan.AntiJoin, Left: all, Right: added, On: d.Call(plan.OpEqual, rowID(all), rowID(added))}
	case *plan.Join:
		if n.Kind == plan.LeftJoin && d.touches(n.Right) {
			return d.keptOfLeftJoin(n)
		}
	}
	return overEach(node, d.kept)
}

// keptOfLeftJoin pads only the rows that have a match in neither era.
func (d delta) keptOfLeftJoin(n *plan.Join) plan.Node {
	changed := unionAll(d.only(n.Right, before), d.only(n.Right, after))
	if changed == nil {
		return overEach(n, d.kept)
	}
	kept := d.kept(n.Right)
	right := unionAll(project(kept, append(outputs(kept), plan.Null(marker.Type()))...), project(changed, append(outputs(changed), marker)...))
	joined := over(n, d.kept(n.Left), right)
	unchanged := &plan.Filter{Input: joined, Predicate: d.isNull(rowID(right))}
	return project(unchanged, outputs(joined)[:len(n.Output())]...)
}

var marker = plan.Integer(1)

// only returns the rows that are in one era and not in the other.
func (d delta) only(node plan.Node, when era) plan.Node {
	if !d.touches(node) {
		return nil
	}
	switch n := node.(type) {
	case *plan.Scan:
		if when == after {
			return d.changeOf(n).Added()
		}
		return d.changeOf(n).Removed()
	case *plan.Join:
		return d.onlyOfJoin(n, when)
	default:
		return overEach(node, func(input plan.Node) plan.Node { return d.only(input, when) })
	}
}

func (d delta) onlyOfJoin(n *plan.Join, when era) plan.Node {
	var parts []plan.Node
	if left := d.only(n.Left, when); left != nil {
		parts = append(parts, over(n, left, d.whole(n.Right, when)))
	}
	if right := d.only(n.Right, when); right != nil {
		parts = append(parts, joinLike(n, plan.InnerJoin, d.kept(n.Left), right))
	}
	if n.Kind == plan.LeftJoin {
		parts = append(parts, d.paddedOnly(n, when))
	}
	return unionAll(parts...)
}

// unmatched returns the kept left rows that have a match only in the other era, and none in this era's rows of right.
func (d delta) unmatched(n *plan.Join, right plan.Node, when era) plan.Node {
	candidates := func() plan.Node { return joinLike(n, plan.SemiJoin, d.kept(n.Left), d.only(n.Right, !when)) }
	// DuckDB skips blocks for a semi join but not for an anti join, so the first narrows the right side for the second.
	nearby := joinLike(n, plan.SemiJoin, candidates(), d.whole(right, when)).(*plan.Join)
	nearby.Left, nearby.Right = nearby.Right, nearby.Left
	return joinLike(n, plan.AntiJoin, candidates(), nearby)
}

// paddedOnly returns the kept left rows that are padded in one era alone: those whose matches are all in the other.
func (d delta) paddedOnly(n *plan.Join, when era) plan.Node {
	if d.only(n.Right, !when) == nil || d.matched != nil && d.matched(n, when) {
		return nil
	}
	unmatched := d.unmatched(n, n.Right, when)
	columns := outputs(unmatched)
	for _, column := range n.Right.Output() {
		columns = append(columns, plan.Null(column.Type()))
	}
	return project(unmatched, columns...)
}
