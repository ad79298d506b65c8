package wire

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"bourse/sqlerr"
)

const (
	defaultCollation = 255
	binaryCollation  = 63
)

// Charset converts between UTF-8 and the text that a client sends or expects.
type Charset struct {
	// collation is the one that result columns report, or 0 for each column's own.
	collation uint16
	// width is the most bytes that a character takes.
	width int64
	// foreign is nil for UTF-8, and for its subsets, which end at lastRune.
	foreign  encoding.Encoding
	lastRune rune
}

// Unconverted is the character set of a session whose character_set_results is NULL.
var Unconverted = Charset{width: 4}

var charsets = map[string]Charset{
	"":        Unconverted,
	"binary":  Unconverted,
	"utf8mb4": {collation: defaultCollation, width: 4},
	"utf8mb3": {collation: 33, width: 3, lastRune: 0xffff},
	"utf8":    {collation: 33, width: 3, lastRune: 0xffff},
	"ascii":   {collation: 11, width: 1, lastRune: 0x7f},
	"latin1":  {collation: 8, width: 1, foreign: charmap.Windows1252},
	"latin2":  {collation: 9, width: 1, foreign: charmap.ISO8859_2},
	"cp850":   {collation: 4, width: 1, foreign: charmap.CodePage850},
	"cp852":   {collation: 40, width: 1, foreign: charmap.CodePage852},
	"cp866":   {collation: 36, width: 1, foreign: charmap.CodePage866},
	"cp1250":  {collation: 26, width: 1, foreign: charmap.Windows1250},
	"cp1251":  {collation: 51, width: 1, foreign: charmap.Windows1251},
	"gbk":     {collation: 28, width: 2, foreign: simplifiedchinese.GBK},
	"gb18030": {collation: 248, width: 4, foreign: simplifiedchinese.GB18030},
	"big5":    {collation: 1, width: 2, foreign: traditionalchinese.Big5},
	"cp932":   {collation: 95, width: 2, foreign: japanese.ShiftJIS},
	"euckr":   {collation: 19, width: 2, foreign: korean.EUCKR},
}

// CharsetNamed returns the character set with that MySQL name.
func CharsetNamed(name string) (Charset, error) {
	charset, ok := charsets[strings.ToLower(name)]
	if !ok {
		return Unconverted, sqlerr.Unsupported("the character set %s for a connection", name)
	}
	return charset, nil
}

// collationIDs lists the collations that a client may name at login, for all the character sets but utf8mb4.
var collationIDs = map[string][]uint16{
	"ascii": {11, 65}, "big5": {1, 84}, "cp1250": {26, 34, 44, 66, 99}, "cp1251": {14, 23, 50, 51, 52}, "cp850": {4, 80},
	"cp852": {40, 81}, "cp866": {36, 68}, "cp932": {95, 96}, "euckr": {19, 85}, "gb18030": {248, 249, 250}, "gbk": {28, 87},
	"latin1": {5, 8, 15, 31, 47, 48, 49, 94}, "latin2": {2, 9, 21, 27, 77}, "utf8mb3": {33, 76, 83, 223},
}

// CharsetOfCollation returns the character set that a client means by a collation's number. Like MySQL, it takes
// the default for a number that it does not know.
func CharsetOfCollation(id uint16) (name string, charset Charset, err error) {
	const lastSingleOrDoubleByte, firstUTF8MB3, lastUTF8MB3 = 99, 192, 215
	for name, ids := range collationIDs {
		if slices.Contains(ids, id) {
			return name, charsets[name], nil
		}
	}
	switch name = "utf8mb4"; {
	case id >= firstUTF8MB3 && id <= lastUTF8MB3:
		name = "utf8mb3"
	case id <= lastSingleOrDoubleByte && !slices.Contains([]uint16{0, 45, 46, binaryCollation}, id):
		return "", Unconverted, sqlerr.Unsupported("the character set of collation %d for a connection; use utf8mb4", id)
	}
	return name, charsets[name], nil
}

// converts reports whether Encode can change anything.
func (c Charset) converts() bool { return c.foreign != nil || c.lastRune != 0 }

// Decode returns a client's text as UTF-8.
func (c Charset) Decode(text []byte) string {
	if c.foreign != nil {
		// Decoders put U+FFFD for what they cannot read, and never fail.
		text, _ = c.foreign.NewDecoder().Bytes(text)
	}
	return string(text)
}

// Encode returns text as the client expects it, with a question mark for each character that it lacks.
func (c Charset) Encode(text string) string {
	if !c.converts() || !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	var encoded strings.Builder
	for _, r := range text {
		encoded.WriteString(c.encodeRune(r))
	}
	return encoded.String()
}

func (c Charset) encodeRune(r rune) string {
	if r < utf8.RuneSelf || r <= c.lastRune {
		return string(r)
	}
	if c.foreign != nil {
		// The GB18030 encoder gives some private characters the bytes of others.
		encoded, err := c.foreign.NewEncoder().String(string(r))
		if err == nil && (!unicode.Is(unicode.Co, r) || c.Decode([]byte(encoded)) == string(r)) {
			return encoded
		}
	}
	return "?"
}
