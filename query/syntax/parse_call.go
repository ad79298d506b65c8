package syntax

import (
	"strings"

	"bourse/plan/value"
)

// reservedFunctions are the reserved words that a parenthesis turns into a call.
var reservedFunctions = wordSet(`CHAR CONVERT CUME_DIST DATABASE DEFAULT DENSE_RANK FIRST_VALUE GROUPING IF INSERT INTERVAL LAG
LAST_VALUE LEAD LEFT MATCH MOD NTH_VALUE NTILE PERCENT_RANK RANK REPEAT REPLACE RIGHT ROW_NUMBER SCHEMA VALUES`)

func (p *parser) call() Expr {
	if t := p.peek(); !t.isName() && !reservedFunctions[t.keyword] && !bareFunctions[t.keyword] {
		p.unexpected()
	}
	name := strings.ToLower(p.advance().text)
	p.expect("(")
	e := p.arguments(name)
	p.expect(")")
	if call, ok := e.(*Call); ok {
		if p.accept("FROM LAST", "IGNORE NULLS") {
			p.refuse("FROM LAST or IGNORE NULLS")
		}
		if name == "nth_value" {
			p.accept("FROM FIRST")
		}
		p.accept("RESPECT NULLS")
		if p.accept("OVER") {
			call.Over = p.over()
		}
	}
	return e
}

// arguments reads what is between a call's parentheses.
func (p *parser) arguments(name string) Expr {
	switch name {
	case "cast", "convert":
		return p.cast(name)
	case "default":
		return &Default{Column: p.columnName()}
	case "match":
		p.refuse("full-text search")
	case "extract":
		unit := p.unit()
		p.expect("FROM")
		return NewCall(name, unit, p.expr())
	case "timestampadd", "timestampdiff":
		return p.after(name, p.unit())
	case "get_format":
		return p.after(name, Text(strings.ToLower(p.expect("DATE", "TIME", "DATETIME", "TIMESTAMP"))))
	case "date_add", "date_sub", "adddate", "subdate":
		return p.dateArithmetic(name)
	case "position":
		sought := p.binary(0)
		p.expect("IN")
		return NewCall("locate", sought, p.expr())
	case "substring", "substr":
		return p.substring()
	case "trim":
		return p.trim()
	case "char":
		return p.using(NewCall(name, longList(p, p.expr)...))
	case "convert_currency":
		return p.convertCurrency(name)
	case "npv", "irr", "xnpv", "xirr":
		return p.cashFlows(name)
	case "json_value":
		return p.jsonValue()
	}
	return p.plainArguments(name)
}

func (p *parser) plainArguments(name string) *Call {
	call := NewCall(name)
	call.Distinct = !p.accept("ALL") && p.accept("DISTINCT", "DISTINCTROW")
	if p.sees(")") && name != "count" && !call.Distinct || name == "count" && !call.Distinct && p.accept("*") {
		return call
	}
	call.Args = longList(p, p.namedOrPlain)
	if name == "group_concat" {
		call.OrderBy = p.orderBy()
		if p.accept("SEPARATOR") {
			call.Separator = new(p.bytes())
		}
	}
	return call
}

// bytes reads a string, which may be in hexadecimal.
func (p *parser) bytes() string {
	if kind := p.peek().kind; kind == hexToken || kind == bitsToken {
		return p.literal().Value.Text
	}
	return p.quotedText()
}

func (p *parser) after(name string, first Expr) *Call {
	p.expect(",")
	return NewCall(name, append([]Expr{first}, longList(p, p.expr)...)...)
}

func (p *parser) cast(name string) Expr {
	e := p.expr()
	if name == "convert" && p.sees("USING") {
		return p.using(e)
	}
	p.expect(map[string]string{"cast": "AS", "convert": ","}[name])
	return &Cast{Expr: e, To: p.castType()}
}

func (p *parser) using(e Expr) Expr {
	if !p.accept("USING") {
		return e
	}
	return &Cast{Expr: e, To: p.inCharset(value.VarChar(-1), p.word())}
}

func (p *parser) dateArithmetic(name string) Expr {
	date := p.expr()
	p.expect(",")
	operation := map[bool]string{true: "date_add", false: "date_sub"}[strings.Contains(name, "add")]
	if name != operation && !p.atInterval() {
		return NewCall(operation, date, p.expr(), Text("day"))
	}
	amount, unit := p.interval()
	return NewCall(operation, date, amount, unit)
}

func (p *parser) substring() Expr {
	call := NewCall("substring", p.expr())
	next := map[string]string{"FROM": "FOR", ",": ","}[p.expect("FROM", ",")]
	call.Args = append(call.Args, p.expr())
	if p.accept(next) {
		call.Args = append(call.Args, p.expr())
	}
	return call
}

func (p *parser) trim() Expr {
	side := p.choose("BOTH", "LEADING", "TRAILING")
	var removed Expr = Text(" ")
	if side == "" || !p.sees("FROM") {
		removed = p.expr()
	}
	if side == "" {
		if !p.sees("FROM") {
			return NewCall("trim", removed)
		}
		side = "BOTH"
	}
	p.expect("FROM")
	return NewCall("trim_"+strings.ToLower(side), p.expr(), removed)
}

func (p *parser) jsonValue() Expr {
	null := Null()
	document := p.expr()
	p.expect(",")
	call := NewCall("json_value", document, p.expr(), null, null, null)
	if p.accept("RETURNING") {
		call.Args[2] = &Cast{Expr: null, To: p.castType()}
	}
	for p.sees("NULL", "DEFAULT", "ERROR") {
		var fallback Expr = null
		switch p.advance().keyword {
		case "DEFAULT":
			fallback = p.binary(0)
		case "ERROR":
			p.refuse("ERROR ON EMPTY or ERROR ON ERROR in JSON_VALUE")
		}
		call.Args[map[string]int{"ON EMPTY": 3, "ON ERROR": 4}[p.expect("ON EMPTY", "ON ERROR")]] = fallback
	}
	return call
}

func (p *parser) over() *Window {
	if !p.sees("(") {
		return &Window{Base: p.name()}
	}
	return p.window()
}

func (p *parser) window() *Window {
	w := &Window{}
	p.expect("(")
	if p.peek().isName() && !p.sees("ROWS") {
		w.Base = p.name()
	}
	if p.accept("PARTITION BY") {
		w.Partition = clauseList(p, "PARTITION BY", p.expr)
	}
	w.OrderBy = p.orderBy()
	if unit := p.choose("ROWS", "RANGE"); unit != "" {
		w.Frame = &Frame{Range: unit == "RANGE"}
		between := p.accept("BETWEEN")
		w.Frame.Start = p.bound()
		if between {
			p.expect("AND")
			w.Frame.End = p.bound()
		}
	}
	if p.sees("GROUPS", "EXCLUDE") {
		p.refuse("GROUPS or EXCLUDE in a window frame")
	}
	p.expect(")")
	return w
}

func (p *parser) bound() Bound {
	var b Bound
	switch {
	case p.accept("CURRENT ROW"):
		return b
	case p.sees("INTERVAL"):
		amount, unit := p.interval()
		b.Offset, b.Unit = amount, unit.Value.Text
	case !p.accept("UNBOUNDED"):
		b.Offset = p.primary()
	}
	b.Direction = map[string]int{"PRECEDING": -1, "FOLLOWING": 1}[p.expect("PRECEDING", "FOLLOWING")]
	return b
}
