package bind

import (
	"slices"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/udf"
)

// timeWindow expands tumble(), hop() or session() into the plan.
func (b *Binder) timeWindow(written *syntax.TableFunction) *Relation {
	arguments := slices.Clone(written.Arguments)
	for i, argument := range arguments {
		if name, ok := argument.Value.(*syntax.Name); ok && name.Table == "" {
			arguments[i].Value = syntax.Text(name.Column)
		}
	}
	given, tables := b.arguments(written.Name, arguments)
	for i, argument := range given {
		if constant := argument.Constant; constant.Type.HasDate() && !constant.Value.Null {
			given[i].Constant = value.Typed{Value: value.OfText(value.Format(constant.Value, constant.Type)), Type: value.LongText}
		}
	}
	prepared := b.Parameters == nil && slices.ContainsFunc(arguments, func(a syntax.Argument) bool {
		_, isParameter := a.Value.(*syntax.Parameter)
		return isParameter
	})
	window, position, err := udf.MatchWindow(written.Name, udf.Call{Arguments: given}, prepared)
	check(err)
	window.Builtins, window.Input = b.Builtins, tables[position].Node
	window.Node = must(window.Over(window.Input))
	b.shared.windows = append(b.shared.windows, window)
	relation := relationOf(window.Node)
	copy(relation.Columns, tables[position].Columns)
	return relation
}

// windowDependencies lets a query group by one end of a window, with a session's keys, and select the other.
func (b *Binder) windowDependencies(node plan.Node) (all []dependency) {
	for _, window := range b.shared.windows {
		if window.Node != node {
			continue
		}
		columns := node.Output()
		bounds := columns[len(columns)-2:]
		for i, bound := range bounds {
			d := dependency{from: []*plan.Column{bound}, to: bounds}
			for _, key := range window.Keys {
				d.from = append(d.from, columns[key])
			}
			// A month from the 30th and from the 31st may end on one day.
			if i == 0 || window.Size.Months == 0 || window.Step.Months != 0 {
				all = append(all, d)
			}
		}
	}
	return all
}
