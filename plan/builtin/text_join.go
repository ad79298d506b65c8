package builtin

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
)

const (
	// mostJoinedNatively keeps a chain of || within the depth that DuckDB parses.
	mostJoinedNatively = 100
	// longestJoinedNatively bounds a text that DuckDB joins, since nothing counts a batch of them against the memory limit.
	longestJoinedNatively = 256 << 10
)

func init() {
	define("concat", 1, many, buildConcat)
	define("concat_ws", 2, many, buildConcatWithSeparator)
	define("elt", 2, many, func(b *builder) plan.Expr {
		choices, t := b.joinable(greatestOf(b.args[1:], value.Type.TextLength), b.args[1:])
		return b.scalar(spec{result: t, nulls: seesNull, kernel: func(args []value.Value) (value.Value, error) {
			if n := args[0]; !n.Null && n.Int >= 1 && n.Int < int64(len(args)) {
				return args[n.Int], nil
			}
			return value.NullValue, nil
		}}, slices.Insert(choices, 0, asInt(b, b.args[0]))...)
	})
	define("make_set", 2, many, buildMakeSet)
	define("export_set", 3, 5, buildExportSet)
	define("char", 1, many, func(b *builder) plan.Expr {
		return b.scalar(spec{result: bytesType(4 * int64(len(b.args))), nulls: neverNull, kernel: givesText(bytesOfCodes)}, b.take(asBitPattern)...)
	})
}

// joinable converts pieces to one kind of string, and returns the type of at most length characters of them.
func (b *builder) joinable(length int64, pieces []plan.Expr) ([]plan.Expr, value.Type) {
	t := b.stringType(length, pieces...)
	if anyOfKind(pieces, value.Bit) && !anyOfKind(pieces, value.Text) {
		t = bytesType(length)
	}
	if t.Kind == value.Binary {
		for _, piece := range pieces {
			if piece.Type().IsText() {
				length += 3 * textLengthOf(piece)
			}
		}
		t = bytesType(length)
	}
	converted := make([]plan.Expr, len(pieces))
	for i, piece := range pieces {
		converted[i] = asKindOf(t)(b, piece)
	}
	return converted, t
}

func totalTextLength(pieces []plan.Expr) (total int64) {
	for _, piece := range pieces {
		total += textLengthOf(piece)
	}
	return total
}

// joinTexts passes over NULLs. A result that is too long is an error if its type rules out NULL.
func (b *builder) joinTexts(pieces []value.Value, separator string, nullable bool) (value.Value, error) {
	size := -len(separator)
	for _, piece := range pieces {
		if !piece.Null {
			size += len(separator) + len(piece.Text)
		}
	}
	if size > maxResultBytes && nullable {
		return b.tooLong()
	} else if size > maxResultBytes {
		return value.NullValue, b.tooLongError()
	}
	var joined strings.Builder
	joined.Grow(max(size, 0))
	before := ""
	for _, piece := range pieces {
		if !piece.Null {
			joined.WriteString(before)
			joined.WriteString(piece.Text)
			before = separator
		}
	}
	return value.OfText(joined.String()), nil
}

// nativeIfShort is scalar for a text that is longer than its pieces, but leaves the rows that have a long one to the kernel.
func (b *builder) nativeIfShort(s spec, pieces []plan.Expr) plan.Expr {
	if s.form == "" || s.result.TextLength() <= longestJoinedNatively {
		return b.scalar(s, pieces...)
	}
	share, bytesOf := int64(longestJoinedNatively/len(pieces)), "strlen"
	if pieces[0].Type().Kind == value.Binary {
		bytesOf = "octet_length"
	}
	fits := []string{"true"}
	for i, piece := range pieces {
		if textLengthOf(piece) > share {
			fits = append(fits, form("coalesce(%s($%d), 0) <= %d", bytesOf, i+1, share))
		}
	}
	fast := s.form
	s.form = ""
	return guarded(b.scalar(s, pieces...), strings.Join(fits, " AND "), fast)
}

func buildConcat(b *builder) plan.Expr {
	pieces, t := b.joinable(totalTextLength(b.args), b.args)
	nullable := slices.ContainsFunc(pieces, plan.Expr.Nullable)
	s := spec{result: t, kernel: func(args []value.Value) (value.Value, error) { return b.joinTexts(args, "", nullable) }}
	switch {
	case t.Kind == value.Text && !nullable:
		s.form = form("concat(%s)", listForm(len(pieces), ", "))
	case len(pieces) <= mostJoinedNatively:
		s.form = listForm(len(pieces), " || ")
	}
	return b.nativeIfShort(s, pieces)
}

func buildConcatWithSeparator(b *builder) plan.Expr {
	pieces, t := b.joinable(totalTextLength(b.args[1:])+int64(len(b.args)-2)*textLengthOf(b.args[0]), b.args)
	return b.nativeIfShort(spec{
		result: t, nulls: seesNull, form: textForm(pieces[0], form("concat_ws(%s)", listForm(len(pieces), ", "))),
		kernel: func(args []value.Value) (value.Value, error) {
			if args[0].Null {
				return value.NullValue, nil
			}
			return b.joinTexts(args[1:], args[0].Text, true)
		},
	}, pieces)
}

func buildMakeSet(b *builder) plan.Expr {
	members, t := b.joinable(totalTextLength(b.args[1:])+int64(len(b.args)-2), b.args[1:])
	return b.scalar(spec{result: t, nulls: seesNull, kernel: func(args []value.Value) (value.Value, error) {
		if args[0].Null {
			return value.NullValue, nil
		}
		var chosen []value.Value
		for i, member := range args[1:] {
			if uint64(args[0].Int)>>i&1 != 0 {
				chosen = append(chosen, member)
			}
		}
		return b.joinTexts(chosen, ",", true)
	}}, slices.Insert(members, 0, asBitPattern(b, b.args[0]))...)
}

func buildExportSet(b *builder) plan.Expr {
	const bits = 64
	given := slices.Concat(b.args, []plan.Expr{textLiteral(","), plan.Integer(bits)}[len(b.args)-3:])
	words, t := b.joinable(bits*greatestOf(given[1:3], value.Type.TextLength)+(bits-1)*textLengthOf(given[3]), given[1:4])
	return b.scalar(spec{result: t, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		on, off, separator := args[1].Text, args[2].Text, args[3].Text
		if bits*(max(len(on), len(off))+len(separator)) > maxResultBytes {
			return b.tooLong()
		}
		shown := make([]string, min(uint64(args[4].Int), bits))
		for i := range shown {
			shown[i] = [...]string{off, on}[args[0].Int>>i&1]
		}
		return value.OfText(strings.Join(shown, separator)), nil
	}}, asBitPattern(b, given[0]), words[0], words[1], words[2], asInt(b, given[4]))
}

// bytesOfCodes is CHAR: each number gives as many bytes as its low 32 bits need.
func bytesOfCodes(codes []value.Value) string {
	var out []byte
	for _, code := range codes {
		for shift := 24; shift >= 0 && !code.Null; shift -= 8 {
			if high := uint32(code.Int) >> shift; high != 0 || shift == 0 {
				out = append(out, byte(high))
			}
		}
	}
	return string(out)
}
