package system

import (
	"math"
	"slices"
	"strings"
	"time"

	"bourse/plan/calendar"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

const defaultSQLMode = "ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION"

// sqlModes is in MySQL's order, where each mode's position is its bit in a mode given as a number.
var sqlModes = []string{
	0: "REAL_AS_FLOAT", "PIPES_AS_CONCAT", "ANSI_QUOTES", "IGNORE_SPACE",
	5: "ONLY_FULL_GROUP_BY", "NO_UNSIGNED_SUBTRACTION", "NO_DIR_IN_CREATE",
	18: "ANSI", "NO_AUTO_VALUE_ON_ZERO", "NO_BACKSLASH_ESCAPES", "STRICT_TRANS_TABLES", "STRICT_ALL_TABLES",
	"NO_ZERO_IN_DATE", "NO_ZERO_DATE", "ALLOW_INVALID_DATES", "ERROR_FOR_DIVISION_BY_ZERO", "TRADITIONAL",
	29: "HIGH_NOT_PRECEDENCE", "NO_ENGINE_SUBSTITUTION", "PAD_CHAR_TO_FULL_LENGTH", "TIME_TRUNCATE_FRACTIONAL",
}

var combinedModes = map[string][]string{
	"ANSI": {"REAL_AS_FLOAT", "PIPES_AS_CONCAT", "ANSI_QUOTES", "IGNORE_SPACE", "ONLY_FULL_GROUP_BY"},
	"TRADITIONAL": {
		"STRICT_TRANS_TABLES", "STRICT_ALL_TABLES", "NO_ZERO_IN_DATE", "NO_ZERO_DATE", "ERROR_FOR_DIVISION_BY_ZERO",
		"NO_ENGINE_SUBSTITUTION",
	},
}

// refusedModes would change answers, and nothing acts on them.
var refusedModes = []string{
	"NO_BACKSLASH_ESCAPES", "ALLOW_INVALID_DATES", "HIGH_NOT_PRECEDENCE", "PAD_CHAR_TO_FULL_LENGTH", "TIME_TRUNCATE_FRACTIONAL",
}

func parseSQLMode(name string, v value.Typed) (value.Value, error) {
	modes, err := modesOf(name, v)
	if err != nil {
		return value.Value{}, err
	}
	for _, mode := range modes {
		if slices.Contains(refusedModes, mode) {
			return value.Value{}, sqlerr.Unsupported("the sql_mode %s", mode)
		}
		if !slices.Contains(sqlModes, mode) {
			return value.Value{}, wrongValue(name, typedText(mode))
		}
		modes = append(modes, combinedModes[mode]...)
	}
	ordered := slices.DeleteFunc(slices.Clone(sqlModes), func(mode string) bool { return !slices.Contains(modes, mode) })
	return value.OfText(strings.Join(ordered, ",")), nil
}

func modesOf(name string, v value.Typed) ([]string, error) {
	if v.Value.Null || !isInteger(v.Type) {
		text, err := parseText(name, v)
		return strings.FieldsFunc(strings.ToUpper(strings.TrimRight(text.Text, " ")), func(r rune) bool { return r == ',' }), err
	}
	var modes []string
	for bit := range 64 {
		if v.Value.Int&(1<<bit) == 0 {
			continue
		}
		if bit >= len(sqlModes) || sqlModes[bit] == "" {
			return nil, wrongValue(name, v)
		}
		modes = append(modes, sqlModes[bit])
	}
	return modes, nil
}

func parseTimeZone(name string, v value.Typed) (value.Value, error) {
	text, err := parseText(name, v)
	if err != nil {
		return text, err
	}
	zone, known := calendar.Zone(text.Text)
	switch {
	case !known:
		return text, sqlerr.New(sqlerr.UnknownTimeZone, "Unknown or incorrect time zone: '%s'", value.Excerpt(text, variableText))
	case strings.EqualFold(text.Text, "SYSTEM"):
		return value.OfText("SYSTEM"), nil
	case strings.Contains(text.Text, ":"):
		return value.OfText(time.Unix(0, 0).In(zone).Format("-07:00")), nil
	default:
		return text, nil
	}
}

// timestampVariable holds 0 while the session follows the clock.
func timestampVariable() variable {
	v := double("timestamp", 0).session()
	v.parse = func(name string, given value.Typed) (value.Value, error) {
		seconds, err := parseDouble(name, given)
		if f := seconds.Float; err == nil && f != 0 && (f < 1 || f > math.MaxInt32) {
			err = wrongValue(name, given)
		}
		return seconds, err
	}
	return v
}

func parseCharset(name string, v value.Typed) (value.Value, error) {
	c, err := parseCollationBy(name, v, charsetCollation)
	return value.OfText(c.Charset()), err
}

// parseWireCharset also takes binary, which asks for bytes to pass unconverted.
func parseWireCharset(name string, v value.Typed) (value.Value, error) {
	if charset := strings.ToLower(v.Value.Text); charset == binaryCharset || slices.Contains(convertedCharsets, charset) {
		return value.OfText(charset), nil
	}
	return parseCharset(name, v)
}

// parseResultsCharset also takes NULL, which asks for results as they are stored.
func parseResultsCharset(name string, v value.Typed) (value.Value, error) {
	if v.Value.Null {
		return value.NullValue, nil
	}
	return parseWireCharset(name, v)
}

func parseCollation(name string, v value.Typed) (value.Value, error) {
	c, err := parseCollationBy(name, v, namedCollation)
	return value.OfText(string(c)), err
}

// parseCollationBy takes a collation's number, or a name that lookup knows.
func parseCollationBy(name string, v value.Typed, lookup func(string) (collation.Name, error)) (collation.Name, error) {
	if !v.Value.Null && isInteger(v.Type) {
		if c, ok := collation.ByID(uint16(v.Value.Int)); ok && uint64(v.Value.Int) <= math.MaxUint16 {
			return c, nil
		}
		return lookup(value.Format(v.Value, v.Type))
	}
	text, err := parseText(name, v)
	if err != nil {
		return "", err
	}
	return lookup(text.Text)
}

func charsetCollation(charset string) (collation.Name, error) {
	if c, ok := collation.DefaultFor(charset); ok {
		return c, nil
	}
	if strings.EqualFold(charset, binaryCharset) {
		return "", sqlerr.Unsupported("binary as the character set of a connection's literals")
	}
	return "", sqlerr.New(sqlerr.UnknownCharacterSet, "Unknown character set: '%.64s'", charset)
}

func namedCollation(name string) (collation.Name, error) {
	if c, ok := collation.Lookup(name); ok {
		return c, nil
	}
	return "", sqlerr.New(sqlerr.UnknownCollation, "Unknown collation: '%.64s'", name)
}

// isPrimary reports whether a collation is its character set's default.
func isPrimary(c collation.Name) bool {
	primary, _ := collation.DefaultFor(c.Charset())
	return c == primary
}
