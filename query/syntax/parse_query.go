package syntax

import (
	"math"
	"strconv"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
)

// maxSetOperands bounds a chain of UNIONs.
const maxSetOperands = 5000

func (p *parser) atQuery() bool {
	return p.sees("SELECT", "WITH", "TABLE", "VALUES ROW") || p.atSubquery()
}

// atSubquery tells ((SELECT 1) UNION …) from ((SELECT 1) + 1) by what follows each closing parenthesis.
func (p *parser) atSubquery() bool {
	opened := 0
	for opened <= MaxDepth && p.ahead(opened).keyword == "(" {
		opened++
	}
	first := p.ahead(opened).keyword
	if opened == 0 || !queryStarts[first] || first == "VALUES" && p.ahead(opened+1).keyword != "ROW" {
		return false
	}
	for n, depth := opened, opened; opened > 1 && p.ahead(n).kind != endToken; n++ {
		if depth += nesting[p.ahead(n).keyword]; depth < opened {
			if opened = depth; !queryContinues[p.ahead(n+1).keyword] {
				return false
			}
		}
	}
	return true
}

var (
	queryStarts    = wordSet("SELECT WITH TABLE VALUES")
	queryContinues = wordSet(") UNION INTERSECT EXCEPT ORDER LIMIT")
)

func (p *parser) subquery() *Query {
	p.expect("(")
	q := p.query()
	p.expect(")")
	return q
}

// topQuery reads a query that is a statement, and so may have an INTO.
func (p *parser) topQuery() *Query {
	start := p.at
	q := p.query()
	q.Into, q.Timeout, q.NoCache = p.into, p.hintedTimeout(start), p.noCache
	p.into = nil
	return q
}

func (p *parser) query() *Query {
	defer p.restore(p.depth)
	p.deeper()
	q := &Query{}
	q.With, q.Recursive = p.with()
	q.Body = p.setOperations(func() Body { return p.setOperations(p.operand, "INTERSECT") }, "UNION", "EXCEPT")
	q.OrderBy = p.orderBy()
	q.Limit = p.limit()
	p.intoClause()
	for p.accept("FOR UPDATE", "FOR SHARE", "LOCK IN SHARE MODE") {
		q.Locking = true
		if p.accept("OF") {
			list(p, p.objectName)
		}
		if p.accept("NOWAIT", "SKIP LOCKED") {
			p.refuse("NOWAIT or SKIP LOCKED; a writer locks whole tables")
		}
	}
	p.intoClause()
	return q
}

func (p *parser) with() (tables []CommonTable, recursive bool) {
	if !p.accept("WITH") {
		return nil, false
	}
	recursive = p.accept("RECURSIVE")
	return clauseList(p, "WITH", func() CommonTable {
		table := CommonTable{Name: p.name(), Columns: p.optionalNames()}
		p.expect("AS")
		table.Query = p.subquery()
		return table
	}), recursive
}

func (p *parser) optionalNames() []string {
	if !p.sees("(") {
		return nil
	}
	return enclosed(p, p.name)
}

var setOperators = map[string]SetOperator{"UNION": Union, "INTERSECT": Intersect, "EXCEPT": Except}

func (p *parser) setOperations(operand func() Body, operators ...string) Body {
	left := operand()
	for count := 1; p.sees(operators...); count++ {
		operation := &SetOperation{Operator: setOperators[p.advance().keyword], Left: left}
		operation.All = p.choose("ALL", "DISTINCT") == "ALL"
		if operation.Operator != Union {
			p.deeper()
		}
		if count == maxSetOperands {
			p.fail(sqlerr.New(sqlerr.NestedTooDeep, "The statement combines more than %d queries", maxSetOperands))
		}
		operation.Right = operand()
		left = operation
	}
	return left
}

func (p *parser) operand() Body {
	switch {
	case p.sees("("):
		return p.subquery()
	case p.accept("TABLE"):
		return SelectAll(&TableName{ObjectName: p.objectName()}).Body
	case p.accept("VALUES"):
		return &Values{Rows: longList(p, func() []Expr {
			p.expect("ROW")
			return enclosed(p, p.expr)
		})}
	default:
		return p.selectBlock()
	}
}

func (p *parser) orderBy() []Order {
	if !p.accept("ORDER BY") {
		return nil
	}
	return clauseList(p, "ORDER BY", func() Order { return Order{Expr: p.expr(), Descending: p.choose("ASC", "DESC") == "DESC"} })
}

