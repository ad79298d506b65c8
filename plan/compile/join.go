package compile

import (
	"slices"

	"bourse/plan"
)

var joinWords = map[plan.JoinKind]string{
	plan.InnerJoin: " JOIN ", plan.LeftJoin: " LEFT JOIN ", plan.FullJoin: " FULL JOIN ", plan.SemiJoin: " SEMI JOIN ",
	plan.AntiJoin: " ANTI JOIN ", plan.AsOfJoin: " ASOF JOIN ", plan.AsOfLeftJoin: " ASOF LEFT JOIN ",
}

func (c *compiler) join(n *plan.Join, hints []plan.Expr) block {
	leftHints, rightHints := joinHints(n, hints)
	if !n.Lateral && (n.Kind == plan.InnerJoin || n.Kind == plan.SemiJoin) {
		c.match(n.Left, n.Right, slices.Concat(hints, plan.Conjuncts(n.On)), rightHints)
	}
	left := c.fromItem(n.Left, leftHints)
	if n.Lateral {
		// DuckDB takes few conditions on a lateral join, and any inside its right side.
		right := n.Right
		if n.On != nil {
			right = &plan.Filter{Input: right, Predicate: n.On}
		}
		c.veilUnequals(right)
		item := c.nest(c.node(right, nil), right.Output()).from
		return block{from: left.from + joinWords[n.Kind] + "LATERAL " + item + " ON true", joined: true}
	}
	if n.Kind == plan.InnerJoin {
		c.match(n.Right, n.Left, leftHints, leftHints)
	} else if n.Kind != plan.FullJoin {
		c.match(n.Right, n.Left, plan.Conjuncts(n.On), leftHints)
	}
	right := c.fromItem(n.Right, rightHints)
	if right.joined {
		right.from = "(" + right.from + ")"
	}
	switch {
	case n.Kind == plan.AsOfJoin || n.Kind == plan.AsOfLeftJoin:
		return block{from: left.from + joinWords[n.Kind] + right.from + " ON " + c.asOfCondition(n.On), joined: true}
	case n.On != nil:
		var linked []*plan.Column
		if n.Kind == plan.InnerJoin {
			linked = n.Output()
		}
		return block{from: left.from + joinWords[n.Kind] + right.from + " ON " + c.condition(n.On, linked), joined: true}
	case n.Kind == plan.InnerJoin:
		return block{from: left.from + " CROSS JOIN " + right.from, joined: true}
	default:
		return block{from: left.from + joinWords[n.Kind] + right.from + " ON true", joined: true}
	}
}

// fromItem returns a block that has a FROM clause and nothing else.
func (c *compiler) fromItem(node plan.Node, hints []plan.Expr) block {
	b := c.open(node, hints)
	// A projection may rename a column of an outer query, which a join could not pad with NULL.
	_, projects := node.(*plan.Project)
	if b.where != "" || b.from == "" || projects {
		return c.nest(b, node.Output())
	}
	return b
}
