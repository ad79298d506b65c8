// Package spelling reads numbers and dates as people and spreadsheets write them. A text that can be read in two
// ways keeps both readings, until its column or an option rules one out.
package spelling

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Mark is a set of decimal marks.
type Mark uint8

// The decimal marks. Under either, the other one separates thousands.
const (
	Point Mark = 1 << iota
	Comma
	EitherMark = Point | Comma
)

func (m Mark) characters() (decimal, thousands byte) {
	if m == Comma {
		return ',', '.'
	}
	return '.', ','
}

// Number is a number as it was written.
type Number struct {
	// Marks are the decimal marks under which it is well formed.
	Marks Mark
	// Marked is set if it has a point or a comma, so that its value depends on the decimal mark.
	Marked bool
	// Unit is the currency or the percent sign beside it.
	Unit string
	// Scientific is set if it has an exponent.
	Scientific bool
	// Code is set for digits whose spelling matters, such as 007 or +4930123456.
	Code bool

	body     string
	exponent int
	negative bool
}

var (
	units = []string{
		"$", "€", "£", "¥", "₹", "₩", "₽", "%", "元", "US$", "HK$", "R$", "C$", "A$", "USD", "EUR", "GBP", "CHF", "JPY", "CNY",
	}
	magnitudes = map[byte]int{'K': 3, 'M': 6, 'B': 9}
	typography = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'")
)

const (
	longestNumber = 400
	phoneDigits   = 8
)

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func countDigits(text string) (n int) {
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func allDigits(text string) bool { return text != "" && countDigits(text) == len(text) }

// narrow turns full-width and typographic characters into the ones on a keyboard.
func narrow(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return typography.Replace(width.Fold.String(text))
		}
	}
	return text
}

// ScanNumber reads all of text as a number, with its sign, unit and thousands separators.
func ScanNumber(text string) (Number, bool) {
	if len(text) > longestNumber {
		return Number{}, false
	}
	if n, plain := scanPlain(text); plain {
		return n, true
	}
	text = narrow(text)
	first := strings.IndexAny(text, "0123456789")
	if first < 0 {
		return Number{}, false
	}
	if first > 0 && (text[first-1] == '.' || text[first-1] == ',') {
		first--
	}
	last := len(text)
	for !isDigit(text[last-1]) {
		last--
	}
	n := Number{body: text[first:last]}
	before, after := text[:first], text[last:]
	if !n.cutExponent() {
		return n, false
	}
	n.Marked = strings.ContainsAny(n.body, ".,")
	// Without a fraction, 3M is more likely a tenor or a name.
	if len(after) == 1 && magnitudes[after[0]] > 0 && n.Marked && !n.Scientific {
		n.exponent, after = magnitudes[after[0]], ""
	}
	for _, mark := range []Mark{Point, Comma} {
		if n.wellFormed(mark) {
			n.Marks |= mark
		}
	}
	n.Code = !n.Marked && (len(n.body) > 1 && n.body[0] == '0' || before == "+" && len(n.body) >= phoneDigits)
	return n, n.Marks != 0 && n.readAffixes(before, after)
}

// scanPlain is the quick way for what programs write.
func scanPlain(text string) (n Number, plain bool) {
	n.body, n.negative = strings.CutPrefix(text, "-")
	whole := countDigits(n.body)
	switch {
	case whole == 0:
		return n, false
	case whole == len(n.body):
		n.Marks, n.Code = EitherMark, whole > 1 && n.body[0] == '0'
		return n, true
	}
	n.Marks, n.Marked = Point, true
	if len(n.body) == whole+4 && whole <= 3 && n.body[0] != '0' {
		n.Marks = EitherMark
	}
	return n, n.body[whole] == '.' && allDigits(n.body[whole+1:])
}

func (n *Number) cutExponent() bool {
	at := strings.IndexAny(n.body, "eE")
	if at < 0 {
		return true
	}
	identifier := n.body[at] == 'E' && allDigits(n.body[:at]) && allDigits(n.body[at+1:]) // such as the CUSIP 38259E10
	exponent, err := strconv.ParseInt(n.body[at+1:], 10, 16)
	n.body, n.exponent, n.Scientific = n.body[:at], int(exponent), true
	return err == nil && !identifier
}

func (n *Number) readAffixes(before, after string) bool {
	signs := 0
	if strings.Contains(before, "(") && strings.Contains(after, ")") {
		before, after = strings.Replace(before, "(", "", 1), strings.Replace(after, ")", "", 1)
		n.negative, signs = true, 1
	} else {
		n.negative = false
	}
	for _, affix := range []string{before, after} {
		signs += strings.Count(affix, "-") + strings.Count(affix, "+")
		n.negative = n.negative || strings.Contains(affix, "-")
		unit := strings.Trim(affix, " +-")
		if unit == "" {
			continue
		}
		if n.Unit != "" || !n.takeUnit(unit) {
			return false
		}
	}
	return signs <= 1 && !strings.Contains(after, "+")
}

func (n *Number) takeUnit(text string) bool {
	for _, unit := range units {
		if unit == text {
			n.Unit = unit
		}
	}
	return n.Unit != ""
}

func (n *Number) split(mark Mark) (whole, fraction string, found bool) {
	decimal, _ := mark.characters()
	if at := strings.IndexByte(n.body, decimal); at >= 0 {
		return n.body[:at], n.body[at+1:], true
	}
	return n.body, "", false
}

func (n *Number) wellFormed(mark Mark) bool {
	whole, fraction, found := n.split(mark)
	if found && !allDigits(fraction) {
		return false
	}
	lead := countDigits(whole)
	if lead == len(whole) {
		return n.body != ""
	}
	_, thousands := mark.characters()
	separator := whole[lead]
	if n.Scientific || lead == 0 || lead > 3 || whole[0] == '0' ||
		separator != thousands && separator != ' ' && separator != '\'' {
		return false
	}
	groups := strings.Split(whole[lead+1:], string(separator))
	for i, group := range groups {
		lakh := len(group) == 2 && separator == ',' && i < len(groups)-1 && lead <= 2
		if !allDigits(group) || len(group) != 3 && !lakh {
			return false
		}
	}
	return true
}

// Digits returns how many digits the number needs before and after the point, under one mark.
func (n *Number) Digits(mark Mark) (whole, scale int) {
	before, after, _ := n.split(mark)
	for i := range len(before) {
		if isDigit(before[i]) && (whole > 0 || before[i] != '0') {
			whole++
		}
	}
	return max(whole+n.exponent, 0), max(len(after)-n.exponent, 0)
}

// Plain spells the number as SQL does, under one mark.
func (n *Number) Plain(mark Mark) string {
	whole, fraction, _ := n.split(mark)
	text := make([]byte, 0, 64)
	if n.negative {
		text = append(text, '-')
	}
	for i := range len(whole) {
		if isDigit(whole[i]) {
			text = append(text, whole[i])
		}
	}
	if fraction != "" {
		text = append(append(text, '.'), fraction...)
	}
	if n.exponent != 0 {
		text = strconv.AppendInt(append(text, 'e'), int64(n.exponent), 10)
	}
	return string(text)
}
