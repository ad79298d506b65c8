package builtin

import (
	"strings"

	"bourse/plan"
	"bourse/plan/value"
)

// Parts splits an aggregate into states that can be computed over pieces of a group. The first state is the
// aggregate's own value. Given the pieces' states, merge returns the aggregates that compute the whole group's, in the
// same order and of the same types. Those can be split again.
func Parts(a *plan.Aggregate) (states []*plan.Aggregate, merge func([]plan.Expr) []*plan.Aggregate, ok bool) {
	if a.Distinct {
		return nil, nil, false
	}
	var again func(plan.Expr) *plan.Aggregate
	switch a.Name {
	case "count", "count_total":
		again = func(count plan.Expr) *plan.Aggregate {
			return neverEmpty(primitive("count_total", value.BigInt, "sum($1)", "CAST(coalesce($1, 0) AS BIGINT)", count))
		}
	case "sum":
		again = func(partial plan.Expr) *plan.Aggregate { return sumAgain(a, partial) }
	case "min", "max":
		again = func(e plan.Expr) *plan.Aggregate { return extremeOf(a.Name, e) }
	case "any_value", "bit_and", "bit_or", "bit_xor":
		again = func(e plan.Expr) *plan.Aggregate {
			same := *a
			same.Args = []plan.Expr{e}
			return &same
		}
	case "min_by", "max_by":
		name := strings.TrimSuffix(a.Name, "_by")
		merge = func(partial []plan.Expr) []*plan.Aggregate {
			return []*plan.Aggregate{extremeBy(name, partial[0], partial[1]), orderOfExtreme(name, partial[0], partial[1])}
		}
		return merge(a.Args), merge, true
	case closingBalance, openingBalance:
		merge = func(partial []plan.Expr) []*plan.Aggregate {
			balance := balanceOf(a.Name, partial[0], partial[1])
			return []*plan.Aggregate{balance, BalanceTime(balance)}
		}
		return merge(a.Args), merge, true
	default:
		return nil, nil, false
	}
	return []*plan.Aggregate{a}, func(partial []plan.Expr) []*plan.Aggregate { return []*plan.Aggregate{again(partial[0])} }, true
}

// sumAgain adds up the partial sums of a. They are wide, but need no check for overflow where a's own terms need none.
func sumAgain(a *plan.Aggregate, partial plan.Expr) *plan.Aggregate {
	total := sumOf(partial)
	if partial.Type().Kind == value.Decimal && len(a.Args) > 0 && (a.Finish == "" || a.Args[0].Type().Kind == value.Int) {
		total.Finish = ""
	}
	return total
}

// orderOfExtreme returns the value of by in the row that extremeBy chooses.
func orderOfExtreme(name string, e, by plan.Expr) *plan.Aggregate {
	if e.Nullable() {
		by = spec{name: "if_present", result: by.Type(), form: "CASE WHEN $2 IS NOT NULL THEN $1 END", kernel: identity}.over(by, e)
	}
	if kind := by.Type().Kind; kind == value.Enum || kind == value.Set {
		return extremeBy(name, by, by)
	}
	return extremeOf(name, by)
}
