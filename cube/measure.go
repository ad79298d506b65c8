// Package cube answers questions from the cells of a cube, which is a grouped view whose keys are its dimensions.
package cube

import (
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/sqlerr"
	"bourse/view"
)

// groupOf returns the grouping of a cube's query.
func groupOf(node plan.Node) *plan.Group {
	for {
		if group, ok := node.(*plan.Group); ok {
			return group
		}
		node = plan.Inputs(node)[0]
	}
}

// AddParts makes the newly bound query of a cube compute what its measures are combined from, besides their values.
func AddParts(node plan.Node, keepsValues bool) error {
	group := groupOf(node)
	for _, item := range slices.Clone(group.Aggregates) {
		a := item.Expr.(*plan.Aggregate)
		if set := builtin.ValueSet(a); set != nil && keepsValues {
			group.Aggregates = append(group.Aggregates, plan.Name("values", set))
		}
		if !builtin.IsBalance(a.Name) {
			continue
		}
		if slices.ContainsFunc(a.Args[2:], func(key plan.Expr) bool { return columnOf(group.Keys, key) == nil }) {
			return sqlerr.New(sqlerr.WrongArguments, "The keys of a balance, such as account in closing_balance(amount, day, account), "+
				"must be among the cube's dimensions")
		}
		group.Aggregates = append(group.Aggregates, plan.Name("time", builtin.BalanceTime(a)))
	}
	return nil
}

// columnOf returns the column of the item that computes e, or nil.
func columnOf(items []plan.Named, e plan.Expr) *plan.Column {
	if i := slices.IndexFunc(items, func(item plan.Named) bool { return plan.Equal(item.Expr, e) }); i >= 0 {
		return items[i].Column
	}
	return nil
}

// Layout says where a cube's table holds the parts of its measures. Where its methods take cells, those are a value for
// each of the table's columns, as they are stored.
type Layout struct {
	table    *catalog.Table
	shape    *view.Shape
	group    *plan.Group
	builtins *builtin.Context
}

// NewLayout takes a cube and its query.
func NewLayout(table *catalog.Table, query view.Query) (*Layout, error) {
	shape, err := view.NewShape(query)
	if err != nil {
		return nil, err
	}
	return &Layout{table, shape, groupOf(query.Node), query.Builtins}, shape.Fits(table)
}

// aggregateIn returns what the cube's grouping computes e from, or nil if e is no aggregate's column.
func (l *Layout) aggregateIn(e plan.Expr) *plan.Aggregate {
	if i := slices.IndexFunc(l.group.Aggregates, func(item plan.Named) bool { return plan.Expr(item.Column) == e }); i >= 0 {
		return l.group.Aggregates[i].Expr.(*plan.Aggregate)
	}
	return nil
}

// stored returns what cells hold for a key or an aggregate of the cube's grouping, or nil.
func (l *Layout) stored(e plan.Expr, cells []plan.Expr) plan.Expr {
	if column := columnOf(slices.Concat(l.group.Keys, l.group.Aggregates), e); column != nil {
		return cells[l.shape.Stored(column)]
	}
	return nil
}

// Measure returns a measure over all the rows behind some cells, as an expression over aggregates of those cells. The
// result is as it would be stored.
func (l *Layout) Measure(column int, cells []plan.Expr) (plan.Expr, error) {
	formula, ok := l.shape.Formula(column)
	why := "it is a dimension, or uses one"
	if !ok {
		why = "the cube has a window function"
	}
	if ok = ok && plan.Contains(formula, isColumn); ok {
		formula = plan.Rewrite(formula, func(e plan.Expr) plan.Expr {
			if !isColumn(e) {
				return nil
			}
			if merged := l.merged(e.(*plan.Column), cells); merged != nil {
				return merged
			}
			if a := l.aggregateIn(e); a != nil && builtin.ValueSet(a) != nil {
				why = "the cube does not keep the values that it counts; make it again with CREATE OR REPLACE CUBE"
			} else if a != nil {
				why = "it has an aggregate, such as a median, that needs all the rows; query the cube's own tables"
			}
			ok = false
			return e
		})
	}
	if !ok {
		return nil, sqlerr.Unsupported("MEASURE(%s) over the cells of '%s', as %s", l.table.Columns[column].Name, l.table.Label(), why)
	}
	return l.builtins.ToUTC(formula)
}

func (l *Layout) merged(column *plan.Column, cells []plan.Expr) *plan.Aggregate {
	a := l.aggregateIn(column)
	if a == nil {
		return nil
	}
	if set := builtin.ValueSet(a); set != nil && l.stored(set, cells) != nil {
		return builtin.CountOfSets(l.stored(set, cells))
	}
	if builtin.IsBalance(a.Name) && len(a.Args) > 2 {
		each := *a
		each.Args = []plan.Expr{l.stored(a, cells), l.stored(builtin.BalanceTime(a), cells)}
		for _, key := range a.Args[2:] {
			each.Args = append(each.Args, l.stored(key, cells))
		}
		return &each
	}
	return l.shape.Merged(column, cells)
}

// IsBalance reports whether a measure is a closing or an opening balance, and nothing more.
func (l *Layout) IsBalance(column int) bool {
	formula, _ := l.shape.Formula(column)
	a := l.aggregateIn(formula)
	return a != nil && builtin.IsBalance(a.Name)
}

// Times returns the time at which each balance in a measure stands.
func (l *Layout) Times(column int, cells []plan.Expr) (times []plan.Expr) {
	for _, item := range l.group.Aggregates {
		if a := item.Expr.(*plan.Aggregate); builtin.IsBalance(a.Name) && l.uses(column, item.Column) {
			times = append(times, l.stored(builtin.BalanceTime(a), cells))
		}
	}
	return times
}

func (l *Layout) uses(column int, part *plan.Column) bool {
	formula, _ := l.shape.Formula(column)
	return plan.Contains(formula, func(e plan.Expr) bool { return e == plan.Expr(part) })
}

// Signed returns cells with signed applied to each sum and balance, and the measures computed again from those.
func (l *Layout) Signed(cells []plan.Expr, signed func(plan.Expr) plan.Expr) (_ []plan.Expr, err error) {
	parts := slices.Clone(cells)
	var changed []*plan.Column
	for _, item := range l.group.Aggregates {
		if a := item.Expr.(*plan.Aggregate); a.Name == "sum" || builtin.IsBalance(a.Name) {
			position := l.shape.Stored(item.Column)
			parts[position], changed = signed(cells[position]), append(changed, item.Column)
		}
	}
	result := slices.Clone(parts)
	for column, visible := range l.table.Visible() {
		if !slices.ContainsFunc(changed, func(part *plan.Column) bool { return l.uses(column, part) }) {
			continue
		}
		formula, _ := l.shape.Formula(column)
		formula = plan.Rewrite(formula, func(e plan.Expr) plan.Expr {
			if part, ok := e.(*plan.Column); ok {
				return parts[l.shape.Stored(part)]
			}
			return nil
		})
		if result[column], err = l.builtins.Convert(formula, visible.Type); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func isColumn(e plan.Expr) bool {
	_, ok := e.(*plan.Column)
	return ok
}
