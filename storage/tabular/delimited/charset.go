package delimited

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"bourse/sqlerr"
)

// Charset is the WHATWG's name for an encoding, or empty for UTF-8.
type Charset string

// CharsetNamed returns the character set with that name or alias.
func CharsetNamed(name string) (Charset, error) {
	found, err := htmlindex.Get(strings.TrimSuffix(strings.ToLower(name), "mb4"))
	if err != nil || found == encoding.Replacement {
		return "", sqlerr.New(sqlerr.UnknownCharacterSet,
			"encoding must be a name such as 'utf-8', 'utf-16', 'windows-1252' or 'gbk', not '%.40s'", name)
	}
	if found == unicode.UTF8 {
		return "", nil
	}
	canonical, err := htmlindex.Name(found)
	return Charset(canonical), err
}

// Of returns the character set of a file that starts with head: c, unless a byte order mark names another.
func (c Charset) Of(head []byte) Charset {
	for mark, named := range map[string]Charset{"\ufeff": "", "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be"} {
		if bytes.HasPrefix(head, []byte(mark)) {
			return named
		}
	}
	return c
}

// Encoding returns the way to decode the character set. It leaves UTF-8 as it is, faults and all.
func (c Charset) Encoding() encoding.Encoding {
	if found, err := htmlindex.Get(string(c)); err == nil {
		return found
	}
	return encoding.Nop
}

// Valid reports whether decoded text came from valid bytes.
func (c Charset) Valid(text string) bool {
	if c == "" {
		return utf8.ValidString(text)
	}
	return !strings.Contains(text, string(utf8.RuneError))
}

// Fault is the error for text that is not valid.
func (c Charset) Fault() error {
	if c == "" {
		c = "UTF-8"
	}
	return sqlerr.New(sqlerr.InvalidCharacters,
		"the text is not %s: set the option encoding, for example to 'windows-1252', 'gbk' or 'utf-16'", c)
}
