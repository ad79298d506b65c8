package builtin

import (
	"strings"
	"unicode"

	"bourse/plan"
	"bourse/plan/texts"
	"bourse/plan/value"
)

func init() {
	defineLetterCase("upper ucase", unicode.ToUpper)
	defineLetterCase("lower lcase", unicode.ToLower)
	define("reverse", 1, 1, func(b *builder) plan.Expr {
		text := asString(b, b.args[0])
		return b.scalar(spec{result: b.stringType(textLengthOf(text), text), kernel: changesText(unitOf(text).Reverse)}, text)
	})
	define("replace", 3, 3, buildReplace)
	define("insert", 4, 4, func(b *builder) plan.Expr {
		text := asString(b, b.args[0])
		unit, added := unitOf(text), asKindOf(text.Type())(b, b.args[3])
		return b.scalar(spec{result: b.stringType(textLengthOf(text)+textLengthOf(added), text), kernel: givesText(func(args []value.Value) string {
			return unit.Insert(args[0].Text, args[1].Int, args[2].Int, args[3].Text)
		})}, text, asInt(b, b.args[1]), asInt(b, b.args[2]), added)
	})
	define("repeat", 2, 2, func(b *builder) plan.Expr { return b.repeated(asString(b, b.args[0]), asInt(b, b.args[1])) })
	define("space", 1, 1, func(b *builder) plan.Expr { return b.repeated(textLiteral(" "), asInt(b, b.args[0])) })
	definePad("lpad", func(text, fill string) string { return fill + text })
	definePad("rpad", func(text, fill string) string { return text + fill })
	define("quote", 1, 1, func(b *builder) plan.Expr {
		text := asText(b, b.args[0])
		return b.scalar(spec{result: b.stringType(max(2*textLengthOf(text)+2, 4), text), nulls: neverNull, kernel: givesText(func(args []value.Value) string {
			if args[0].Null {
				return "NULL"
			}
			return texts.Quote(args[0].Text)
		})}, text)
	})
	define("soundex", 1, 1, func(b *builder) plan.Expr {
		text := asString(b, b.args[0])
		return b.scalar(spec{result: b.stringType(max(textLengthOf(text), 4), text), kernel: changesText(texts.Soundex)}, text)
	})
}

func defineLetterCase(names string, change func(rune) rune) {
	define(names, 1, 1, func(b *builder) plan.Expr {
		text := asString(b, b.args[0])
		t := b.stringType(textLengthOf(text), text)
		if t.Kind == value.Binary {
			return b.scalar(spec{result: t, form: "$1", kernel: identity}, text)
		}
		// DuckDB's Unicode is newer than MySQL's, and has a capital ß.
		changed := b.scalar(spec{result: t, kernel: changesText(texts.CaseChanger(t.Collation, change))}, text)
		return nativeIfASCII(changed, b.name+"($1)")
	})
}

func buildReplace(b *builder) plan.Expr {
	text := asString(b, b.args[0])
	from, to := asKindOf(text.Type())(b, b.args[1]), asKindOf(text.Type())(b, b.args[2])
	growth := min(max(textLengthOf(to), 1), maxResultBytes)
	s := spec{result: b.stringType(textLengthOf(text)*growth, text), nulls: mayBeNull}
	s.kernel = func(args []value.Value) (value.Value, error) {
		whole, old, replacement := args[0].Text, args[1].Text, args[2].Text
		if old == "" {
			return args[0], nil
		}
		if added := len(replacement) - len(old); added > 0 && len(whole)+added*strings.Count(whole, old) > maxResultBytes {
			return b.tooLong()
		}
		return value.OfText(strings.ReplaceAll(whole, old, replacement)), nil
	}
	if v, known := constant(to); known && len(v.Text) <= 1 || 4*textLengthOf(text)*growth <= maxResultBytes {
		s.form, s.nulls = textForm(text, "replace($1, $2, $3)"), nullIfArgument
	}
	return b.scalar(s, text, from, to)
}

func (b *builder) repeated(text, count plan.Expr) plan.Expr {
	t := b.stringType(textLengthOf(text)*countAtMost(count, maxResultBytes), text)
	return b.scalar(spec{result: t, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		times := min(max(args[1].Int, 0), maxResultBytes+1)
		if times*int64(len(args[0].Text)) > maxResultBytes {
			return b.tooLong()
		}
		return value.OfText(strings.Repeat(args[0].Text, int(times))), nil
	}}, text, count)
}

func definePad(name string, attach func(text, fill string) string) {
	define(name, 3, 3, func(b *builder) plan.Expr {
		text, length := asString(b, b.args[0]), asInt(b, b.args[1])
		unit, widest := unitOf(text), int64(4)
		if unit == texts.Bytes {
			widest = 1
		}
		t := b.stringType(countAtMost(length, maxResultBytes), text)
		return b.scalar(spec{result: t, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
			s, wanted, pad := args[0].Text, args[1].Int, args[2].Text
			switch missing := wanted - unit.Length(s); {
			case wanted < 0:
				return value.NullValue, nil
			case missing <= 0:
				return value.OfText(unit.Left(s, wanted)), nil
			case wanted > maxResultBytes/widest:
				return b.tooLong()
			case pad == "":
				return value.OfText(""), nil
			default:
				return value.OfText(attach(s, unit.Fill(pad, missing))), nil
			}
		}}, text, length, asKindOf(t)(b, b.args[2]))
	})
}
