package builtin

import (
	"strings"

	"bourse/plan"
	"bourse/plan/regex"
	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func init() {
	define("regexp_like", 2, 3, func(b *builder) plan.Expr {
		m := b.newMatcher(2)
		return m.call(value.BoolType, func(pattern *regex.Pattern, args []value.Value) (value.Value, error) {
			found, err := pattern.Matches(m.decode(args[0].Text))
			return value.OfBool(found), err
		})
	})
	define("regexp_instr", 2, 6, buildRegexpPosition)
	define("regexp_substr", 2, 5, buildRegexpSubstring)
	define("regexp_replace", 3, 6, buildRegexpReplace)
}

// matcher builds a call whose arguments are some strings, then some numbers, then a match type.
type matcher struct {
	*builder
	strings value.Type
	// filled are all the arguments, with defaults for those that were left out.
	filled []plan.Expr
}

func (b *builder) newMatcher(stringCount int, defaults ...int64) matcher {
	given := b.args[:stringCount]
	notVarBinary := func(t value.Type) bool { return t.Kind != value.Binary || t.Layout != value.Varying }
	if !all(given, notVarBinary) && anyOfKind(given, value.Text, value.Enum, value.Set) {
		b.fail(sqlerr.New(sqlerr.CharacterSetMismatch, "Character set 'binary' cannot be used with text in a call to %s", b.name))
	}
	b.requireCollation(given...)
	m := matcher{builder: b}
	m.filled, m.strings = b.joinable(0, given)
	for _, fallback := range defaults {
		var number plan.Expr = plan.Integer(fallback)
		if at := len(m.filled); at < len(b.args) {
			number = asInt(b, b.args[at])
		}
		m.filled = append(m.filled, number)
	}
	flags := textLiteral("")
	if at := len(m.filled); at < len(b.args) {
		flags = asText(b, b.args[at])
	}
	m.filled = append(m.filled, flags)
	return m
}

// decode makes a character of each byte of a binary string, and encode undoes that.
func (m matcher) decode(s string) string {
	if m.strings.Kind != value.Binary {
		return s
	}
	characters := make([]rune, len(s))
	for i := range characters {
		characters[i] = rune(s[i])
	}
	return string(characters)
}

func (m matcher) encode(s string) value.Value {
	if m.strings.Kind != value.Binary {
		return value.OfText(s)
	}
	raw := make([]byte, 0, len(s))
	for _, character := range s {
		raw = append(raw, byte(character))
	}
	return value.OfText(string(raw))
}

func (m matcher) resultType(length int64) value.Type {
	return m.stringType(length, m.filled[:2]...)
}

func (m matcher) call(result value.Type, apply func(*regex.Pattern, []value.Value) (value.Value, error)) plan.Expr {
	order, letterCase := stringOrder(m.strings), "i"
	if order.CaseSensitive() {
		letterCase = "c"
	}
	compile := rememberLast(func(both string) (*regex.Pattern, error) {
		flags, pattern, _ := strings.Cut(both, "\xff")
		return regex.Compile(m.decode(pattern), letterCase+flags)
	})
	return m.scalar(spec{result: result, nulls: mayBeNull, collation: order, kernel: func(args []value.Value) (value.Value, error) {
		// No text holds the byte FF.
		pattern, err := compile(args[len(args)-1].Text + "\xff" + args[1].Text)
		if err != nil {
			return value.NullValue, err
		}
		return apply(pattern, args)
	}}, m.filled...)
}

var errRegexpStart = sqlerr.New(sqlerr.RegexpIndex, "Index out of bounds in regular expression search")

// searched returns the characters of a text, and where among them a search from a position starts.
func (m matcher) searched(text string, position int64) ([]rune, int, error) {
	characters := []rune(m.decode(text))
	switch {
	case position < 1:
		return nil, 0, sqlerr.New(sqlerr.WrongParameters, "The position in a call to %s counts from 1", m.name)
	case position > int64(len(characters))+1:
		return nil, 0, errRegexpStart
	default:
		return characters, int(position - 1), nil
	}
}

func buildRegexpPosition(b *builder) plan.Expr {
	m := b.newMatcher(2, 1, 1, 0)
	return m.call(value.BigInt, func(pattern *regex.Pattern, args []value.Value) (value.Value, error) {
		text, position, wantsEnd := m.decode(args[0].Text), args[2].Int, args[4].Int
		switch {
		case wantsEnd != 0 && wantsEnd != 1:
			return value.NullValue, sqlerr.New(sqlerr.WrongArguments, "Incorrect arguments to regexp_instr: return_option must be 1 or 0")
		case position < 1 || position > max(texts.Characters.Length(text), 1):
			return value.NullValue, errRegexpStart
		}
		// Only here does MySQL let ^ match at the position.
		from, to, err := pattern.Find([]rune(text)[position-1:], 0, args[3].Int)
		if from < 0 {
			return value.OfInt(0), err
		}
		return value.OfInt(position + int64([...]int{from, to}[wantsEnd])), nil
	})
}

func buildRegexpSubstring(b *builder) plan.Expr {
	m := b.newMatcher(2, 1, 1)
	return m.call(m.resultType(textLengthOf(m.filled[0])), func(pattern *regex.Pattern, args []value.Value) (value.Value, error) {
		text, start, err := m.searched(args[0].Text, args[2].Int)
		if err != nil {
			return value.NullValue, err
		}
		from, to, err := pattern.Find(text, start, args[3].Int)
		if from < 0 {
			return value.NullValue, err
		}
		return m.encode(string(text[from:to])), nil
	})
}

func buildRegexpReplace(b *builder) plan.Expr {
	m := b.newMatcher(3, 1, 0)
	return m.call(m.resultType(maxResultBytes), func(pattern *regex.Pattern, args []value.Value) (value.Value, error) {
		text, start, err := m.searched(args[0].Text, args[3].Int)
		if err != nil || len(text) == 0 {
			return args[0], err
		}
		replaced, err := pattern.Replace(text, m.decode(args[2].Text), start, args[4].Int, maxResultBytes/4)
		if texts.Characters.Length(replaced) > maxResultBytes/4 {
			return b.tooLong()
		}
		return m.encode(replaced), err
	})
}
