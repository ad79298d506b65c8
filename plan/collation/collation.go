// Package collation says when two texts are equal and which sorts first, as MySQL's collations do.
package collation

import (
	"maps"
	"slices"
	"strings"

	"bourse/plan/collation/weights"
)

// Name is a collation's MySQL name, as Lookup returns it. The empty name is the default.
type Name string

// The collations that Bourse compares by.
const (
	Default Name = "utf8mb4_0900_ai_ci"
	Bytes   Name = "utf8mb4_0900_bin"
	Bin     Name = "utf8mb4_bin"
)

// rules are how one collation compares.
type rules struct {
	id uint16
	// levels are compared in turn: letters, then accents, then case. With none, the UTF-8 bytes are compared.
	levels []*weights.Table
	// padded is PAD SPACE: texts compare as if endless spaces followed them.
	padded        bool
	caseSensitive bool
}

var (
	unicode9     = []*weights.Table{weights.Letters, weights.Accents, weights.Case}
	defaultRules = &rules{id: 255, levels: unicode9[:1]}

	known = map[Name]*rules{
		Default:                  defaultRules,
		"utf8mb4_0900_as_ci":     {id: 305, levels: unicode9[:2]},
		"utf8mb4_0900_as_cs":     {id: 278, levels: unicode9, caseSensitive: true},
		Bytes:                    {id: 309, caseSensitive: true},
		Bin:                      {id: 46, padded: true, caseSensitive: true},
		"utf8mb4_general_ci":     caseless(45, weights.General),
		"utf8mb4_unicode_ci":     caseless(224, weights.Unicode4),
		"utf8mb4_unicode_520_ci": caseless(246, weights.Unicode5),
		"utf8mb3_bin":            {id: 83, padded: true, caseSensitive: true},
		"utf8mb3_general_ci":     caseless(33, weights.General),
		"utf8mb3_unicode_ci":     caseless(192, weights.Unicode4),
		"utf8mb3_unicode_520_ci": caseless(214, weights.Unicode5),
		"latin1_bin":             {id: 47, levels: []*weights.Table{weights.Latin1}, padded: true, caseSensitive: true},
		"latin1_general_ci":      caseless(48, weights.Latin1General),
		"latin1_swedish_ci":      caseless(8, weights.Latin1Swedish),
		"ascii_bin":              {id: 65, padded: true, caseSensitive: true},
		"ascii_general_ci":       caseless(11, weights.ASCIIGeneral),
	}

	charsetDefaults = map[string]Name{
		"utf8mb4": Default, "utf8mb3": "utf8mb3_general_ci", "utf8": "utf8mb3_general_ci",
		"latin1": "latin1_swedish_ci", "ascii": "ascii_general_ci",
	}
)

func caseless(id uint16, table *weights.Table) *rules {
	return &rules{id: id, levels: []*weights.Table{table}, padded: true}
}

func (n Name) rules() *rules {
	if n == Default || n == "" {
		return defaultRules
	}
	r, ok := known[n]
	if !ok {
		panic("collation: " + string(n) + " did not come from Lookup")
	}
	return r
}

// Lookup returns the collation of a name in any letter case, in which utf8 stands for utf8mb3.
func Lookup(name string) (Name, bool) {
	name = strings.ToLower(name)
	if rest, found := strings.CutPrefix(name, "utf8_"); found {
		name = "utf8mb3_" + rest
	}
	if _, ok := known[Name(name)]; !ok {
		return "", false
	}
	return Name(name), true
}

// ByID returns the collation with MySQL's number id.
func ByID(id uint16) (Name, bool) {
	for name, r := range known {
		if r.id == id {
			return name, true
		}
	}
	return "", false
}

// All returns every collation, sorted by name.
func All() []Name { return slices.Sorted(maps.Keys(known)) }

// DefaultFor returns the default collation of a character set, named in any letter case.
func DefaultFor(charset string) (Name, bool) {
	name, ok := charsetDefaults[strings.ToLower(charset)]
	return name, ok
}

// ID returns MySQL's number for the collation.
func (n Name) ID() uint16 { return n.rules().id }

// Charset returns the character set that MySQL ties the collation to. Text is held as UTF-8 whichever it is.
func (n Name) Charset() string {
	if n == "" {
		n = Default
	}
	charset, _, _ := strings.Cut(string(n), "_")
	return charset
}

// EqualIsBytes reports whether texts are equal only if their bytes are, and sort as their bytes do. That is not so
// of utf8mb4_bin, which ignores trailing spaces.
func (n Name) EqualIsBytes() bool { return n == Bytes }

// CaseSensitive reports whether a differs from A.
func (n Name) CaseSensitive() bool { return n.rules().caseSensitive }

// PadsSpace reports whether trailing spaces are ignored.
func (n Name) PadsSpace() bool { return n.rules().padded }
