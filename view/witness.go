package view

import (
	"context"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/txn"
)

// To know that a left join does not pad a row takes only one match. When a large right side changes, that match is
// usually near the changed rows, so it is looked for there before the whole side is read.

// fewestNearby is how many earlier rows are looked at, at the least. The rest of their block is read in any case.
const fewestNearby = 4096

type joinInEra struct {
	join *plan.Join
	when era
}

// witnessing returns a function that reports whether a change is known to leave no row padded in one era alone.
func (u *update) witnessing(ctx context.Context, d delta) func(*plan.Join, era) bool {
	known := map[joinInEra]bool{}
	return func(n *plan.Join, when era) bool {
		matched, asked := known[joinInEra{n, when}]
		if !asked {
			var err error
			if matched, err = u.matchedNearby(ctx, d, n, when); err != nil {
				u.Err = err
			}
			known[joinInEra{n, when}] = matched
		}
		return matched
	}
}

func (u *update) matchedNearby(ctx context.Context, d delta, n *plan.Join, when era) (bool, error) {
	first := n.Right
	for len(plan.Inputs(first)) > 0 {
		first = plan.Inputs(first)[0]
	}
	scan, ok := first.(*plan.Scan)
	if !ok {
		return false, nil
	}
	least, err := leastRowID(ctx, d.changeOf(scan))
	skipped := (least - fewestNearby) / blockRows * blockRows
	if err != nil || skipped <= 0 {
		return false, err
	}
	// No join pads its first table, so without that table's older rows the side has only rows that it has with them.
	var recent func(plan.Node) plan.Node
	recent = func(node plan.Node) plan.Node {
		if node != first {
			return overEach(node, recent)
		}
		rows := clone(node)
		return u.bounded(rows, rowID(rows), span{value.OfInt(skipped + 1), value.NullValue})
	}
	unmatched, err := u.evaluate(ctx, &plan.Limit{Input: d.unmatched(n, recent(n.Right), when), Count: 1})
	return err == nil && unmatched.Rows == 0, err
}

// leastRowID is 0 for an empty change.
func leastRowID(ctx context.Context, change txn.Change) (least int64, _ error) {
	for _, rows := range []storage.Source{change.Inserted, change.Deleted, change.After} {
		if rows.Rows == 0 {
			continue
		}
		spans, err := spansOf(ctx, rows.Select([]int{len(rows.Fields) - 1}))
		if err != nil {
			return 0, err
		}
		if id := spans[0].least.Int; least == 0 || id < least {
			least = id
		}
	}
	return least, nil
}
