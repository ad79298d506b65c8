package write

import (
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
)

// filled returns cell, or else for a NULL the column's nearest value, with a warning.
func (t *target) filled(cell plan.Expr, column *catalog.Column) plan.Expr {
	nearest := nearestToNull(column.Type)
	if nearest.Null {
		return cell
	}
	// Varies keeps a constant NULL from being folded: each row has its warning.
	stand := &plan.Call{
		Typing: plan.Typing{Result: column.Type}, Name: "not_null_" + column.Name, Args: []plan.Expr{cell}, Varies: plan.ByRow,
		Kernel: func(args []value.Value) (value.Value, error) {
			if !args[0].Null {
				return args[0], nil
			}
			t.Builtins.Warn(nullInRequired(column))
			return nearest, nil
		},
	}
	return either(t.Call(plan.OpIsNull, cell), stand, cell)
}

// either chooses between two values of one type, and keeps that type.
func either(condition, then, otherwise plan.Expr) plan.Expr {
	return &plan.Call{
		Typing: plan.Typing{Result: otherwise.Type()}, Name: "either", Args: []plan.Expr{condition, then, otherwise},
		Form: "CASE WHEN $1 THEN $2 ELSE $3 END",
		Kernel: func(args []value.Value) (value.Value, error) {
			if args[0].Int != 0 {
				return args[1], nil
			}
			return args[2], nil
		},
	}
}

// differs is whether two rows differ in their bytes, whatever their collations say.
func differs(a, b []plan.Expr) plan.Expr {
	pairs := make([]string, len(a))
	for i := range a {
		pairs[i] = fmt.Sprintf("($%d IS DISTINCT FROM $%d)", i+1, len(a)+i+1)
	}
	return &plan.Call{
		Typing: plan.Typing{Result: value.BoolType, NotNull: true}, Name: "differs", Args: slices.Concat(a, b),
		Form: strings.Join(pairs, " OR "),
		Kernel: func(args []value.Value) (value.Value, error) {
			return value.OfBool(!slices.EqualFunc(args[:len(a)], args[len(a):], sameValue)), nil
		},
	}
}

// sameValue compares two values of one type. A hexadecimal literal has a mark in Int, beside its Text.
func sameValue(a, b value.Value) bool {
	return a == b || a.Null && b.Null || !a.Null && !b.Null && a.Text != "" && a.Text == b.Text
}

// counting returns count(*) or row_number().
func (r *run) counting(name string, window bool) *plan.Aggregate {
	aggregate, _ := r.Keep(r.Builtins.Aggregate(name, builtin.AggregateOptions{Window: window})).(*plan.Aggregate)
	return aggregate
}

func one() plan.Expr { return plan.Integer(1) }
