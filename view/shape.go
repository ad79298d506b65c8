package view

import (
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
)

// Query is a bound definition.
type Query struct {
	Node plan.Node
	// Columns are what SQL sees of the view, one for each output of Node.
	Columns []catalog.Column
	// Builtins are the settings that Node was bound under.
	Builtins *builtin.Context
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
)

// Shape is a query taken apart. Its input is a flat plan. Its core is the keys that identify a row of the view, and
// then the values that go with them: a group's states, or an ungrouped row's columns. Its top turns the core into
// what SQL sees. The whole core is stored, so the top needs nothing else.
type Shape struct {
	algebra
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
}

// NewShape takes a query apart, or names what keeps it from being maintained.
func NewShape(query Query) (*Shape, error) {
	if err := admit(query.Node); err != nil {
		return nil, err
	}
	s := &Shape{algebra: algebra{builtins: query.Builtins}, query: query, inCore: map[*plan.Column]int{}}
	var err error
	if top, group := splitAtGroup(query.Node); group != nil {
		s.top, err = top, s.takeGroup(group)
	} else {
		err = s.takeRows()
	}
	if err != nil {
		return nil, err
	}
	s.layOut()
	return s, s.err
}

// splitAtGroup finds the grouping that has only filters and projections above it, if there is one.
func splitAtGroup(node plan.Node) (top []plan.Node, group *plan.Group) {
	switch n := node.(type) {
	case *plan.Group:
		return nil, n
	case *plan.Distinct:
		return nil, &plan.Group{Input: n.Input, Keys: plan.Keep(n.Output()...)}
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

func (s *Shape) takeRows() error {
	flat, err := flatten(s.query.Node)
	if err != nil {
		return err
	}
	input, columns, lineage := withLineage(flat)
	s.input, s.keys, s.values = input, plan.Exprs(lineage), plan.Exprs(columns)
	for i, column := range s.query.Node.Output() {
		s.inCore[column] = len(s.keys) + i
	}
	return nil
}

func (s *Shape) takeGroup(group *plan.Group) (err error) {
	if s.input, err = flatten(group.Input); err != nil {
		return err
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
	return nil
}

// Strategy returns how the view follows an append.
func (s *Shape) Strategy() Strategy {
	switch {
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
	return plan.ExprsOf(newRenaming(s.input.Output(), rows.Output()).items(nullable(s.keys...)))
}

// keyColumns returns the positions of the keys in the view's table.
func (s *Shape) keyColumns() []int { return s.stored[:len(s.keys)] }
