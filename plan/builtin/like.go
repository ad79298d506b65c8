package builtin

import (
	"context"
	"sync"
	"unicode/utf8"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func init() { define(plan.OpLike, 2, 3, (*builder).like) }

// like makes a call of three arguments: the text, the pattern, and the escape character or an empty text.
func (b *builder) like() plan.Expr {
	b.requireCollation(b.args[:2]...)
	t, escapeText := b.stringType(0, b.args[:2]...), b.likeEscape()
	escape := collation.NoEscape
	if escapeText != "" {
		escape, _ = utf8.DecodeRuneInString(escapeText)
	}
	s := spec{result: value.BoolType}
	escapeArg := plan.NewLiteral(value.OfText(escapeText), value.VarChar(1))
	match := func(p *collation.Pattern, text string) (value.Value, error) {
		p.Done = b.Done
		if matches := p.Match(text); matches || !p.GaveUp() {
			return value.OfBool(matches), nil
		}
		return value.NullValue, context.Canceled
	}
	if t.Kind == value.Binary {
		s.kernel = func(args []value.Value) (value.Value, error) {
			return match(collation.Bytes.Pattern(runePerByte(args[1].Text), escape), runePerByte(args[0].Text))
		}
		return b.scalar(s, asBinary(b, b.args[0]), asBinary(b, b.args[1]), escapeArg)
	}
	name, pattern := t.Collation, asText(b, b.args[1])
	s.collation, s.form = name, form("collation_like($1, $2, $3, %d)", name.ID())
	s.kernel = func(args []value.Value) (value.Value, error) {
		return match(name.Pattern(args[1].Text, escape), args[0].Text)
	}
	if v, ok := constant(pattern); ok {
		ready := sync.Pool{New: func() any { return name.Pattern(v.Text, escape) }}
		s.kernel = func(args []value.Value) (value.Value, error) {
			p := ready.Get().(*collation.Pattern)
			defer ready.Put(p)
			return match(p, args[0].Text)
		}
	}
	return b.scalar(s, asText(b, b.args[0]), pattern, escapeArg)
}

func (b *builder) likeEscape() string {
	if len(b.args) < 3 {
		if b.Mode.Has(NoBackslashEscapes) {
			return ""
		}
		return `\`
	}
	v, ok, err := Fold(asText(b, b.args[2]))
	switch {
	case !ok || err != nil || utf8.RuneCountInString(v.Text) > 1:
		b.fail(sqlerr.New(sqlerr.WrongArguments, "Incorrect arguments to ESCAPE"))
	case v.Null:
		return `\`
	}
	return v.Text
}

func runePerByte(bytes string) string {
	runes := make([]rune, len(bytes))
	for i := range len(bytes) {
		runes[i] = rune(bytes[i])
	}
	return string(runes)
}
