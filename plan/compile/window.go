package compile

import (
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
)

func (c *compiler) window(n *plan.Window) block {
	input, restore := c.owning(n.Input, plan.Expressions(n))
	defer restore()
	b := c.open(input, nil)
	for _, call := range n.Calls {
		c.spelled[call.Column] = c.aggregate(call.Function, " OVER ("+c.over(call)+")")
	}
	return c.nest(b, n.Output())
}

func (c *compiler) over(call plan.WindowCall) string {
	var clauses, partition []string
	for _, e := range call.Partition {
		partition = append(partition, c.expr(builtin.Key(e)))
	}
	if len(partition) > 0 {
		clauses = append(clauses, "PARTITION BY "+strings.Join(partition, ", "))
	}
	if order := c.order(call.Order); order != "" {
		clauses = append(clauses, "ORDER BY "+order)
	}
	if frame := call.Frame; frame != nil {
		unit := "ROWS"
		if frame.Range {
			unit = "RANGE"
		}
		dates := frame.Range && len(call.Order) > 0 && call.Order[0].Expr.Type().HasDate()
		clauses = append(clauses, unit, "BETWEEN", c.bound(frame.Start, dates), "AND", c.bound(frame.End, dates))
	}
	return strings.Join(clauses, " ")
}

var boundWords = map[plan.BoundKind]string{
	plan.UnboundedPreceding: "UNBOUNDED PRECEDING", plan.Preceding: " PRECEDING", plan.CurrentRow: "CURRENT ROW",
	plan.Following: " FOLLOWING", plan.UnboundedFollowing: "UNBOUNDED FOLLOWING",
}

func (c *compiler) bound(b plan.Bound, dates bool) string {
	switch {
	case b.Offset == nil:
		return boundWords[b.Kind]
	case b.Months:
		return "to_months(" + c.expr(b.Offset) + ")" + boundWords[b.Kind]
	case dates:
		return "to_microseconds(" + c.expr(b.Offset) + ")" + boundWords[b.Kind]
	default:
		return c.expr(b.Offset) + boundWords[b.Kind]
	}
}
