package bind

import (
	"fmt"
	"slices"

	"bourse/cube"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// measureName is the aggregate that combines a cube's cells.
const measureName = "measure"

// measure binds MEASURE(name): a cube's measure over all the rows behind a group of its cells.
func (s *Scope) measure(call *syntax.Call) plan.Expr {
	owner := s.aggregator(call)
	if !owner.grouped {
		fail(sqlerr.InvalidGroupFunction, "Invalid use of group function")
	}
	var uses []cellUse
	if len(call.Args) == 1 && !call.Distinct {
		if name, ok := call.Args[0].(*syntax.Name); ok {
			if field := owner.find(name); field != nil {
				uses = s.binder.cellsUsed(owner.block.rows, field.Value)
			} else {
				s.unknown(name)
			}
		}
	}
	if len(uses) != 1 || uses[0].computed || uses[0].sealed {
		fail(sqlerr.WrongArguments, "MEASURE() takes the name of one measure of a cube. Views and derived tables may pass it on, "+
			"but unchanged, and not through GROUP BY, DISTINCT or UNION")
	}
	owner.used = true
	return owner.block.group.place(owner.combine(uses[0]), uses[0].name())
}

func (u cellUse) name() string { return u.table.Columns[u.position].Name }

// combine returns a measure as an expression over aggregates of the block's rows.
func (s *Scope) combine(use cellUse) plan.Expr {
	b := s.binder
	layout := b.layoutOf(use.table)
	stored := use.expose(must(layout.Measure(use.position, plan.Exprs(use.columns))))
	s.balanceTimes(layout, use)
	return s.withinOneDepth(use, nil, false, must(b.Builtins.FromUTC(s.balancesOfEach(stored))))
}

// sumOfCells keeps a SUM from adding up balances over time, or the nodes of a tree with their ancestors.
func (s *Scope) sumOfCells(call *syntax.Call, term, sum plan.Expr) plan.Expr {
	b, window := s.binder, call.Over != nil
	if b.shared.cells == nil || window && s.block.group != nil {
		return sum
	}
	for _, use := range b.cellsUsed(s.block.rows, term) {
		written := definitionOfCube(use.table)
		position := use.position - len(written.Dimensions)
		if position < 0 || position >= len(written.Measures) {
			continue
		}
		hasBalance := syntax.Contains(written.Measures[position].Expr, isBalanceCall)
		if use.sealed && (hasBalance || use.depth != nil) {
			refuse("SUM over '%s' after DISTINCT, UNION, cube_cells() or a time window, where a balance or a node might count twice; "+
				"take MEASURE(%[1]s) first, or give cube_cells() another measure => 'name'", use.name())
		}
		if hasBalance {
			layout := b.layoutOf(use.table)
			if !use.computed && !window && !call.Distinct && layout.IsBalance(use.position) {
				return s.combine(use)
			}
			for _, time := range s.balanceTimes(layout, use) {
				sum = builtin.Unless(s.differs(use.expose(time), term, window), sqlerr.WrongUsage, fmt.Sprintf("'%s' holds a balance, which this SUM "+
					"would add up over time. Write MEASURE(%[1]s), or group by the time", use.name()), sum)
			}
		}
		sum = s.withinOneDepth(use, term, window, sum)
	}
	return sum
}

// balanceTimes returns the times of the balances in a measure. It keeps them from becoming a plain sum in another cube.
func (s *Scope) balanceTimes(layout *cube.Layout, use cellUse) []plan.Expr {
	times := layout.Times(use.position, plan.Exprs(use.columns))
	if times != nil && s.block.syntax == s.binder.cubeSelect {
		refuse("a cube that adds up '%s', which holds a balance; write closing_balance(%[1]s, time), or make the cube from the base tables", use.name())
	}
	return times
}

func (s *Scope) withinOneDepth(use cellUse, term plan.Expr, window bool, total plan.Expr) plan.Expr {
	if use.depth == nil {
		return total
	}
	return builtin.Unless(s.differs(use.expose(use.depth), term, window), sqlerr.WrongUsage, fmt.Sprintf("In cube_tree(), a node includes those "+
		"below it, so '%s' cannot be added up over nodes of several depths. Group by node, or choose one in WHERE", use.name()), total)
}

// differs is an aggregate condition: that e has several values, in the rows where term, if given, is not zero.
func (s *Scope) differs(e, term plan.Expr, window bool) plan.Expr {
	b, options := s.binder, builtin.AggregateOptions{Window: window}
	if term != nil {
		e = b.call("case", b.call(plan.OpNotEqual, term, plan.Integer(0)), e, null())
	}
	return b.call(plan.OpNotEqual, must(b.Builtins.Aggregate("min", options, e)), must(b.Builtins.Aggregate("max", options, e)))
}

func isBalanceCall(e syntax.Expr) bool {
	call, ok := e.(*syntax.Call)
	return ok && builtin.IsBalance(call.Name)
}

func isBalanceOfEach(e syntax.Expr) bool { return isBalanceCall(e) && len(e.(*syntax.Call).Args) > 2 }

// balancesOfEach replaces each balance that has keys by a sum of the rows at each key's own last or first time.
func (s *Scope) balancesOfEach(e plan.Expr) plan.Expr {
	return plan.Rewrite(e, func(e plan.Expr) plan.Expr {
		balance, ok := e.(*plan.Aggregate)
		if !ok || !builtin.IsBalance(balance.Name) || len(balance.Args) == 2 {
			return nil
		}
		b, group := s.binder, s.block.group.node
		keys := plan.ExprsOf(group.Keys)
		if group.Sets == nil {
			return s.balanceWithin(balance, keys)
		}
		var branches []plan.Expr
		for _, set := range group.Sets {
			var present []plan.Expr
			isSet := []plan.Expr{b.call(plan.OpEqual, plan.Integer(0), plan.Integer(0))}
			for i, key := range keys {
				absent := plan.Integer(1)
				if slices.Contains(set, i) {
					present, absent = append(present, key), plan.Integer(0)
				}
				isSet = append(isSet, b.call(plan.OpEqual, group.Absent[i], absent))
			}
			branches = append(branches, b.combined(plan.OpAnd, isSet), s.balanceWithin(balance, present))
		}
		return must(b.Builtins.Convert(b.call("case", append(branches, null())...), balance.Type()))
	})
}

func (s *Scope) balanceWithin(balance *plan.Aggregate, keys []plan.Expr) plan.Expr {
	b, group, time := s.binder, s.block.group.node, builtin.BalanceTime(balance)
	over := plan.WindowCall{Column: plan.Name("time", time).Column, Function: time, Partition: slices.Concat(keys, balance.Args[2:])}
	group.Input = &plan.Window{Input: group.Input, Calls: []plan.WindowCall{over}}
	counted := b.call("case", b.call(plan.OpEqual, balance.Args[1], over.Column), balance.Args[0], null())
	return must(b.Builtins.Convert(must(b.Builtins.Aggregate("sum", builtin.AggregateOptions{}, counted)), balance.Type()))
}

// finished applies to a newly bound aggregate what cubes and balances need of it.
func (s *Scope) finished(call *syntax.Call, args []plan.Expr, aggregate plan.Expr) plan.Expr {
	switch {
	case call.Name == "sum":
		return s.sumOfCells(call, args[0], aggregate)
	case !isBalanceOfEach(call) || s.block.syntax == s.binder.cubeSelect:
		return aggregate
	case call.Over != nil:
		refuse("%s() with keys as a window function", call.Name)
	}
	return s.balancesOfEach(aggregate)
}
