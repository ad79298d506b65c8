package syntax

import (
	"strings"

	"bourse/sqlerr"
)

// Export is EXPORT … TO.
type Export struct {
	statement
	// Rows is the table or query, under the name by which PartitionBy knows it.
	Rows Table
	// Ordered is set if the query has an ORDER BY.
	Ordered     bool
	Directory   string
	PartitionBy []Item
	// Options lacks partition_by.
	Options map[string]string
}

const exportForm = "EXPORT table TO 'directory' WITH (format='parquet', partition_by='day,sector'), or EXPORT (SELECT …) TO …"

func (p *parser) export() *Export {
	s := &Export{}
	if p.sees("SELECT", "WITH", "VALUES", "(") {
		q := p.query()
		s.Rows = &Derived{Query: q, Alias: "exported"}
		for ; q != nil && !s.Ordered; q, _ = q.Body.(*Query) {
			s.Ordered = len(q.OrderBy) > 0
		}
	} else {
		p.accept("TABLE")
		s.Rows = &TableName{ObjectName: p.objectName()}
	}
	p.expectOr(exportForm, "TO")
	s.Directory = p.quotedText()
	s.PartitionBy, s.Options = p.partitionClause(), p.optionalOptions()
	s.PartitionBy = append(s.PartitionBy, p.partitionClause()...)
	if text := s.Options["partition_by"]; strings.TrimSpace(text) != "" {
		keys, err := parseAll(text, p.mode, (*parser).onlyPartitionKeys)
		if err != nil {
			p.fail(sqlerr.New(sqlerr.CodeOf(err), "partition_by is a list such as 'sector, DATE(ts) AS day', with odd names in backquotes: %v", err))
		}
		s.PartitionBy = append(s.PartitionBy, keys...)
	}
	delete(s.Options, "partition_by")
	if !p.atEnd() {
		p.expectOr(exportForm)
	}
	return s
}

func (p *parser) partitionClause() []Item {
	if !p.accept("PARTITION BY", "PARTITIONED BY") {
		return nil
	}
	if p.sees("(") {
		return enclosed(p, p.partitionKey)
	}
	return p.partitionKeys()
}

func (p *parser) onlyPartitionKeys() []Item {
	keys := p.partitionKeys()
	if strings.HasPrefix(p.text[p.peek().start:], ";") { // The lexer ends there, and would drop the keys after it.
		p.fail(sqlerr.New(sqlerr.Syntax, "write commas between the keys, not semicolons"))
	}
	return keys
}

func (p *parser) partitionKeys() []Item { return list(p, p.partitionKey) }

func (p *parser) partitionKey() Item {
	parameters := p.parameters
	key := p.item()
	name, isName := key.Expr.(*Name)
	switch {
	case key.Expr == nil || p.parameters > parameters:
		p.fail(sqlerr.New(sqlerr.WrongArguments, "A partition key is a column or an expression, not * or ?"))
	case isName && key.Aliased && !strings.EqualFold(p.tokens[max(p.at-2, 0)].keyword, "AS"):
		p.fail(sqlerr.New(sqlerr.WrongArguments, "Write a comma or AS between '%s' and '%s'", name.Column, key.Label))
	}
	return key
}
