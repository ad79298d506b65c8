package rewrite

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
)

// state returns each cell's value of one of the query's aggregates, or nil if the roll-up does not keep it.
func (m *match) state(a *plan.Aggregate) plan.Expr {
	state, ok := m.states[m.ours.sign(a)]
	if !ok {
		return nil
	}
	ofRows := *state.Aggregate
	ofRows.Args = a.Args
	cell := m.scan.Columns[state.Column]
	return m.slotFor(m.ours.sign(a), cell.Name, cell, &ofRows)
}

// aggregate returns an aggregate of cells that equals one of the query's over the rows behind them, or nil.
func (m *match) aggregate(a *plan.Aggregate) plan.Expr {
	if a.Name == "sum" && a.Result.IsFloat() {
		m.refuse("%s adds up DOUBLE values, whose last digits depend on their order", m.rewriter.Describe(a))
		return nil
	}
	parts, merge, mergeable := builtin.Parts(a)
	if mergeable {
		states := make([]plan.Expr, len(parts))
		for i, part := range parts {
			states[i] = m.state(part)
		}
		if !slices.Contains(states, nil) {
			return merge(states)[0]
		}
	}
	switch {
	case a.Distinct && (a.Name == "count" || a.Name == "sum"):
		return m.distinctTotal(a)
	case a.Distinct:
	case a.Name == "count" && len(a.Args) == 1:
		if counts := m.counted(a.Args[0]); counts != nil {
			return totalOf(counts)
		}
	case a.Name == "sum":
		if sums := m.summed(a.Args[0]); sums != nil {
			return merge([]plan.Expr{m.Convert(sums, a.Result)})[0]
		}
	case slices.Contains([]string{"min", "max", "any_value", "min_by", "max_by", "bit_and", "bit_or"}, a.Name):
		// It is all one to these how many rows have a value.
		return m.expressOperands(a, func(int) bool { return a.Name == "min" || a.Name == "any_value" })
	}
	return nil
}

// distinctTotal takes a distinct count or sum from the dimensions, from a cell that is the whole group, or from the sets of
// values that the cells keep.
func (m *match) distinctTotal(a *plan.Aggregate) plan.Expr {
	if overKeys := m.expressOperands(a, func(int) bool { return false }); overKeys != nil {
		return overKeys
	}
	if m.isCellForCell() && m.state(a) != nil {
		_, merge, _ := builtin.Parts(&plan.Aggregate{Name: a.Name})
		return merge([]plan.Expr{m.state(a)})[0]
	}
	if set := builtin.ValueSet(a); set != nil && m.state(set) != nil {
		return builtin.CountOfSets(m.state(set))
	}
	return nil
}

func (m *match) isCellForCell() bool {
	grouped := m.ours.signEach(m.query.keys)
	for key := range m.keys {
		if !slices.Contains(grouped, key) {
			return false
		}
	}
	return m.span == nil && !m.query.hasSets && len(m.paired) == len(m.query.block.leaves)
}

// counted returns in how many of a cell's rows e is not NULL, or nil.
func (m *match) counted(e plan.Expr) plan.Expr {
	if e = unwidened(e); !e.Nullable() {
		return m.state(countOf(false))
	}
	if state := m.state(countOf(false, e)); state != nil {
		return state
	}
	if choice := callNamed(e, "case"); choice != nil {
		return m.chosen(choice, m.counted)
	}
	if same := m.express(e, true); same != nil {
		return m.Call("case", m.isPresent(same), m.state(countOf(false)), plan.Integer(0))
	}
	return nil
}

// summed returns the sum of an exact number over a cell's rows, or nil.
func (m *match) summed(e plan.Expr) plan.Expr {
	if isZero(e) {
		return e
	}
	for _, term := range []plan.Expr{e, unwidened(e)} {
		if state := m.state(&plan.Aggregate{Name: "sum", Form: "sum($1)", Args: []plan.Expr{term}}); state != nil {
			return state
		}
	}
	if same := m.factor(e); same != nil {
		return m.Call("*", same, m.Convert(m.state(countOf(false)), value.DecimalType(19, 0)))
	}
	call, ok := unwidened(e).(*plan.Call)
	if !ok || !call.Result.IsExact() || call.Result.Unsigned {
		return nil
	}
	switch call.Name {
	case "case":
		return m.chosen(call, m.summed)
	case "coalesce":
		if len(call.Args) == 2 && isZero(call.Args[1]) {
			return m.combined("coalesce", m.summed(call.Args[0]), call.Args[1])
		}
	case "+", "-":
		// A NULL on one side would take the other side's value out of the sum.
		if !slices.ContainsFunc(call.Args, plan.Expr.Nullable) {
			return m.combined(call.Name, m.summed(call.Args[0]), m.summed(call.Args[1]))
		}
	case "*":
		for side, arg := range call.Args {
			if same := m.factor(arg); same != nil {
				return m.combined("*", same, m.summed(call.Args[1-side]))
			}
		}
	}
	return nil
}

// factor returns a number that is the same in all of a cell's rows, unless arithmetic on it would see hidden digits.
func (m *match) factor(e plan.Expr) plan.Expr {
	if plan.Contains(e, func(e plan.Expr) bool {
		call, ok := e.(*plan.Call)
		return ok && strings.HasPrefix(call.Name, "quotient ")
	}) {
		return nil
	}
	return m.express(e, true)
}

func isZero(e plan.Expr) bool {
	literal, ok := e.(*plan.Literal)
	return ok && literal.Value == value.Value{}
}

// chosen makes a CASE's choice once for each cell.
func (m *match) chosen(choice *plan.Call, branch func(plan.Expr) plan.Expr) plan.Expr {
	args := make([]plan.Expr, len(choice.Args))
	for i, arg := range choice.Args {
		if i%2 == 0 && i < len(args)-1 {
			args[i] = m.express(arg, true)
		} else {
			args[i] = branch(arg)
		}
	}
	return m.combined("case", args...)
}

// combined is nil if an argument is.
func (m *match) combined(name string, args ...plan.Expr) plan.Expr {
	if slices.Contains(args, nil) {
		return nil
	}
	return m.Call(name, args...)
}
