package hbase

import (
	"slices"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
)

func call(name string, args ...plan.Expr) *plan.Call {
	return &plan.Call{Typing: plan.Typing{Result: value.BoolType}, Name: name, Args: args}
}

func cast(e plan.Expr, to value.Type) *plan.Call {
	return &plan.Call{Typing: plan.Typing{Result: to}, Name: plan.OpCast, Args: []plan.Expr{e}}
}

// predicate draws a condition on the columns, with casts that widen and casts that do not.
func (d dice) predicate(columns []*plan.Column, depth int) plan.Expr {
	if depth > 0 && d.IntN(4) > 0 {
		if d.IntN(10) == 0 {
			return call(plan.OpNot, d.predicate(columns, depth-1))
		}
		return call(pick(d, plan.OpAnd, plan.OpAnd, plan.OpOr), d.predicate(columns, depth-1), d.predicate(columns, depth-1))
	}
	column := pick(d, columns...)
	subject, t := plan.Expr(column), column.Result
	if d.IntN(3) == 0 {
		switch {
		case t.IsExact():
			t = pick(d, value.DecimalType(38, 3), value.DecimalType(5, 0), value.DoubleType, value.BigInt, value.BigUnsigned)
			subject = cast(column, t)
		case t.HasDate():
			t = pick(d, value.DateTimeType(6), value.DateTimeType(0), value.DateType)
			subject = cast(column, t)
		case t.IsText():
			t = textIn(pick(d, collation.Default, collation.Bytes))
			t.Length = pick[int64](d, 1, 20, 30)
			subject = cast(column, t)
		}
	}
	constant := func() plan.Expr {
		if d.IntN(30) == 0 {
			return plan.NewLiteral(value.NullValue, t)
		}
		return plan.NewLiteral(d.value(t), t)
	}
	op := pick(d, plan.OpEqual, plan.OpEqual, plan.OpNullSafe, plan.OpNotEqual, plan.OpIn,
		plan.OpLess, plan.OpLessEqual, plan.OpGreater, plan.OpGreaterEqual)
	comparison := call(op, subject, constant())
	if comparison.Collation = t.Collation; op == plan.OpIn {
		comparison.Args = append(comparison.Args, constant(), constant())
	} else if d.IntN(3) == 0 {
		slices.Reverse(comparison.Args)
	}
	return comparison
}

// naive evaluates predicates on one row, in two-valued logic. That keeps every row that SQL's three values keep.
type naive map[*plan.Column]value.Value

func (n naive) holds(e plan.Expr) bool {
	c := e.(*plan.Call)
	switch c.Name {
	case plan.OpAnd:
		return n.holds(c.Args[0]) && n.holds(c.Args[1])
	case plan.OpOr:
		return n.holds(c.Args[0]) || n.holds(c.Args[1])
	case plan.OpNot:
		return !n.holds(c.Args[0])
	}
	return slices.ContainsFunc(c.Args[1:], func(other plan.Expr) bool {
		a, b := n.value(c.Args[0]), n.value(other)
		if a.Null || b.Null {
			return c.Name == plan.OpNullSafe && a.Null && b.Null
		}
		t := other.Type()
		t.Collation = c.Collation
		order := value.Compare(a, b, t)
		return map[string]bool{
			plan.OpEqual: order == 0, plan.OpNullSafe: order == 0, plan.OpIn: order == 0, plan.OpNotEqual: order != 0,
			plan.OpLess: order < 0, plan.OpLessEqual: order <= 0, plan.OpGreater: order > 0, plan.OpGreaterEqual: order >= 0,
		}[c.Name]
	})
}

func (n naive) value(e plan.Expr) value.Value {
	switch e := e.(type) {
	case *plan.Column:
		return n[e]
	case *plan.Literal:
		return e.Value
	default:
		inner := e.(*plan.Call).Args[0]
		v, _ := value.Convert(n.value(inner), inner.Type(), e.Type())
		return v
	}
}

func keeps(scan *plan.Scan, row []value.Value) bool {
	n := naive{}
	for i, column := range scan.Columns {
		n[column] = row[scan.Fields[i]]
	}
	return !slices.ContainsFunc(scan.Hints, func(hint plan.Expr) bool { return !n.holds(hint) })
}
