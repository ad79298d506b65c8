package warehouse

import (
	"context"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/storage"
	"bourse/txn"
)

// entryColumns tell one journal entry from another. Only the general ledger is ever frozen.
var entryColumns = []string{"entry_id", SystemColumn, "entity", "journal"}

func (r *round) entryOf(rows plan.Node) (keys []plan.Expr) {
	for _, name := range entryColumns {
		keys = append(keys, rows.Output()[r.dataset.ColumnNamed(name)])
	}
	return keys
}

// heldEntries returns the entries of which a change would alter or delete a frozen line, each followed by why.
func (r *round) heldEntries(ctx context.Context, change txn.Change) storage.Source {
	node := r.frozen(ctx, concatenated(concatenated(change.Deleted, change.Before), change.After))
	if node == nil {
		return storage.Source{}
	}
	keys, reason := r.entryOf(node), node.Output()[len(node.Output())-1]
	return r.evaluate(ctx, &plan.Group{
		Input: &plan.Filter{Input: node, Predicate: r.isSet(keys[0])}, Keys: project(node, keys...).Items,
		Aggregates: project(node, r.Keep(r.Builtins.Aggregate("min", builtin.AggregateOptions{}, reason))).Items,
	})
}

// withEntry extends the reason why a row is frozen to the other lines of a held entry, which would otherwise not balance.
func (r *round) withEntry(rows plan.Node, reason plan.Expr) (plan.Node, plan.Expr) {
	if r.held.Rows == 0 {
		return rows, reason
	}
	held := r.held.Scan()
	joined := &plan.Join{Kind: plan.LeftJoin, Left: rows, Right: held, On: r.same(r.entryOf(rows), plan.Exprs(held.Columns[:len(entryColumns)]))}
	return joined, r.Call("coalesce", reason, held.Columns[len(entryColumns)])
}
