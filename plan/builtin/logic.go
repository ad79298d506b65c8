package builtin

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
)

func init() {
	define(plan.OpAnd, 0, many, func(b *builder) plan.Expr { return b.connect(false) })
	define(plan.OpOr, 0, many, func(b *builder) plan.Expr { return b.connect(true) })
	predicate(plan.OpNot, "NOT $1", nullIfArgument, asBool, func(v value.Value) bool { return v.Int == 0 })
	predicate(plan.OpIsNull, "$1 IS NULL", neverNull, asIs, isNull)
	predicate("istrue", "$1 IS TRUE", neverNull, asBool, isTrue)
	predicate("isfalse", "$1 IS FALSE", neverNull, asBool, func(v value.Value) bool { return !v.Null && v.Int == 0 })
	define("xor", 2, 2, func(b *builder) plan.Expr { return b.call(plan.OpNotEqual, b.take(asBool)...) })

	define("case", 2, many, (*builder).searchedCase)
	define("case_of", 3, many, (*builder).simpleCase)
	define("if", 3, 3, func(b *builder) plan.Expr { return b.call("case", b.args...) })
	define("coalesce", 1, many, (*builder).coalesce)
	define("ifnull", 2, 2, func(b *builder) plan.Expr { return b.call("coalesce", b.args...) })
	define("nullif", 2, 2, func(b *builder) plan.Expr {
		return b.once(b.args[0], func(subject plan.Expr) plan.Expr {
			return b.call("case", b.call(plan.OpEqual, subject, b.args[1]), plan.Null(value.NullType), subject)
		})
	})
	define("any_value", 1, 1, func(b *builder) plan.Expr { return b.args[0] })
}

func predicate(name, sql string, nulls nullRule, take parameter, holds func(value.Value) bool) {
	define(name, 1, 1, func(b *builder) plan.Expr {
		return b.scalar(spec{result: value.BoolType, form: sql, nulls: nulls, kernel: func(args []value.Value) (value.Value, error) {
			return value.OfBool(holds(args[0])), nil
		}}, b.take(take)...)
	})
}

// connect is AND or OR. One operand that has the decisive value gives the result.
func (b *builder) connect(decisive bool) plan.Expr {
	decided, otherwise := value.OfBool(decisive), value.OfBool(!decisive)
	var terms []plan.Expr
	for _, term := range b.take(asBool) {
		if call, ok := term.(*plan.Call); ok && call.Name == b.name {
			terms = append(terms, call.Args...)
		} else {
			terms = append(terms, term)
		}
	}
	switch len(terms) {
	case 0:
		return plan.NewLiteral(otherwise, value.BoolType)
	case 1:
		return terms[0]
	}
	s := spec{result: value.BoolType, form: listForm(len(terms), " "+strings.ToUpper(b.name)+" "), nulls: nullsOfChoice(terms)}
	if b.Strict && slices.ContainsFunc(terms[1:], runsInGo) {
		// Outside a filter DuckDB computes every operand, so that b = 0 OR a / b > 1 would fail.
		test := form(" IS %[1]t THEN %[1]t", decisive)
		s.form = form("CASE WHEN %s%s ELSE %s END", listForm(len(terms)-1, test+" WHEN "), test, s.form)
	}
	s.kernel = func(args []value.Value) (value.Value, error) {
		switch {
		case slices.ContainsFunc(args, func(v value.Value) bool { return !v.Null && v.Int == decided.Int }):
			return decided, nil
		case slices.ContainsFunc(args, isNull):
			return value.NullValue, nil
		default:
			return otherwise, nil
		}
	}
	return b.scalar(s, terms...)
}

func runsInGo(e plan.Expr) bool {
	return plan.Contains(e, func(e plan.Expr) bool {
		call, ok := e.(*plan.Call)
		return ok && call.Form == ""
	})
}

func nullsOfChoice(choices []plan.Expr) nullRule {
	if slices.ContainsFunc(choices, plan.Expr.Nullable) {
		return seesNull
	}
	return neverNull
}

// choiceType is the type of a CASE or COALESCE, which is never an ENUM or a SET.
func (b *builder) choiceType(choices []plan.Expr) value.Type {
	t := b.common(choices)
	if t.Kind == value.Enum || t.Kind == value.Set {
		return b.stringType(t.TextLength(), choices...)
	}
	return t
}

// searchedCase makes a call that always has an ELSE.
func (b *builder) searchedCase() plan.Expr {
	args := slices.Clone(b.args)
	if len(args)%2 == 0 {
		args = append(args, plan.Null(value.NullType))
	}
	last := len(args) - 1
	choices := []plan.Expr{args[last]}
	var sql strings.Builder
	for i := 0; i < last; i += 2 {
		choices = append(choices, args[i+1])
		sql.WriteString(form(" WHEN $%d THEN $%d", i+1, i+2))
	}
	t := b.choiceType(choices)
	for i, arg := range args {
		if i%2 == 0 && i < last {
			args[i] = asBool(b, arg)
		} else {
			args[i] = b.asBranch(arg, t)
		}
	}
	s := spec{result: t, form: form("CASE%s ELSE $%d END", &sql, last+1), nulls: nullsOfChoice(choices)}
	if t.Kind == value.Decimal {
		s.narrow = s.form // It lets the branches be narrow.
	}
	s.kernel = func(args []value.Value) (value.Value, error) {
		for i := 0; i < last; i += 2 {
			if isTrue(args[i]) {
				return args[i+1], nil
			}
		}
		return args[last], nil
	}
	return b.scalar(s, args...)
}

func (b *builder) simpleCase() plan.Expr {
	return b.once(b.args[0], func(subject plan.Expr) plan.Expr {
		args := slices.Clone(b.args[1:])
		for i := 0; i < len(args)-1; i += 2 {
			args[i] = b.call(plan.OpEqual, subject, args[i])
		}
		return b.call("case", args...)
	})
}

func (b *builder) coalesce() plan.Expr {
	t := b.choiceType(b.args)
	s := spec{result: t, form: "coalesce(" + listForm(len(b.args), ", ") + ")", nulls: seesNull}
	args := b.take(func(b *builder, e plan.Expr) plan.Expr { return b.asBranch(e, t) })
	if slices.ContainsFunc(args, func(e plan.Expr) bool { return !e.Nullable() }) {
		s.nulls = neverNull
	}
	s.kernel = func(args []value.Value) (value.Value, error) {
		if i := slices.IndexFunc(args, func(v value.Value) bool { return !v.Null }); i >= 0 {
			return args[i], nil
		}
		return value.NullValue, nil
	}
	return b.scalar(s, args...)
}
