package view

import (
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/timewindow"
)

// Query is a bound definition.
type Query struct {
	Node plan.Node
	// Columns are what SQL sees of the view, one for each output of Node.
	Columns []catalog.Column
	// Builtins are the settings that Node was bound under.
	Builtins *builtin.Context
	// Windows are the calls of tumble(), hop() and session() in Node.
	Windows []*timewindow.Window
	// Watermark is set for EMIT ON WINDOW CLOSE: the microseconds for which a window stays open after its end.
	Watermark *int64
	// Late is then told of the rows that a batch had for closed windows.
	Late func(rows int64)
}

// Strategy says how a view follows a change.
type Strategy string

// The strategies.
const (
	// Rows adds and removes single rows.
	Rows Strategy = "rows"
	// Merge combines the states of the change with those of the groups that it touches.
	Merge Strategy = "merge"
	// Recompute reads the rows of the touched groups again.
	Recompute Strategy = "recompute"
	// Top ranks the change against the rows that lead its partitions.
	Top Strategy = "top"
	// Partition computes window functions again over the touched partitions.
	Partition Strategy = "partition"
)

// Shape is a query taken apart. Its input is a flat plan. Its core is the keys that identify a row of the view, and
// then the values that go with them: a group's states, or an ungrouped row's columns. Its top turns the core into
// what SQL sees. The whole core is stored, so the top needs nothing else.
type Shape struct {
	*algebra
	query Query

	input plan.Node
	keys  []plan.Expr
	// A grouped view has states, the first of which counts the rows. An ungrouped one has values.
	states []state
	values []plan.Expr
	// top has filters and projections, in the order that they apply.
	top []plan.Node
	// inCore gives the position in the core of each column that the top starts from.
	inCore map[*plan.Column]int

	columns []catalog.Column
	// stored gives the position in columns of each part of the core.
	stored []int

	// stages are the shapes inside a view's, each after those that it reads. A stage has a source.
	stages []*Shape
	source *plan.Stored
	// A stage may have an operator and its flat inputs, in place of an input and a core.
	operator operator
	inputs   []plan.Node
	// summary, if set, is the stage that groups are computed again from. Such a stage assists.
	summary *Shape
	assists bool
}

// NewShape takes a query apart, or names what keeps it from being maintained.
func NewShape(query Query) (*Shape, error) { return newShape(query, nil) }

func newShape(query Query, snapshot *catalog.Snapshot) (_ *Shape, err error) {
	if query.Node, err = query.emitted(); err != nil {
		return nil, err
	}
	f := &flattener{algebra: &algebra{builtin.Builder{Builtins: query.Builtins}}, snapshot: snapshot, mentioned: map[*plan.Column]bool{}, windows: query.Windows}
	f.mention(query.Node)
	s := &Shape{algebra: f.algebra, query: query, inCore: map[*plan.Column]int{}}
	if top, group := splitAtGroup(query.Node); group == nil || slices.ContainsFunc(top, findsRates) {
		s.takeRows(f)
	} else if s.top = top; !slices.ContainsFunc(top, func(layer plan.Node) bool { return !f.admits(layer) }) {
		s.takeGroup(f, group)
	}
	if s.Err != nil {
		return nil, s.Err
	}
	s.stages = f.stages
	s.layOut()
	return s, s.Err
}

// splitAtGroup finds the grouping that has only filters and projections above it, if there is one.
func splitAtGroup(node plan.Node) (top []plan.Node, group *plan.Group) {
	switch n := node.(type) {
	case *plan.Group:
		return nil, n
	case *plan.Distinct:
		return nil, distinctGroup(n)
	case *plan.Sort:
		return splitAtGroup(n.Input)
	case *plan.With:
		return splitAtGroup(n.Input)
	case *plan.Filter, *plan.Project:
		top, group = splitAtGroup(plan.Inputs(n)[0])
		return append(top, n), group
	default:
		return nil, nil
	}
}

func (s *Shape) takeRows(f *flattener) {
	flat := f.node(s.query.Node)
	if f.Err != nil {
		return
	}
	input, columns, lineage := withLineage(flat)
	s.input, s.keys, s.values = input, plan.Exprs(lineage), plan.Exprs(columns)
	for i, column := range s.query.Node.Output() {
		s.inCore[column] = len(s.keys) + i
	}
}

func (s *Shape) takeGroup(f *flattener, group *plan.Group) {
	group = f.withRates(group).(*plan.Group)
	f.admits(group)
	if s.input = f.node(group.Input); f.Err != nil {
		return
	}
	names := newRenaming(group.Input.Output(), s.input.Output())
	for i, key := range group.Keys {
		s.keys, s.inCore[key.Column] = append(s.keys, names.expr(key.Expr)), i
	}
	s.addState(s.aggregate("count"))
	for _, item := range group.Aggregates {
		s.inCore[item.Column] = len(s.keys) + s.addState(names.expr(item.Expr).(*plan.Aggregate))
	}
	s.addSpellings()
	f.summarize(s)
}

func (s *Shape) ownStrategy() Strategy {
	switch {
	case s.operator != nil:
		return s.operator.strategy()
	case s.states == nil:
		return Rows
	case slices.ContainsFunc(s.states, func(st state) bool { return st.merge == nil }):
		return Recompute
	default:
		return Merge
	}
}

func (s *Shape) coreExprs() []plan.Expr {
	exprs := slices.Concat(s.keys, s.values)
	for _, st := range s.states {
		exprs = append(exprs, st.partial)
	}
	return exprs
}

// core computes the core over rows that have the columns of the input.
func (s *Shape) core(rows plan.Node) plan.Node {
	items := newRenaming(s.input.Output(), rows.Output()).items(nullable(s.coreExprs()...))
	if s.states == nil {
		return &plan.Project{Input: rows, Items: items}
	}
	return &plan.Group{Input: rows, Keys: items[:len(s.keys)], Aggregates: items[len(s.keys):]}
}

// keysOver returns the keys of rows that have the columns of the input.
func (s *Shape) keysOver(rows plan.Node) []plan.Expr {
	return newRenaming(s.input.Output(), rows.Output()).exprs(s.keys)
}

// keyColumns returns the positions of the keys in the view's table.
func (s *Shape) keyColumns() []int { return s.stored[:len(s.keys)] }
