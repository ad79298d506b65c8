package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"bourse/secret"
	"bourse/sqlerr"
)

// Parsed is the first statement of a text.
type Parsed struct {
	Statement Statement
	// Text is the statement's own, and Rest is empty unless another statement follows.
	Text, Rest string
	Parameters int
}

// Parse reads the first statement of a text.
func Parse(text string, mode Mode) (Parsed, error) {
	return newParser(&lexer{text: text, mode: mode}).parsed()
}

// parsed reads the statement, and finds out whether another follows.
func (p *parser) parsed() (Parsed, error) {
	text := p.text
	parsed := Parsed{Text: strings.TrimSpace(text[:p.tokens[len(p.tokens)-1].start])}
	if p.lexer.hasMore() {
		parsed.Rest = text[p.tokens[len(p.tokens)-1].start+1:]
	}
	if p.atEnd() && strings.Trim(text, " \t\r\n;") == "" {
		return parsed, sqlerr.New(sqlerr.EmptyQuery, "Query was empty")
	}
	parsed.Statement = p.statement()
	parsed.Parameters = p.parameters
	return parsed, p.finish()
}

// ParseExpr reads an expression that the catalog keeps.
func ParseExpr(text string, mode Mode) (Expr, error) { return parseAll(text, mode, (*parser).expr) }

// ParseQuery reads a query that the catalog keeps.
func ParseQuery(text string, mode Mode) (*Query, error) { return parseAll(text, mode, (*parser).query) }

func parseAll[T any](text string, mode Mode, rule func(*parser) T) (T, error) {
	p := newParser(&lexer{text: text, mode: mode})
	tree := rule(p)
	return tree, p.finish()
}

// parser reads one statement. After the first failure it stays at the end, so that every rule returns at once.
type parser struct {
	text       string
	mode       Mode
	tokens     []token
	at         int
	depth      int
	parameters int
	terms      int
	// into is the INTO clause, wherever in the query it stood.
	into *Into
	// noCache is set by SQL_NO_CACHE.
	noCache bool
	// lexer stands behind the statement. It has the rows of a rowsToken, until an INSERT takes them.
	lexer    *lexer
	err      error
	failedAt tokenKind
}

func newParser(l *lexer) *parser {
	tokens, whole := l.statement()
	p := &parser{text: l.text, mode: l.mode, tokens: tokens, lexer: l}
	if !whole {
		p.fail(errTooManyTokens)
	}
	return p
}

func (p *parser) finish() error {
	if !p.atEnd() {
		p.unexpected()
	}
	return p.err
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err, p.failedAt = err, p.peek().kind
	}
	p.at = len(p.tokens) - 1
}

func (p *parser) unexpected() {
	if p.err != nil { // Every open rule fails in turn, and the search for secrets reads the whole text.
		p.fail(p.err)
		return
	}
	start := p.peek().start
	first, end := p.tokens[0].start, p.tokens[len(p.tokens)-1].end
	near := p.text[start:end]
	if safe := first + secret.SafeLength(p.text[first:end]); safe < end {
		near = p.text[min(start, max(first, safe-20)):safe] + " …"
	}
	near = strings.ToValidUTF8(near[:min(len(near), 80)], "")
	line := 1 + strings.Count(p.text[:start], "\n")
	p.fail(sqlerr.New(sqlerr.Syntax, "You have an error in your SQL syntax near '%s' at line %d", near, line))
}

func (p *parser) refuse(what string) { p.fail(sqlerr.Unsupported("%s", what)) }

func (p *parser) peek() *token { return &p.tokens[p.at] }

func (p *parser) ahead(n int) *token { return &p.tokens[min(p.at+n, len(p.tokens)-1)] }

func (p *parser) atEnd() bool { return p.peek().kind == endToken }

func (p *parser) advance() *token {
	t := p.peek()
	p.at = min(p.at+1, len(p.tokens)-1)
	return t
}

// match returns how many tokens a phrase of keywords and symbols covers here, or 0.
func (p *parser) match(phrase string) int {
	for n := 0; ; n++ {
		keyword := p.ahead(n).keyword
		rest, ok := strings.CutPrefix(phrase, keyword)
		switch {
		case !ok || keyword == "":
			return 0
		case rest == "":
			return n + 1
		case rest[0] != ' ':
			return 0
		}
		phrase = rest[1:]
	}
}

// sees reports whether one of the phrases comes next.
func (p *parser) sees(phrases ...string) bool {
	for _, phrase := range phrases {
		if p.match(phrase) > 0 {
			return true
		}
	}
	return false
}

// choose passes the first of the phrases that comes next, and returns it, or "".
func (p *parser) choose(phrases ...string) string {
	for _, phrase := range phrases {
		if n := p.match(phrase); n > 0 {
			p.at += n
			return phrase
		}
	}
	return ""
}

func (p *parser) accept(phrases ...string) bool { return p.choose(phrases...) != "" }

func (p *parser) expect(phrases ...string) string {
	chosen := p.choose(phrases...)
	if chosen == "" {
		p.unexpected()
	}
	return chosen
}

// since returns the text from the token at position start to the last one passed.
func (p *parser) since(start int) string {
	if p.at <= start {
		return ""
	}
	return p.text[p.tokens[start].start:p.tokens[p.at-1].end]
}

// source is since for text that is stored: it has no comments, so none is left half open.
func (p *parser) source(start int) string {
	var text strings.Builder
	for i := start; i < p.at; i++ {
		t := p.tokens[i]
		if i > start && p.tokens[i-1].end < t.start {
			text.WriteByte(' ')
		}
		text.WriteString(p.text[t.start:t.end])
	}
	return text.String()
}

func (t *token) isName() bool {
	return t.kind == quotedToken || t.kind == wordToken && !reserved[t.keyword]
}

func (p *parser) name() string {
	if !p.peek().isName() {
		p.unexpected()
	}
	name := p.advance().text
	if !utf8.ValidString(name) {
		p.fail(sqlerr.New(sqlerr.InvalidCharacters, "Invalid utf8mb4 character string: %+q", name))
	}
	return name
}

// word reads a name, a string or any keyword.
func (p *parser) word() string {
	if kind := p.peek().kind; kind != wordToken && kind != quotedToken && kind != stringToken {
		p.unexpected()
	}
	return p.advance().text
}

func (p *parser) quotedText() string {
	if p.peek().kind != stringToken {
		p.unexpected()
	}
	return p.advance().text
}

func (p *parser) integer() int64 {
	n, err := strconv.ParseInt(p.peek().text, 10, 64)
	if err != nil || p.peek().kind != numberToken {
		p.unexpected()
	}
	p.advance()
	return n
}

func (p *parser) objectName() ObjectName {
	name := ObjectName{Name: p.name()}
	if p.sees(".") && p.ahead(1).keyword != "*" {
		p.advance()
		name.Database, name.Name = name.Name, p.name()
	}
	return name
}

// list reads from one to MaxItems items with commas between them.
func list[T any](p *parser, item func() T) []T { return clauseList(p, "A list", item) }

// longList is list for values and rows, of which there may be more.
func longList[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.accept(",") {
		items = append(items, item())
	}
	return items
}

// enclosed reads a list in parentheses.
func enclosed[T any](p *parser, item func() T) []T {
	p.expect("(")
	items := list(p, item)
	p.expect(")")
	return items
}

// enclosedOrNone is enclosed for a list that may be empty.
func enclosedOrNone[T any](p *parser, item func() T) []T {
	if p.accept("( )") {
		return []T{}
	}
	return enclosed(p, item)
}
