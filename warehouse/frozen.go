package warehouse

import (
	"context"

	"bourse/plan"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/txn"
)

// frozen gives those of some rows of the dataset that may not change, each followed by why. It is nil if none can be so.
func (r *round) frozen(ctx context.Context, rows storage.Source) plan.Node {
	if r.keeper.Frozen == nil || r.Err != nil || rows.Rows == 0 {
		return nil
	}
	scan := rows.Scan()
	reason, err := r.keeper.Frozen(ctx, r.dataset, scan.Columns)
	if r.Keep(nil, err); err != nil || reason == nil {
		return nil
	}
	judged, added := extend(r.withEntry(scan, reason))
	return &plan.Filter{Input: judged, Predicate: r.isSet(added[0])}
}

// thawed takes out of a change what it may not do, and rejects that.
func (r *round) thawed(ctx context.Context, change txn.Change) txn.Change {
	r.held = r.heldEntries(ctx, change)
	r.spare(ctx, change.Inserted, "new row", &change.Inserted)
	r.spare(ctx, change.Deleted, "deleted row", &change.Deleted)
	r.spare(ctx, change.After, "changed row", &change.Before, &change.After)
	r.spare(ctx, change.Before, "changed row", &change.Before, &change.After)
	return change
}

// spare rejects the frozen ones of some rows, and removes the rows that have their numbers from parts of a change.
func (r *round) spare(ctx context.Context, rows storage.Source, noun string, parts ...*storage.Source) {
	node := r.frozen(ctx, rows)
	if node == nil {
		return
	}
	frozen := r.evaluate(ctx, node)
	if frozen.Rows == 0 {
		return
	}
	scan, number := frozen.Scan(), r.numberAt()
	var names []string
	var values []plan.Expr
	for _, column := range r.Columns {
		names, values = append(names, column.Name), append(values, scan.Columns[r.dataset.ColumnNamed(column.Name)])
	}
	place := r.Call("concat", text(r.System+"-"+r.dataset.Dataset+", "+noun+" "), scan.Columns[number])
	r.reject(ctx, project(scan, place, r.record(names, values), scan.Columns[len(scan.Columns)-1]))
	for _, part := range parts {
		*part = r.evaluate(ctx, r.matching(plan.AntiJoin, part.Scan(), number, frozen.Scan(), number))
	}
}

// requireThawed fails if any of some rows may not go.
func (r *round) requireThawed(ctx context.Context, rows storage.Source) {
	node := r.frozen(ctx, rows)
	if node == nil || r.Err != nil {
		return
	}
	first, err := r.statement.Rows(ctx, &plan.Limit{Input: project(node, node.Output()[len(rows.Fields)]), Count: 1})
	if r.Err = err; len(first) > 0 {
		r.Err = sqlerr.New(sqlerr.HasDependents, "Cannot take the rows of the %s '%s' out of '%s': %s",
			r.mapping.Role, r.mapping.Label(), r.dataset.Label(), first[0][0].Text)
	}
}
