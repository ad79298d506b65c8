package view

import (
	"context"
	"slices"

	"bourse/currency"
	"bourse/plan"
	"bourse/txn"
)

// Rates is the strategy that makes the daily sheets of exchange rates again. Only those that differ go further.
const Rates Strategy = "rates"

// rateSheets stores the rows of currency.Sheets.
type rateSheets struct{ *currency.Sheets }

func (rateSheets) strategy() Strategy { return Rates }

func (s rateSheets) whole(inputs []plan.Node) plan.Node {
	return postponed(func(ctx context.Context, statement *txn.Statement) (plan.Node, error) {
		sheets, err := s.Compute(ctx, statement, inputs[0])
		return sheets.Scan(), err
	}).orderedBy(0, currency.SheetFields)
}

func (s rateSheets) revise(ctx context.Context, r revision) (stale, fresh plan.Node, err error) {
	if !r.changes.touches(r.inputs[0]) {
		return nil, nil, nil
	}
	sheets, err := s.Compute(ctx, r.statement, r.whole(0))
	return r.stored(), sheets.Scan(), err
}

// rateLookup takes apart the subquery that finds an exchange rate, or a value by its key. Rate is nil for any other expression.
func rateLookup(e plan.Expr) (sheets *plan.Filter, rate plan.Expr) {
	if subquery, ok := e.(*plan.Subquery); ok {
		if project, ok := subquery.Query.(*plan.Project); ok {
			if filter, ok := project.Input.(*plan.Filter); ok {
				if scan, ok := filter.Input.(*plan.Scan); ok {
					if _, ok := scan.Source.(*currency.Sheets); ok || subquery.Lookup {
						return filter, project.Items[0].Expr
					}
				}
			}
		}
	}
	return nil, nil
}

func findsRates(node plan.Node) bool {
	return slices.ContainsFunc(plan.Expressions(node), func(e plan.Expr) bool {
		return plan.Contains(e, func(e plan.Expr) bool {
			_, rate := rateLookup(e)
			return rate != nil
		})
	})
}

// rateJoiner turns look-ups of rates into left joins on input.
type rateJoiner struct {
	input plan.Node
	found map[plan.Expr]plan.Expr
}

func (j *rateJoiner) expr(e plan.Expr) plan.Expr {
	return plan.Rewrite(e, func(e plan.Expr) plan.Expr {
		sheets, rate := rateLookup(e)
		if rate != nil && j.found[e] == nil {
			on, item := j.expr(sheets.Predicate), plan.Name("rate", j.expr(rate))
			for _, column := range sheets.Output() {
				column.NotNull = false
			}
			joined := &plan.Join{Kind: plan.LeftJoin, Left: j.input, Right: sheets.Input, On: on}
			j.input, j.found[e] = &plan.Project{Input: joined, Items: append(plan.Keep(j.input.Output()...), item)}, item.Column
		}
		return j.found[e]
	})
}

func (j *rateJoiner) items(items []plan.Named) []plan.Named {
	items = slices.Clone(items)
	for i := range items {
		items[i].Expr = j.expr(items[i].Expr)
	}
	return items
}

// withRates returns a node with the same columns that reads its exchange rates from its input.
func (f *flattener) withRates(node plan.Node) plan.Node {
	if !findsRates(node) || len(plan.Inputs(node)) != 1 {
		return node
	}
	j := &rateJoiner{input: plan.Inputs(node)[0], found: map[plan.Expr]plan.Expr{}}
	switch n := node.(type) {
	case *plan.Project:
		items := j.items(n.Items)
		node = &plan.Project{Input: j.input, Items: items}
	case *plan.Filter:
		predicate := j.expr(n.Predicate)
		node = &plan.Project{Input: &plan.Filter{Input: j.input, Predicate: predicate}, Items: plan.Keep(n.Output()...)}
	case *plan.Group:
		group := *n
		group.Keys, group.Aggregates = j.items(n.Keys), j.items(n.Aggregates)
		group.Input, node = j.input, &group
	}
	f.mention(node)
	return node
}
