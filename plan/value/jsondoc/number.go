package jsondoc

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// number is exactly 0.digits × 10^point. Its digits have no zero at either end, so zero has none.
type number struct {
	negative bool
	digits   string
	point    int
}

func parseNumber(text string) number {
	text, negative := strings.CutPrefix(text, "-")
	exponent := 0
	if e := strings.IndexAny(text, "eE"); e >= 0 {
		exponent, _ = strconv.Atoi(text[e+1:])
		text = text[:e]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	if digits == "" {
		return number{negative: negative}
	}
	return number{negative, strings.TrimRight(digits, "0"), len(digits) - len(fraction) + exponent}
}

// normalizeNumber spells a number as MySQL does, but keeps the digits that MySQL's double would drop.
func normalizeNumber(text string) (Doc, error) {
	if i, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Doc(strconv.FormatInt(i, 10)), nil
	}
	if _, err := strconv.ParseUint(text, 10, 64); err == nil {
		return Doc(text), nil
	}
	nearest, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return "", fmt.Errorf("the number %.40s is too large", text)
	}
	if nearest == 0 {
		return NewDouble(nearest), nil
	}
	return parseNumber(text).asDouble(), nil
}

// NewDouble returns a finite double as a JSON number.
func NewDouble(f float64) Doc { return parseNumber(strconv.FormatFloat(f, 'e', -1, 64)).asDouble() }

// plainDigits is how far from the point MySQL writes a double without an exponent.
const plainDigits = 15

func (n number) asDouble() Doc {
	var text string
	switch {
	case n.digits == "":
		text = "0.0"
	case n.point > 0 && n.point < len(n.digits):
		text = n.digits[:n.point] + "." + n.digits[n.point:]
	case n.point > plainDigits || n.point <= -plainDigits:
		text = strings.TrimSuffix(n.digits[:1]+"."+n.digits[1:], ".") + "e" + strconv.Itoa(n.point-1)
	case n.point <= 0:
		text = "0." + strings.Repeat("0", -n.point) + n.digits
	default:
		text = n.digits + strings.Repeat("0", n.point-len(n.digits)) + ".0"
	}
	if n.negative {
		text = "-" + text
	}
	return Doc(text)
}

// TypeName returns what JSON_TYPE calls d.
func (d Doc) TypeName() string {
	if kind := d.Kind(); kind != Number {
		return [...]string{Null: "NULL", String: "STRING", Object: "OBJECT", Array: "ARRAY", Boolean: "BOOLEAN"}[kind]
	}
	// MySQL's parser takes what is past 32 bits as unsigned.
	if i, err := strconv.ParseInt(string(d), 10, 64); err == nil && i <= math.MaxUint32 {
		return "INTEGER"
	}
	if _, err := strconv.ParseUint(string(d), 10, 64); err == nil {
		return "UNSIGNED INTEGER"
	}
	if parseNumber(string(d)).asDouble() == d {
		return "DOUBLE"
	}
	return "DECIMAL"
}
