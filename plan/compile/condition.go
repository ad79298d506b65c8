package compile

import (
	"slices"
	"strings"

	"bourse/plan"
)

const (
	// maxPushedTerms is the most terms of an OR, or of an AND about one column, that DuckDB may take apart. That costs
	// it the square of their number.
	maxPushedTerms = 100
	// maxEqualColumns is the most columns that DuckDB may know to be equal. It equates each with every other at each join,
	// which costs it the fourth power of their number.
	maxEqualColumns = 16
)

// condition spells each conjunct by itself, so that DuckDB can push it down or join by it. Linked are the columns among
// which DuckDB will draw conclusions from an equality.
func (c *compiler) condition(e plan.Expr, linked []*plan.Column) string {
	conjuncts, surplus := splitSurplus(plan.Conjuncts(e))
	terms := make([]string, len(conjuncts))
	for i, conjunct := range conjuncts {
		switch call, ok := conjunct.(*plan.Call); {
		case ok && isLongChoice(call):
			terms[i] = veil(c.veiledRuns(call.Args, " OR "))
		case ok && c.veiled[call]:
			terms[i] = veil(c.expr(call))
		case ok && call.Name == plan.OpEqual:
			terms[i] = c.expr(c.equals.admit(call, linked))
		default:
			terms[i] = c.expr(conjunct)
		}
	}
	for _, ofOneColumn := range surplus {
		terms = append(terms, c.veiledRuns(ofOneColumn, " AND "))
	}
	return strings.Join(terms, " AND ")
}

// veil keeps DuckDB from taking a condition apart.
func veil(condition string) string { return "COALESCE(" + condition + ", false)" }

func (c *compiler) veiledRuns(terms []plan.Expr, operator string) string {
	var runs []string
	for run := range slices.Chunk(c.exprs(terms), maxPushedTerms) {
		runs = append(runs, veil(strings.Join(run, operator)))
	}
	return strings.Join(runs, operator)
}

// isLongChoice reports whether a call is a long OR, spelled plainly, that holds no equality to join by.
func isLongChoice(call *plan.Call) bool {
	return call.Name == plan.OpOr && len(call.Args) > maxPushedTerms && strings.HasPrefix(call.Form, "$1 OR ") && !plan.Contains(call, func(e plan.Expr) bool {
		equal, ok := e.(*plan.Call)
		return ok && equal.Name == plan.OpEqual && readsColumn(equal.Args[0]) && readsColumn(equal.Args[1])
	})
}

func readsColumn(e plan.Expr) bool { return plan.Contains(e, isColumn) }

// splitSurplus sets aside each column's conjuncts past maxPushedTerms. They are grouped by column, so that a group can
// still go down to its table.
func splitSurplus(conjuncts []plan.Expr) (kept []plan.Expr, surplus [][]plan.Expr) {
	if len(conjuncts) <= maxPushedTerms {
		return conjuncts, nil
	}
	counts, groups := map[*plan.Column]int{}, map[*plan.Column]int{}
	for _, conjunct := range conjuncts {
		column := soleColumn(conjunct)
		switch counts[column]++; {
		case column == nil || counts[column] <= maxPushedTerms:
			kept = append(kept, conjunct)
		case counts[column] == maxPushedTerms+1:
			groups[column], surplus = len(surplus), append(surplus, []plan.Expr{conjunct})
		default:
			surplus[groups[column]] = append(surplus[groups[column]], conjunct)
		}
	}
	return kept, surplus
}

// soleColumn returns the column that alone decides e, or nil.
func soleColumn(e plan.Expr) (sole *plan.Column) {
	readsMore := plan.Contains(e, func(e plan.Expr) bool {
		column, ok := e.(*plan.Column)
		if ok && sole == nil {
			sole = column
		}
		_, isSubquery := e.(*plan.Subquery)
		return isSubquery || ok && column != sole
	})
	if readsMore || plan.IsVolatile(e) {
		return nil
	}
	return sole
}

// equalColumns maps a column to the set of those that conditions have made it equal to.
type equalColumns map[*plan.Column]*equalSet

type equalSet struct {
	columns []*plan.Column
	// disguises counts, for each column, the equalities in which it was disguised.
	disguises map[*plan.Column]int
}

func (equals equalColumns) setOf(column *plan.Column) *equalSet {
	if equals[column] == nil {
		equals[column] = &equalSet{columns: []*plan.Column{column}, disguises: map[*plan.Column]int{}}
	}
	return equals[column]
}

// rename notes that a projection gives a column another name.
func (equals equalColumns) rename(e plan.Expr, name *plan.Column) {
	if column, ok := e.(*plan.Column); ok && equals[column] != nil {
		equals[name] = equals[column]
	}
}

// admit returns an equality as it is, unless it would make too many columns equal. One side then becomes a COALESCE of
// itself, longer each time. DuckDB joins by that just as fast, but takes it for another value.
func (equals equalColumns) admit(equal *plan.Call, linked []*plan.Column) *plan.Call {
	older, newer, side := castColumn(equal.Args[0]), castColumn(equal.Args[1]), "$1"
	if older == nil || newer == nil || !slices.Contains(linked, older) || !slices.Contains(linked, newer) {
		return equal
	}
	if len(equals.setOf(older).columns) < len(equals.setOf(newer).columns) {
		older, newer, side = newer, older, "$2"
	}
	set := equals[older]
	if other := equals[newer]; other != set {
		set.columns = append(set.columns, other.columns...)
		for _, column := range append(other.columns, newer) {
			equals[column] = set
		}
	}
	if len(set.columns) <= maxEqualColumns {
		return equal
	}
	set.disguises[older]++
	disguised := *equal
	disguised.Form = strings.ReplaceAll(equal.Form, side, "COALESCE("+side+strings.Repeat(", "+side, set.disguises[older])+")")
	return &disguised
}
