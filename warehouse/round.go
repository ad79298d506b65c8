package warehouse

import (
	"cmp"
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"bourse/catalog"
	"bourse/plan"
	"bourse/storage"
	"bourse/txn"
)

// round brings a dataset into line with one mapping, for the keys that were touched.
type round struct {
	algebra
	touch
	*catalog.Mapping
	keeper                 *Keeper
	mapping, view, dataset *catalog.Table
	// numbered are the rows of the mapping's own table that have those keys.
	numbered storage.Source
	// held are the journal entries that must stay as they are.
	held storage.Source
}

func (k *Keeper) round(mapping *catalog.Table, touched touch) *round {
	snapshot := k.Statement.Catalog()
	return &round{
		algebra: newAlgebra(k.Statement), touch: touched, Mapping: mapping.Outlet.Mapping, keeper: k,
		mapping: mapping, view: snapshot.TableByID(mapping.Outlet.View), dataset: snapshot.TableByID(mapping.Outlet.Into),
	}
}

func (r *round) numberAt() int { return r.dataset.ColumnNamed(NumberColumn) }

func (r *round) settle(ctx context.Context) error {
	stored := r.storedRows(ctx)
	judged, known, rejected := r.judge(ctx)
	if r.Err != nil {
		return r.Err
	}
	width := len(r.dataset.Columns)
	accepted := func(numbered func(plan.Expr) plan.Expr) plan.Node {
		rows := judged.Scan()
		return &plan.Filter{Input: rows, Predicate: r.Call(plan.OpAnd, r.isNull(rows.Columns[len(rows.Columns)-1]), numbered(rows.Columns[r.numberAt()]))}
	}
	change, fresh := txn.Change{Table: r.dataset, Deleted: stored}, judged
	if known {
		rows := accepted(r.isSet)
		change = r.difference(ctx, stored, r.evaluate(ctx, project(rows, plan.Exprs(rows.Output()[:width])...)))
	}
	if known || rejected {
		fresh = r.evaluate(ctx, accepted(r.isNull))
	}
	if rejected {
		rows := judged.Scan()
		reject := plan.Exprs(rows.Columns[len(rows.Columns)-3:])
		r.reject(ctx, project(&plan.Filter{Input: rows, Predicate: r.isSet(reject[2])}, reject...))
	}
	if r.Err == nil && fresh.Rows > 0 {
		fresh, r.Err = r.number(ctx, fresh)
		change.Inserted = concatenated(change.Inserted, fresh)
	}
	return r.write(ctx, r.thawed(ctx, change))
}

// storedRows finds the numbers of the touched keys, and returns the dataset's rows that have them.
func (r *round) storedRows(ctx context.Context) storage.Source {
	if r.evaluate(ctx, &plan.Limit{Input: r.mapping.Scan(), Count: 1}).Rows == 0 {
		return storage.Source{}
	}
	numbers := r.mapping.Scan()
	if r.numbered = r.evaluate(ctx, r.ifTouched(numbers, plan.Exprs(numbers.Columns[:r.keyCount()]))); r.numbered.Rows == 0 {
		return storage.Source{}
	}
	return r.evaluate(ctx, r.matching(plan.SemiJoin, r.dataset.Scan(), r.numberAt(), r.numbered.Scan(), r.keyCount()+1))
}

func (r *round) ifTouched(rows plan.Node, keys []plan.Expr) plan.Node {
	if r.whole {
		return rows
	}
	touched := concatenated(r.added, r.removed).Scan()
	return &plan.Join{Kind: plan.SemiJoin, Left: rows, Right: touched, On: r.same(keys, r.keysOf(touched))}
}

// candidates returns the view's rows that now have the touched keys, and whether they come in their source's order.
func (r *round) candidates() (_ plan.Node, ordered bool) {
	switch {
	case r.whole:
		rows, err := r.keeper.Scan(r.view)
		if r.Keep(nil, err); err != nil {
			return r.view.Scan(), false
		}
		return rows, r.view.Passing
	case r.removed.Rows == 0 && (r.Unique || r.numbered.Rows == 0):
		return r.added.Scan(), true // No accepted row has had their keys.
	case !r.view.Passing:
		rows := r.view.Scan()
		return r.ifTouched(rows, r.keysOf(rows)), false
	case r.added.Rows == 0:
		return &plan.Limit{Input: r.removed.Scan()}, true
	}
	added, removed, id := r.added.Scan(), r.removed.Scan(), len(r.view.Columns)
	wentLater := r.Call(plan.OpAnd,
		r.Call(plan.OpEqual, added.Columns[id-1], removed.Columns[id-1]), r.Call(plan.OpLess, added.Columns[id], removed.Columns[id]))
	return &plan.Join{Kind: plan.AntiJoin, Left: added, Right: removed, On: wentLater}, false
}

