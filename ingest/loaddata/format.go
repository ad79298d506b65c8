// Package loaddata reads and writes the text format of MySQL's LOAD DATA and SELECT … INTO OUTFILE.
package loaddata

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"bourse/sqlerr"
)

// MaxLineBytes is the size of the longest row that Read takes.
const MaxLineBytes = 64 << 20

// Format is the clauses of the statement. Start from DefaultFormat: an empty string is a clause that is empty.
type Format struct {
	FieldsTerminatedBy string
	EnclosedBy         string
	// OptionallyEnclosed makes Write enclose only text. It means nothing to Read.
	OptionallyEnclosed bool
	EscapedBy          string
	LinesStartingBy    string
	LinesTerminatedBy  string
	IgnoreLines        int64
	// CharacterSet is MySQL's name for it. The default is utf8mb4.
	CharacterSet string
	// Lenient makes Read store the nearest value and warn, as IGNORE does, where it would have failed.
	Lenient bool
	// Warn, if it is set, gets each warning.
	Warn func(warning error)
}

// DefaultFormat returns the format of a statement that has no FIELDS or LINES clause.
func DefaultFormat() Format {
	return Format{FieldsTerminatedBy: "\t", EscapedBy: `\`, LinesTerminatedBy: "\n"}
}

// Check reports a format that cannot be read or written.
func (f Format) Check() error {
	if len(f.EnclosedBy) > 1 || len(f.EscapedBy) > 1 {
		return sqlerr.New(sqlerr.BadFieldTerminators, "ENCLOSED BY and ESCAPED BY take one character at most")
	}
	if f.FieldsTerminatedBy == "" && f.EnclosedBy == "" {
		return sqlerr.Unsupported("fixed-width rows (FIELDS TERMINATED BY '' with no ENCLOSED BY)")
	}
	_, err := f.encoding()
	return err
}

// webNames has the character sets that MySQL names differently from the WHATWG, and those that need no decoding.
var webNames = map[string]string{
	"": "", "utf8": "", "utf8mb3": "", "utf8mb4": "", "ascii": "", "binary": "",
	"latin7": "iso-8859-13", "cp932": "sjis", "ujis": "euc-jp", "eucjpms": "euc-jp", "euckr": "euc-kr",
	"koi8r": "koi8-r", "koi8u": "koi8-u", "tis620": "tis-620", "macroman": "macintosh",
	"utf16": "utf-16be", "utf16le": "utf-16le", "ucs2": "utf-16be",
}

// encoding returns nil if the file's bytes are to be taken as they are.
func (f Format) encoding() (encoding.Encoding, error) {
	name := strings.ToLower(f.CharacterSet)
	if webName, differs := webNames[name]; differs {
		name = webName
	}
	if name == "" {
		return nil, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		return nil, sqlerr.New(sqlerr.UnknownCharacterSet, "Unknown character set '%s'", f.CharacterSet)
	}
	return found, nil
}

// absent stands for a character that the format lacks, and for the end of the input.
const absent = -1

func characterOf(clause string) int {
	if clause == "" {
		return absent
	}
	return int(clause[0])
}
