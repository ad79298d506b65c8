package syntax

import (
	"reflect"
	"strings"
	"unicode/utf8"

	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// columnDefinition reads a column, and adds the keys and checks that are written on it to e.
func (p *parser) columnDefinition(e *Elements) ColumnDefinition {
	c := ColumnDefinition{Name: p.name()}
	var primary, unique bool
	if p.accept("SERIAL") {
		c.Type.Base, c.NotNull, c.AutoIncrement, unique = value.BigUnsigned, true, true, true
	} else {
		c.Type = p.writtenType(c.Name)
	}
	for more := true; more; {
		switch {
		case p.accept("PRIMARY KEY", "KEY"):
			primary = true
		case p.accept("UNIQUE KEY", "UNIQUE"):
			unique = true
		case p.accept("SERIAL DEFAULT VALUE"):
			c.NotNull, c.AutoIncrement, unique = true, true, true
		case p.sees("CONSTRAINT", "CHECK"):
			check := p.check(p.constraintName())
			check.Column = c.Name
			e.Checks = append(e.Checks, check)
		case p.sees("REFERENCES"):
			e.ForeignKeys = append(e.ForeignKeys, p.references())
		default:
			more = p.columnAttribute(&c)
		}
	}
	if primary {
		e.Keys = append(e.Keys, KeyDefinition{Primary: true, Parts: []KeyPart{{Column: c.Name}}})
	}
	if unique {
		e.Keys = append(e.Keys, KeyDefinition{Unique: true, Parts: []KeyPart{{Column: c.Name}}})
	}
	return c
}

// columnAttribute reads one attribute, or reports that none comes next.
func (p *parser) columnAttribute(c *ColumnDefinition) bool {
	switch {
	case p.accept("NOT NULL"):
		c.Null, c.NotNull = false, true
	case p.accept("NULL"):
		c.Null, c.NotNull = true, false
	case p.accept("DEFAULT"):
		c.Default = p.columnDefault()
	case p.accept("ON UPDATE"):
		c.OnUpdate = p.currentTimestamp()
	case p.accept("AUTO_INCREMENT"):
		c.AutoIncrement = true
	case p.accept("COMMENT"):
		c.Comment = p.validText()
	case p.accept("COLLATE"):
		c.Type.Charset.Collation = p.lowerWord()
	case p.accept("GENERATED ALWAYS AS", "AS"):
		c.Generated = p.storedExpr()
		c.Stored = p.choose("STORED", "VIRTUAL") == "STORED"
	case p.accept("COLUMN_FORMAT", "STORAGE"):
		p.word()
	case p.sees("INVISIBLE"):
		p.refuse("INVISIBLE columns")
	default:
		return p.accept("VISIBLE", "NOT SECONDARY")
	}
	return true
}

func (p *parser) columnDefault() *ColumnDefault {
	switch {
	case p.sees("("):
		return &ColumnDefault{Text: p.storedExpr()}
	case p.sees("-", "+") && p.ahead(1).kind == numberToken:
		defer p.restore(p.depth)
		return &ColumnDefault{Constant: p.unary()}
	}
	if literal := p.literal(); literal != nil {
		return &ColumnDefault{Constant: literal}
	}
	return p.currentTimestamp()
}

func (p *parser) currentTimestamp() *ColumnDefault {
	if p.expect("CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP", "NOW") == "NOW" && !p.sees("(") {
		p.unexpected()
	}
	if p.accept("( )") {
		return &ColumnDefault{}
	}
	return &ColumnDefault{Digits: p.fractionDigits("CURRENT_TIMESTAMP")}
}

// validText reads a string for the catalog, which holds only UTF-8.
func (p *parser) validText() string {
	text := p.quotedText()
	if !utf8.ValidString(text) {
		p.fail(sqlerr.New(sqlerr.InvalidCharacters, "Invalid utf8mb4 character string: '%.16X'", text))
	}
	return text
}

// storedExpr reads an expression in parentheses, and returns text that means the same under the zero Mode.
func (p *parser) storedExpr() string {
	p.expect("(")
	start := p.at
	written := p.expr()
	var text strings.Builder
	for i := start; i < p.at; i++ {
		t := p.tokens[i]
		if i > start && p.tokens[i-1].end < t.start {
			text.WriteByte(' ')
		}
		switch t.kind {
		case stringToken:
			text.WriteString(QuoteText(t.text))
		case quotedToken:
			text.WriteString(texts.QuoteName(t.text))
		default:
			text.WriteString(p.text[t.start:t.end])
		}
	}
	p.expect(")")
	switch again, err := ParseExpr(text.String(), Mode{}); {
	case !utf8.ValidString(text.String()):
		p.refuse("raw bytes in a stored expression; write them as 0x…")
	case err != nil || p.mode != Mode{} && !reflect.DeepEqual(written, again):
		p.refuse("a stored expression whose meaning depends on sql_mode; use CONCAT for ||, and parentheses after NOT")
	}
	return text.String()
}
