package view

import (
	"context"
	"math"
	"slices"

	"bourse/plan"
	"bourse/plan/value"
)

// top keeps the rows of each partition whose rank is at most some number. New rows compete with those alone. Only
// when one of them leaves must the partition's other rows be looked at.
type top struct {
	partitioned
	// ranked is the position of the call that most applies to.
	ranked int
	most   int64
	// summary, if set, has the top of each block of the input, which is where any successor must be.
	summary *Shape
}

// rankLimit finds a call with a cap, if all the calls are ranks in one order. If not, its position is -1.
func rankLimit(calls []plan.WindowCall, limits caps) (position int, most int64) {
	sameKey := func(a, b plan.SortKey) bool { return a.Descending == b.Descending && plan.Equal(a.Expr, b.Expr) }
	position = -1
	for i, call := range calls {
		if !slices.Contains([]string{"row_number", "rank", "dense_rank"}, call.Function.Name) ||
			!slices.EqualFunc(call.Partition, calls[0].Partition, plan.Equal) || !slices.EqualFunc(call.Order, calls[0].Order, sameKey) {
			return -1, 0
		}
		if limit, capped := limits[call.Column]; capped {
			position, most = i, limit
		}
	}
	return position, most
}

// limited restates ORDER BY with LIMIT as a filter on row numbers.
func (f *flattener) limited(n *plan.Limit) plan.Node {
	number := f.windowCall("row_number")
	rows, order := unsorted(n.Input)
	if number.Order = order; order == nil {
		return f.fail(Refuse("LIMIT without ORDER BY"))
	}
	last := n.Offset + n.Count
	if n.Count == plan.NoLimit || last < 0 {
		last = math.MaxInt64
	}
	cut := project(&plan.Filter{
		Input:     &plan.Window{Input: rows, Calls: []plan.WindowCall{number}},
		Predicate: f.Call(plan.OpAnd, f.Call(plan.OpGreater, number.Column, plan.Integer(n.Offset)), f.Call(plan.OpLessEqual, number.Column, plan.Integer(last))),
	}, outputs(n)...)
	f.mention(cut)
	return f.node(cut)
}

// unsorted returns a sorted plan without its sort, and the keys. The plan gains the columns that they need.
func unsorted(node plan.Node) (plan.Node, []plan.SortKey) {
	switch n := node.(type) {
	case *plan.Sort:
		return n.Input, n.Keys
	case *plan.With:
		return unsorted(n.Input)
	case *plan.Project:
		input, inner := unsorted(n.Input)
		wider := &plan.Project{Input: input, Items: slices.Clone(n.Items)}
		var keys []plan.SortKey
		for _, key := range inner {
			wider.Items = append(wider.Items, nullable(key.Expr)...)
			keys = append(keys, plan.SortKey{Expr: rowID(wider), Descending: key.Descending})
		}
		return wider, keys
	default:
		return node, nil
	}
}

// topOf gives a top its summary, if it needs one.
func (f *flattener) topOf(t top, input plan.Node) top {
	if f.needsSummary(input, t.keys) {
		t.summary = f.topOfBlocks(t, input, wideBlockRows, f.topOfBlocks(t, input, blockRows, nil))
	}
	return t
}

func (f *flattener) topOfBlocks(t top, input plan.Node, rows int64, summary *Shape) *Shape {
	t.keys, t.calls, t.summary = append(slices.Clip(t.keys), f.blockOf(t.arrival, rows)), slices.Clone(t.calls), summary
	for i := range t.calls {
		t.calls[i].Partition = t.keys
	}
	stage := f.addOperator(t, input)
	stage.assists = true
	return stage
}

func (top) strategy() Strategy { return Top }

func (t top) best(rows plan.Node) plan.Node {
	window := t.compute(rows)
	return &plan.Filter{Input: window, Predicate: t.Call(plan.OpLessEqual, window.Calls[t.ranked].Column, plan.Integer(t.most))}
}

// contenders returns those rows of the input that may lead a partition.
func (t top) contenders(input plan.Node) plan.Node {
	if t.summary == nil {
		return input
	}
	return leading(t.summary.scan(), len(t.columns))
}

func (t top) whole(inputs []plan.Node) plan.Node {
	return t.inArrivalOrder(t.best(t.contenders(inputs[0])))
}

func (t top) revise(ctx context.Context, r revision) (stale, fresh plan.Node, err error) {
	set, err := t.partitionsOf(ctx, r, unionAll(r.added(0), r.removed(0)))
	if err != nil || set.rows.Rows == 0 {
		return nil, nil, err
	}
	rivals := unionAll(leading(t.within(r.stored(), set), len(t.columns)), r.added(0))
	if removed := r.removed(0); removed != nil {
		held := t.within(r.stored(), set)
		on := t.sameKeys(t.over(held, t.identity()), t.over(removed, t.identity()))
		bereft, err := t.partitionsOf(ctx, r, &plan.Join{Kind: plan.SemiJoin, Left: held, Right: removed, On: on})
		if err != nil {
			return nil, nil, err
		}
		if bereft.rows.Rows > 0 {
			rivals = t.refilled(rivals, r, bereft)
		}
	}
	return t.within(r.stored(), set), t.best(rivals), nil
}

// keepsOnlyLeaders reports whether every stored row has the rank 1 and no other, so that no new row can alter it.
func (t top) keepsOnlyLeaders() bool { return t.most == 1 && len(t.calls) == 1 }

// overtake follows an append in one pass: it files the new rows that lead, and the stored ones that no longer do.
func (t top) overtake(ctx context.Context, r revision) error {
	set, err := t.partitionsOf(ctx, r, r.added(0))
	if err != nil || set.rows.Rows == 0 {
		return err
	}
	held, added, width := t.within(r.stored(), set), r.added(0), len(t.columns)
	rivals := unionAll(project(held, append(outputs(held)[:width], rowID(held))...), project(added, append(outputs(added), plan.Null(value.BigInt))...))
	ranked, id := t.compute(rivals), rowID(rivals)
	rank, isNew := ranked.Calls[0].Column, t.isNull(id)
	moved := &plan.Filter{Input: ranked, Predicate: t.Call(plan.OpEqual, isNew, t.Call(plan.OpEqual, rank, plan.Integer(1)))}
	judged := t.Convert(t.Call("case", isNew, created.literal(), emptied.literal()), marker.Type())
	return r.file(ctx, project(moved, append(outputs(rivals)[:width], t.Convert(plan.Integer(1), rank.Type()), id, judged)...), nil)
}

// refilled replaces the rivals of some partitions with all the rows that might lead them.
func (t top) refilled(rivals plan.Node, r revision, set keySet) plan.Node {
	all, partitions := t.contenders(r.whole(0)), set.rows.Scan()
	others := &plan.Join{Kind: plan.AntiJoin, Left: rivals, Right: partitions, On: t.sameKeys(t.over(rivals, t.keys), outputs(partitions))}
	return unionAll(others, t.within(all, set))
}
