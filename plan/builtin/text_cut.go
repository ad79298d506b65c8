package builtin

import (
	"math"

	"bourse/plan"
	"bourse/plan/texts"
	"bourse/plan/value"
)

func init() {
	defineEnd("left", texts.Unit.Left)
	defineEnd("right", texts.Unit.Right)
	define("substring substr mid", 2, 3, buildSubstring)
	define("substring_index", 3, 3, func(b *builder) plan.Expr {
		text := asString(b, b.args[0])
		return b.scalar(spec{result: b.stringType(textLengthOf(text), text), kernel: givesText(func(args []value.Value) string {
			return texts.SubstringIndex(args[0].Text, args[1].Text, args[2].Int)
		})}, text, asKindOf(text.Type())(b, b.args[1]), asInt(b, b.args[2]))
	})
	defineTrim("trim trim_both", "trim", 2, func(s, part string) string { return texts.TrimTrailing(texts.TrimLeading(s, part), part) })
	defineTrim("trim_leading", "ltrim", 2, texts.TrimLeading)
	defineTrim("trim_trailing", "rtrim", 2, texts.TrimTrailing)
	defineTrim("ltrim", "ltrim", 1, texts.TrimLeading)
	defineTrim("rtrim", "rtrim", 1, texts.TrimTrailing)
}

// countForm clamps a count of characters: DuckDB gives a negative one a meaning, and refuses a huge one.
func countForm(count string) string {
	return form("CASE WHEN %[1]s < 0 THEN 0 WHEN %[1]s > %[2]d THEN %[2]d ELSE %[1]s END", count, math.MaxInt32)
}

func defineEnd(name string, cut func(texts.Unit, string, int64) string) {
	define(name, 2, 2, func(b *builder) plan.Expr {
		text, count := asString(b, b.args[0]), asInt(b, b.args[1])
		unit := unitOf(text)
		return b.scalar(spec{
			result: b.stringType(countAtMost(count, textLengthOf(text)), text),
			form:   textForm(text, form(`"%s"($1, %s)`, name, countForm("$2"))),
			kernel: givesText(func(args []value.Value) string { return cut(unit, args[0].Text, args[1].Int) }),
		}, text, count)
	})
}

func buildSubstring(b *builder) plan.Expr {
	taken := b.take(asString, asInt)
	text := taken[0]
	unit, length := unitOf(text), textLengthOf(text)
	// A position outside the text becomes one past its end.
	span := form("CASE WHEN $2 = 0 OR $2 > %[1]d OR $2 < -length($1) THEN %[1]d ELSE $2 END", math.MaxInt32)
	switch position, known := constant(taken[1]); {
	case !known:
	case position.Int > 0 && position.Int <= math.MaxInt32:
		span, length = "$2", max(length-position.Int+1, 0)
	case position.Int <= 0 && position.Int >= -length:
		length = -position.Int
	}
	if len(taken) == 3 {
		span, length = span+", "+countForm("$3"), countAtMost(taken[2], length)
	}
	return b.scalar(spec{
		result: b.stringType(length, text), form: textForm(text, form("substring($1, %s)", span)),
		kernel: givesText(func(args []value.Value) string {
			rest := unit.From(args[0].Text, args[1].Int)
			if len(args) == 2 {
				return rest
			}
			return unit.Left(rest, args[2].Int)
		}),
	}, taken...)
}

func defineTrim(names, native string, most int, trim func(s, part string) string) {
	define(names, 1, most, func(b *builder) plan.Expr {
		text, part := asString(b, b.args[0]), textLiteral(" ")
		if len(b.args) == 2 {
			part = asKindOf(text.Type())(b, b.args[1])
		}
		s := spec{
			result: b.stringType(textLengthOf(text), text),
			kernel: givesText(func(args []value.Value) string { return trim(args[0].Text, args[1].Text) }),
		}
		// DuckDB removes a set of characters, which is the same only for one.
		if v, known := constant(part); known && len(v.Text) == 1 {
			s.form = textForm(text, native+"($1, $2)")
		}
		return b.scalar(s, text, part)
	})
}
