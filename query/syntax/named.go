package syntax

import "strings"

// NamedArgument is the name of the call that stands for `name => value` among a scalar function's arguments.
const NamedArgument = "=>"

// SplitNamed returns an argument's name, which is empty if it has none, and its value.
func SplitNamed(argument Expr) (string, Expr) {
	if call, ok := argument.(*Call); ok && call.Name == NamedArgument {
		return call.Args[0].(*Literal).Value.Text, call.Args[1]
	}
	return "", argument
}

func (p *parser) namedOrPlain() Expr {
	if p.ahead(1).keyword != "=>" {
		return p.expr()
	}
	name := Text(strings.ToLower(p.word()))
	p.advance()
	return NewCall(NamedArgument, name, p.expr())
}
