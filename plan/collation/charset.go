package collation

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding/charmap"
)

// missingCharsets are MySQL's other character sets.
var missingCharsets = strings.Fields(`armscii8 big5 cp1250 cp1251 cp1256 cp1257 cp850 cp852 cp866 cp932 dec8 eucjpms euckr
	gb18030 gb2312 gbk geostd8 greek hebrew hp8 keybcs2 koi8r koi8u latin2 latin5 latin7 macce macroman sjis swe7 tis620
	ucs2 ujis utf16 utf16le utf32`)

// IsMissingCharset reports whether MySQL has a character set of this lower-case name, and Bourse does not.
func IsMissingCharset(name string) bool { return slices.Contains(missingCharsets, name) }

// Narrow returns text with a question mark for each character that the collation's character set lacks.
func (n Name) Narrow(text string) string {
	charset := n.Charset()
	return strings.Map(func(r rune) rune {
		if holds(charset, r) {
			return r
		}
		return '?'
	}, text)
}

func holds(charset string, r rune) bool {
	switch charset {
	case "ascii":
		return r <= unicode.MaxASCII
	case "latin1":
		// MySQL's latin1 is Windows-1252, with control characters in its five gaps.
		_, ok := charmap.Windows1252.EncodeRune(r)
		return ok || strings.ContainsRune("\u0081\u008d\u008f\u0090\u009d", r)
	case "utf8mb3":
		return r <= 0xFFFF
	default:
		return true
	}
}
