package hbase

import (
	"cmp"
	"math"
	"unicode/utf8"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage"
)

// exactInDouble is the size below which a DOUBLE tells all integers apart.
const exactInDouble = 1 << 53

// withoutWidening strips the casts that change no comparison of e with constant.
func withoutWidening(e plan.Expr, constant *plan.Literal) plan.Expr {
	for {
		cast, ok := e.(*plan.Call)
		if !ok || cast.Name != plan.OpCast || len(cast.Args) != 1 || !widens(cast.Args[0].Type(), cast.Result, constant) {
			return e
		}
		e = cast.Args[0]
	}
}

func widens(from, to value.Type, constant *plan.Literal) bool {
	switch {
	case from.Kind == value.Int && to.Kind == value.Int:
		least, greatest := from.IntRange()
		floor, ceiling := to.IntRange()
		return floor <= least && greatest <= ceiling
	case from.IsExact() && to.Kind == value.Decimal:
		return to.Scale >= from.Scale && to.Digits()-to.Scale >= from.Digits()-from.Scale && !to.Unsigned
	case from.Kind == value.Year && to.Kind == value.Int:
		return to.Size > 1
	case from.Kind == to.Kind && (to.Kind == value.Text || to.Kind == value.Binary):
		// The length of a large text is in bytes.
		return to.Layout != value.Fixed && to.Length >= from.Length && (to.Layout != value.Large || to.Length >= utf8.UTFMax*from.Length)
	case to.Kind == value.Double:
		return from.IsFloat() || from.Kind == value.Int && constant.Result.IsFloat() && math.Abs(constant.Value.Float) < exactInDouble
	default:
		return from.HasDate() && to.Kind == value.DateTime && to.Scale >= from.Scale
	}
}

// boundFor returns constant as a key part of type t holds it. If that is not exact, no value of t lies between the
// two. It is not ok if the comparison does not go by the key's order.
func boundFor(t value.Type, constant *plan.Literal, by collation.Name, op string) (bound value.Value, exact, ok bool) {
	v, from := constant.Value, constant.Result
	switch {
	case t.IsText() && from.IsText():
		sameCollation := cmp.Or(by, collation.Default) == cmp.Or(t.Collation, collation.Default)
		return v, true, sameCollation && (t.Kind == value.Text || op == plan.OpEqual)
	case t.IsExact() && from.IsExact(), t.Kind == value.Int && from.IsFloat() && math.Abs(v.Float) < exactInDouble:
		bound, loss := value.Convert(v, from, t)
		return bound, loss == value.None, true
	case t.Kind == value.Date && from.HasDate() && from.Kind != value.Date:
		days, clock := value.SplitDay(v.Int)
		return value.OfInt(days), clock == 0, true
	case t.HasDate() && t.Kind != value.Date && from.Kind == value.Date:
		return value.OfInt(v.Int * value.MicrosPerDay), true, true
	case t.HasDate() && t.Kind != value.Date && from.HasDate(), t.Kind == value.Time && from.Kind == value.Time:
		beyond := v.Int % int64(math.Pow10(value.MaxTimeScale-t.Scale))
		return value.OfInt(v.Int - beyond), beyond == 0, true
	case t.Kind == value.Float && from.IsFloat():
		near := float64(float32(v.Float))
		return value.OfFloat(near), near == v.Float, !math.IsInf(near, 0)
	case t.Kind == value.Year:
		return v, true, from.Kind == value.Year || from.Kind == value.Int && v.Int >= 0
	default:
		return v, true, t.Kind == from.Kind && t.Kind != value.JSON || t.IsFloat() && from.IsFloat()
	}
}

// inclusive gives the comparison with a rounded constant that keeps all that the exact one does.
var inclusive = map[string]string{
	plan.OpEqual: plan.OpEqual, plan.OpLess: plan.OpLessEqual, plan.OpLessEqual: plan.OpLessEqual,
	plan.OpGreater: plan.OpGreaterEqual, plan.OpGreaterEqual: plan.OpGreaterEqual,
}

// in restates a comparison with a constant of type t, its field's, if there is one that keeps as much.
func (c condition) in(t value.Type) (op string, bound value.Value, ok bool) {
	if c.constant == nil {
		return "", bound, false
	}
	bound, exact, ok := boundFor(t, c.constant, c.collation, c.op)
	if !exact {
		return inclusive[c.op], bound, ok && inclusive[c.op] != ""
	}
	return c.op, bound, ok
}

func spell(field storage.Field, op string, v value.Value) string {
	text := value.Excerpt(v, field.Type)
	switch {
	case op == plan.OpLike:
		return field.Name + " starts with '" + text + "'"
	case field.Type.IsNumber():
		return field.Name + " " + op + " " + text
	default:
		return field.Name + " " + op + " '" + text + "'"
	}
}
