package compile

import (
	"fmt"
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
)

const (
	// maxRepeatedBytes is the longest argument that a form may spell twice. Without a bound, nested calls would
	// grow exponentially.
	maxRepeatedBytes = 4000
	maxExprBytes     = 64 << 20
)

// expr returns SQL that binds tighter than any operator.
func (c *compiler) expr(e plan.Expr) string {
	if c.terms++; c.terms == plan.MaxTerms+1 {
		c.fail(plan.ErrTooManyTerms)
	}
	switch e := e.(type) {
	case *plan.Column:
		sql, ok := c.spelled[e]
		if !ok {
			c.fail(fmt.Errorf("internal error: column %s is out of scope", e.Name))
		}
		return sql
	case *plan.Literal:
		c.countText(len(e.Value.Text))
		if c.err != nil {
			return ""
		}
		return "(" + ducksql.Literal(e.Value, e.Result) + ")"
	case *plan.Call:
		return c.call(e)
	case *plan.Subquery:
		return c.subquery(e)
	default:
		panic(fmt.Sprintf("compile: %T cannot stand in an expression", e))
	}
}

func (c *compiler) countText(bytes int) {
	if c.textBytes += bytes; c.textBytes > builtin.MaxConstantBytes {
		c.fail(builtin.ErrLongConstants)
	}
}

func (c *compiler) exprs(exprs []plan.Expr) []string {
	sql := make([]string, len(exprs))
	for i, e := range exprs {
		sql[i] = c.expr(e)
	}
	return sql
}

func null(t value.Type) string { return "(" + ducksql.Literal(value.NullValue, t) + ")" }

func (c *compiler) call(call *plan.Call) string {
	form, was := call.Form, c.inAggregate
	if c.inAggregate && c.Narrow && call.NarrowForm != "" {
		form, c.narrowed = call.NarrowForm, true
	} else {
		c.inAggregate = false // any other call needs its arguments in their declared types
	}
	if lookup, ok := c.lookupForm(call); ok {
		form = lookup
	}
	args := c.exprs(call.Args)
	c.inAggregate = was
	if c.err != nil {
		return ""
	}
	if form == "" {
		sql := c.Linker.Function(call, args)
		if !slices.ContainsFunc(call.Args, readsColumn) { // The linker may have folded it.
			c.countText(len(sql))
		}
		return "(" + sql + ")"
	}
	sql := "(" + c.fillOnce(form, call.Args, args) + ")"
	if (form == call.Form || call.Name != "case") && call.Result.Kind != value.Bool && strings.Contains(sql, "(NULL::") {
		// DuckDB gives no type to some calls of a constant NULL. A narrow CASE has its branches' type, and stays narrow.
		sql = "(CAST(" + sql + " AS " + ducksql.TypeName(call.Result) + "))"
	}
	if len(sql) > maxExprBytes {
		c.fail(sqlerr.New(sqlerr.NestedTooDeep, "An expression is too large or too deeply nested"))
	}
	return sql
}

// fillOnce fills a form, naming in a lambda each repeated argument that is long, volatile or holds a subquery.
func (c *compiler) fillOnce(form string, exprs []plan.Expr, args []string) string {
	uses := make([]int, len(args))
	eachPart(form, func(string) {}, func(i int) { uses[i]++ })
	var once []int
	for i, count := range uses {
		if count > 1 && (len(args[i]) > maxRepeatedBytes || plan.IsVolatile(exprs[i]) || len(plan.Subqueries(exprs[i])) > 0) {
			once = append(once, i)
		}
	}
	if len(once) == 0 {
		return fill(form, args)
	}
	for i, e := range exprs {
		if !slices.Contains(once, i) && len(plan.Subqueries(e)) > 0 {
			once = append(once, i) // DuckDB allows no subquery inside a lambda
		}
	}
	name, named := c.newName("x"), slices.Clone(args)
	fields := make([]string, len(once))
	for j, i := range once {
		fields[j], named[i] = fmt.Sprintf("a%d := %s", i, args[i]), fmt.Sprintf("(%s['a%d'])", name, i)
	}
	return fmt.Sprintf("list_transform([struct_pack(%s)], lambda %s: (%s))[1]", strings.Join(fields, ", "), name, fill(form, named))
}

// fill puts args in place of $1, $2 and so on.
func fill(form string, args []string) string {
	var sql strings.Builder
	eachPart(form, func(text string) { sql.WriteString(text) }, func(i int) { sql.WriteString(args[i]) })
	return sql.String()
}

func eachPart(form string, text func(string), argument func(index int)) {
	for {
		before, after, found := strings.Cut(form, "$")
		text(before)
		if !found {
			return
		}
		number := 0
		for form = after; form != "" && '0' <= form[0] && form[0] <= '9'; form = form[1:] {
			number = number*10 + int(form[0]-'0')
		}
		if number == 0 {
			text("$")
		} else {
			argument(number - 1)
		}
	}
}

func (c *compiler) subquery(s *plan.Subquery) string {
	was := c.inAggregate
	c.inAggregate = false
	defer func() { c.inAggregate = was }()
	left := strings.Join(c.exprs(s.Left), ", ")
	c.veilUnequals(s.Query)
	var query string
	c.layersOf(func() {
		if query = "(" + c.query(s.Query) + ")"; s.Kind == plan.Scalar && len(correlatedParts(s.Query)) == 0 {
			c.addLayer() // DuckDB takes its one row by an aggregate.
		}
	})
	switch s.Kind {
	case plan.Exists:
		return "(EXISTS " + query + ")"
	case plan.Any:
		return "((" + left + ") " + s.Op + " ANY " + query + ")"
	case plan.All:
		return "((" + left + ") " + s.Op + " ALL " + query + ")"
	default:
		return query
	}
}
