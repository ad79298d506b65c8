package view

import (
	"slices"
	"strings"

	"bourse/plan"
)

func isSpread(a *plan.Aggregate) bool {
	return slices.Contains([]string{"var_pop", "var_samp", "stddev_pop", "stddev_samp"}, a.Name)
}

// moments returns the positions of the states from which a variance is pooled, and adds those that are missing.
func (s *Shape) moments(spread *plan.Aggregate) (positions []int) {
	for _, name := range []string{"count", "sum", "min", "max", "var_pop"} {
		positions = append(positions, s.addState(s.aggregate(name, spread.Args[0])))
	}
	return positions
}

// pooled combines the variance within a group's pieces with that between their means. It measures those from the
// group's own mean, so that no large numbers cancel. Own is each piece's value of the aggregate.
func (a *algebra) pooled(group *plan.Group, spread *plan.Aggregate, own plan.Expr, moments []plan.Expr) plan.Expr {
	count, sum, least, greatest, variance := moments[0], moments[1], moments[2], moments[3], moments[4]
	window := &plan.Window{Input: group.Input}
	overall := func(name string, e plan.Expr) plan.Expr {
		call := a.windowCall(name, e)
		call.Partition = plan.ExprsOf(group.Keys)
		window.Calls = append(window.Calls, call)
		return call.Column
	}
	// Rounding must not move the mean of equal values.
	mean := func(sum, count, least, greatest plan.Expr) plan.Expr {
		return a.Call("least", a.Call("greatest", a.Call("/", sum, a.Call("nullif", count, plan.Integer(0))), least), greatest)
	}
	weight := a.Convert(count, sum.Type())
	gap := a.Call("-", mean(sum, weight, least, greatest),
		mean(overall("sum", sum), overall("sum", weight), overall("min", least), overall("max", greatest)))
	group.Input = window
	squares := collect(group, a.aggregate("sum", a.Call("*", weight, a.Call("+", variance, a.Call("*", gap, gap)))))
	freedom := collect(group, a.aggregate("sum", weight))
	if strings.HasSuffix(spread.Name, "_samp") {
		freedom = a.Call("-", freedom, plan.Integer(1))
	}
	result := a.Call("/", squares, a.Call("nullif", freedom, plan.Integer(0)))
	if strings.HasPrefix(spread.Name, "stddev") {
		result = a.Call("sqrt", result)
	}
	alone := a.Call(plan.OpEqual, collect(group, a.aggregate("count")), plan.Integer(1))
	return a.Convert(a.Call("case", alone, collect(group, a.aggregate("max", own)), result), spread.Type())
}
