package view

import (
	"context"
	"slices"
	"strings"

	"bourse/plan"
)

// partitioned is window functions over one input. A row has the input's columns, and then a value for each call.
type partitioned struct {
	*algebra
	// columns are those of the input, which calls and keys read. The last are its lineage.
	columns []*plan.Column
	lineage int
	// arrival is the one that has the RowID of the first table.
	arrival *plan.Column
	calls   []plan.WindowCall
	// keys are what all the calls partition by.
	keys []plan.Expr
}

// windowed makes a stage of the window functions, with only the columns that something reads.
func (f *flattener) windowed(n *plan.Window, limits caps) plan.Node {
	flat := f.node(n.Input)
	if f.Err != nil {
		return nil
	}
	traced, columns, lineage := withLineage(flat)
	input, names := project(traced), renaming{}
	for i, column := range n.Input.Output() {
		if f.mentioned[column] {
			input.Items = append(input.Items, nullable(columns[i])...)
			names[column] = rowID(input)
		}
	}
	identity := nullable(plan.Exprs(lineage)...)
	input.Items = append(input.Items, identity...)
	p := partitioned{algebra: f.algebra, columns: input.Output(), lineage: len(lineage), arrival: identity[firstRowID(flat)].Column}
	for _, call := range n.Calls {
		p.calls = append(p.calls, untied(names.window(call), plan.ColumnsOf(identity)))
	}
	p.keys = slices.DeleteFunc(slices.Clone(p.calls[0].Partition), func(key plan.Expr) bool {
		return slices.ContainsFunc(p.calls, func(call plan.WindowCall) bool { return !hasExpr(call.Partition, key) })
	})
	var op operator = p
	if ranked, most := rankLimit(n.Calls, limits); ranked >= 0 {
		op = f.topOf(top{partitioned: p, ranked: ranked, most: most}, input)
	} else if len(p.keys) == 0 && readsAny(input, f.isBaseTable) {
		return f.fail(Refuse("a window function over all rows (" + strings.ToUpper(n.Calls[0].Column.Name) + " without a common PARTITION BY)"))
	}
	rows := f.addOperator(op, input).scan()
	var results []plan.Expr
	for _, column := range n.Input.Output() {
		if position := slices.Index(p.columns, names[column]); position >= 0 {
			results = append(results, rows.Columns[position])
		} else {
			results = append(results, plan.Null(column.Type()))
		}
	}
	return project(rows, append(results, outputs(rows)[len(p.columns):len(p.columns)+len(p.calls)]...)...)
}

func hasExpr(all []plan.Expr, e plan.Expr) bool {
	return slices.ContainsFunc(all, func(other plan.Expr) bool { return plan.Equal(other, e) })
}

func (r renaming) window(call plan.WindowCall) plan.WindowCall {
	copied := plan.WindowCall{
		Column: new(*call.Column), Function: r.expr(call.Function).(*plan.Aggregate), Partition: r.exprs(call.Partition), Frame: call.Frame,
	}
	for _, key := range call.Order {
		copied.Order = append(copied.Order, plan.SortKey{Expr: r.expr(key.Expr), Descending: key.Descending})
	}
	return copied
}

// untied orders tied rows by their arrival, where SQL leaves their order open, so that a call has one right value. Under
// a descending order the newest comes first.
func untied(call plan.WindowCall, lineage []*plan.Column) plan.WindowCall {
	name, frame := call.Function.Name, call.Frame
	switch {
	case slices.Contains([]string{"row_number", "ntile", "lag", "lead"}, name):
	case frame == nil && name == "first_value":
	case frame != nil && (!frame.Range || frame.Start.Kind == plan.UnboundedPreceding && frame.End.Kind == plan.UnboundedFollowing):
	default:
		return call
	}
	descending := len(call.Order) > 0 && call.Order[0].Descending
	for _, column := range lineage {
		call.Order = append(call.Order, plan.SortKey{Expr: column, Descending: descending})
	}
	return call
}

func (partitioned) strategy() Strategy { return Partition }

// over restates expressions for rows that start with the columns of the input.
func (p partitioned) over(rows plan.Node, exprs []plan.Expr) []plan.Expr {
	return newRenaming(p.columns, rows.Output()).exprs(exprs)
}

func (p partitioned) identity() []plan.Expr { return plan.Exprs(p.columns[len(p.columns)-p.lineage:]) }

func (p partitioned) compute(rows plan.Node) *plan.Window {
	window, names := &plan.Window{Input: rows}, newRenaming(p.columns, rows.Output())
	for _, call := range p.calls {
		window.Calls = append(window.Calls, names.window(call))
	}
	return window
}

// inArrivalOrder lets zone maps find the rows of a time, or of a block.
func (p partitioned) inArrivalOrder(rows plan.Node) plan.Node {
	return &plan.Sort{Input: rows, Keys: []plan.SortKey{{Expr: newRenaming(p.columns, rows.Output())[p.arrival]}}}
}

func (p partitioned) whole(inputs []plan.Node) plan.Node {
	return p.inArrivalOrder(p.compute(inputs[0]))
}

// within keeps the rows of some partitions.
func (p partitioned) within(rows plan.Node, set keySet) plan.Node {
	return p.among(rows, p.over(rows, p.keys), set)
}

// partitionsOf returns the partitions of some rows, which may be nil.
func (p partitioned) partitionsOf(ctx context.Context, r revision, rows plan.Node) (keySet, error) {
	if rows == nil {
		return keySet{}, nil
	}
	return r.keysIn(ctx, rows, p.over(rows, p.keys))
}

func (p partitioned) revise(ctx context.Context, r revision) (stale, fresh plan.Node, err error) {
	set, err := p.partitionsOf(ctx, r, unionAll(r.added(0), r.removed(0)))
	if err != nil || set.rows.Rows == 0 {
		return nil, nil, err
	}
	return p.within(r.stored(), set), p.compute(p.within(r.whole(0), set)), nil
}
