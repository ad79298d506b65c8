package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/sqlerr"
)

// eventStatement returns nil, having passed nothing, unless the statement is about an event.
func (p *parser) eventStatement() Statement {
	if p.accept("DROP EVENT") {
		return &DropEvent{IfExists: p.accept("IF EXISTS"), Name: p.objectName()}
	}
	start := p.at
	verb := p.choose("CREATE", "ALTER")
	s := &DefineEvent{Alter: verb == "ALTER"}
	if verb != "" && p.accept("DEFINER =") {
		s.Definer = new(p.account())
	}
	if verb == "" || !p.accept("EVENT") {
		if p.err == nil {
			p.at = start
		}
		return nil
	}
	s.IfNotExists, s.Name = !s.Alter && p.accept("IF NOT EXISTS"), p.objectName()
	clauses := p.at
	if p.eventClauses(s); p.at == clauses {
		p.unexpected()
	}
	return s
}

func (p *parser) eventClauses(s *DefineEvent) {
	if !s.Alter || p.sees("ON SCHEDULE") {
		p.expect("ON SCHEDULE")
		s.Schedule = p.schedule()
	}
	if p.accept("ON COMPLETION") {
		s.Preserve = new(p.expect("PRESERVE", "NOT PRESERVE") == "PRESERVE")
	}
	if s.Alter && p.accept("RENAME TO") {
		s.RenameTo = new(p.objectName())
	}
	if state := p.choose("ENABLE", "DISABLE ON REPLICA", "DISABLE ON SLAVE", "DISABLE"); state != "" {
		s.Enabled = new(state == "ENABLE")
	}
	if p.accept("COMMENT") {
		s.Comment = new(p.validText())
	}
	if !s.Alter || p.sees("DO") {
		p.expect("DO")
		p.eventBody(s)
	}
}

func (p *parser) schedule() *Schedule {
	if p.expect("AT", "EVERY") == "AT" {
		return &Schedule{Starts: p.expr()}
	}
	s := &Schedule{Every: p.expr()}
	if !p.atEnd() && !p.sees("STARTS", "ENDS", "ON", "RENAME", "ENABLE", "DISABLE", "COMMENT", "DO") {
		s.Unit = p.unit().Value.Text
	}
	if p.accept("STARTS") {
		s.Starts = p.expr()
	}
	if p.accept("ENDS") {
		s.Ends = p.expr()
	}
	return s
}

func (p *parser) eventBody(s *DefineEvent) {
	start := p.at
	if p.accept("BEGIN") {
		for !p.atEnd() && !p.sees("END") {
			s.Statements = append(s.Statements, p.eventStep())
			p.expect(";")
		}
		p.expect("END")
	} else {
		s.Statements = []string{p.eventStep()}
	}
	if s.Body = p.source(start); !utf8.ValidString(s.Body) {
		p.refuse("raw bytes in an event; write them as 0x…")
	}
}

// eventStep checks one statement of an event, and returns its text.
func (p *parser) eventStep() string {
	if p.sees("DECLARE", "IF", "CASE", "WHILE", "REPEAT", "LOOP", "BEGIN") {
		p.refuse(p.peek().keyword + " in an event, which holds plain statements")
	}
	start, connects := p.at, p.sees("CREATE SOURCE", "CREATE SINK", "ALTER SOURCE", "ALTER SINK")
	for !p.atEnd() && !p.sees(";") {
		p.advance()
	}
	text, tokens := p.source(start), p.tokens[min(start, p.at):p.at]
	if text == "" {
		p.unexpected()
	}
	// Checked before parsing, so that events cannot nest without end.
	if len(tokens) > 0 && definesEvent(tokens) && hasKeyword(tokens, "DO") {
		p.fail(sqlerr.New(sqlerr.EventRecursion, "Recursion of EVENT DDL statements is forbidden when body is present"))
		return text
	}
	parsed, err := Parse(text, p.mode)
	administer, _ := parsed.Statement.(*Administer)
	load, _ := parsed.Statement.(*LoadData)
	_, backsUp := parsed.Statement.(*Backup)
	switch {
	case connects && hasKeyword(tokens, "WITH"), administer != nil && hasKeyword(tokens, "IDENTIFIED", "PASSWORD"):
		p.refuse("passwords, or the options of a source or sink, in an event, whose text others may read")
	case err != nil:
		p.fail(err)
	case parsed.Parameters > 0:
		p.refuse("? in an event")
	case load != nil && load.Local:
		p.refuse("LOAD DATA LOCAL in an event, which has no client")
	case backsUp:
		p.refuse("BACKUP in an event, which has no client to keep it; have cron run bourse backup")
	}
	return text
}

func hasKeyword(tokens []token, keywords ...string) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return slices.Contains(keywords, t.keyword) })
}

const longestEventHead = 7 // CREATE DEFINER = CURRENT_USER ( ) EVENT

// definesEvent reports whether a statement's first tokens are those of CREATE EVENT or ALTER EVENT.
func definesEvent(tokens []token) bool {
	return hasKeyword(tokens[:1], "CREATE", "ALTER") && len(tokens) > 2 && hasKeyword(tokens[1:2], "EVENT", "DEFINER") &&
		hasKeyword(tokens[:min(len(tokens), longestEventHead)], "EVENT")
}

// opensBlock reports whether tokens end in the BEGIN of an event's body, inside which a semicolon ends nothing.
func opensBlock(tokens []token) bool {
	n := len(tokens)
	return n > 2 && tokens[n-1].keyword == "BEGIN" && tokens[n-2].keyword == "DO" && definesEvent(tokens)
}

func closesBlock(tokens []token) bool {
	n := len(tokens)
	return tokens[n-1].keyword == "END" && hasKeyword(tokens[n-2:n-1], ";", "BEGIN")
}

// period reads a length of time: '5m', 5 MINUTE or INTERVAL 5 MINUTE.
func (p *parser) period() string {
	if p.accept("INTERVAL"); p.peek().kind != numberToken && p.peek().kind != stringToken {
		p.unexpected()
	}
	amount := p.advance().text
	if units[strings.TrimSuffix(p.peek().keyword, "S")] {
		return amount + " " + strings.ToLower(p.advance().text)
	}
	return amount
}

// retentionOption reads a table's retention, or reports that it does not come next.
func (p *parser) retentionOption(o *TableOptions) bool {
	r := &Retention{}
	switch {
	case p.accept("REMOVE TTL", "REMOVE RETENTION"):
	case p.sees("WITH ( RETENTION", "WITH ( RETENTION_COLUMN", "SET ( RETENTION", "SET ( RETENTION_COLUMN"):
		p.advance()
		enclosed(p, func() string {
			if p.expect("RETENTION =", "RETENTION_COLUMN =", "COLUMN =") == "RETENTION =" {
				r.Period = p.period()
			} else {
				r.Column = p.word()
			}
			return ""
		})
	case !p.option("RETENTION", "SET RETENTION", "TTL", "MODIFY TTL"):
		return false
	case p.ahead(1).keyword == "+":
		r.Column = p.name()
		p.advance()
		r.Period = p.period()
	case !p.accept("NONE"):
		if r.Period = p.period(); p.accept("ON") {
			r.Column = p.name()
		}
		if p.accept("TIME ZONE") {
			r.TimeZone = p.validText()
		}
	}
	o.Retention = r
	return true
}
