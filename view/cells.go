package view

import "bourse/plan"

// Cells says what the columns of a grouped view's table hold, in terms of the rows that its query groups.
type Cells struct {
	Input plan.Node
	Keys  []CellKey
	// States start with the count of rows.
	States []CellState
}

// CellKey is a key of the grouping, and its position in the table.
type CellKey struct {
	Expr   plan.Expr
	Column int
	// GreatestSpelling is the column with the bytes of a collated key's greatest spelling, or -1. Column has the least.
	GreatestSpelling int
}

// CellState is an aggregate of each group, and its position in the table.
type CellState struct {
	Aggregate *plan.Aggregate
	Column    int
}

// Cells reports false unless the view is a grouping that shows every group.
func (s *Shape) Cells() (Cells, bool) {
	_, group := splitAtGroup(s.query.Node)
	if group == nil || s.states == nil || s.hidesGroups() {
		return Cells{}, false
	}
	cells, names := Cells{Input: group.Input}, newRenaming(s.input.Output(), group.Input.Output())
	for i, key := range s.keys {
		cells.Keys = append(cells.Keys, CellKey{Expr: names.expr(key), Column: s.stored[i], GreatestSpelling: -1})
	}
	for i, st := range s.states {
		column := s.stored[len(s.keys)+i]
		if st.spells != nil {
			cells.Keys[*st.spells].GreatestSpelling = column
		}
		cells.States = append(cells.States, CellState{names.expr(st.partial).(*plan.Aggregate), column})
	}
	return cells, true
}
