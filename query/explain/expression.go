package explain

import (
	"strings"
	"unicode"

	"bourse/plan"
	"bourse/plan/value"
)

func list(exprs []plan.Expr) string { return joined(exprs, ", ") }

func joined(exprs []plan.Expr, separator string) string {
	const most = 20
	var texts []string
	for _, e := range exprs[:min(len(exprs), most)] {
		texts = append(texts, expression(e))
	}
	if len(exprs) > most {
		texts = append(texts, "…")
	}
	return strings.Join(texts, separator)
}

// Expression describes an expression.
func Expression(e plan.Expr) string { return expression(e) }

func expression(e plan.Expr) string {
	switch e := e.(type) {
	case *plan.Column:
		return e.Name
	case *plan.Literal:
		switch {
		case e.Value.Null:
			return "NULL"
		case e.Result.IsNumber():
			return value.Format(e.Value, e.Result)
		default:
			return "'" + value.Excerpt(e.Value, e.Result) + "'"
		}
	case *plan.Call:
		return call(e)
	case *plan.Aggregate:
		return e.Name + "(" + list(e.Args) + ")"
	case *plan.Subquery:
		return strings.TrimSpace(list(e.Left) + " " + e.Op + " (subquery)")
	default:
		return ""
	}
}

func call(c *plan.Call) string {
	if c.Name == "declared" {
		return expression(c.Args[0])
	}
	text := c.Name + "(" + list(c.Args) + ")"
	if len(c.Args) > 1 && (!unicode.IsLetter(rune(c.Name[0])) || c.Name == plan.OpAnd || c.Name == plan.OpOr) {
		text = "(" + joined(c.Args, " "+c.Name+" ") + ")"
	}
	if c.Form == "" {
		text += " [in Go]"
	}
	return text
}