func (p *parser) limit() *Limit {
	if !p.accept("LIMIT") {
		return nil
	}
	limit := &Limit{Count: p.rowCount()}
	switch {
	case p.accept(","):
		limit.Offset, limit.Count = limit.Count, p.rowCount()
	case p.accept("OFFSET"):
		limit.Offset = p.rowCount()
	}
	return limit
}

func (p *parser) rowCount() Expr {
	if p.sees("?") {
		return p.primary()
	}
	count, err := strconv.ParseUint(p.peek().text, 10, 64)
	if err != nil || p.peek().kind != numberToken {
		p.unexpected()
	}
	p.advance()
	return Integer(int64(min(count, math.MaxInt64)))
}

func (p *parser) intoClause() {
	if p.into != nil || !p.accept("INTO") {
		return
	}
	p.into = &Into{}
	switch {
	case p.accept("OUTFILE"):
		p.into.File = p.quotedText()
		p.into.Format = p.fileFormat()
	case p.accept("DUMPFILE"):
		p.refuse("INTO DUMPFILE")
	default:
		p.into.Variables = list(p, p.userVariable)
	}
}

func (p *parser) userVariable() string {
	if p.peek().kind != userVariableToken {
		p.unexpected()
	}
	return strings.ToLower(p.advance().text)
}

func (p *parser) selectBlock() *Select {
	s := &Select{}
	p.expect("SELECT")
	for option := "ALL"; option != ""; {
		option = p.choose("ALL", "DISTINCT", "DISTINCTROW", "HIGH_PRIORITY", "STRAIGHT_JOIN", "SQL_SMALL_RESULT",
			"SQL_BIG_RESULT", "SQL_BUFFER_RESULT", "SQL_NO_CACHE", "SQL_CALC_FOUND_ROWS")
		s.Distinct = s.Distinct || strings.HasPrefix(option, "DISTINCT")
		p.noCache = p.noCache || option == "SQL_NO_CACHE"
		s.CountsFoundRows = s.CountsFoundRows || option == "SQL_CALC_FOUND_ROWS"
	}
	s.Items = clauseList(p, "The select list", p.item)
	p.intoClause()
	if p.accept("FROM") && !p.accept("DUAL") {
		s.From = p.tables()
	}
	s.Where = p.condition("WHERE")
	if p.accept("GROUP BY") {
		p.grouping(s)
	}
	s.Having = p.condition("HAVING")
	if p.accept("WINDOW") {
		s.Windows = list(p, func() NamedWindow {
			name := p.name()
			p.expect("AS")
			return NamedWindow{Name: name, Window: p.window()}
		})
	}
	s.Qualify = p.condition("QUALIFY")
	return s
}

func (p *parser) condition(keyword string) Expr {
	if !p.accept(keyword) {
		return nil
	}
	return p.expr()
}

func (p *parser) item() Item {
	switch {
	case p.accept("*"):
		return Item{}
	case p.ahead(1).keyword == "." && (p.ahead(2).keyword == "*" || p.ahead(3).keyword == "." && p.ahead(4).keyword == "*"):
		table := p.objectName()
		p.expect(". *")
		return Item{Star: Name{Database: table.Database, Table: table.Name}}
	}
	start := p.at
	item := Item{Expr: p.expr()}
	item.Label = labelOf(item.Expr, p.tokens[start:max(p.at, start+1)], p.since(start))
	if p.accept("AS") || p.peek().isName() && !p.sees("REFRESH EVERY") || p.peek().kind == stringToken {
		if p.peek().kind == stringToken {
			item.Label = p.quotedText()
		} else {
			item.Label = p.name()
		}
		item.Aliased = true
	}
	return item
}

// labelOf returns MySQL's name for a column with no alias.
func labelOf(e Expr, tokens []token, text string) string {
	const longest = 255
	switch e := e.(type) {
	case *Name:
		return e.Column
	case *Literal:
		for _, t := range tokens {
			if t.kind == stringToken && e.Type.IsString() {
				text = strings.TrimLeft(t.text, " \t\r\n")
				break
			}
			if t.kind == numberToken {
				text = t.text
			}
		}
		if e.Type.Kind == value.Null {
			return "NULL"
		}
	}
	text, _, _ = strings.Cut(text, "\x00")
	return strings.ToValidUTF8(text[:min(len(text), longest)], "")
}
