package system

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/syntax"
)

func columnRows(t subject) []row {
	held := pick(t.Temporary, columnPrivileges, t.session.system.held(t.session.account, t.Database, t.Name))
	privileges := text(strings.ToLower(strings.Join((held & columnPrivileges).names(), ",")))
	keys := t.keys()
	var rows []row
	for i, c := range t.Visible() {
		fullType := c.Type.String()
		baseType := fullType[:strings.IndexAny(fullType+" ", "( ")]
		characters, bytes := lengths(c.Type)
		precision, scale := digits(c.Type)
		charset, collationName := null, null
		if c.Type.IsText() {
			charset, collationName = text(c.Type.Collation.Charset()), text(string(orDefault(c.Type.Collation)))
		}
		rows = append(rows, t.row(
			text(c.Name), number(i+1), defaultOf(c), yesNo(!c.NotNull), text(baseType), characters, bytes, precision, scale,
			pick(c.Type.IsTemporal() && c.Type.Kind != value.Date, number(c.Type.Scale), null), charset, collationName,
			text(fullType), text(t.columnKey(keys, i)), text(extra(c)), privileges, text(c.Comment), text(c.Generated), null,
		))
	}
	return rows
}

func columnExtensionRows(t subject) []row {
	return mapped(t.Visible(), func(c catalog.Column) row { return t.row(text(c.Name), null, null) })
}

// lengths returns the most characters and bytes that a string holds.
func lengths(t value.Type) (characters, bytes value.Value) {
	length := t.Length
	switch {
	case !t.IsString():
		return null, null
	case t.Kind == value.Binary || t.Layout == value.Large:
		return number(length), number(length)
	case t.Kind == value.Set:
		length = int64(utf8.RuneCountInString(strings.Join(t.Members, ",")))
	case t.Kind == value.Enum:
		length = int64(slices.Max(append(mapped(t.Members, utf8.RuneCountInString), 0)))
	}
	return number(length), number(length * int64(charsets[t.Collation.Charset()].width))
}

// integerDigits is by size in bytes.
var integerDigits = map[int]int{1: 3, 2: 5, 3: 7, 4: 10, 8: 19}

func digits(t value.Type) (precision, scale value.Value) {
	switch t.Kind {
	case value.Int:
		return number(integerDigits[t.Size] + pick(t.Size == 8 && t.Unsigned, 1, 0)), number(0)
	case value.Bool:
		return number(integerDigits[4]), number(0)
	case value.Decimal:
		return number(t.Length), number(t.Scale)
	case value.Float:
		return number(12), null
	case value.Double:
		return number(22), null
	case value.Bit:
		return number(t.Length), null
	default:
		return null, null
	}
}

// columnKey returns PRI, UNI, MUL or nothing.
func (t subject) columnKey(keys []catalog.Key, column int) string {
	if len(keys) > 0 && t.identifies(keys[0]) &&
		slices.ContainsFunc(keys[0].Parts, func(p catalog.KeyPart) bool { return p.Column == column }) {
		return "PRI"
	}
	for _, k := range keys {
		if k.Parts[0].Column != column {
			continue
		}
		if k.Unique && len(k.Parts) == 1 {
			return "UNI"
		}
		return "MUL"
	}
	return ""
}

// defaultOf returns a constant default as its value, and any other as SQL.
func defaultOf(c catalog.Column) value.Value {
	switch first := newCursor(c.Default, syntax.Mode{}).peek(); {
	case c.Default == "" || first.Keyword == "NULL":
		return null
	case first.Keyword == "(":
		return text(c.Default[1 : len(c.Default)-1])
	case !first.IsString():
		return text(c.Default)
	case c.Type.Kind == value.Binary && first.Text != "":
		return text(fmt.Sprintf("0x%X", strings.TrimRight(first.Text, "\x00")))
	default:
		return text(first.Text)
	}
}

func extra(c catalog.Column) string {
	var notes []string
	if strings.HasPrefix(c.Default, "(") || strings.HasPrefix(c.Default, "CURRENT_TIMESTAMP") {
		notes = append(notes, "DEFAULT_GENERATED")
	}
	if c.OnUpdateNow {
		notes = append(notes, "on update "+currentTimestamp(c.Type))
	}
	if c.AutoIncrement {
		notes = append(notes, "auto_increment")
	}
	if c.Generated != "" {
		notes = append(notes, pick(c.Virtual, "VIRTUAL", "STORED")+" GENERATED")
	}
	return strings.Join(notes, " ")
}

func currentTimestamp(t value.Type) string {
	if t.Scale == 0 {
		return "CURRENT_TIMESTAMP"
	}
	return fmt.Sprintf("CURRENT_TIMESTAMP(%d)", t.Scale)
}
