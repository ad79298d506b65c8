package hive

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"bourse/plan/value"
)

// exportedType returns the type in which a column is read back. Its values travel as those of t do.
func exportedType(t value.Type) value.Type {
	switch t.Kind {
	case value.Null, value.Bool, value.Int, value.Year, value.Bit:
		return value.Type{Kind: value.Int, Size: 8, Unsigned: t.Unsigned || t.Kind == value.Bit}
	case value.Enum, value.Set:
		return value.Type{Kind: value.Text, Length: t.TextLength(), Collation: t.Collation}
	case value.Timestamp:
		return value.DateTimeType(t.Scale)
	default:
		return t
	}
}

// commonType returns a type that holds every value of both, if there is one.
func commonType(a, b value.Type) (value.Type, bool) {
	exact := func(t value.Type) bool { return t.Kind == value.Int || t.Kind == value.Decimal }
	switch {
	case a.Equal(b) || b.Kind == value.Null:
		return a, true
	case a.Kind == value.Null:
		return b, true
	case a.Kind == value.Int && b.Kind == value.Int && a.Unsigned == b.Unsigned:
		return exportedType(a), true
	case exact(a) && exact(b):
		scale := max(a.Scale, b.Scale)
		return value.DecimalType(min(max(a.Digits()-a.Scale, b.Digits()-b.Scale)+scale, value.MaxPrecision), scale), true
	case a.IsFloat() && b.IsFloat():
		return value.DoubleType, true
	case a.HasDate() && b.HasDate():
		return value.DateTimeType(max(a.Scale, b.Scale)), true
	case a.Kind == value.Time && b.Kind == value.Time:
		return value.Type{Kind: value.Time, Scale: max(a.Scale, b.Scale)}, true
	case a.IsText() && b.IsText():
		return value.LongText, true
	default:
		return a, false
	}
}

// AppendCell appends a text from which parseCell gets v back. V is not NULL.
func AppendCell(dst []byte, v value.Value, t value.Type) []byte {
	switch t.Kind {
	case value.Float:
		return strconv.AppendFloat(dst, v.Float, 'g', -1, 32) // MySQL's text of a FLOAT has only six digits.
	case value.Binary:
		return base64.StdEncoding.AppendEncode(dst, []byte(v.Text))
	default:
		return value.AppendText(dst, v, t)
	}
}

// parseCell refuses what MySQL would guess at or round.
func parseCell(cell value.Value, t value.Type) (value.Value, error) {
	switch {
	case cell.Null:
		return cell, nil
	case !utf8.ValidString(cell.Text):
		return cell, fmt.Errorf("%.40q is not UTF-8", cell.Text)
	case t.Kind == value.Text:
		return cell, nil
	case t.Kind == value.Binary:
		bytes, err := base64.StdEncoding.DecodeString(cell.Text)
		return value.OfText(string(bytes)), err
	}
	v, loss := value.Convert(cell, value.LongText, t)
	if loss != value.None && (loss != value.Rounded || !t.IsFloat()) || t.HasDate() && !plainMoment.MatchString(cell.Text) ||
		t.Kind == value.Int && strings.ContainsAny(cell.Text, ".eE") {
		return v, fmt.Errorf("'%.40s' is not a value of the type %s", cell.Text, t)
	}
	return v, nil
}
