// Package texts holds the work of MySQL's string functions, on plain strings.
package texts

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Unit is what positions and lengths count.
type Unit bool

// Text counts characters, and binary strings count bytes.
const (
	Characters Unit = false
	Bytes      Unit = true
)

// Length returns how long s is.
func (u Unit) Length(s string) int64 {
	if u == Bytes {
		return int64(len(s))
	}
	return int64(utf8.RuneCountInString(s))
}

// Left returns the first n of s.
func (u Unit) Left(s string, n int64) string {
	if u == Bytes || n >= int64(len(s)) {
		return s[:max(min(n, int64(len(s))), 0)]
	}
	for at := range s {
		if n <= 0 {
			return s[:at]
		}
		n--
	}
	return s
}

// Skip returns s without its first n.
func (u Unit) Skip(s string, n int64) string { return s[len(u.Left(s, n)):] }

// Right returns the last n of s.
func (u Unit) Right(s string, n int64) string { return u.Skip(s, u.Length(s)-max(n, 0)) }

// From returns s from a position on. Positions count from 1, or back from the end if negative.
func (u Unit) From(s string, position int64) string {
	if position < 0 {
		position += u.Length(s) + 1
	}
	if position <= 0 {
		return ""
	}
	return u.Skip(s, position-1)
}

// Insert puts added in place of a stretch of s, as INSERT does.
func (u Unit) Insert(s string, position, length int64, added string) string {
	// MySQL checks the position against the bytes, so text that is not ASCII can be added to at its end.
	if position < 1 || position > int64(len(s)) || position > u.Length(s)+1 {
		return s
	}
	head := u.Left(s, position-1)
	if length < 0 {
		return head + added
	}
	return head + added + u.Skip(s[len(head):], length)
}

// Fill returns pad, which is not empty, repeated and cut to a length of n.
func (u Unit) Fill(pad string, n int64) string {
	each := u.Length(pad)
	return strings.Repeat(pad, int(n/each)) + u.Left(pad, n%each)
}

// Reverse returns s backwards.
func (u Unit) Reverse(s string) string {
	out := make([]byte, len(s))
	for s != "" {
		first := u.Left(s, 1)
		s = s[len(first):]
		copy(out[len(s):], first)
	}
	return string(out)
}

// TrimLeading removes every repeat of part from the start of s.
func TrimLeading(s, part string) string {
	for part != "" && strings.HasPrefix(s, part) {
		s = s[len(part):]
	}
	return s
}

// TrimTrailing removes every repeat of part from the end of s.
func TrimTrailing(s, part string) string {
	for part != "" && strings.HasSuffix(s, part) {
		s = s[:len(s)-len(part)]
	}
	return s
}

// SubstringIndex returns what is before the nth delimiter, or for a negative n after the nth from the end.
func SubstringIndex(s, delimiter string, n int64) string {
	if delimiter == "" || n == 0 {
		return ""
	}
	count := int64(strings.Count(s, delimiter))
	if n > count || n < -count {
		return s
	}
	passed, rest := n, s
	if n < 0 {
		passed = count + n + 1
	}
	for range passed {
		_, rest, _ = strings.Cut(rest, delimiter)
	}
	if n < 0 {
		return rest
	}
	return s[:len(s)-len(rest)-len(delimiter)]
}

var quoteEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\x00", `\0`, "\x1a", `\Z`)

// QuoteName returns a name as SQL.
func QuoteName(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

// Quote returns s as an SQL literal.
func Quote(s string) string { return "'" + quoteEscapes.Replace(s) + "'" }

// Soundex is MySQL's variant: of any length, and with repeats dropped even across vowels.
func Soundex(s string) string {
	const codes = "01230120022455012623010202"
	var out []rune
	var last byte
	for _, r := range s {
		if r >= 'a' && r <= 'z' {
			r = unicode.ToUpper(r)
		}
		code := byte('0')
		if r >= 'A' && r <= 'Z' {
			code = codes[r-'A']
		} else if r < 'À' {
			continue
		}
		if len(out) == 0 {
			out, last = append(out, r), code
		} else if code != '0' && code != last {
			out, last = append(out, rune(code)), code
		}
	}
	if len(out) == 0 {
		return ""
	}
	return string(out) + "000"[min(len(out)-1, 3):]
}
