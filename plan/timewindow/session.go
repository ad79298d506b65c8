package timewindow

import (
	"bourse/plan"
	"bourse/plan/builtin"
)

// sessions marks the rows that come after a gap and those that come before one, and gives each row the nearest of both.
func (b *builder) sessions(rows plan.Node, time *plan.Column) plan.Node {
	columns := rows.Output()
	var partition []plan.Expr
	for _, key := range b.Keys {
		partition = append(partition, columns[key])
	}
	over := func(name string, argument plan.Expr, descending bool) plan.WindowCall {
		function, _ := b.Keep(b.Window.Builtins.Aggregate(name, builtin.AggregateOptions{Window: true}, argument)).(*plan.Aggregate)
		column := &plan.Column{Typing: plan.Typing{Result: argument.Type()}, Name: name}
		return plan.WindowCall{Column: column, Function: function, Partition: partition, Order: []plan.SortKey{{Expr: time, Descending: descending}}}
	}
	unlessJoined := func(earlier, later, mark plan.Expr) plan.Expr {
		return b.Call("case", b.Call(plan.OpLess, later, b.end(earlier)), plan.Null(mark.Type()), mark)
	}
	previous, next := over("lag", time, false), over("lead", time, false)
	first := over("max", unlessJoined(previous.Column, time, time), false)
	last := over("min", unlessJoined(time, next.Column, time), true)
	rows = &plan.Window{Input: rows, Calls: []plan.WindowCall{previous, next}}
	rows = &plan.Window{Input: rows, Calls: []plan.WindowCall{first, last}}
	return b.bounded(rows, columns, first.Column, b.end(last.Column))
}
