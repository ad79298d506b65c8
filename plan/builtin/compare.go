package builtin

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
)

var comparisons = map[string]func(order int) bool{
	plan.OpEqual:        func(order int) bool { return order == 0 },
	plan.OpNullSafe:     func(order int) bool { return order == 0 },
	plan.OpNotEqual:     func(order int) bool { return order != 0 },
	plan.OpLess:         func(order int) bool { return order < 0 },
	plan.OpLessEqual:    func(order int) bool { return order <= 0 },
	plan.OpGreater:      func(order int) bool { return order > 0 },
	plan.OpGreaterEqual: func(order int) bool { return order >= 0 },
}

func init() {
	for operator := range comparisons {
		define(operator, 2, 2, func(b *builder) plan.Expr {
			sides, t := b.comparable(b.args...)
			return b.compare(operator, t, sides...)
		})
	}
	define("between", 3, 3, func(b *builder) plan.Expr {
		return b.once(b.args[0], func(subject plan.Expr) plan.Expr {
			sides, t := b.comparable(subject, b.args[1], b.args[2])
			return b.call(plan.OpAnd, b.compare(plan.OpGreaterEqual, t, sides[0], sides[1]), b.compare(plan.OpLessEqual, t, sides[0], sides[2]))
		})
	})
	define(plan.OpIn, 2, many, (*builder).in)
	define("greatest", 2, many, func(b *builder) plan.Expr { return b.extreme(true) })
	define("least", 2, many, func(b *builder) plan.Expr { return b.extreme(false) })
	define("interval", 2, many, (*builder).intervalIndex)
}

// compare applies an operator to sides that comparable has made of type t.
func (b *builder) compare(operator string, t value.Type, sides ...plan.Expr) plan.Expr {
	holds, word := comparisons[operator], operator
	s := spec{name: operator, result: value.BoolType, kernel: func(args []value.Value) (value.Value, error) {
		return value.OfBool(holds(value.Compare(args[0], args[1], t))), nil
	}}
	if operator == plan.OpNullSafe {
		s.nulls, word = neverNull, "IS NOT DISTINCT FROM"
	}
	if t.Kind == value.JSON {
		return b.compare(operator, value.LongBlob, comparisonKey(sides[0]), comparisonKey(sides[1]))
	}
	s.form = "$1 " + word + " $2"
	if t.IsText() {
		s.collation = collationOf(t)
		s.form = keyForm("$1", s.collation) + " " + word + " " + keyForm("$2", s.collation)
	}
	return b.scalar(s, sides...)
}

// in is one call if the list is all of one family. Otherwise each item compares in its own way.
func (b *builder) in() plan.Expr {
	if len(b.args) > 2 && b.args[0].Type().Kind == value.Year {
		return b.call(plan.OpIn, b.take(asNumber, asIs)...) // A list has no years of two digits.
	}
	list := withoutNulls(b.args[1:])
	_, narrow := b.narrowComparison(b.args)
	uniform := narrow || all(list, value.Type.IsString) || all(list, isExact) || all(list, value.Type.IsFloat) || all(list, value.Type.HasDate)
	if len(b.args) == 2 || !uniform {
		return b.once(b.args[0], func(subject plan.Expr) plan.Expr {
			var matches []plan.Expr
			for _, item := range b.args[1:] {
				matches = append(matches, b.call(plan.OpEqual, subject, item))
			}
			return b.call(plan.OpOr, matches...)
		})
	}
	args, t := b.comparable(b.args...)
	s, terms := spec{result: value.BoolType, nulls: seesNull}, placeholders(1, len(args))
	for i, arg := range args {
		if t.Kind == value.JSON {
			args[i] = comparisonKey(arg)
		} else if t.IsText() {
			s.collation = collationOf(t)
			terms[i] = keyForm(terms[i], s.collation)
		}
	}
	if t.Kind == value.JSON {
		t = value.LongBlob
	}
	if !slices.ContainsFunc(args, plan.Expr.Nullable) {
		s.nulls = neverNull
	}
	s.form = terms[0] + " IN (" + strings.Join(terms[1:], ", ") + ")"
	s.kernel = func(args []value.Value) (value.Value, error) {
		found := !args[0].Null && slices.ContainsFunc(args[1:], func(item value.Value) bool { return value.Compare(args[0], item, t) == 0 })
		if !found && slices.ContainsFunc(args, isNull) {
			return value.NullValue, nil
		}
		return value.OfBool(found), nil
	}
	return b.scalar(s, args...)
}

func isNull(v value.Value) bool { return v.Null }

func (b *builder) extreme(greatest bool) plan.Expr {
	result := b.common(b.args)
	switch {
	case result.Kind == value.JSON || result.IsText():
		result = b.stringType(result.TextLength(), b.args...)
	case result.Kind == value.Bool:
		result = value.BigInt
	}
	t, args := result, b.args
	if slices.ContainsFunc(b.args, hidesDigits) && t.Kind == value.Decimal {
		return b.open(b.formulaOf("", b.call(b.name, b.take((*builder).withHiddenDigits)...)), result)
	}
	if result.IsString() && anyOfKind(b.args, value.Date, value.DateTime, value.Timestamp) {
		t, args = value.DateTimeType(0), b.take(numberAsText)
		if !anyOfKind(b.args, value.DateTime, value.Timestamp) {
			t = value.DateType
		}
		for _, arg := range b.args {
			if t.Kind == value.DateTime {
				t.Scale = max(t.Scale, timeScale(arg))
			}
		}
	}
	s := spec{result: t, kernel: func(args []value.Value) (value.Value, error) {
		best := args[0]
		for _, v := range args[1:] {
			// Of equal texts, GREATEST gives the last and LEAST the first.
			if order := value.Compare(v, best, t); greatest && (order > 0 || order == 0 && t.IsText()) || !greatest && order < 0 {
				best = v
			}
		}
		return best, nil
	}}
	if !t.IsString() {
		s.form = form("CASE WHEN %s IS NOT NULL THEN %s(%s) END", listForm(len(b.args), " IS NOT NULL AND "), b.name, listForm(len(b.args), ", "))
	}
	return b.to(b.scalar(s, b.allTo(args, t)...), result)
}

func numberAsText(b *builder, e plan.Expr) plan.Expr {
	if e.Type().IsNumber() {
		return asText(b, e)
	}
	return e
}

// intervalIndex is INTERVAL(n, bounds…): how many of the rising bounds come before the first that is above n.
func (b *builder) intervalIndex() plan.Expr {
	args, t := b.comparable(b.take(asNumber)...)
	return b.scalar(spec{result: value.BigInt, nulls: neverNull, kernel: func(args []value.Value) (value.Value, error) {
		if args[0].Null {
			return value.OfInt(-1), nil
		}
		above := slices.IndexFunc(args[1:], func(bound value.Value) bool { return value.Compare(bound, args[0], t) > 0 })
		if above < 0 {
			above = len(args) - 1
		}
		return value.OfInt(int64(above)), nil
	}}, args...)
}
