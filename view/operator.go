package view

import (
	"context"
	"fmt"
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
)

// operator is a stage that follows a change by computing a region of its rows again. Its rows must be distinct in the
// columns that are not doubles.
type operator interface {
	strategy() Strategy
	// whole returns all its rows, in the order to store them, given new copies of its inputs.
	whole(inputs []plan.Node) plan.Node
	// revise returns the stored rows of the region that a change touched, and what the region holds now. Either may be nil.
	revise(ctx context.Context, r revision) (stale, fresh plan.Node, err error)
}

// revision is one change to the inputs of an operator. Each method returns a new plan, or nil for no rows.
type revision struct {
	*update
	changes delta
}

func (r revision) whole(input int) plan.Node { return clone(r.inputs[input]) }

func (r revision) added(input int) plan.Node { return r.changes.only(r.inputs[input], after) }

func (r revision) removed(input int) plan.Node { return r.changes.only(r.inputs[input], before) }

// stored returns the operator's rows before the change, and their RowID.
func (r revision) stored() plan.Node { return r.table.Scan() }

// operate makes a stage of an operator over some bound plans, and returns a flat plan of its rows.
func (f *flattener) operate(op operator, inputs ...plan.Node) plan.Node {
	flat := make([]plan.Node, len(inputs))
	for i, input := range inputs {
		f.mention(input)
		flat[i] = f.node(input)
	}
	if f.Err != nil {
		return nil
	}
	return f.addOperator(op, flat...).rows()
}

func (f *flattener) addOperator(op operator, flat ...plan.Node) *Shape {
	s := f.newStage()
	s.operator, s.inputs = op, flat
	for i, column := range s.everyRow().Output() {
		s.columns = append(s.columns, catalog.Column{Name: fmt.Sprint("_value", i), Type: column.Type(), Hidden: true})
	}
	f.stages = append(f.stages, s)
	return s
}

// rows reads a stage's table without its RowID.
func (s *Shape) rows() plan.Node { return leading(s.scan(), len(s.columns)) }

func leading(node plan.Node, columns int) plan.Node { return project(node, outputs(node)[:columns]...) }

// everyRow computes the whole of the shape's table, in the order to store it.
func (s *Shape) everyRow() plan.Node {
	if s.operator != nil {
		inputs := make([]plan.Node, len(s.inputs))
		for i, input := range s.inputs {
			inputs[i] = clone(input)
		}
		return s.operator.whole(inputs)
	}
	rows := s.tableRows(clone(s.input))
	if keys := s.clustering(rows); keys != nil {
		return &plan.Sort{Input: rows, Keys: keys}
	}
	return rows
}

// revise files the rows that an operator's region gains and loses, and leaves alone those that stay.
func (u *update) revise(ctx context.Context, d delta) error {
	r := revision{u, d}
	if t, ok := u.operator.(top); ok && t.keepsOnlyLeaders() && r.removed(0) == nil {
		return t.overtake(ctx, r)
	}
	stale, fresh, err := u.operator.revise(ctx, r)
	if err != nil || stale == nil && fresh == nil {
		return err
	}
	if stale != nil {
		stale = project(stale, append(outputs(stale), emptied.literal())...)
	}
	if fresh != nil {
		fresh = project(fresh, append(outputs(fresh), plan.Null(value.BigInt), created.literal())...)
	}
	both := unionAll(stale, fresh)
	// Twins are peers of one sort. As partitions they would cost DuckDB a sort for each of many buckets, however few the rows.
	twins, peers := u.windowCall("count"), plan.Bound{Kind: plan.CurrentRow}
	twins.Frame = &plan.Frame{Range: true, Start: peers, End: peers}
	for _, column := range outputs(both)[:len(u.columns)] {
		twins.Order = append(twins.Order, plan.SortKey{Expr: u.Exactly(column)})
	}
	counted := &plan.Window{Input: both, Calls: []plan.WindowCall{twins}}
	differing := project(&plan.Filter{Input: counted, Predicate: u.Call(plan.OpEqual, twins.Column, plan.Integer(1))}, outputs(both)...)
	return u.file(ctx, differing, nil)
}

func (a *algebra) windowCall(name string, args ...plan.Expr) plan.WindowCall {
	function, ok := a.Keep(a.Builtins.Aggregate(name, builtin.AggregateOptions{Window: true}, args...)).(*plan.Aggregate)
	if !ok {
		function = &plan.Aggregate{}
	}
	return plan.WindowCall{Column: plan.Name(name, function).Column, Function: function}
}

// wrongOperatorRows holds an operator's stored rows against fresh ones.
func (u *update) wrongOperatorRows() []plan.Node {
	all, stored := u.everyRow(), u.table.Scan()
	fresh := project(all, append(outputs(all), marker)...)
	faults := []plan.Expr{u.isNull(rowID(fresh)), u.isNull(rowID(stored))}
	for i, column := range u.columns {
		if column.Type.Kind == value.Double {
			faults = append(faults, u.differs(stored.Columns[i], fresh.Output()[i]))
		}
	}
	identity := func(rows plan.Node) (keys []plan.Expr) {
		for _, column := range outputs(rows)[:len(u.columns)] {
			keys = append(keys, u.Exactly(column))
		}
		return slices.DeleteFunc(keys, func(key plan.Expr) bool { return key.Type().Kind == value.Double })
	}
	both := &plan.Join{Kind: plan.FullJoin, Left: stored, Right: fresh, On: u.sameKeys(identity(stored), identity(fresh))}
	again := u.table.Scan()
	return []plan.Node{&plan.Filter{Input: both, Predicate: u.Call(plan.OpOr, faults...)}, u.doubled(again, identity(again))}
}
