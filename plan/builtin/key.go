package builtin

import (
	"fmt"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/plan/value/jsondoc"
)

// IsCollated reports whether values of e that differ in their bytes may be equal.
func IsCollated(e plan.Expr) bool { return Key(e) != e }

// Key returns what DuckDB must group or match by for e's values to be equal as in MySQL: e itself, where that will do.
func Key(e plan.Expr) plan.Expr {
	if kind := e.Type().Kind; kind == value.Enum || kind == value.Set {
		return e
	}
	return comparisonKey(e)
}

// SortKey returns what DuckDB must sort by for e's values to come in MySQL's order.
func SortKey(e plan.Expr) plan.Expr {
	t := e.Type()
	if t.Kind != value.Enum && t.Kind != value.Set {
		return comparisonKey(e)
	}
	return spec{name: "position_key", result: value.BigUnsigned, kernel: func(args []value.Value) (value.Value, error) {
		return value.OfInt(int64(value.Position(args[0], t))), nil
	}}.over(e)
}

// comparisonKey returns what DuckDB must compare for = and < to hold as in MySQL.
func comparisonKey(e plan.Expr) plan.Expr {
	t := e.Type()
	name := collationOf(t)
	switch {
	case t.Kind == value.JSON:
		return spec{name: "json_key", result: value.LongBlob, kernel: func(args []value.Value) (value.Value, error) {
			return value.OfText(string(jsondoc.AppendKey(nil, args[0].Text))), nil
		}}.over(e)
	case t.IsText() && !name.EqualIsBytes():
		return spec{
			name: "collation_key", result: value.LongBlob, form: keyForm("$1", name), collation: name,
			kernel: func(args []value.Value) (value.Value, error) {
				return value.OfText(string(name.AppendKey(nil, args[0].Text))), nil
			},
		}.over(e)
	default:
		return e
	}
}

func keyForm(text string, name collation.Name) string {
	if name.EqualIsBytes() {
		return text
	}
	return fmt.Sprintf("collation_key(%s, %d)", text, name.ID())
}

// Keys returns two expressions that DuckDB compares as MySQL compares l and r.
func (c *Context) Keys(l, r plan.Expr) (lk, rk plan.Expr, err error) {
	b := c.builder(plan.OpEqual)
	sides, t := b.comparable(l, r)
	for i, side := range sides {
		if t.IsText() {
			side = b.to(side, t)
		}
		sides[i] = comparisonKey(side)
	}
	return sides[0], sides[1], b.err
}
