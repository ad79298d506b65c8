package rewrite

import (
	"slices"

	"bourse/plan"
)

// fewCells take about as long to group by collation as DuckDB takes to set up one more grouping.
const fewCells = 10_000

// grouping is a GROUP BY or a DISTINCT of the query, with its expressions over the leaves of its block.
type grouping struct {
	node       plan.Node
	block      *block
	keys       []plan.Expr
	aggregates []plan.Expr
	hasSets    bool
}

// groupingOf returns nil for any other node.
func groupingOf(node plan.Node) *grouping {
	g := &grouping{node: node}
	switch n := node.(type) {
	case *plan.Group:
		g.keys, g.aggregates, g.hasSets = plan.ExprsOf(n.Keys), plan.ExprsOf(n.Aggregates), n.Sets != nil
	case *plan.Distinct:
		if _, projects := n.Input.(*plan.Project); !projects {
			return nil
		}
		g.keys = plan.Exprs(n.Output())
	default:
		return nil
	}
	if g.block = newBlock(plan.Inputs(node)[0]); g.block.tooLarge {
		return nil
	}
	for _, exprs := range [][]plan.Expr{g.keys, g.aggregates} {
		for i, e := range exprs {
			exprs[i] = g.block.inlined(e)
		}
	}
	return g
}

// answer is a grouping restated over cells.
type answer struct {
	*match
	input            plan.Node
	keys, aggregates []plan.Expr
}

// answer returns nil, and leaves a reason, if the roll-up does not fit.
func (m *match) answer() *answer {
	required := m.matchRows()
	if m.reason != "" {
		return nil
	}
	m.openCells(required)
	var predicates []plan.Expr
	for _, predicate := range m.residual {
		if decided := m.express(predicate, true); decided != nil {
			predicates = append(predicates, decided)
		} else if !m.takeEdges(predicate) {
			m.refuseMissing()
		}
	}
	if m.span != nil {
		m.keepWholeBuckets()
	}
	a := &answer{match: m, keys: m.expressEach(m.query.keys)}
	if m.reason != "" {
		return nil
	}
	for _, wanted := range m.query.aggregates {
		merged := m.aggregate(wanted.(*plan.Aggregate))
		if merged == nil || !merged.Type().Equal(wanted.Type()) {
			m.refuse("%s cannot be had from its measures", m.rewriter.Describe(wanted))
		}
		a.aggregates = append(a.aggregates, merged)
	}
	beside := m.leavesBeside()
	if m.reason == "" {
		a.input = m.joined(slices.Insert(beside, 0, &leaf{node: m.source()}), predicates)
	}
	if m.Err != nil {
		m.refuse("%v", m.Err)
	}
	if m.reason != "" {
		return nil
	}
	return a
}

func (m *match) refuseMissing() {
	m.refuse("its dimensions do not give %s as the query needs it", m.rewriter.Describe(m.missing))
}

func (m *match) expressEach(exprs []plan.Expr) []plan.Expr {
	expressed := make([]plan.Expr, len(exprs))
	for i, e := range exprs {
		if expressed[i] = m.express(e, true); expressed[i] == nil {
			m.refuseMissing()
		}
	}
	return expressed
}

// leavesBeside returns what is joined to the cells: the tables that are read again, then the query's other leaves.
func (m *match) leavesBeside() []*leaf {
	var rejoined, others []*leaf
	for _, l := range m.query.block.leaves {
		if !m.covers(l) {
			others = append(others, &leaf{node: l.node, optional: l.optional, on: m.expressEach(l.on)})
		}
	}
	for _, l := range m.query.block.leaves {
		if again := m.rejoined[l]; again != nil {
			rejoined = append(rejoined, again)
		}
	}
	return append(rejoined, others...)
}

// joinsLittle reports whether all that is joined to the cells is stored tables of few rows.
func (a *answer) joinsLittle() bool {
	return !slices.ContainsFunc(a.query.block.leaves, func(l *leaf) bool {
		if a.covers(l) {
			return false
		}
		table := a.rewriter.tableOf(l)
		if table == nil || table.Temporary {
			return true
		}
		rows, err := a.rewriter.countRows(table)
		return err != nil || rows > fewCells // The query itself will meet the error.
	})
}

// install changes the query's node in place. Its columns stay, so nothing above it can tell.
func (a *answer) install() {
	restated := func(columns []*plan.Column, exprs []plan.Expr) (items []plan.Named) {
		for i, column := range columns {
			items = append(items, plan.Named{Column: column, Expr: exprs[i]})
		}
		return items
	}
	switch n := a.query.node.(type) {
	case *plan.Group:
		n.Input, n.Keys, n.Aggregates = a.input, restated(plan.ColumnsOf(n.Keys), a.keys), restated(plan.ColumnsOf(n.Aggregates), a.aggregates)
		n.Small = a.rollup.size <= fewCells && a.joinsLittle()
	case *plan.Distinct:
		n.Input = &plan.Project{Input: a.input, Items: restated(n.Output(), a.keys)}
	}
}
