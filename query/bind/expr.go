package bind

import (
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
	"bourse/udf"
)

func (s *Scope) expr(e syntax.Expr) plan.Expr {
	if _, isName := e.(*syntax.Name); s.grouped && !isName {
		if key := s.block.group.keyLike(s, e); key != nil {
			return key.column
		}
	}
	b := s.binder
	switch e := e.(type) {
	case *syntax.Literal:
		return b.literal(e)
	case *syntax.Name:
		return s.name(e)
	case *syntax.Parameter:
		b.noteUnstable("a parameter")
		if e.Index >= len(b.Parameters) {
			return null()
		}
		return b.literal(&syntax.Literal{Typed: b.Parameters[e.Index]})
	case *syntax.Variable:
		if field := b.RowVariables[strings.ToLower(e.Name)]; field != nil && !e.System {
			return field
		}
		b.noteUnstable("a variable")
		v := must(b.Environment.Variable(e))
		return plan.NewLiteral(v.Value, v.Type)
	case *syntax.Call:
		s.noteParameterTypes(e)
		return s.call(b.withNumericParameters(e))
	case *syntax.Cast:
		return must(b.Builtins.Cast(s.expr(e.Expr), e.To))
	case *syntax.Collate:
		return must(b.Builtins.Collate(s.expr(e.Expr), e.Name))
	case *syntax.Subquery, *syntax.Row:
		return s.rowOf(e, 1)[0]
	case *syntax.Exists:
		return exists(b.query(e.Query, s).Node)
	case *syntax.Quantified:
		return s.quantified(e, false)
	case *syntax.Default:
		return s.defaultOf(e)
	default:
		refuse("an assignment with := here; it may be a whole column of a SELECT statement")
		return nil
	}
}

func (s *Scope) exprs(exprs []syntax.Expr) []plan.Expr {
	bound := make([]plan.Expr, len(exprs))
	for i, e := range exprs {
		bound[i] = s.expr(e)
	}
	return bound
}

// predicate binds a condition for which NULL is as good as false.
func (s *Scope) predicate(e syntax.Expr) plan.Expr {
	if s.grouped && s.block.group.keyLike(s, e) != nil {
		return must(s.binder.Builtins.Truth(s.expr(e)))
	}
	switch e := e.(type) {
	case *syntax.Quantified:
		return s.quantified(e, true)
	case *syntax.Call:
		if e.Name == plan.OpAnd && len(e.Args) > 1 {
			conjuncts := make([]plan.Expr, len(e.Args))
			for i, arg := range e.Args {
				conjuncts[i] = s.predicate(arg)
			}
			return s.binder.call(plan.OpAnd, conjuncts...)
		}
	}
	return must(s.binder.Builtins.Truth(s.expr(e)))
}

func (b *Binder) literal(l *syntax.Literal) plan.Expr {
	if l.Bits {
		return builtin.HexLiteral(l.Value.Text)
	}
	t := l.Type
	if t.Kind == value.Text && !l.Introduced && b.Collation != "" {
		t.Collation = b.Collation
	}
	return plan.NewLiteral(l.Value, t)
}

func (s *Scope) call(call *syntax.Call) plan.Expr {
	switch {
	case call.Over != nil:
		return s.window(call)
	case builtin.IsAggregate(call.Name):
		return s.aggregate(call)
	case isAttempt(call):
		return s.attempt(call)
	case call.Name == measureName:
		return s.measure(call)
	case call.Distinct || builtin.IsWindowOnly(call.Name):
		fail(sqlerr.Syntax, "You have an error in your SQL syntax: %s() takes no DISTINCT, or lacks its OVER", call.Name)
	case call.Name == syntax.NamedArgument:
		fail(sqlerr.Syntax, "You have an error in your SQL syntax: this function takes its arguments by position, not as name => value")
	case call.Name == "grouping":
		return s.grouping(call)
	case call.Name == "convert_currency":
		return s.convertCurrency(call)
	case call.Name == "values":
		return s.inserted(call)
	case isComparison(call.Name) || call.Name == plan.OpIn:
		return s.comparison(call)
	}
	declared := udf.Find(call.Name)
	if declared != nil && declared.InExpression != nil {
		declared = declared.InExpression
	}
	if declared != nil && declared.Compute != nil {
		return s.scalarFunction(declared, call)
	}
	if !builtin.IsFunction(call.Name) && (declared != nil && declared.Kind == udf.TableKind || s.binder.Environment.TableFunction(call.Name) != nil) {
		fail(sqlerr.DoesNotExist, "%s() returns a table: write SELECT * FROM %[1]s(…)", call.Name)
	}
	b, args := s.binder, s.exprs(call.Args)
	if builtin.IsFunction(call.Name) {
		return b.call(call.Name, args...)
	}
	if bound := must(b.Environment.SessionCall(call.Name, args)); bound != nil {
		b.noteUnstable(strings.ToUpper(call.Name) + "()")
		return bound
	}
	return b.call(call.Name, args...)
}

// inserted binds VALUES(column), which is NULL outside ON DUPLICATE KEY UPDATE.
func (s *Scope) inserted(call *syntax.Call) plan.Expr {
	if len(call.Args) == 1 {
		if name, ok := call.Args[0].(*syntax.Name); ok {
			if owner, field, _ := s.resolve(name); field != nil && owner.Inserted != nil {
				return owner.Inserted(field)
			}
			return null()
		}
	}
	fail(sqlerr.Syntax, "You have an error in your SQL syntax: VALUES() takes the name of one column")
	return nil
}

func (s *Scope) defaultOf(d *syntax.Default) plan.Expr {
	if d.Column == nil {
		fail(sqlerr.Syntax, "You have an error in your SQL syntax: DEFAULT cannot stand here")
	}
	_, field, _ := s.resolve(d.Column)
	var column catalog.Column
	if field != nil && field.origin.Table != nil {
		column = field.origin.Table.Columns[field.origin.Position]
	}
	switch {
	case column.Default == "" && (column.NotNull || column.Name == ""):
		fail(sqlerr.NoDefault, "Field '%s' doesn't have a default value", d.Column.Column)
	case column.Default == "":
		return plan.Null(column.Type)
	case strings.HasPrefix(column.Default, "("):
		fail(sqlerr.DefaultIsExpression, "DEFAULT function cannot be used with default value expressions")
	}
	written := s.binder.NewScope().expr(must(syntax.ParseExpr(column.Default, syntax.Mode{})))
	return must(s.binder.Builtins.Assign(written, column.Type, column.Name, false))
}