// judge evaluates judged, and says whether any of its rows has a number, and whether any is a reject.
func (r *round) judge(ctx context.Context) (_ storage.Source, known, rejected bool) {
	judged := r.judged(r.candidates())
	spool := r.statement.NewSpool(storage.FieldsOf(judged.Output()))
	if spool.UseMemory(); r.Err == nil {
		r.Err = r.statement.Each(ctx, judged, func(batch arrow.RecordBatch) error {
			hasValues := func(column int) bool { return batch.Column(column).NullN() < int(batch.NumRows()) }
			known, rejected = known || hasValues(r.numberAt()), rejected || hasValues(int(batch.NumCols())-1)
			return spool.Append(batch)
		})
	}
	return spool.Source(), known, rejected
}

// number gives judged rows their numbers, stores those, and returns the rows as the dataset is to have them.
func (r *round) number(ctx context.Context, judged storage.Source) (storage.Source, error) {
	next, err := r.keeper.Numbers(ctx, r.dataset, judged.Rows)
	identifyRows, rowsErr := r.statement.Numberer(ctx, r.dataset)
	identifyKeys, keysErr := r.statement.Numberer(ctx, r.mapping)
	if err := cmp.Or(err, rowsErr, keysErr); err != nil {
		return storage.Source{}, err
	}
	rows, keys := r.statement.NewSpool(r.dataset.RowFields()), r.statement.NewSpool(r.mapping.RowFields())
	rows.UseMemory()
	keys.UseMemory()
	rowSchema, keySchema, width := storage.Schema(r.dataset.Fields()), storage.Schema(r.mapping.Fields()), len(r.dataset.Columns)
	err = judged.Each(ctx, func(batch arrow.RecordBatch) error {
		count, builder := batch.NumRows(), array.NewInt64Builder(memory.DefaultAllocator)
		builder.Reserve(int(count))
		for range count {
			builder.UnsafeAppend(next)
			next++
		}
		numbers, row := builder.NewArray(), slices.Clone(batch.Columns()[:width])
		row[r.numberAt()] = numbers
		key := append(slices.Clone(batch.Columns()[width:][:r.keyCount()+1]), numbers)
		return cmp.Or(rows.Append(identifyRows(array.NewRecordBatch(rowSchema, row, count))), keys.Append(identifyKeys(array.NewRecordBatch(keySchema, key, count))))
	})
	if err != nil {
		return storage.Source{}, err
	}
	return rows.Source(), r.statement.Apply(ctx, txn.Change{Table: r.mapping, Inserted: keys.Source()})
}

// difference returns the change that turns some stored rows into the wanted ones, which have the dataset's Fields.
func (r *round) difference(ctx context.Context, stored, wanted storage.Source) txn.Change {
	change, number, width := txn.Change{Table: r.dataset}, r.numberAt(), len(r.dataset.Columns)
	if r.Err != nil {
		return change
	}
	var returning plan.Node = wanted.Scan()
	if stored.Rows > 0 {
		returning = r.matching(plan.AntiJoin, returning, number, stored.Scan(), number)
		change.Deleted = r.evaluate(ctx, r.matching(plan.AntiJoin, stored.Scan(), number, wanted.Scan(), number))
		old, current := stored.Scan(), wanted.Scan()
		var was, is []plan.Expr
		for i := range width {
			if i != number {
				was, is, change.Updated = append(was, r.Exactly(old.Columns[i])), append(is, r.Exactly(current.Columns[i])), append(change.Updated, i)
			}
		}
		pairs := &plan.Filter{Input: r.matching(plan.InnerJoin, old, number, current, number), Predicate: r.Call(plan.OpNot, r.same(was, is))}
		both := r.evaluate(ctx, &plan.Sort{Input: pairs, Keys: []plan.SortKey{{Expr: old.Columns[number]}}})
		if both.Rows > 0 {
			change.Before, change.After = both.Select(span(0, width+1)), both.Select(append(span(width+1, width), width))
		}
	}
	if r.Err == nil && wanted.Rows > stored.Rows-change.Deleted.Rows {
		change.Inserted, r.Err = r.statement.NewRows(ctx, r.dataset, returning)
	}
	return change
}

func span(first, count int) (positions []int) {
	for i := range count {
		positions = append(positions, first+i)
	}
	return positions
}

func (r *round) reject(ctx context.Context, rows plan.Node) {
	if r.Err == nil {
		r.Err = r.keeper.Reject(ctx, r.mapping, rows)
	}
}

func (r *round) write(ctx context.Context, change txn.Change) error {
	if r.Err != nil || change.IsEmpty() {
		return r.Err
	}
	if err := r.statement.Apply(ctx, change); err != nil {
		return err
	}
	return r.keeper.Maintain(ctx, change)
}
