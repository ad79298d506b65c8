package builtin

import (
	"slices"
	"strings"
	"sync/atomic"

	"bourse/plan"
	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// maxResultBytes is the longest string that a function builds: MySQL's default max_allowed_packet.
const maxResultBytes = 64 << 20

// tooLong is the result of a function that would build more than maxResultBytes.
func (b *builder) tooLong() (value.Value, error) { return value.NullValue, b.warn(b.tooLongError()) }

func (b *builder) tooLongError() error {
	return sqlerr.New(sqlerr.ResultTooLarge, "Result of %s() was larger than max_allowed_packet (%d)", b.name, maxResultBytes)
}

// wrongValue is the result of a function that cannot read its argument.
func (b *builder) wrongValue(text string) (value.Value, error) {
	return value.NullValue, b.warn(b.wrongValueError(text))
}

func (b *builder) wrongValueError(text string) error {
	return sqlerr.New(sqlerr.WrongFunctionValue, "Incorrect value: '%s' for function %s", value.Excerpt(value.OfText(text), value.LongText), b.name)
}

func givesText(compute func(args []value.Value) string) plan.Kernel {
	return func(args []value.Value) (value.Value, error) { return value.OfText(compute(args)), nil }
}

func givesInt(compute func(args []value.Value) int64) plan.Kernel {
	return func(args []value.Value) (value.Value, error) { return value.OfInt(compute(args)), nil }
}

func changesText(change func(string) string) plan.Kernel {
	return func(args []value.Value) (value.Value, error) { return value.OfText(change(args[0].Text)), nil }
}

func textOrNull(text string, valid bool) (value.Value, error) {
	if !valid {
		return value.NullValue, nil
	}
	return value.OfText(text), nil
}

func intOrNull(n int64, valid bool) (value.Value, error) {
	if !valid {
		return value.NullValue, nil
	}
	return value.OfInt(n), nil
}

func textLiteral(text string) plan.Expr {
	return plan.NewLiteral(value.OfText(text), value.VarChar(texts.Characters.Length(text)))
}

// bytesType returns the type of at most length bytes.
func bytesType(length int64) value.Type {
	if length > 4*longestVarChar {
		return value.Type{Kind: value.Binary, Layout: value.Large, Length: min(length, value.LongBlob.Length)}
	}
	return value.Type{Kind: value.Binary, Length: length}
}

func unitOf(e plan.Expr) texts.Unit { return e.Type().Kind == value.Binary }

func textLengthOf(e plan.Expr) int64 { return e.Type().TextLength() }

// textForm returns a form that holds only if subject is a Text.
func textForm(subject plan.Expr, sql string) string {
	if subject.Type().Kind != value.Text {
		return ""
	}
	return sql
}

// asKindOf returns the parameter that reads an argument as bytes or as text, whichever t is.
func asKindOf(t value.Type) parameter {
	if t.Kind == value.Binary {
		return asBinary
	}
	return asText
}

// asEncoded reads an argument as a string whose bytes are those of its own character set.
func asEncoded(b *builder, e plan.Expr) plan.Expr {
	e = asString(b, e)
	if t := e.Type(); t.Kind != value.Text || t.Collation.Charset() != "latin1" {
		return e
	}
	return b.scalar(spec{name: "latin1_bytes", result: bytesType(textLengthOf(e)), kernel: changesText(texts.Latin1)}, e)
}

// encodedLength returns the most bytes that a result of asEncoded has.
func encodedLength(e plan.Expr) int64 {
	if t := e.Type(); t.Kind == value.Text && t.Layout != value.Large {
		return 4 * t.Length
	}
	return textLengthOf(e)
}

// asBitPattern reads an argument as an integer, of which the kernel uses the 64 bits whatever their sign.
func asBitPattern(b *builder, e plan.Expr) plan.Expr {
	if isInteger(e.Type()) {
		return e
	}
	return asInt(b, e)
}

// countAtMost returns a constant count within 0 and most, and most for one that varies.
func countAtMost(count plan.Expr, most int64) int64 {
	if v, ok := constant(count); ok {
		return min(max(v.Int, 0), most)
	}
	return most
}

// rememberLast spares a kernel from parsing an argument again while it stays the same.
func rememberLast[T any](parse func(string) (T, error)) func(string) (T, error) {
	type parsed struct {
		text   string
		result T
		err    error
	}
	var last atomic.Pointer[parsed]
	return func(text string) (T, error) {
		known := last.Load()
		if known == nil || known.text != text {
			known = &parsed{text: strings.Clone(text)}
			known.result, known.err = parse(known.text)
			last.Store(known)
		}
		return known.result, known.err
	}
}

// nativeIfASCII lets DuckDB compute a call of one text for the rows that are ASCII, and leaves the others to the
// kernel. That spells the argument twice, so it is done only for a small one.
func nativeIfASCII(e plan.Expr, sql string) plan.Expr {
	const mostParts = 50
	slow, ok := e.(*plan.Call)
	parts := 0
	isTooMany := func(plan.Expr) bool { parts++; return parts > mostParts }
	if !ok || plan.Contains(e, isTooMany) || isConstant(e) || plan.IsVolatile(e) || len(plan.Subqueries(e)) > 0 {
		return e
	}
	return &plan.Call{
		Typing: slow.Typing, Name: slow.Name, Args: slices.Concat(slow.Args, []plan.Expr{slow}),
		Form:   form("CASE WHEN strlen($1) <> length($1) THEN $2 ELSE %s END", sql),
		Kernel: func(args []value.Value) (value.Value, error) { return args[1], nil },
	}
}
