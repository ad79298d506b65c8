package compile

import (
	"fmt"
	"slices"
	"strings"

	"bourse/plan"
)

// maxLookedUp is the longest list that DuckDB's IN would also search item by item, rather than hash.
const maxLookedUp = 5

// lookupForm respells = or IN between a collated text and constants as a function. DuckDB runs a function once for
// each entry of a column's dictionary, but an operator at every row.
func (c *compiler) lookupForm(call *plan.Call) (form string, ok bool) {
	// DuckDB carries a constant across a join, from a = b AND b = 'x' to a = 'x', only if it sees the operator.
	equalOrIn := call.Name == plan.OpIn || call.Name == plan.OpEqual && !c.matchesTexts
	if !equalOrIn || !isCollated(call) || len(call.Args) > 1+maxLookedUp {
		return "", false
	}
	key := func(argument int) string { return fmt.Sprintf("collation_key($%d, %d)", argument, call.Collation.ID()) }
	var keys []string
	for i, item := range call.Args[1:] {
		if literal, ok := item.(*plan.Literal); !ok || literal.Value.Null {
			return "", false
		}
		keys = append(keys, key(i+2))
	}
	return "list_contains([" + strings.Join(keys, ", ") + "], " + key(1) + ")", true
}

func isCollated(call *plan.Call) bool {
	return call.Form != "" && call.Collation != "" && !call.Collation.EqualIsBytes()
}

// matchesTexts reports whether a plan anywhere asks if two collated texts are equal, neither of them a literal.
func matchesTexts(node plan.Node) (found bool) {
	isMatch := func(e plan.Expr) bool {
		call, ok := e.(*plan.Call)
		return ok && call.Name == plan.OpEqual && isCollated(call) && !slices.ContainsFunc(call.Args, isLiteral)
	}
	plan.Walk(node, func(n plan.Node) {
		for _, e := range plan.Expressions(n) {
			found = found || plan.Contains(e, isMatch)
		}
	})
	return found
}

func isLiteral(e plan.Expr) bool {
	_, ok := e.(*plan.Literal)
	return ok
}
