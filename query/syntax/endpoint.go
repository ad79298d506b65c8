package syntax

import (
	"slices"
	"unicode/utf8"

	"bourse/sqlerr"
)

// CreateEndpoint is CREATE ENDPOINT. Its Text has :name for each parameter.
type CreateEndpoint struct {
	definition
	Name                   ObjectName
	IfNotExists, OrReplace bool
	Comment, Text          string
}

// DropEndpoint is DROP ENDPOINT.
type DropEndpoint struct {
	definition
	Name     ObjectName
	IfExists bool
}

func (p *parser) endpointStatement() Statement {
	switch word := p.choose("CREATE ENDPOINT", "CREATE OR REPLACE ENDPOINT", "DROP ENDPOINT"); word {
	case "":
		return nil
	case "DROP ENDPOINT":
		return &DropEndpoint{IfExists: p.accept("IF EXISTS"), Name: p.objectName()}
	default:
		return p.createEndpoint(word != "CREATE ENDPOINT")
	}
}

func (p *parser) createEndpoint(orReplace bool) *CreateEndpoint {
	s := &CreateEndpoint{OrReplace: orReplace, IfNotExists: !orReplace && p.accept("IF NOT EXISTS"), Name: p.objectName()}
	if p.option("COMMENT") {
		s.Comment = p.validText()
	}
	p.expectOr("CREATE ENDPOINT name [COMMENT 'text'] AS SELECT … WHERE account = :account", "AS")
	start := p.at
	for !p.atEnd() {
		p.advance()
	}
	switch s.Text = p.source(start); {
	case slices.ContainsFunc(p.tokens[start:p.at], func(t token) bool { return t.isVariable() && t.kind != namedParameterToken }):
		p.fail(sqlerr.New(sqlerr.ViewHasVariable, "An endpoint's SELECT has no variable and no ?: write a parameter as :name"))
	case !utf8.ValidString(s.Text):
		p.refuse("raw bytes in an endpoint; write them as 0x…")
	}
	return s
}

// IsReadOnly reports whether a statement is a SELECT that neither writes nor locks.
func IsReadOnly(statement Statement) bool {
	q, isQuery := statement.(*Query)
	return isQuery && q.Into == nil && !q.Locking
}

// ErrNotReadOnly refuses any other statement where only such a one may stand.
var ErrNotReadOnly = sqlerr.New(sqlerr.ReadOnlyTransaction, "Only one SELECT may stand here, with no INTO or FOR UPDATE")

// ParseReadOnly reads a text that must be one such statement.
func ParseReadOnly(text string, mode Mode) (*Query, error) {
	parsed, err := Parse(text, mode)
	if err != nil {
		return nil, err
	}
	if !IsReadOnly(parsed.Statement) || parsed.Rest != "" {
		return nil, ErrNotReadOnly
	}
	return parsed.Statement.(*Query), nil
}
