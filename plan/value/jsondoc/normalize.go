package jsondoc

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"bourse/sqlerr"
)

// MaxDepth is how many objects and arrays may lie one inside the other.
const MaxDepth = 100

// Normalize returns text as MySQL prints it. Its errors are sqlerr.InvalidJSON and sqlerr.JSONTooDeep.
func Normalize(text string) (string, error) {
	if err := CheckDepth(Doc(text)); err != nil {
		return "", err
	}
	doc, err := normalizeText(text)
	if err != nil {
		return "", sqlerr.New(sqlerr.InvalidJSON, "Invalid JSON text: %v", err)
	}
	return string(doc), nil
}

// CheckDepth refuses a document that is nested deeper than MaxDepth.
func CheckDepth(d Doc) error {
	depth := 0
	for i := 0; i < len(d); i++ {
		switch d[i] {
		case '"':
			i = closingQuote(string(d), i)
		case '}', ']':
			depth--
		case '{', '[':
			if depth++; depth > MaxDepth {
				return sqlerr.New(sqlerr.JSONTooDeep, "The JSON document is nested more than %d levels deep", MaxDepth)
			}
		}
	}
	return nil
}

func normalizeText(text string) (Doc, error) {
	if !utf8.ValidString(text) {
		return "", errors.New("it is not UTF-8")
	}
	var valid json.RawMessage
	if err := json.Unmarshal([]byte(text), &valid); err != nil {
		return "", err
	}
	if hasLoneSurrogate(text) {
		return "", errors.New("a \\u escape holds half of a surrogate pair")
	}
	return normalize(Doc(valid))
}

func normalize(d Doc) (Doc, error) {
	switch d.Kind() {
	case Number:
		return normalizeNumber(string(d))
	case String:
		return NewString(d.Text()), nil
	case Object, Array:
		return d.mapChildren(normalize)
	default:
		return d, nil
	}
}

// mapChildren rebuilds an object or array with each of its values changed.
func (d Doc) mapChildren(change func(Doc) (Doc, error)) (Doc, error) {
	members := d.Members()
	items := make([]Doc, len(members))
	for i := range members {
		changed, err := change(members[i].Value)
		if err != nil {
			return "", err
		}
		members[i].Value, items[i] = changed, changed
	}
	if d.Kind() == Object {
		return NewObject(members), nil
	}
	return NewArray(items), nil
}

// hasLoneSurrogate finds in valid JSON the escapes that encoding/json would silently replace.
func hasLoneSurrogate(text string) bool {
	for {
		_, escape, found := strings.Cut(text, `\`)
		if !found {
			return false
		}
		text = escape[1:]
		if isSurrogate(escape, "cdefCDEF") {
			return true
		}
		if isSurrogate(escape, "89abAB") {
			low, escaped := strings.CutPrefix(escape[5:], `\`)
			if !escaped || !isSurrogate(low, "cdefCDEF") {
				return true
			}
			text = low
		}
	}
}

func isSurrogate(escape, secondDigits string) bool {
	return escape[0] == 'u' && escape[1]|0x20 == 'd' && strings.IndexByte(secondDigits, escape[2]) >= 0
}

// NewString returns text as a JSON string.
func NewString(text string) Doc { return Doc(appendQuoted(make([]byte, 0, len(text)+2), text)) }

// Unquote returns the characters of a JSON string, and whether it is one.
func Unquote(quoted string) (string, bool) {
	if len(quoted) < 2 || quoted[0] != '"' || quoted[len(quoted)-1] != '"' {
		return "", false
	}
	text := quoted[1 : len(quoted)-1]
	if !strings.ContainsFunc(text, needsEscape) {
		return text, true
	}
	var unescaped string
	err := json.Unmarshal([]byte(quoted), &unescaped)
	return unescaped, err == nil && !hasLoneSurrogate(quoted)
}

func needsEscape(r rune) bool { return r < ' ' || r == '"' || r == '\\' }

func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for i := range len(text) {
		c := text[i]
		if !needsEscape(rune(c)) {
			out = append(out, c)
		} else if short := strings.IndexByte("\"\\\b\f\n\r\t", c); short >= 0 {
			out = append(out, '\\', `"\bfnrt`[short])
		} else {
			out = fmt.Appendf(out, `\u%04x`, c)
		}
	}
	return append(out, '"')
}

// Pretty returns d with one value on each line, as JSON_PRETTY does.
func (d Doc) Pretty() string { return string(d.appendPretty(nil, "\n")) }

func (d Doc) appendPretty(out []byte, newline string) []byte {
	members := d.Members()
	if len(members) == 0 {
		return append(out, d...)
	}
	out = append(out, d[0])
	inner := newline + "  "
	for i, member := range members {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, inner...)
		if d.Kind() == Object {
			out = append(appendQuoted(out, member.Key), ": "...)
		}
		out = member.Value.appendPretty(out, inner)
	}
	return append(append(out, newline...), d[len(d)-1])
}
