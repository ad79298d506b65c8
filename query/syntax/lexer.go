package syntax

import (
	"strconv"
	"strings"
)

// serverVersion decides which /*!NNNNN … */ comments are code.
const serverVersion = 80402

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	quotedToken // a name in quotes
	stringToken
	numberToken
	hexToken
	bitsToken
	userVariableToken
	namedParameterToken // :name, which the parser takes for ?
	symbolToken
	rowsToken // packed rows, with the comma before each
	brokenToken
)

type token struct {
	// text is without quotes and escapes. keyword is a word in upper case, or a symbol.
	text, keyword string
	start, end    int
	kind          tokenKind
}

// Mode is the parts of sql_mode that change how text is read.
type Mode struct {
	ANSIQuotes, NoBackslashEscapes, PipesAsConcat, HighNot, RealAsFloat bool
}

// ModeOf reads a value of sql_mode.
func ModeOf(sqlMode string) Mode {
	has := func(name string) bool { return strings.Contains(sqlMode, name) }
	return Mode{has("ANSI_QUOTES"), has("NO_BACKSLASH_ESCAPES"), has("PIPES_AS_CONCAT"), has("HIGH_NOT_PRECEDENCE"), has("REAL_AS_FLOAT")}
}

type lexer struct {
	text string
	at   int
	mode Mode
	// inCode is set inside a comment that is code.
	inCode bool
	last   token
	// packs lets the last rows of a long INSERT become one token, and packed has them.
	packs  bool
	packed packedRows
}

// symbols has each symbol before those that it starts with.
var symbols = []string{"<=>", "->>", "<=", ">=", "<>", "!=", "<<", ">>", "||", "&&", ":=", "=>", "->", "@@"}

func (l *lexer) next() token {
	closed := l.skipBlanks()
	t := token{start: l.at}
	switch {
	case !closed:
		t.kind, l.at = brokenToken, len(l.text)
	case l.at < len(l.text):
		t.kind, t.text = l.read()
	}
	t.end = l.at
	if t.kind == wordToken || t.kind == symbolToken {
		t.keyword = asciiUpper(t.text)
	}
	if t.kind == namedParameterToken {
		t.keyword = "?"
	}
	// After a dot, any word is a name.
	if t.kind == wordToken && l.follows(".", t.start) {
		t.kind, t.keyword = quotedToken, ""
	}
	l.last = t
	return t
}

func (l *lexer) follows(symbol string, at int) bool {
	return l.last.kind == symbolToken && l.last.text == symbol && l.last.end == at
}

// skipBlanks passes spaces and comments. It reports false at a comment that never ends.
func (l *lexer) skipBlanks() bool {
	for l.at < len(l.text) {
		rest := l.text[l.at:]
		switch {
		case rest[0] == ' ' || rest[0] >= '\t' && rest[0] <= '\r':
			l.at++
		case rest[0] == '#' || strings.HasPrefix(rest, "--") && (len(rest) == 2 || rest[2] <= ' '):
			line, _, _ := strings.Cut(rest, "\n")
			l.at += len(line)
		case l.inCode && strings.HasPrefix(rest, "*/"):
			l.at, l.inCode = l.at+2, false
		case strings.HasPrefix(rest, "/*"):
			if !l.comment(rest) {
				return false
			}
		default:
			return true
		}
	}
	return true
}

func (l *lexer) comment(rest string) bool {
	if code, ok := strings.CutPrefix(rest, "/*!"); ok {
		digits := span(code, isDigit)
		if digits < 5 {
			digits = 0
		}
		digits = min(digits, 6)
		if version, _ := strconv.Atoi(code[:digits]); version <= serverVersion {
			l.at, l.inCode = l.at+3+digits, true
			return true
		}
	}
	length := strings.Index(rest[2:], "*/")
	if length >= 0 {
		l.at += length + 4
	}
	return length >= 0
}

func (l *lexer) read() (tokenKind, string) {
	rest := l.text[l.at:]
	afterName := l.last.end == l.at && (l.last.kind == quotedToken || l.last.kind == wordToken && !reserved[l.last.keyword])
	switch c := rest[0]; {
	case c == '\'' || c == '"' && !l.mode.ANSIQuotes:
		return l.quoted(stringToken, !l.mode.NoBackslashEscapes)
	case c == '`' || c == '"':
		return l.quoted(quotedToken, false)
	case c == '@' && !strings.HasPrefix(rest, "@@"):
		return l.userVariable()
	case isDigit(c) && !l.follows(".", l.at), c == '.' && len(rest) > 1 && isDigit(rest[1]) && !afterName:
		return l.number(rest)
	case len(rest) > 1 && rest[1] == '\'' && (c|0x20 == 'x' || c|0x20 == 'b'):
		return l.quotedDigits(c|0x20 == 'x')
	case c == '$' && strings.Contains(rest[1:span(rest, isWordByte)], "$"):
		return brokenToken, l.take(1) // $tag$ quotes a routine's body, and clients probe for that
	case c == ':' && len(rest) > 1 && isWordByte(rest[1]) && !isDigit(rest[1]):
		return namedParameterToken, l.take(1 + span(rest[1:], isWordByte))[1:]
	case isWordByte(c):
		return wordToken, l.take(span(rest, isWordByte))
	}
	if strings.IndexByte("<>-!|&:=@", rest[0]) >= 0 {
		for _, symbol := range symbols {
			if strings.HasPrefix(rest, symbol) {
				return symbolToken, l.take(len(symbol))
			}
		}
	}
	return symbolToken, l.take(1)
}

func (l *lexer) take(length int) string {
	l.at += length
	return l.text[l.at-length : l.at]
}

func (l *lexer) userVariable() (tokenKind, string) {
	l.at++
	rest := l.text[l.at:]
	if rest != "" && strings.IndexByte("'\"`", rest[0]) >= 0 {
		return l.quoted(userVariableToken, false)
	}
	return userVariableToken, l.take(span(rest, func(c byte) bool { return isWordByte(c) || c == '.' }))
}

func span(s string, matches func(byte) bool) int {
	n := 0
	for n < len(s) && matches(s[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool    { return c >= '0' && c <= '9' }
func isBitDigit(c byte) bool { return c == '0' || c == '1' }
func isHexDigit(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' }
func isWordByte(c byte) bool {
	return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c == '$' || c >= 0x80
}

// asciiUpper leaves other letters alone, so that no name with a dotless i becomes a keyword.
func asciiUpper(s string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' {
			return r - 'a' + 'A'
		}
		return r
	}, s)
}
