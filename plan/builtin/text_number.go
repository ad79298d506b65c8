package builtin

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"bourse/plan"
	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func init() {
	define("hex", 1, 1, buildHex)
	define("conv", 3, 3, func(b *builder) plan.Expr { return b.rebased(asInt(b, b.args[1]), asInt(b, b.args[2])) })
	define("bin", 1, 1, func(b *builder) plan.Expr { return b.rebased(plan.Integer(10), plan.Integer(2)) })
	define("oct", 1, 1, func(b *builder) plan.Expr { return b.rebased(plan.Integer(10), plan.Integer(8)) })
	define("format", 2, 3, buildNumberFormat)
}

func buildHex(b *builder) plan.Expr {
	if b.args[0].Type().IsNumber() {
		return b.scalar(spec{result: value.VarChar(16), kernel: givesText(func(args []value.Value) string {
			return texts.WriteInBase(uint64(args[0].Int), 16)
		})}, asBitPattern(b, b.args[0]))
	}
	text := asEncoded(b, b.args[0])
	return b.nativeIfShort(spec{result: b.stringType(2 * encodedLength(text)), form: "hex($1)", kernel: func(args []value.Value) (value.Value, error) {
		if len(args[0].Text) > maxResultBytes { // Any value that a client can send still has its digits.
			return value.NullValue, b.tooLongError()
		}
		return value.OfText(fmt.Sprintf("%X", args[0].Text)), nil
	}}, []plan.Expr{text})
}

// rebased reads the first argument's text as digits, but takes a BIT or a hexadecimal literal by its value.
func (b *builder) rebased(from, to plan.Expr) plan.Expr {
	number := b.args[0]
	isBits := number.Type().Kind == value.Bit || isHexLiteral(number)
	if isBits {
		number = asNumber(b, number)
	} else {
		number = asString(b, number)
	}
	return b.scalar(spec{result: value.VarChar(65), nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		if !texts.IsBase(args[1].Int) || !texts.IsBase(args[2].Int) || !isBits && args[0].Text == "" {
			return value.NullValue, nil
		}
		bits := uint64(args[0].Int)
		if !isBits {
			bits = texts.ReadInBase(args[0].Text, args[1].Int)
		}
		return value.OfText(texts.WriteInBase(bits, args[2].Int)), nil
	}}, number, from, to)
}

func buildNumberFormat(b *builder) plan.Expr {
	number, locale := b.withHiddenDigits(asNumber(b, b.args[0])), textLiteral("en_US")
	if len(b.args) == 3 {
		locale = asText(b, b.args[2])
	}
	styleOf := rememberLast(func(name string) (texts.NumberStyle, error) {
		style, known := texts.StyleOf(name)
		if !known {
			b.note(sqlerr.New(sqlerr.UnknownLocale, "Unknown locale: '%.64s'", name))
		}
		return style, nil
	})
	t := number.Type()
	digits := t.TextLength()
	if t.IsFloat() {
		digits = 310
	}
	return b.scalar(spec{result: value.VarChar(digits + digits/2 + maxScale + 2), nulls: seesNull, kernel: func(args []value.Value) (value.Value, error) {
		if args[0].Null || args[1].Null {
			return value.NullValue, nil
		}
		name := args[2].Text
		if args[2].Null {
			name = "NULL"
		}
		style, err := styleOf(name)
		places := int(min(max(args[1].Int, 0), maxScale))
		return value.OfText(style.Write(digitsRoundedTo(args[0], t, places), places)), err
	}}, number, asInt(b, b.args[1]), locale)
}

// digitsRoundedTo spells a number with no exponent and at most places digits after its point.
func digitsRoundedTo(v value.Value, t value.Type, places int) string {
	if !t.IsFloat() {
		scale := min(places, t.Scale)
		rounded, _ := value.Rescale(value.Exact(v, t), t.Scale, scale)
		return string(value.AppendDecimal(nil, rounded, scale))
	}
	f, unit := v.Float, math.Pow10(places)
	if !math.IsInf(f*unit, 0) {
		f = math.RoundToEven(f*unit) / unit
	}
	shortest := strconv.FormatFloat(f, 'f', -1, 64)
	if _, fraction, _ := strings.Cut(shortest, "."); len(fraction) <= places {
		return shortest
	}
	return strconv.FormatFloat(f, 'f', places, 64)
}
