package value

import (
	"cmp"
	"strings"

	"bourse/plan/value/jsondoc"
)

// Compare orders two values of type t as = and < do, with NULL first. Text, ENUM and SET go by t's collation.
func Compare(a, b Value, t Type) int {
	switch {
	case a.Null || b.Null:
		return cmp.Compare(OfBool(b.Null).Int, OfBool(a.Null).Int)
	case t.IsText():
		return t.Collation.Compare(a.Text, b.Text)
	case t.Kind == JSON:
		return jsondoc.Compare(a.Text, b.Text)
	case t.Kind == Binary:
		return strings.Compare(a.Text, b.Text)
	case t.Kind == Decimal:
		return a.Decimal.Cmp(b.Decimal)
	case t.IsFloat():
		return cmp.Compare(a.Float, b.Float)
	case t.IsUint64():
		return cmp.Compare(uint64(a.Int), uint64(b.Int))
	default:
		return cmp.Compare(a.Int, b.Int)
	}
}
