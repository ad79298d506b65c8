package rewrite

import (
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/view"
)

// cells is what a match reads from a roll-up's table.
type cells struct {
	scan   *plan.Scan
	keys   map[signature]view.CellKey
	states map[signature]view.CellState
	grains []*grain
	slots  []slot
	// conditions choose the cells.
	conditions []plan.Expr
	// used are the columns of the keys that are read, and spelled the keys that must have one spelling in each cell.
	used    map[int]bool
	spelled []view.CellKey
	// rejoined has a second scan of each table whose other columns are found through a key that the cells have.
	rejoined map[*leaf]*leaf
	// missing is the last expression that the cells could not give.
	missing plan.Expr
	span    *span
}

// slot is a value that a cell has, and that the base rows at the edges of a range can give as well.
type slot struct {
	signed       signature
	column       *plan.Column
	cell, ofRows plan.Expr
}

func (m *match) openCells(required []*leaf) {
	m.cells = &cells{
		scan: m.rollup.Table.Scan(), keys: map[signature]view.CellKey{}, states: map[signature]view.CellState{},
		used: map[int]bool{}, rejoined: map[*leaf]*leaf{},
	}
	m.scan.Source.(*plan.Stored).Label = m.rollup.Name
	for _, key := range m.rollup.Keys {
		m.keys[m.theirs.sign(key.Expr)] = key
	}
	for _, state := range m.rollup.States {
		m.states[m.theirs.sign(state.Aggregate)] = state
	}
	m.state(countOf(false)) // The first slot.
	if len(m.keys) == 0 {
		// The one cell is there even if no row is.
		m.conditions = append(m.conditions, m.Call(plan.OpGreater, m.rowCounts(), plan.Integer(0)))
	}
	for _, l := range required {
		m.requireRowOf(l)
	}
	m.findGrains()
}

func (m *match) rowCounts() plan.Expr { return m.scan.Columns[m.rollup.States[0].Column] }

// requireRowOf turns one of the roll-up's left joins into an inner join, if some key is NULL just where it found no row.
func (m *match) requireRowOf(l *leaf) {
	table := m.rewriter.tableOf(l)
	for _, key := range m.rollup.Keys {
		if table == nil || m.rollup.block.leafOf(key.Expr) != l {
			continue
		}
		position := slices.Index(l.node.Output(), key.Expr.(*plan.Column))
		if table.Columns[position].NotNull {
			m.conditions, m.used[key.Column] = append(m.conditions, m.isPresent(m.scan.Columns[key.Column])), true
			return
		}
	}
	m.refuse("it has a left join where the query has an inner join")
}

func (m *match) slotFor(signed signature, name string, cell, ofRows plan.Expr) plan.Expr {
	position := slices.IndexFunc(m.slots, func(s slot) bool { return s.signed == signed })
	if position < 0 {
		position, m.slots = len(m.slots), append(m.slots, slot{signed, named(name, cell).Column, cell, ofRows})
	}
	return m.slots[position].column
}

// express returns one of the query's expressions as one over the cells and the leaves beside them, or nil if it varies
// within a cell. A cell shows the least spelling of a text, which will do if anySpelling is set.
func (m *match) express(e plan.Expr, anySpelling bool) plan.Expr {
	if _, isConstant := e.(*plan.Literal); isConstant {
		return e
	}
	if key, ok := m.keys[m.ours.sign(e)]; ok && (anySpelling || m.requireOneSpelling(key)) {
		m.used[key.Column] = true
		cell := m.scan.Columns[key.Column]
		return m.slotFor(m.ours.sign(e), cell.Name, cell, e)
	}
	if ofBucket := m.overBucket(e); ofBucket != nil {
		return ofBucket
	}
	switch e := e.(type) {
	case *plan.Column:
		return m.column(e)
	case *plan.Call:
		if e.Varies != plan.ByRow {
			return m.expressOperands(e, func(i int) bool { return followsCollation(e, e.Args[i]) })
		}
	case *plan.Subquery:
		if !m.query.block.isReadBy(e.Query) {
			return m.expressOperands(e, func(int) bool { return false })
		}
	}
	m.missing = e
	return nil
}

