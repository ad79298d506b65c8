package system

import (
	"cmp"
	"encoding/hex"
	"strconv"
	"strings"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// cursor reads a statement token by token. The first mistake sticks, and finish reports it.
type cursor struct {
	tokens []syntax.Token
	at     int
	err    error
}

func newCursor(text string, mode syntax.Mode) *cursor {
	return &cursor{tokens: syntax.Scan(text, mode)}
}

// atEnd is also true after a mistake.
func (c *cursor) atEnd() bool { return c.err != nil || c.at == len(c.tokens) }

// peek returns the next token, which is empty at the end.
func (c *cursor) peek() syntax.Token {
	if c.atEnd() {
		return syntax.Token{}
	}
	return c.tokens[c.at]
}

func (c *cursor) next() syntax.Token {
	t := c.peek()
	if !c.atEnd() {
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
			if c.next().Keyword != word {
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
	where := "the end"
	if !c.atEnd() {
		where = "position " + strconv.Itoa(c.peek().End)
	}
	c.fail(sqlerr.New(sqlerr.Syntax, "You have an error in your SQL syntax: expected %s at %s", what, where))
}

func (c *cursor) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// finish returns the first mistake. A statement calls it before it does anything.
func (c *cursor) finish() error {
	if !c.atEnd() {
		c.expected("the end of the statement")
	}
	return c.err
}

func (c *cursor) name() string {
	if !c.peek().IsName() {
		c.expected("a name")
	}
	return c.next().Text
}

func (c *cursor) quoted() string {
	if !c.peek().IsString() {
		c.expected("a quoted string")
	}
	return c.next().Text
}

func (c *cursor) nameOrQuoted() string {
	if c.peek().IsString() {
		return c.quoted()
	}
	return c.name()
}

func (c *cursor) quotedOrHex() string {
	if !c.peek().IsHex() {
		return c.quoted()
	}
	decoded, err := hex.DecodeString(c.peek().Text)
	if err != nil {
		c.expected("pairs of hexadecimal digits")
	}
	c.next()
	return string(decoded)
}

func (c *cursor) number() int {
	n, err := strconv.Atoi(c.peek().Text)
	if err != nil || !c.peek().IsNumber() {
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
	if c.peek().FollowsAt() {
		a.Host = cmp.Or(strings.ToLower(c.next().Text), anyHost)
	}
	return a
}

func (c *cursor) accounts(current catalog.Account) []catalog.Account {
	list := []catalog.Account{c.account(current)}
	for c.accept(",") {
		list = append(list, c.account(current))
	}
	return list
}
