package write

import (
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
)

// clash returns the duplicate-key error that rows would cause, if any, once the rows of leaving are gone. Both start
// with the table's Fields. The second error is a failure to find out.
func (t *target) clash(ctx context.Context, keys []*key, rows, leaving storage.Source) (duplicate, err error) {
	if rows.Rows == 0 {
		return nil, nil
	}
	if !t.table.IsStored() && len(keys) > 0 && leaving.Rows == 0 {
		return t.remoteClash(ctx, rows)
	}
	for _, k := range keys {
		spread, err := t.survey(ctx, k, rows)
		if err != nil {
			return nil, err
		}
		taken, err := t.holders(ctx, k, rows, spread)
		if err != nil {
			return nil, err
		}
		taken = t.without(taken, leaving)
		searches := []plan.Node{project(taken, pick(plan.Exprs(taken.Output()), k.columns()))}
		if !spread.ascending {
			if repeats, err := k.mayRepeat(ctx, rows); err != nil {
				return nil, err
			} else if repeats {
				searches = append(searches, t.repeated(k, rows))
			}
		}
		for _, search := range searches {
			if duplicate, err := t.firstDuplicate(ctx, k, search); duplicate != nil || err != nil {
				return duplicate, err
			}
		}
	}
	return nil, t.Err
}

// firstDuplicate returns the error for the first row of search, which starts with the parts of k.
func (t *target) firstDuplicate(ctx context.Context, k *key, search plan.Node) (duplicate, err error) {
	if t.Err != nil {
		return nil, t.Err
	}
	found, err := t.Statement.Rows(ctx, &plan.Limit{Input: search, Count: 1})
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return k.duplicate(found[0][:len(k.Parts)]), nil
}

// spread is what one reading shows of the keys of some rows.
type spread struct {
	// least and greatest are NULL for a part whose order Go does not follow.
	least, greatest []value.Value
	// ascending says that each key is greater than the one before, so that none is repeated.
	ascending bool
}

// survey reads the parts of a key that are numbers or times. A lone row's other parts are its bounds too.
func (t *target) survey(ctx context.Context, k *key, rows storage.Source) (spread, error) {
	nulls := slices.Repeat([]value.Value{value.NullValue}, len(k.Parts))
	s := spread{least: slices.Clone(nulls), greatest: slices.Clone(nulls), ascending: true}
	keys := rows.Select(k.columns())
	if rows.Rows == 1 {
		only, err := storage.ReadRows(ctx, keys)
		if err == nil {
			s.least, s.greatest = only[0], only[0]
		}
		return s, err
	}
	var ordered []int
	for i, field := range keys.Fields {
		if field.Type.IsNumber() || field.Type.IsTemporal() {
			ordered = append(ordered, i)
		}
	}
	previous := nulls
	err := keys.Each(ctx, func(batch arrow.RecordBatch) error {
		for row := range int(batch.NumRows()) {
			order := 0
			for _, i := range ordered {
				v, of := storage.ValueAt(batch.Column(i), row), keys.Fields[i].Type
				if order == 0 && s.ascending {
					order = value.Compare(v, previous[i], of)
				}
				previous[i] = v
				if value.Compare(v, s.greatest[i], of) > 0 {
					s.greatest[i] = v
				}
				if !v.Null && (s.least[i].Null || value.Compare(v, s.least[i], of) < 0) {
					s.least[i] = v
				}
			}
			s.ascending = s.ascending && order > 0
		}
		return nil
	})
	return s, err
}

// holders returns a plan of the RowFields of the stored rows that share a key with one of rows.
func (t *target) holders(ctx context.Context, k *key, rows storage.Source, s spread) (plan.Node, error) {
	if !t.table.IsStored() {
		return t.fetched(ctx, rows)
	}
	var node plan.Node = t.table.Scan()
	stored := plan.Exprs(node.Output())
	parts := t.parts(k, stored)
	// DuckDB skips the blocks that lie outside these bounds.
	var bounds []plan.Expr
	least, greatest := t.parts(k, t.literals(k, s.least)), t.parts(k, t.literals(k, s.greatest))
	for i, part := range parts {
		switch {
		case s.least[i].Null:
		case s.least[i] == s.greatest[i]:
			bounds = append(bounds, t.Call(plan.OpEqual, part, least[i]))
		default:
			bounds = append(bounds, t.Call(plan.OpGreaterEqual, part, least[i]), t.Call(plan.OpLessEqual, part, greatest[i]))
		}
	}
	if len(bounds) > 0 {
		node = &plan.Filter{Input: node, Predicate: t.all(bounds)}
	}
	if rows.Rows > 1 || len(bounds) < len(parts) {
		wanted := rows.Scan()
		node = &plan.Join{Kind: plan.SemiJoin, Left: node, Right: wanted, On: t.equal(parts, t.parts(k, plan.Exprs(wanted.Columns)))}
	}
	return node, t.Err
}

// literals returns a row that has the given values in the columns of k.
func (t *target) literals(k *key, values []value.Value) []plan.Expr {
	row := make([]plan.Expr, len(t.table.Columns))
	for i, part := range k.Parts {
		row[part.Column] = plan.NewLiteral(values[i], t.table.Columns[part.Column].Type)
	}
	return row
}

func (t *target) equal(left, right []plan.Expr) plan.Expr {
	pairs := make([]plan.Expr, len(left))
	for i := range left {
		pairs[i] = t.Call(plan.OpEqual, left[i], right[i])
	}
	return t.all(pairs)
}

// without leaves the rows of others out of node. Both have the table's RowFields.
func (t *target) without(node plan.Node, others storage.Source) plan.Node {
	if others.Rows == 0 {
		return node
	}
	scan := others.Scan()
	op := plan.OpEqual
	if t.isInPlace() {
		op = plan.OpNullSafe // A part of a key of Phoenix's may be NULL.
	}
	pairs := t.identityOf(plan.Exprs(node.Output()))
	for i, other := range t.identityOf(plan.Exprs(scan.Columns)) {
		pairs[i] = t.Call(op, pairs[i], other)
	}
	return &plan.Join{Kind: plan.AntiJoin, Left: node, Right: scan, On: t.all(pairs)}
}

// repeated returns a plan of the keys that more than one of rows has.
func (t *target) repeated(k *key, rows storage.Source) plan.Node {
	scan := rows.Scan()
	count := plan.Name("count", t.counting("count", false))
	group := &plan.Group{Aggregates: []plan.Named{count}}
	var known []plan.Expr
	for _, part := range t.parts(k, plan.Exprs(scan.Columns)) {
		group.Keys, known = append(group.Keys, plan.Name("part", part)), append(known, t.isKnown(part))
	}
	if group.Input = scan; t.table.IsStored() {
		group.Input = &plan.Filter{Input: scan, Predicate: t.all(known)}
	}
	return &plan.Filter{Input: group, Predicate: t.Call(plan.OpGreater, count.Column, one())}
}