func (m *match) expressOperands(e plan.Expr, anySpelling func(position int) bool) plan.Expr {
	var operands []plan.Expr
	for i, operand := range plan.Operands(e) {
		if operands = append(operands, m.express(operand, anySpelling(i))); operands[i] == nil {
			return nil
		}
	}
	return plan.Rewrite(e, func(part plan.Expr) (operand plan.Expr) {
		if part != e {
			operand, operands = operands[0], operands[1:]
		}
		return operand
	})
}

// requireOneSpelling reports false if there is no telling whether a cell mixes spellings of a key.
func (m *match) requireOneSpelling(key view.CellKey) bool {
	if !builtin.IsCollated(key.Expr) || callNamed(key.Expr, "date_format", "monthname", "dayname") != nil {
		return true
	}
	if key.GreatestSpelling >= 0 && !slices.Contains(m.spelled, key) {
		m.spelled = append(m.spelled, key)
	}
	return key.GreatestSpelling >= 0
}

func (m *match) column(column *plan.Column) plan.Expr {
	l := m.query.block.owner[column]
	if l == nil || !m.covers(l) {
		return column
	}
	if m.rejoined[l] == nil && !m.rejoin(l) {
		m.missing = column
		return nil
	}
	return m.rejoined[l].node.Output()[slices.Index(l.node.Output(), column)]
}

// rejoin joins a table to the cells again, if they have its primary key.
func (m *match) rejoin(l *leaf) bool {
	table := m.rewriter.tableOf(l)
	if table == nil || table.PrimaryKey() == nil {
		return false
	}
	again := &leaf{node: table.Scan(), optional: true}
	for _, column := range again.node.Output() {
		column.NotNull = false
	}
	for _, part := range table.PrimaryKey().Parts {
		column := l.node.Output()[part.Column]
		if _, ok := m.keys[m.ours.sign(column)]; !ok {
			return false
		}
		again.on = append(again.on, m.Call(plan.OpEqual, m.express(column, true), again.node.Output()[part.Column]))
	}
	m.rejoined[l] = again
	return true
}

// source returns the slots of the chosen cells, and of the rows at the edges.
func (m *match) source() plan.Node {
	ofCells := &plan.Project{Input: m.filtered(m.scan, m.conditions...)}
	for _, s := range m.slots {
		ofCells.Items = append(ofCells.Items, plan.Named{Column: s.column, Expr: s.cell})
	}
	if m.span == nil {
		return ofCells
	}
	covered := slices.DeleteFunc(slices.Clone(m.query.block.leaves), func(l *leaf) bool { return !m.covers(l) })
	edges := &plan.Group{Input: m.joined(covered, slices.Concat(m.applied, m.edgeConditions()))}
	ofEdges := &plan.Project{}
	union := &plan.Union{Inputs: []plan.Node{ofCells, ofEdges}}
	for i, s := range m.slots {
		item := named(s.column.Name, s.ofRows)
		if _, aggregates := s.ofRows.(*plan.Aggregate); aggregates {
			edges.Aggregates = append(edges.Aggregates, item)
		} else {
			edges.Keys = append(edges.Keys, item)
			if builtin.IsCollated(s.ofRows) && len(m.spelled) > 0 {
				// These groups have fewer keys than the cells, so they could mix spellings that no cell does.
				edges.Keys = append(edges.Keys, named("spelling", m.BytesOf(s.ofRows)))
			}
		}
		ofEdges.Items = append(ofEdges.Items, named(s.column.Name, item.Column))
		ofCells.Items[i], union.Columns = named(s.column.Name, s.cell), append(union.Columns, s.column)
	}
	ofEdges.Input = m.filtered(edges, m.Call(plan.OpGreater, edges.Aggregates[0].Column, plan.Integer(0)))
	return union
}
