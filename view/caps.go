package view

import (
	"maps"
	"slices"
	"strconv"

	"bourse/plan"
	"bourse/plan/value"
)

// caps have, for some columns, a number above which a row is of no use: a filter will drop it. A cap on a rank is what
// makes a window function a top N.
type caps map[*plan.Column]int64

// below returns the caps that hold for an input of a node.
func (c caps) below(node, input plan.Node) caps {
	switch n := node.(type) {
	case *plan.Filter:
		return c.with(n.Predicate)
	case *plan.Project:
		return c.renamed(n.Output(), plan.ExprsOf(n.Items))
	case *plan.Join:
		if n.Kind == plan.InnerJoin || input == n.Right {
			return c.with(n.On)
		}
		return c
	default:
		return nil
	}
}

func (c caps) renamed(from []*plan.Column, to []plan.Expr) caps {
	inner := caps{}
	for i, column := range from {
		most, capped := c[column]
		if source, renames := to[i].(*plan.Column); capped && renames {
			inner.lower(source, most)
		}
	}
	return inner
}

func (c caps) lower(column *plan.Column, most int64) {
	if known, capped := c[column]; !capped || most < known {
		c[column] = most
	}
}

func (c caps) with(predicate plan.Expr) caps {
	all := caps{}
	maps.Copy(all, c)
	for _, conjunct := range plan.Conjuncts(predicate) {
		call, ok := conjunct.(*plan.Call)
		if !ok {
			continue
		}
		switch call.Name {
		case plan.OpLess, plan.OpLessEqual, plan.OpIn:
			all.note(call.Args[0], call.Args[1:])
		case plan.OpGreater, plan.OpGreaterEqual:
			all.note(call.Args[1], call.Args[:1])
		case plan.OpEqual:
			all.note(call.Args[0], call.Args[1:])
			all.note(call.Args[1], call.Args[:1])
		}
	}
	return all
}

// note takes in that a subject is no more than the greatest of some limits.
func (c caps) note(subject plan.Expr, limits []plan.Expr) {
	column, ok := subject.(*plan.Column)
	var numbers []int64
	for _, limit := range limits {
		if literal, isLiteral := limit.(*plan.Literal); isLiteral && literal.Result.Kind == value.Int {
			if number, err := strconv.ParseInt(value.Format(literal.Value, literal.Result), 10, 64); err == nil {
				numbers = append(numbers, number)
			}
		}
	}
	if ok && len(numbers) > 0 && len(numbers) == len(limits) {
		c.lower(column, slices.Max(numbers))
	}
}
