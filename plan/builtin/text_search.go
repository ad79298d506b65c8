package builtin

import (
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func init() {
	define("length octet_length", 1, 1, func(b *builder) plan.Expr { return b.byteCount(asEncoded(b, b.args[0]), 1) })
	define("bit_length", 1, 1, func(b *builder) plan.Expr { return b.byteCount(asEncoded(b, b.args[0]), 8) })
	define("char_length character_length", 1, 1, func(b *builder) plan.Expr {
		text := asString(b, b.args[0])
		if text.Type().Kind == value.Binary {
			return b.byteCount(text, 1)
		}
		return b.scalar(spec{result: value.BigInt, form: "length($1)", kernel: givesInt(func(args []value.Value) int64 {
			return int64(utf8.RuneCountInString(args[0].Text))
		})}, text)
	})
	define("ascii", 1, 1, func(b *builder) plan.Expr { return b.firstCode(false) })
	define("ord", 1, 1, func(b *builder) plan.Expr { return b.firstCode(true) })
	define("locate position", 2, 3, func(b *builder) plan.Expr { return b.located(b.args[1], b.args[0], b.args[2:]) })
	define("instr", 2, 2, func(b *builder) plan.Expr { return b.located(b.args[0], b.args[1], nil) })
	define("strcmp", 2, 2, func(b *builder) plan.Expr {
		sides, order := b.orderedStrings()
		return b.scalar(spec{result: value.BigInt, collation: order, kernel: givesInt(func(args []value.Value) int64 {
			return int64(order.Compare(args[0].Text, args[1].Text))
		})}, sides...)
	})
	define("find_in_set", 2, 2, buildFindInSet)
	define("field", 2, many, buildField)
	define("weight_string", 1, 1, func(b *builder) plan.Expr {
		const mostPerCharacter = 64
		text := asString(b, b.args[0])
		order := stringOrder(text.Type())
		if order.PadsSpace() {
			return b.fail(sqlerr.Unsupported("WEIGHT_STRING under the collation %s", order))
		}
		return b.scalar(spec{result: bytesType(mostPerCharacter * textLengthOf(text)), kernel: givesText(func(args []value.Value) string {
			return string(order.AppendKey(nil, args[0].Text))
		})}, text)
	})
}

func (b *builder) byteCount(text plan.Expr, factor int64) plan.Expr {
	sql := "strlen($1)"
	if text.Type().Kind == value.Binary {
		sql = "octet_length($1)"
	}
	return b.scalar(spec{result: value.BigInt, form: form("%s * %d", sql, factor), kernel: givesInt(func(args []value.Value) int64 {
		return int64(len(args[0].Text)) * factor
	})}, text)
}

// firstCode reads the first byte, or all the bytes of the first character, as a number.
func (b *builder) firstCode(wholeCharacter bool) plan.Expr {
	text := asEncoded(b, b.args[0])
	unit := unitOf(text) || !texts.Unit(wholeCharacter)
	return b.scalar(spec{result: value.BigInt, kernel: givesInt(func(args []value.Value) (code int64) {
		for _, c := range []byte(unit.Left(args[0].Text, 1)) {
			code = code<<8 | int64(c)
		}
		return code
	})}, text)
}

// stringOrder returns the collation that compares strings of a type, even binary ones.
func stringOrder(t value.Type) collation.Name {
	if t.Kind == value.Binary {
		return collation.Bytes
	}
	return collationOf(t)
}

// orderedStrings returns all the arguments as strings, and the collation that they are compared by.
func (b *builder) orderedStrings() ([]plan.Expr, collation.Name) {
	b.requireCollation(b.args...)
	converted, t := b.joinable(0, b.args)
	return converted, stringOrder(t)
}

// located searches by the collation of the text alone, from the position in start if that holds one.
func (b *builder) located(text, wanted plan.Expr, start []plan.Expr) plan.Expr {
	text = asString(b, text)
	unit, order := unitOf(text), stringOrder(text.Type())
	s, from := spec{name: "locate", result: value.BigInt, collation: order}, plan.Expr(plan.Integer(1))
	if len(start) > 0 {
		from = asInt(b, start[0])
	} else if order == collation.Bytes || order == collation.Bin {
		s.form = textForm(text, "instr($1, $2)")
	}
	s.kernel = givesInt(func(args []value.Value) int64 {
		whole, first := args[0].Text, args[2].Int
		if first < 1 || first > 1 && first-1 > unit.Length(whole) {
			return 0
		}
		rest := unit.Skip(whole, first-1)
		if at := order.Index(rest, args[1].Text); at >= 0 {
			return first + unit.Length(rest[:at])
		}
		return 0
	})
	return b.scalar(s, text, asKindOf(text.Type())(b, wanted), from)
}

func buildFindInSet(b *builder) plan.Expr {
	sides, order := b.orderedStrings()
	return b.scalar(spec{result: value.BigInt, collation: order, kernel: givesInt(func(args []value.Value) int64 {
		wanted, position := args[0].Text, int64(0)
		// MySQL does not search a list of fewer bytes than the text, though a member may equal it.
		if args[1].Text == "" || len(args[1].Text) < len(wanted) {
			return 0
		}
		for member := range strings.SplitSeq(args[1].Text, ",") {
			if position++; order.Compare(member, wanted) == 0 && (!order.PadsSpace() || trailingSpaces(member) == trailingSpaces(wanted)) {
				return position
			}
		}
		return 0
	})}, sides...)
}

func trailingSpaces(s string) int { return len(s) - len(strings.TrimRight(s, " ")) }

// buildField compares by the first argument's collation if none is a number, exactly if all are exact, and else as
// DOUBLEs.
func buildField(b *builder) plan.Expr {
	s := spec{result: value.BigInt, nulls: neverNull}
	var converted []plan.Expr
	var equal func(x, y value.Value) bool
	if known := withoutNulls(b.args); all(known, func(t value.Type) bool { return !t.IsNumber() }) {
		t := asString(b, b.args[0]).Type()
		converted, s.collation = b.take(asKindOf(t)), stringOrder(t)
		equal = func(x, y value.Value) bool { return s.collation.Compare(x.Text, y.Text) == 0 }
	} else {
		t := value.DoubleType
		if all(known, isExact) {
			t = commonExact(known)
		}
		converted = b.allTo(b.args, t)
		equal = func(x, y value.Value) bool { return value.Compare(x, y, t) == 0 }
	}
	s.kernel = givesInt(func(args []value.Value) int64 {
		return 1 + int64(slices.IndexFunc(args[1:], func(v value.Value) bool { return !args[0].Null && !v.Null && equal(args[0], v) }))
	})
	return b.scalar(s, converted...)
}
