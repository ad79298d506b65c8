package syntax

import "strings"

// bareFunctions need no parentheses.
var bareFunctions = wordSet(`CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER LOCALTIME LOCALTIMESTAMP UTC_DATE
UTC_TIME UTC_TIMESTAMP`)

func (p *parser) primary() Expr {
	p.countTerm()
	if literal := p.literal(); literal != nil {
		return literal
	}
	switch t := p.peek(); {
	case t.kind == userVariableToken:
		p.advance()
		if p.accept(":=") {
			return &Assign{Name: strings.ToLower(t.text), Value: p.expr()}
		}
		return &Variable{Name: strings.ToLower(t.text)}
	case t.kind == symbolToken, t.kind == namedParameterToken:
		return p.punctuated()
	case p.atInterval():
		amount, unit := p.interval()
		p.expect("+")
		p.deeper()
		return NewCall("date_add", p.binary(additive), amount, unit)
	case p.accept("CASE"):
		return p.caseExpr()
	case p.accept("EXISTS"):
		return &Exists{Query: p.subquery()}
	case p.accept("ROW"):
		return &Row{Items: enclosed(p, p.expr)}
	case (t.kind == wordToken || t.kind == quotedToken) && p.ahead(1).keyword == "(":
		return p.call()
	case bareFunctions[t.keyword]:
		return NewCall(strings.ToLower(p.advance().text))
	default:
		return p.column()
	}
}

func (p *parser) punctuated() Expr {
	switch {
	case p.accept("?"):
		p.parameters++
		return &Parameter{Index: p.parameters - 1}
	case p.sees("@@"):
		return p.systemVariable()
	case p.accept("{"):
		return p.escaped()
	case p.atSubquery():
		return &Subquery{Query: p.subquery()}
	}
	items := enclosed(p, p.expr)
	if len(items) > 1 {
		return &Row{Items: items}
	}
	return items[0]
}

// escaped reads the rest of ODBC's {d '…'} or {fn …}.
func (p *parser) escaped() Expr {
	var e Expr
	kind := map[string]string{"D": "DATE", "T": "TIME", "TS": "TIMESTAMP"}[asciiUpper(p.word())]
	if kind != "" && p.peek().kind == stringToken {
		e = p.temporal(kind)
	} else {
		e = p.expr()
	}
	p.expect("}")
	return e
}

func (p *parser) systemVariable() *Variable {
	p.expect("@@")
	v := &Variable{System: true}
	if p.ahead(1).keyword == "." {
		if v.Scope = p.scope(); v.Scope != "" {
			p.expect(".")
		}
	}
	v.Name = p.variableName()
	return v
}

func (p *parser) scope() string {
	return strings.ToLower(strings.Replace(p.choose("GLOBAL", "SESSION", "LOCAL", "PERSIST", "PERSIST_ONLY"), "LOCAL", "SESSION", 1))
}

func (p *parser) variableName() string {
	name := p.word()
	if p.accept(".") {
		name += "." + p.word()
	}
	return strings.ToLower(name)
}

func (p *parser) columnName() *Name {
	name := &Name{Column: p.name()}
	for name.Database == "" && p.accept(".") {
		name.Database, name.Table, name.Column = name.Table, name.Column, p.name()
	}
	return name
}

func (p *parser) column() Expr {
	name := p.columnName()
	switch {
	case p.accept("->"):
		return NewCall("json_extract", name, Text(p.quotedText()))
	case p.accept("->>"):
		return NewCall("json_unquote", NewCall("json_extract", name, Text(p.quotedText())))
	case p.sees("(") && name.Table != "" && name.Database == "":
		return NewCall(strings.ToLower(name.String()), enclosedOrNone(p, p.expr)...)
	default:
		return name
	}
}

func (p *parser) caseExpr() Expr {
	call := NewCall("case")
	if !p.sees("WHEN") {
		call = NewCall("case_of", p.expr())
	}
	for p.expect("WHEN"); ; {
		call.Args = append(call.Args, p.expr())
		p.expect("THEN")
		call.Args = append(call.Args, p.expr())
		if !p.accept("WHEN") {
			break
		}
	}
	if p.accept("ELSE") {
		call.Args = append(call.Args, p.expr())
	}
	p.expect("END")
	return call
}

// valueOrDefault reads what may be stored in a column.
func (p *parser) valueOrDefault() Expr {
	if p.peek().keyword == "DEFAULT" && p.ahead(1).keyword != "(" {
		p.advance()
		return &Default{}
	}
	return p.expr()
}
