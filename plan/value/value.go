package value

import (
	"time"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// MicrosPerDay converts between a Date and a DateTime.
const MicrosPerDay = 86_400_000_000

// Value is one value of a Type that is known from elsewhere. Kind says which field holds it.
type Value struct {
	Null    bool
	Int     int64
	Float   float64
	Text    string
	Decimal decimal128.Num
}

// NullValue is NULL, of any type.
var NullValue = Value{Null: true}

// OfInt returns a value of any kind that is held in Int.
func OfInt(i int64) Value { return Value{Int: i} }

// OfFloat returns a Float or Double.
func OfFloat(f float64) Value { return Value{Float: f} }

// OfText returns a value of any kind that is held in Text.
func OfText(s string) Value { return Value{Text: s} }

// OfDecimal returns a Decimal from its unscaled digits.
func OfDecimal(unscaled decimal128.Num) Value { return Value{Decimal: unscaled} }

// OfBool returns 1 or 0.
func OfBool(b bool) Value {
	if b {
		return Value{Int: 1}
	}
	return Value{}
}

// OfWallClock returns the DateTime that t's clock shows, whatever its zone.
func OfWallClock(t time.Time) Value {
	_, offset := t.Zone()
	return Value{Int: t.UnixMicro() + int64(offset)*1_000_000}
}

// Typed is a value with its type.
type Typed struct {
	Value Value
	Type  Type
}
