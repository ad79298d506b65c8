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

func (s *Shape) newKeySet(ctx context.Context, rows storage.Source) (keySet, error) {
	positions := make([]int, len(s.keys))
	for i := range positions {
		positions[i] = i
	}
	spans, err := spansOf(ctx, rows.Select(positions))
	return keySet{rows, spans}, err
}

// touched evaluates a plan whose first columns are keys.
func (u *update) touched(ctx context.Context, node plan.Node) (keySet, error) {
	rows, err := u.evaluate(ctx, node)
	if err != nil {
		return keySet{}, err
	}
	return u.newKeySet(ctx, rows)
}

// among keeps the rows of a flat plan whose keys are in a set.
func (s *Shape) among(node plan.Node, keys []plan.Expr, set keySet) plan.Node {
	if len(keys) == 0 {
		return node
	}
	for i, key := range keys {
		node = s.bounded(node, key, set.spans[i])
	}
	wanted := set.rows.Scan()
	return &plan.Join{Kind: plan.SemiJoin, Left: node, Right: wanted, On: s.sameKeys(keys, outputs(wanted))}
}

// storedRows returns the view's rows that have some keys.
func (u *update) storedRows(set keySet) plan.Node {
	stored := u.table.Scan()
	return u.among(stored, pick(outputs(stored), u.keyColumns()), set)
}

// recomputeGroupsOf computes again the groups of some rows that have the columns of the input.
func (u *update) recomputeGroupsOf(ctx context.Context, rows plan.Node) error {
	counted := &plan.Group{Input: rows, Keys: nullable(u.keysOver(rows)...), Aggregates: nullable(u.aggregate("count"))}
	set, err := u.touched(ctx, &plan.Filter{Input: counted, Predicate: u.isPositive(counted.Aggregates[0].Column)})
	if err != nil || set.rows.Rows == 0 {
		return err
	}
	return u.recompute(ctx, set)
}

func (u *update) recompute(ctx context.Context, set keySet) error {
	u.used = Recompute
	input := clone(u.input)
	fresh := u.core(u.among(input, u.keysOver(input), set))
	stored := u.storedRows(set)
	old := project(stored, append(pick(outputs(stored), u.keyColumns()), rowID(stored))...)
	both := &plan.Join{Kind: plan.FullJoin, Left: fresh, Right: old, On: u.sameKeys(outputs(fresh)[:len(u.keys)], outputs(old))}
	core := fresh.Output()
	return u.settle(ctx, both, core, rowID(old), u.verdictOn(core[len(u.keys)], nil, rowID(old)))
}
