package builtin

import (
	"slices"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/value"
)

// asIs takes an argument of any type.
func asIs(_ *builder, e plan.Expr) plan.Expr { return e }

// asDouble reads an argument as a DOUBLE.
func asDouble(b *builder, e plan.Expr) plan.Expr { return b.to(e, value.DoubleType) }

// asInt reads a count or a position as a BIGINT: a number is rounded, a text ends at its point, and both are clamped.
func asInt(b *builder, e plan.Expr) plan.Expr {
	if kind := e.Type().Kind; kind == value.Text || kind == value.Binary {
		e = b.leadingInteger(e)
	}
	from := e.Type()
	if from.Kind == value.Null || from.Kind == value.JSON || widens(from, value.BigInt) {
		return b.to(e, value.BigInt)
	}
	return b.scalar(spec{name: "clamp", result: value.BigInt, kernel: func(args []value.Value) (value.Value, error) {
		v, _ := value.Convert(args[0], from, value.BigInt)
		return v, nil
	}}, e)
}

// asString reads an argument as a Text, but leaves a Binary as it is, and reads a BIT as one.
func asString(b *builder, e plan.Expr) plan.Expr {
	switch t := e.Type(); t.Kind {
	case value.Text, value.Binary:
		return e
	case value.Bit:
		return b.to(e, value.Type{Kind: value.Binary, Length: t.TextLength()})
	default:
		return b.to(e, b.stringType(t.TextLength(), e))
	}
}

// asText reads an argument as a Text, even a Binary.
func asText(b *builder, e plan.Expr) plan.Expr {
	if e = asString(b, e); e.Type().Kind == value.Binary {
		return b.to(e, b.stringType(e.Type().Length))
	}
	return e
}

// asBinary reads an argument as the bytes of its text.
func asBinary(b *builder, e plan.Expr) plan.Expr {
	t := e.Type()
	switch {
	case t.Kind == value.Binary:
		return e
	case t.Layout == value.Large || t.Kind == value.JSON:
		return b.to(e, value.LongBlob)
	case t.IsText():
		return b.to(e, value.Type{Kind: value.Binary, Length: 4 * t.TextLength()})
	default:
		return b.to(e, value.Type{Kind: value.Binary, Length: t.TextLength()})
	}
}

// asDateTime reads an argument as a DATETIME with all its digits of a second.
func asDateTime(b *builder, e plan.Expr) plan.Expr { return b.to(e, value.DateTimeType(timeScale(e))) }

// asTime reads an argument as a TIME with all its digits of a second.
func asTime(b *builder, e plan.Expr) plan.Expr { return b.to(e, clockType(clockScaleOf(e))) }

// timeScale returns how many digits of a second e has when it is read as a date and a time.
func timeScale(e plan.Expr) int { return scaleWhenRead(e, value.ParseDateTime) }

// clockScaleOf is timeScale for a TIME. They differ, since '10:11:12.5' is a date too.
func clockScaleOf(e plan.Expr) int { return scaleWhenRead(e, value.ParseTime) }

func scaleWhenRead(e plan.Expr, parse func(string) (value.Moment, value.Loss)) int {
	t := e.Type()
	if !t.IsString() && !t.IsFloat() && t.Kind != value.JSON {
		return min(t.Scale, value.MaxTimeScale)
	}
	if v, ok := constant(e); ok && t.IsString() {
		if m, loss := parse(v.Text); loss != value.Invalid {
			return m.Scale
		}
	}
	return value.MaxTimeScale
}

// asNumber reads an argument as arithmetic does: as an Int, a Decimal or a Double.
func asNumber(b *builder, e plan.Expr) plan.Expr {
	switch t := e.Type(); {
	case t.Kind == value.Int || t.Kind == value.Decimal:
		return e
	case t.Kind == value.Bool:
		return b.to(e, value.Type{Kind: value.Int, Size: 1})
	case t.Kind == value.Year:
		return b.to(e, value.Type{Kind: value.Int, Size: 2, Unsigned: true})
	case t.Kind == value.Bit || isHexLiteral(e):
		return b.to(e, value.BigUnsigned)
	case t.IsTemporal() && t.Scale > 0:
		return b.to(e, value.DecimalType(t.Digits(), t.Scale))
	case t.IsTemporal():
		return b.to(e, value.BigInt)
	default:
		return asDouble(b, e)
	}
}

// asLoneNumber is asNumber for a function of one number, which reads a date or a time as a DOUBLE.
func asLoneNumber(b *builder, e plan.Expr) plan.Expr {
	if e.Type().IsTemporal() {
		return asDouble(b, e)
	}
	return asNumber(b, e)
}

// HexLiteral returns 0x… or b'…': bytes that stand for an unsigned integer wherever a number is wanted.
func HexLiteral(bytes string) *plan.Literal {
	// A Binary has no other use for Int.
	return plan.NewLiteral(value.Value{Text: bytes, Int: 1}, value.Type{Kind: value.Binary, Length: int64(len(bytes))})
}

func isHexLiteral(e plan.Expr) bool {
	literal, ok := e.(*plan.Literal)
	return ok && literal.Result.Kind == value.Binary && literal.Value.Int != 0
}

func hexNumber(e plan.Expr) plan.Expr {
	var bits int64
	for _, c := range []byte(e.(*plan.Literal).Value.Text) {
		bits = bits<<8 | int64(c)
	}
	return plan.NewLiteral(value.OfInt(bits), value.BigUnsigned)
}

// Truth returns e as a predicate.
func (c *Context) Truth(e plan.Expr) (plan.Expr, error) {
	b := c.builder(plan.OpCast)
	return b.finish(asBool(b, e))
}

func asBool(b *builder, e plan.Expr) plan.Expr {
	switch e.Type().Kind {
	case value.Bool:
		return e
	case value.Null:
		return plan.Null(value.BoolType)
	default:
		return b.call(plan.OpNotEqual, asNumber(b, e), plan.Integer(0))
	}
}

func anyOfKind(exprs []plan.Expr, kinds ...value.Kind) bool {
	return slices.ContainsFunc(exprs, func(e plan.Expr) bool { return slices.Contains(kinds, e.Type().Kind) })
}

// FromUTC returns a stored TIMESTAMP as the session's clocks show it. It leaves other types alone.
func (c *Context) FromUTC(e plan.Expr) (plan.Expr, error) { return c.shiftZone(e, true), nil }

// ToUTC returns a TIMESTAMP of the session's clocks as it is stored. It leaves other types alone.
func (c *Context) ToUTC(e plan.Expr) (plan.Expr, error) { return c.shiftZone(e, false), nil }

func (c *Context) shiftZone(e plan.Expr, fromUTC bool) plan.Expr {
	zone := c.zone()
	offset, fixed := calendar.FixedOffset(zone)
	if e.Type().Kind != value.Timestamp || fixed && offset == 0 {
		return e
	}
	s, shift := spec{name: "from_utc", result: e.Type()}, calendar.FromUTC
	if !fromUTC {
		s.name, shift, offset = "to_utc", calendar.ToUTC, -offset
	}
	if fixed {
		s.form = form("$1 + to_microseconds(%d)", offset)
	}
	s.kernel = func(args []value.Value) (value.Value, error) { return value.OfInt(shift(args[0].Int, zone)), nil }
	return folded(s.over(e))
}
