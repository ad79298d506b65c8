package system

import (
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/dolthub/vitess/go/vt/sqlparser"

	"bourse/catalog"
	"bourse/sqlerr"
)

type token struct {
	kind int
	text string
	// bare is set for punctuation and for a word outside quotes: what can be part of the syntax.
	bare bool
	// end is where the token ends in the statement.
	end int
}

// cursor reads a statement token by token. The stock grammar lacks many forms of SHOW and of the account statements,
// and loses parts of others, so all of them are read this way. The first mistake sticks, and finish reports it.
type cursor struct {
	text      string
	tokenizer *sqlparser.Tokenizer
	tokens    []token
	at        int
	err       error
}

func newCursor(text string, ansiQuotes bool) *cursor {
	if ansiQuotes {
		return &cursor{text: text, tokenizer: sqlparser.NewStringTokenizerForAnsiQuotes(text)}
	}
	return &cursor{text: text, tokenizer: sqlparser.NewStringTokenizer(text)}
}

// peek returns the next token, whose kind is 0 at the end and after a mistake.
func (c *cursor) peek() token {
	for c.err == nil && c.at >= len(c.tokens) {
		c.scan()
	}
	if c.err != nil {
		return token{}
	}
	return c.tokens[c.at]
}

func (c *cursor) scan() {
	kind, text := c.tokenizer.Scan()
	t := token{kind: kind, text: string(text), end: max(min(c.tokenizer.Position-1, len(c.text)), 0)}
	switch {
	case kind == sqlparser.COMMENT:
		return
	case kind == sqlparser.FOR_VERSION || kind == sqlparser.FOR_SYSTEM_TIME:
		first, second, _ := strings.Cut(t.text, " ")
		c.tokens = append(c.tokens, token{sqlparser.FOR, first, true, t.end})
		t.kind, t.text, t.bare = sqlparser.ID, second, true
	case kind == sqlparser.ID:
		t.bare = t.end == 0 || !strings.ContainsRune("`\"", rune(c.text[t.end-1]))
	case kind > 0 && kind < 128:
		t.text, t.bare = string(rune(kind)), true
	default:
		t.bare = sqlparser.KeywordString(kind) != ""
	}
	c.tokens = append(c.tokens, t)
}

func (c *cursor) next() token {
	t := c.peek()
	if t.kind != 0 {
		c.at++
	}
	return t
}

// accept moves past the first of the phrases that comes next, and reports whether there was one.
func (c *cursor) accept(phrases ...string) bool {
	start := c.at
	for _, phrase := range phrases {
		matched := true
		for word := range strings.SplitSeq(phrase, " ") {
			if t := c.next(); !t.bare || !strings.EqualFold(t.text, word) {
				matched = false
				break
			}
		}
		if matched {
			return true
		}
		c.at = start
	}
	return false
}

// before reports whether one of the phrases comes next, without moving.
func (c *cursor) before(phrases ...string) bool {
	start := c.at
	found := c.accept(phrases...)
	c.at = start
	return found
}

func (c *cursor) expect(phrase string) {
	if !c.accept(phrase) {
		c.expected(phrase)
	}
}

// expected never repeats the statement's text, which may hold a password.
func (c *cursor) expected(what string) {
	c.fail(sqlerr.New(sqlerr.Syntax, "You have an error in your SQL syntax: expected %s at position %d", what, c.peek().end))
}

func (c *cursor) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *cursor) atEnd() bool { return c.peek().kind == 0 || c.before(";") }

// finish returns the first mistake. A statement calls it before it does anything.
func (c *cursor) finish() error {
	for c.accept(";") {
		continue
	}
	if c.peek().kind != 0 {
		c.expected("the end of the statement")
	}
	return c.err
}

func (t token) isName() bool {
	return t.kind == sqlparser.ID && t.text != "" || t.bare && t.kind >= 128
}

func (c *cursor) name() string {
	if !c.peek().isName() {
		c.expected("a name")
	}
	return c.next().text
}

func (c *cursor) quoted() string {
	if c.peek().kind != sqlparser.STRING {
		c.expected("a quoted string")
	}
	return c.next().text
}

func (c *cursor) nameOrQuoted() string {
	if c.peek().kind == sqlparser.STRING {
		return c.quoted()
	}
	return c.name()
}

func (c *cursor) quotedOrHex() string {
	if kind := c.peek().kind; kind != sqlparser.HEX && kind != sqlparser.HEXNUM {
		return c.quoted()
	}
	decoded, err := hex.DecodeString(strings.TrimPrefix(c.peek().text, "0x"))
	if err != nil {
		c.expected("pairs of hexadecimal digits")
	}
	c.next()
	return string(decoded)
}

func (c *cursor) number() int {
	n, err := strconv.Atoi(c.peek().text)
	if err != nil || c.peek().kind != sqlparser.INTEGRAL {
		c.expected("a number")
	}
	c.next()
	return n
}

// qualifiedName reads [database.]name.
func (c *cursor) qualifiedName() (database, name string) {
	if name = c.name(); c.accept(".") {
		return name, c.name()
	}
	return "", name
}

// account reads user[@host] or CURRENT_USER.
func (c *cursor) account(current catalog.Account) catalog.Account {
	if c.accept("CURRENT_USER ( )", "CURRENT_USER", "USER ( )") {
		return current
	}
	a := catalog.Account{User: c.nameOrQuoted(), Host: anyHost}
	if c.accept("@") {
		a.Host = c.host()
	}
	return a
}

// host reads a quoted host, or the tokens of one such as db.example.com or 10.0.0.1.
func (c *cursor) host() string {
	host := ""
	for c.peek().kind == sqlparser.FLOAT {
		host += c.next().text
	}
	if host == "" {
		for host = c.nameOrQuoted(); c.accept("."); {
			host += "." + c.name()
		}
	}
	if host == "" {
		return anyHost
	}
	return strings.ToLower(host)
}

func (c *cursor) accounts(current catalog.Account) []catalog.Account {
	list := []catalog.Account{c.account(current)}
	for c.accept(",") {
		list = append(list, c.account(current))
	}
	return list
}
