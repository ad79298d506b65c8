package syntax

import "strings"

func (p *parser) set() *Set {
	s := &Set{}
	scope := "" // a scope word holds until the next one
	for more := true; more; more = p.accept(",") {
		if p.ahead(1).kind == wordToken || p.ahead(1).kind == quotedToken {
			if given := p.scope(); given != "" {
				scope = given
			}
		}
		if p.accept("TRANSACTION") {
			return &Set{Settings: list(p, func() Setting { return p.characteristic(scope) })}
		}
		s.Settings = append(s.Settings, p.setting(scope))
		p.atMost(MaxItems, len(s.Settings), "SET")
	}
	return s
}

func (p *parser) characteristic(scope string) Setting {
	setting := Setting{Variable: Variable{System: true, Scope: scope}, NextTransaction: scope == ""}
	if p.accept("ISOLATION LEVEL") {
		level := p.expect("READ UNCOMMITTED", "READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE")
		setting.Variable.Name, setting.Value = "transaction_isolation", Text(strings.ReplaceAll(level, " ", "-"))
	} else {
		readOnly := map[string]string{"READ ONLY": "ON", "READ WRITE": "OFF"}[p.expect("READ ONLY", "READ WRITE")]
		setting.Variable.Name, setting.Value = "transaction_read_only", Text(readOnly)
	}
	return setting
}

func (p *parser) setting(scope string) Setting {
	var setting Setting
	switch {
	case p.accept("NAMES", "CHARACTER SET", "CHAR SET", "CHARSET"):
		return Setting{Names: p.names()}
	case p.peek().kind == userVariableToken:
		setting.Variable = Variable{Name: p.userVariable()}
	case p.sees("@@"):
		setting.Variable = *p.systemVariable()
	default:
		setting.Variable = Variable{Name: p.variableName(), System: true, Scope: scope}
	}
	p.expect("=", ":=")
	t, next := p.peek(), p.ahead(1)
	isBareWord := (next.kind == endToken || next.keyword == ",") && (t.isName() || p.sees("ON", "ALL", "BINARY", "ROW", "SYSTEM"))
	switch {
	case setting.Variable.System && p.accept("DEFAULT"):
	case setting.Variable.System && isBareWord:
		setting.Value = Text(p.word())
	default:
		setting.Value = p.expr()
	}
	return setting
}

func (p *parser) names() *Names {
	names := &Names{}
	if !p.accept("DEFAULT") {
		names.Charset = p.word()
	}
	if p.accept("COLLATE") && !p.accept("DEFAULT") {
		names.Collation = p.word()
	}
	return names
}
