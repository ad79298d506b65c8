package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/sqlerr"
)

func (p *parser) definition() Definition {
	switch p.expect("CREATE", "ALTER", "DROP", "RENAME TABLE", "RENAME TABLES", "TRUNCATE") {
	case "CREATE":
		return p.create()
	case "ALTER":
		return p.alter()
	case "DROP":
		return p.drop()
	case "TRUNCATE":
		p.accept("TABLE")
		return &Truncate{Table: p.objectName()}
	default:
		return &RenameTables{Renames: list(p, func() Rename {
			from := p.objectName()
			p.expect("TO")
			return Rename{From: from, To: p.objectName()}
		})}
	}
}

func (p *parser) create() Definition {
	switch {
	case p.accept("DATABASE", "SCHEMA"):
		return p.createDatabase()
	case p.accept("TABLE"):
		return p.createTable(false)
	case p.accept("OR REPLACE TABLE"):
		s := p.createTable(false)
		s.OrReplace = true
		return s
	case p.accept("TEMPORARY TABLE"):
		return p.createTable(true)
	case p.sees("INDEX", "UNIQUE", "FULLTEXT", "SPATIAL"):
		return p.createIndex()
	case p.accept("SOURCE"):
		return p.createSource()
	default:
		return p.view(&CreateView{OrReplace: p.accept("OR REPLACE")})
	}
}

func (p *parser) alter() Definition {
	switch {
	case p.accept("DATABASE", "SCHEMA"):
		s := &AlterDatabase{}
		if !p.sees("CHARSET", "ENCRYPTION") {
			s.Name = p.optionalName()
		}
		p.databaseOptions(&s.Charset)
		return s
	case p.accept("TABLE"):
		return p.alterTable()
	case p.accept("SOURCE"):
		s := &AlterSource{Name: p.objectName(), Pause: p.accept("PAUSE")}
		if s.Resume = !s.Pause && p.accept("RESUME"); !s.Pause && !s.Resume {
			s.Options = p.sourceOptions()
		}
		return s
	default:
		return p.view(&CreateView{Alter: true})
	}
}

func (p *parser) drop() Definition {
	switch {
	case p.accept("DATABASE", "SCHEMA"):
		return &DropDatabase{IfExists: p.accept("IF EXISTS"), Name: p.name()}
	case p.accept("INDEX"):
		return p.dropIndex()
	case p.accept("SOURCE"):
		return &DropSource{IfExists: p.accept("IF EXISTS"), Name: p.objectName()}
	}
	p.refuseOtherObjects()
	s := &Drop{Noun: "TABLE", Temporary: p.accept("TEMPORARY TABLE", "TEMPORARY TABLES")}
	if !s.Temporary && !p.accept("TABLE", "TABLES") {
		s.Noun = p.expect("VIEW", "MATERIALIZED VIEW", "CUBE")
	}
	s.IfExists, s.Names = p.accept("IF EXISTS"), list(p, p.objectName)
	p.accept("RESTRICT", "CASCADE")
	return s
}

var otherObjects = map[string]string{
	"TRIGGER": "triggers", "PROCEDURE": "stored procedures", "FUNCTION": "stored functions", "AGGREGATE": "loadable functions",
	"TABLESPACE": "tablespaces", "SERVER": "CREATE SERVER and its kin", "RESOURCE": "resource groups",
}

func (p *parser) refuseOtherObjects() {
	if what := otherObjects[p.peek().keyword]; what != "" {
		p.refuse(what)
	}
}

func (p *parser) createDatabase() *CreateDatabase {
	s := &CreateDatabase{IfNotExists: p.accept("IF NOT EXISTS"), Name: p.name()}
	for {
		switch {
		case p.option("ENGINE"):
			s.Engine = p.word()
		case p.option("CONNECTION"):
			s.Connection = p.validText()
		case !p.sharedOption(&s.Charset):
			p.databaseOptions(&s.Charset)
			return s
		}
	}
}

func (p *parser) databaseOptions(c *Charset) {
	for p.sharedOption(c) {
		continue
	}
	switch {
	case p.sees("ENGINE", "CONNECTION"):
		p.refuse("changing a database's ENGINE or CONNECTION; drop it and create it again")
	case p.sees("READ ONLY"):
		p.refuse("READ ONLY databases; revoke privileges instead")
	}
}

func (p *parser) view(s *CreateView) *CreateView {
	if p.accept("ALGORITHM =") {
		p.expect("UNDEFINED", "MERGE", "TEMPTABLE")
	}
	if p.accept("DEFINER =") {
		s.Definer = new(p.account())
	}
	if p.accept("SQL SECURITY") {
		s.Security = p.expect("DEFINER", "INVOKER")
	}
	p.refuseOtherObjects()
	p.expect("VIEW")
	s.IfNotExists = !s.Alter && !s.OrReplace && p.accept("IF NOT EXISTS")
	s.Name, s.Columns = p.objectName(), p.optionalNames()
	if p.expect("AS DEFINITION", "AS") == "AS" {
		s.Text = p.viewText()
	} else {
		s.Recipe = p.validText()
	}
	return s
}

// ParseView checks a view's query, and returns it as the catalog keeps it.
func ParseView(text string, mode Mode) (string, error) {
	return parseAll(text, mode, (*parser).viewText)
}

func (p *parser) viewText() string {
	start := p.at
	p.query()
	text := p.source(start)
	switch {
	case slices.ContainsFunc(p.tokens[start:p.at], token.isVariable):
		p.fail(sqlerr.New(sqlerr.ViewHasVariable, "View's SELECT contains a variable or parameter"))
	case !utf8.ValidString(text):
		p.refuse("raw bytes in a view; write them as 0x…")
	case p.sees("WITH CHECK", "WITH CASCADED", "WITH LOCAL"):
		p.refuse("WITH CHECK OPTION; views are read-only")
	}
	return text
}

func (t token) isVariable() bool {
	return t.kind == userVariableToken || t.keyword == "@@" || t.keyword == "?"
}

func (p *parser) account() Account {
	if p.accept("CURRENT_USER ( )", "CURRENT_USER") {
		return Account{}
	}
	a := Account{User: p.word(), Host: "%"}
	if p.peek().kind == userVariableToken {
		a.Host = strings.ToLower(p.advance().text)
	}
	return a
}

func (p *parser) createSource() *CreateSource {
	s := &CreateSource{IfNotExists: p.accept("IF NOT EXISTS"), Name: p.objectName(), Options: map[string]string{}}
	p.expect("INTO")
	s.Into = p.objectName()
	p.expect("FROM")
	if s.Kind = p.lowerWord(); !p.atEnd() {
		s.Options = p.sourceOptions()
	}
	return s
}

func (p *parser) sourceOptions() map[string]string {
	p.expect("WITH")
	options := map[string]string{}
	enclosedOrNone(p, func() string {
		name := p.lowerWord()
		if _, repeated := options[name]; repeated {
			p.fail(sqlerr.New(sqlerr.WrongArguments, "The option %s is given twice", name))
		}
		p.expect("=")
		if p.peek().kind == numberToken || p.sees("TRUE", "FALSE") {
			options[name] = strings.ToLower(p.advance().text)
		} else {
			options[name] = p.validText()
		}
		return name
	})
	return options
}
