package builtin

import (
	"cmp"
	"strings"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// coercibility is how readily a text gives up its collation, by MySQL's numbers. The least wins.
type coercibility int64

const (
	explicit  coercibility = 0
	implicit  coercibility = 2
	coercible coercibility = 4
	numeric   coercibility = 5
	ignorable coercibility = 6
)

// longestVarChar is the most characters of a result that is not reported as a TEXT.
const longestVarChar = 16383

func coercibilityOf(e plan.Expr) coercibility {
	switch t := e.Type(); {
	case t.Kind == value.Null:
		return ignorable
	case t.Kind == value.JSON:
		return implicit
	case !t.IsString():
		return numeric
	}
	switch e := e.(type) {
	case *plan.Literal:
		return coercible
	case *plan.Call:
		switch e.Name {
		case "collate":
			return explicit
		case "cast_string":
			return implicit
		}
		least := coercible
		for _, arg := range e.Args {
			least = min(least, coercibilityOf(arg))
		}
		return least
	default:
		return implicit
	}
}

// imposesCollation reports whether e, as BINARY 'a' does, could overrule a column's collation, which no literal can.
func imposesCollation(e plan.Expr) bool {
	t := e.Type()
	if !t.IsString() {
		return false
	}
	strength := coercibilityOf(e)
	return strength == explicit || strength == implicit && (t.Kind == value.Binary || collationOf(t) != collation.Default)
}

func collationOf(t value.Type) collation.Name {
	if t.Kind == value.JSON {
		return collation.Bin
	}
	return cmp.Or(t.Collation, collation.Default)
}

// stringType returns the type of a string of at most length characters that is made from sources: bytes or text,
// and of which collation, as MySQL's coercibility rules say.
func (b *builder) stringType(length int64, sources ...plan.Expr) value.Type {
	t, strength := value.VarChar(length), numeric
	var rival collation.Name
	for _, source := range sources {
		own, theirs := coercibilityOf(source), collationOf(source.Type())
		switch {
		case own > strength || own == numeric || own == strength && t.Kind == value.Binary:
		case source.Type().Kind == value.Binary:
			t, strength, rival = value.Type{Kind: value.Binary, Length: length}, own, ""
		case own < strength:
			t, strength, rival = value.Type{Kind: value.Text, Length: length, Collation: theirs}, own, ""
		case theirs == t.Collation:
		case own != explicit && outranks(theirs, t.Collation):
			t.Collation = theirs
		case own == explicit || own == implicit && !outranks(t.Collation, theirs):
			rival = theirs
		}
	}
	if rival != "" {
		b.fail(sqlerr.New(sqlerr.IllegalCollationMix, "Illegal mix of collations (%s) and (%s) for operation '%s'",
			t.Collation, rival, b.name))
	}
	if length > longestVarChar {
		t.Layout, t.Length = value.Large, min(length, value.LongText.Length/4)*4+3
	}
	return t
}

var charsetBreadth = map[string]int{"ascii": 0, "latin1": 1, "utf8mb3": 2, "utf8mb4": 3}

// outranks settles a tie: the wider character set wins, and within one set a binary collation does.
func outranks(a, b collation.Name) bool {
	if a.Charset() != b.Charset() {
		return charsetBreadth[a.Charset()] > charsetBreadth[b.Charset()]
	}
	return strings.HasSuffix(string(a), "_bin") && !strings.HasSuffix(string(b), "_bin")
}

// Collate is e COLLATE name.
func (c *Context) Collate(e plan.Expr, name string) (plan.Expr, error) {
	b := c.builder("collate")
	text := asString(b, e)
	t := text.Type()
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
	define("coercibility", 1, 1, func(b *builder) plan.Expr { return integer(int64(coercibilityOf(b.args[0]))) })
}
