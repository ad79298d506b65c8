package syntax

import (
	"cmp"
	"strings"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// Charset is CHARACTER SET and COLLATE, in lower case. Either may be empty.
type Charset struct{ Name, Collation string }

// IsBinary reports whether the clauses turn text into bytes.
func (c Charset) IsBinary() bool { return cmp.Or(c.Name, c.Collation) == "binary" }

// Resolve returns the collation that the clauses choose, or otherwise if they choose none.
func (c Charset) Resolve(otherwise collation.Name) (collation.Name, error) {
	if c.IsBinary() {
		return "", sqlerr.Unsupported("the character set binary here; use BINARY, VARBINARY or BLOB columns")
	}
	chosen := otherwise
	if c.Name != "" {
		var known bool
		if chosen, known = collation.DefaultFor(c.Name); !known {
			return "", sqlerr.New(sqlerr.UnknownCharacterSet, "Unknown character set: '%s'", c.Name)
		}
	}
	if c.Collation == "" {
		return chosen, nil
	}
	named, known := collation.Lookup(c.Collation)
	switch {
	case !known:
		return "", sqlerr.New(sqlerr.UnknownCollation, "Unknown collation: '%s'", c.Collation)
	case c.Name != "" && named.Charset() != chosen.Charset():
		return "", sqlerr.New(sqlerr.CollationMismatch, "COLLATION '%s' is not valid for CHARACTER SET '%s'", named, chosen.Charset())
	}
	return named, nil
}

// ColumnType is a type as it was written. What it means depends on its table's collation.
type ColumnType struct {
	Base    value.Type
	Charset Charset
	// ByBytes is the word BINARY after a text type.
	ByBytes bool
	// Holds is the n of TEXT(n) or BLOB(n).
	Holds    int64
	ZeroFill bool
}

// In returns the type of a column in a table of some collation.
func (c ColumnType) In(table collation.Name) (t value.Type, err error) {
	t = c.Base
	switch {
	case t.Kind == value.Text && c.Charset.IsBinary():
		t.Kind = value.Binary
	case t.IsText():
		if t.Collation, err = c.Charset.Resolve(table); err != nil {
			return t, err
		}
		if c.ByBytes && c.Charset.Collation == "" {
			t.Collation, _ = collation.Lookup(t.Collation.Charset() + "_bin") // every character set has one
		}
	case c.Charset.Collation != "" && !c.Charset.IsBinary() && t.Kind == value.Binary:
		return t, sqlerr.New(sqlerr.CollationMismatch, "COLLATION '%s' is not valid for CHARACTER SET 'binary'", c.Charset.Collation)
	}
	if c.Holds > 0 {
		t.Length = LargeLength(c.Holds * CharacterBytes(t))
	}
	return t, nil
}

// The bytes that each size of TEXT and BLOB holds.
const (
	tinyLength   = 1<<8 - 1
	plainLength  = 1<<16 - 1
	mediumLength = 1<<24 - 1
	longLength   = 1<<32 - 1
)

// LargeLength returns the Length of the least TEXT or BLOB that holds some bytes.
func LargeLength(bytes int64) int64 {
	for _, length := range []int64{tinyLength, plainLength, mediumLength} {
		if bytes <= length {
			return length
		}
	}
	return longLength
}

// CharacterBytes returns the most bytes that MySQL counts for one character of a type.
func CharacterBytes(t value.Type) int64 {
	if !t.IsText() {
		return 1
	}
	return cmp.Or(map[string]int64{"utf8mb4": 4, "utf8mb3": 3}[t.Collation.Charset()], 1)
}

var textEscapes = strings.NewReplacer(`'`, `''`, `\`, `\\`, "\n", `\n`, "\r", `\r`, "\x00", `\0`)

// QuoteText returns the literal that reads as s under the zero Mode.
func QuoteText(s string) string { return "'" + textEscapes.Replace(s) + "'" }
