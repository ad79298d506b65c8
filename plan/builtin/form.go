package builtin

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bourse/plan"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
)

var form = fmt.Sprintf

// castForm gives sql the DuckDB type of t.
func castForm(sql string, t value.Type) string {
	return form("CAST(%s AS %s)", sql, ducksql.TypeName(t))
}

// placeholders returns $first to $last.
func placeholders(first, last int) []string {
	var all []string
	for i := first; i <= last; i++ {
		all = append(all, "$"+strconv.Itoa(i))
	}
	return all
}

// listForm returns $1 to $count with a separator between them.
func listForm(count int, separator string) string {
	return strings.Join(placeholders(1, count), separator)
}

const (
	guardedName = "guarded"
	// mostGuardedParts and mostRepeatedParts bound what may be spelled twice, or nested calls would grow exponentially.
	mostGuardedParts  = 24
	mostRepeatedParts = 200
)

// guarded lets DuckDB compute the rows for which fits holds, by the form fast. It leaves only the others, with their
// warnings and errors, to slow's kernel.
func guarded(slow plan.Expr, fits, fast string) plan.Expr {
	call, ok := slow.(*plan.Call)
	if !ok || fits == "" || isConstant(call) || plan.IsVolatile(call) || len(plan.Subqueries(call)) > 0 ||
		countParts(call) > mostGuardedParts {
		return slow
	}
	last := len(call.Args)
	return &plan.Call{
		Typing: call.Typing, Name: guardedName, Args: append(slices.Clone(call.Args), call),
		Form:   form("CASE WHEN %s THEN %s ELSE $%d END", fits, fast, last+1),
		Kernel: func(args []value.Value) (value.Value, error) { return args[last], nil },
	}
}

func countParts(e plan.Expr) int {
	count := 1
	if subquery, ok := e.(*plan.Subquery); ok {
		plan.Walk(subquery.Query, func(plan.Node) { count++ })
	}
	for _, operand := range plan.Operands(e) {
		count += countParts(operand)
	}
	return count
}

// once builds an expression that uses subject several times, yet draws a volatile one only once for a row.
func (b *builder) once(subject plan.Expr, build func(subject plan.Expr) plan.Expr) plan.Expr {
	if !plan.IsVolatile(subject) && countParts(subject) <= mostRepeatedParts {
		return build(subject)
	}
	body := build(&plan.Call{Typing: plan.TypingOf(subject), Name: "bound", Form: "bound"})
	if len(plan.Subqueries(body)) > 0 {
		return b.fail(sqlerr.Unsupported("a subquery in %s beside a random or very long first operand", strings.ToUpper(b.name)))
	}
	return &plan.Call{
		Typing: plan.TypingOf(body), Name: "let", Args: []plan.Expr{subject, body},
		Form: "list_transform([$1], lambda bound: $2)[1]",
	}
}
