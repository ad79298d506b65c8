package bind

import (
	"slices"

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
