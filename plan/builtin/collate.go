package builtin

import (
	"cmp"
	"strings"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// longestVarChar is the most characters of a result that is not reported as a TEXT.
const longestVarChar = 16383

func collationOf(t value.Type) collation.Name {
	if t.Kind == value.JSON {
		return collation.Bin
	}
	return cmp.Or(t.Collation, collation.Default)
}

// stringType returns the type of a string of at most length characters that is made from sources: bytes or text,
// and of which collation, as MySQL's coercibility rules say.
func (b *builder) stringType(length int64, sources ...plan.Expr) value.Type {
	settled := settle(sources)
	if settled.strength == explicit && settled.rival != "" {
		b.fail(b.collationMix(settled, len(sources)))
	}
	t := value.Type{Kind: value.Text, Length: length, Collation: settled.collation}
	if settled.binary {
		t.Kind, t.Collation = value.Binary, ""
	}
	if length > longestVarChar {
		t.Layout, t.Length = value.Large, min(length, value.LongText.Length/4)*4+3
	}
	return t
}

// requireCollation refuses to compare texts of which none has the better claim to its collation.
func (b *builder) requireCollation(compared ...plan.Expr) {
	if settled := settle(compared); settled.strength == undecided {
		b.fail(b.collationMix(settled, len(compared)))
	}
}

func (b *builder) collationMix(settled claim, operands int) error {
	code := sqlerr.IllegalCollationMixes
	switch {
	case b.name == unionName:
	case operands == 2:
		code = sqlerr.IllegalCollationMix
	case operands == 3:
		code = sqlerr.IllegalCollationTrio
	}
	return sqlerr.New(code, "Illegal mix of collations (%s) for operation '%s'", cmp.Or(settled.rival, "undecided"), b.name)
}

// Collate is e COLLATE name.
func (c *Context) Collate(e plan.Expr, name string) (plan.Expr, error) {
	b := c.builder("collate")
	text := asString(b, e)
	t := text.Type()
	if e.Type().Kind == value.Null {
		t.Kind = value.Binary
	}
	wanted, known := collation.Lookup(name)
	switch binary := strings.EqualFold(name, "binary"); {
	case !known && !binary:
		return nil, sqlerr.New(sqlerr.UnknownCollation, "Unknown collation: '%s'", name)
	case binary != (t.Kind == value.Binary),
		known && e.Type().IsText() && wanted.Charset() != t.Collation.Charset():
		charset := t.Collation.Charset()
		if t.Kind == value.Binary {
			charset = "binary"
		}
		return nil, sqlerr.New(sqlerr.CollationMismatch, "COLLATION '%s' is not valid for CHARACTER SET '%s'", name, charset)
	}
	t.Collation = wanted
	return b.finish(b.scalar(spec{result: t, form: "$1", kernel: identity}, text))
}

func init() {
	describe := func(name string, text func(collation.Name) string) {
		define(name, 1, 1, func(b *builder) plan.Expr {
			answer := "binary"
			if t := b.args[0].Type(); t.IsText() || t.Kind == value.JSON {
				answer = text(collationOf(t))
			}
			return plan.NewLiteral(value.OfText(answer), value.VarChar(64))
		})
	}
	describe("charset", collation.Name.Charset)
	describe("collation", func(name collation.Name) string { return string(name) })
	define("coercibility", 1, 1, func(b *builder) plan.Expr { return plan.Integer(int64(coercibilityOf(b.args[0]))) })
}
