package view

import (
	"context"

	"bourse/plan"
	"bourse/storage"
)

// keySet is the keys of some rows of a view. They are the first fields of rows.
type keySet struct {
	rows  storage.Source
	spans []span
}

func newKeySet(ctx context.Context, rows storage.Source, keys int) (keySet, error) {
	positions := make([]int, keys)
	for i := range positions {
		positions[i] = i
	}
	spans, err := spansOf(ctx, rows.Select(positions))
	return keySet{rows, spans}, err
}

// touched evaluates a plan whose first columns are so many keys.
func (u *update) touched(ctx context.Context, node plan.Node, keys int) (keySet, error) {
	rows, err := u.evaluate(ctx, node)
	if err != nil {
		return keySet{}, err
	}
	return newKeySet(ctx, rows, keys)
}

// among keeps the rows of a flat plan whose keys are in a set.
func (a *algebra) among(node plan.Node, keys []plan.Expr, set keySet) plan.Node {
	if len(keys) == 0 {
		return node
	}
	for i, key := range keys {
		node = a.bounded(node, key, set.spans[i])
	}
	wanted := set.rows.Scan()
	return &plan.Join{Kind: plan.SemiJoin, Left: node, Right: wanted, On: a.sameKeys(keys, outputs(wanted))}
}

// storedRows returns the view's rows that have some keys.
func (u *update) storedRows(set keySet) plan.Node {
	stored := u.table.Scan()
	return u.among(stored, pick(outputs(stored), u.keyColumns()), set)
}

// keysIn returns the values that some keys have in rows. With no keys, the set is empty only if the rows are.
func (u *update) keysIn(ctx context.Context, rows plan.Node, keys []plan.Expr) (keySet, error) {
	counted := &plan.Group{Input: rows, Keys: nullable(keys...), Aggregates: nullable(u.aggregate("count"))}
	return u.touched(ctx, &plan.Filter{Input: counted, Predicate: u.isPositive(counted.Aggregates[0].Column)}, len(keys))
}

// recomputeGroupsOf computes again the groups of some rows that have the columns of the input.
func (u *update) recomputeGroupsOf(ctx context.Context, rows plan.Node) error {
	set, err := u.keysIn(ctx, rows, u.keysOver(rows))
	if err != nil || set.rows.Rows == 0 {
		return err
	}
	return u.recompute(ctx, set)
}

func (s *Shape) freshCore(set keySet) plan.Node {
	if s.summary != nil {
		return s.summedCore(set)
	}
	input := clone(s.input)
	return s.core(s.among(input, s.keysOver(input), set))
}

func (u *update) recompute(ctx context.Context, set keySet) error {
	u.used = Recompute
	fresh := u.freshCore(set)
	stored := u.storedRows(set)
	old := project(stored, append(pick(outputs(stored), u.keyColumns()), rowID(stored))...)
	both := &plan.Join{Kind: plan.FullJoin, Left: fresh, Right: old, On: u.sameKeys(outputs(fresh)[:len(u.keys)], outputs(old))}
	core := fresh.Output()
	return u.settle(ctx, both, core, rowID(old), u.verdictOn(core[len(u.keys)], nil, rowID(old)))
}
