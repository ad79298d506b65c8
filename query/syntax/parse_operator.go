package syntax

import "strings"

func (p *parser) expr() Expr {
	defer p.restore(p.depth)
	p.deeper()
	if p.atLoneLiteral() {
		return p.primary()
	}
	return p.chain("or", p.exclusiveOr, "OR", "||")
}

// atLoneLiteral spares the values of a long INSERT the descent through every level of precedence.
func (p *parser) atLoneLiteral() bool {
	kind, next := p.peek().kind, p.ahead(1).keyword
	return (kind == numberToken || kind == stringToken) && (next == "," || next == ")")
}

// chain reads operands joined by an operator that takes any number of them.
func (p *parser) chain(name string, operand func() Expr, spellings ...string) Expr {
	first := operand()
	if !p.sees(spellings...) {
		return first
	}
	call := NewCall(name, first)
	for p.accept(spellings...) {
		call.Args = append(call.Args, operand())
	}
	return call
}

func (p *parser) exclusiveOr() Expr {
	left := p.chain("and", p.negation, "AND", "&&")
	for p.accept("XOR") {
		p.deeper()
		left = NewCall("xor", left, p.chain("and", p.negation, "AND", "&&"))
	}
	return left
}

func (p *parser) negation() Expr {
	defer p.restore(p.depth)
	if !p.mode.HighNot && p.accept("NOT") {
		p.deeper()
		return NewCall("not", p.negation())
	}
	return p.comparison()
}

func negatedIf(negated bool, e Expr) Expr {
	if negated {
		return NewCall("not", e)
	}
	return e
}

var truthTests = map[string]string{"NULL": "isnull", "UNKNOWN": "isnull", "TRUE": "istrue", "FALSE": "isfalse"}

func (p *parser) comparison() Expr {
	left := p.predicate()
	for {
		switch op := p.choose("IS", "=", "<=>", "<>", "!=", "<", "<=", ">", ">="); op {
		case "":
			return left
		case "IS":
			negated := p.accept("NOT")
			left = negatedIf(negated, NewCall(truthTests[p.expect("NULL", "UNKNOWN", "TRUE", "FALSE")], left))
		default:
			left = p.compared(left, strings.Replace(op, "!=", "<>", 1))
		}
		p.deeper()
	}
}

func (p *parser) compared(left Expr, op string) Expr {
	if op != "<=>" && p.sees("ANY (", "SOME (", "ALL (") {
		all := p.advance().keyword == "ALL"
		return &Quantified{Left: left, Op: op, All: all, Query: p.subquery()}
	}
	return NewCall(op, left, p.predicate())
}

func (p *parser) predicate() Expr {
	left := p.binary(0)
	negated := p.sees("NOT IN", "NOT BETWEEN", "NOT LIKE", "NOT REGEXP", "NOT RLIKE") && p.accept("NOT")
	switch p.choose("IN", "BETWEEN", "LIKE", "REGEXP", "RLIKE", "SOUNDS LIKE", "MEMBER OF", "MEMBER") {
	case "":
		return left
	case "IN":
		if p.atSubquery() {
			return negatedIf(negated, &Quantified{Left: left, Op: "=", Query: p.subquery()})
		}
		p.expect("(")
		items := longList(p, p.expr)
		p.expect(")")
		return negatedIf(negated, NewCall("in", append([]Expr{left}, items...)...))
	case "BETWEEN":
		low := p.binary(0)
		p.expect("AND")
		p.deeper()
		return negatedIf(negated, NewCall("between", left, low, p.predicate()))
	case "LIKE":
		like := NewCall("like", left, p.binary(0))
		if p.accept("ESCAPE") {
			like.Args = append(like.Args, p.unary())
		} else if p.mode.NoBackslashEscapes {
			like.Args = append(like.Args, Text(""))
		}
		return negatedIf(negated, like)
	case "SOUNDS LIKE":
		return NewCall("=", NewCall("soundex", left), NewCall("soundex", p.binary(0)))
	case "MEMBER OF", "MEMBER":
		return NewCall("member_of", left, p.parenthesized())
	default:
		return negatedIf(negated, NewCall("regexp_like", left, p.binary(0)))
	}
}

func (p *parser) parenthesized() Expr {
	p.expect("(")
	e := p.expr()
	p.expect(")")
	return e
}

type binaryOperator struct {
	name       string
	precedence int
}

const additive = 4

var binaryOperators = map[string]binaryOperator{
	"|": {"|", 1}, "&": {"&", 2}, "<<": {"<<", 3}, ">>": {">>", 3}, "+": {"+", additive}, "-": {"-", additive},
	"*": {"*", 5}, "/": {"/", 5}, "%": {"%", 5}, "MOD": {"%", 5}, "DIV": {"div", 5}, "^": {"^", 6}, "||": {"concat", 7},
}

// binary reads operators that bind more tightly than above.
func (p *parser) binary(above int) Expr {
	defer p.restore(p.depth)
	left := p.unary()
	for {
		op := binaryOperators[p.peek().keyword]
		if op.precedence <= above || op.name == "concat" && !p.mode.PipesAsConcat {
			return left
		}
		p.advance()
		p.deeper()
		if op.precedence == additive && p.atInterval() {
			amount, unit := p.interval()
			left = NewCall(map[string]string{"+": "date_add", "-": "date_sub"}[op.name], left, amount, unit)
		} else {
			left = NewCall(op.name, left, p.binary(op.precedence))
		}
	}
}

var unaryOperators = map[string]string{"-": "neg", "+": "", "~": "~", "!": "not", "BINARY": "binary"}

func (p *parser) unary() Expr {
	name, ok := unaryOperators[p.peek().keyword]
	if p.mode.HighNot && p.sees("NOT") {
		name, ok = "not", true
	}
	if !ok {
		e := p.primary()
		for p.accept("COLLATE") {
			p.deeper()
			e = &Collate{Expr: e, Name: strings.ToLower(p.word())}
		}
		return e
	}
	p.advance()
	p.deeper()
	if name == "" {
		return p.unary()
	}
	return NewCall(name, p.unary())
}

// atInterval tells INTERVAL (a) DAY from the function INTERVAL(a, b).
func (p *parser) atInterval() bool {
	if !p.sees("INTERVAL (") {
		return p.sees("INTERVAL")
	}
	for n, depth := 2, 1; depth > 0 && p.ahead(n).kind != endToken; n++ {
		keyword := p.ahead(n).keyword
		if keyword == "," && depth == 1 {
			return false
		}
		depth += nesting[keyword]
	}
	return true
}

var nesting = map[string]int{"(": 1, ")": -1}

func (p *parser) interval() (amount Expr, unit *Literal) {
	p.expect("INTERVAL")
	amount = p.expr()
	return amount, p.unit()
}

var units = wordSet(`MICROSECOND SECOND MINUTE HOUR DAY WEEK MONTH QUARTER YEAR SECOND_MICROSECOND MINUTE_MICROSECOND
MINUTE_SECOND HOUR_MICROSECOND HOUR_SECOND HOUR_MINUTE DAY_MICROSECOND DAY_SECOND DAY_MINUTE DAY_HOUR YEAR_MONTH`)

func (p *parser) unit() *Literal {
	unit := strings.TrimPrefix(p.peek().keyword, "SQL_TSI_")
	if !units[unit] {
		p.unexpected()
	}
	p.advance()
	return Text(strings.ToLower(unit))
}
