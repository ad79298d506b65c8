package syntax

import "strings"

// escapes holds the backslash escapes that are not simply their second character. LIKE needs the last two whole.
var escapes = map[byte]string{'0': "\x00", 'b': "\b", 'n': "\n", 'r': "\r", 't': "\t", 'Z': "\x1a", '%': `\%`, '_': `\_`}

func (l *lexer) quoted(kind tokenKind, backslashes bool) (tokenKind, string) {
	quote := l.text[l.at]
	var unescaped strings.Builder
	start := l.at + 1
	for i := start; i < len(l.text); i++ {
		c, hasNext := l.text[i], i+1 < len(l.text)
		switch {
		case c == '\\' && backslashes && hasNext, c == quote && hasNext && l.text[i+1] == quote:
			unescaped.WriteString(l.text[start:i])
			i++
			if escape, ok := escapes[l.text[i]]; ok {
				unescaped.WriteString(escape)
			} else {
				unescaped.WriteByte(l.text[i])
			}
			start = i + 1
		case c == quote:
			l.at = i + 1
			if unescaped.Len() == 0 {
				return kind, l.text[start:i]
			}
			return kind, unescaped.String() + l.text[start:i]
		}
	}
	l.at = len(l.text)
	return brokenToken, ""
}

// quotedDigits reads x'1F' or b'101'.
func (l *lexer) quotedDigits(hex bool) (tokenKind, string) {
	l.at++
	kind, digits := l.quoted(bitsToken, false)
	switch {
	case kind == brokenToken:
		return kind, ""
	case hex && span(digits, isHexDigit) == len(digits) && len(digits)%2 == 0:
		return hexToken, digits
	case !hex && span(digits, isBitDigit) == len(digits):
		return bitsToken, digits
	default:
		return brokenToken, ""
	}
}

// number reads a number, or a name that starts with digits.
func (l *lexer) number(rest string) (tokenKind, string) {
	word := rest[:span(rest, isWordByte)]
	if digits, ok := strings.CutPrefix(word, "0x"); ok && digits != "" && span(digits, isHexDigit) == len(digits) {
		return hexToken, l.take(len(word))[2:]
	}
	if digits, ok := strings.CutPrefix(word, "0b"); ok && digits != "" && span(digits, isBitDigit) == len(digits) {
		return bitsToken, l.take(len(word))[2:]
	}
	whole := span(rest, isDigit)
	length := whole
	if strings.HasPrefix(rest[length:], ".") {
		length += 1 + span(rest[length+1:], isDigit)
	}
	length += exponentLength(rest[length:])
	if length == whole && len(word) > whole {
		return wordToken, l.take(len(word))
	}
	return numberToken, l.take(length)
}

func exponentLength(s string) int {
	if len(s) < 2 || s[0]|0x20 != 'e' {
		return 0
	}
	head := 1
	if s[1] == '+' || s[1] == '-' {
		head++
	}
	if digits := span(s[head:], isDigit); digits > 0 {
		return head + digits
	}
	return 0
}
