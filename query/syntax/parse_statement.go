package syntax

import "strings"

func (p *parser) statement() Statement {
	s := p.anyStatement()
	p.refuseInto()
	return s
}

func (p *parser) refuseInto() {
	if p.into != nil {
		p.refuse("INTO in a subquery, or in a statement other than SELECT")
	}
}

func (p *parser) anyStatement() Statement {
	switch {
	case p.atEnd():
		return &Set{} // only a comment
	case p.sees("SHOW", "GRANT", "REVOKE", "FLUSH", "CREATE USER", "ALTER USER", "DROP USER", "RENAME USER", "CREATE ROLE",
		"DROP ROLE", "SET PASSWORD", "SET ROLE", "SET DEFAULT ROLE", "CREATE TOKEN", "CREATE OR REPLACE TOKEN", "DROP TOKEN"):
		return p.administer()
	case p.sees("EXPLAIN", "DESCRIBE", "DESC"):
		return p.explain()
	case p.sees("SELECT", "WITH", "TABLE", "VALUES", "(", "INSERT", "REPLACE", "UPDATE", "DELETE"):
		return p.dataStatement()
	case p.accept("LOAD DATA"):
		return p.loadData()
	case p.accept("EXPORT"):
		return p.export()
	case p.accept("SET"):
		return p.set()
	case p.accept("USE"):
		return &Use{Database: p.name()}
	case p.accept("DO"):
		return &Do{Query: &Query{Body: &Select{Items: clauseList(p, "DO", p.item)}}}
	case p.accept("BACKUP TO CLIENT"):
		return &Backup{}
	case p.sees("BACKUP", "RESTORE"):
		p.refuse(p.peek().keyword + " statements; run the commands bourse backup and bourse restore")
		return nil
	case p.accept("KILL"):
		return &Kill{QueryOnly: p.choose("QUERY", "CONNECTION") == "QUERY", ID: p.expr()}
	case p.accept("PREPARE"):
		name := p.name()
		p.expect("FROM")
		return &Prepare{Name: name, Text: p.primary()}
	case p.accept("EXECUTE"):
		s := &Execute{Name: p.name()}
		if p.accept("USING") {
			s.Using = longList(p, p.userVariable)
		}
		return s
	case p.accept("DEALLOCATE PREPARE", "DROP PREPARE"):
		return &Deallocate{Name: p.name()}
	case p.sees("CALL", "XA", "HANDLER", "SIGNAL", "LOAD XML", "INSTALL", "CHANGE", "PURGE", "RESET", "SHUTDOWN", "HELP", "CHECKSUM"):
		p.refuse(p.peek().keyword + " statements")
		return nil
	}
	if s := p.transactionStatement(); s != nil {
		return s
	}
	if s := p.outletStatement(); s != nil {
		return s
	}
	if s := p.ontologyStatement(); s != nil {
		return s
	}
	if s := p.mappingStatement(); s != nil {
		return s
	}
	if s := p.postingStatement(); s != nil {
		return s
	}
	if s := p.endpointStatement(); s != nil {
		return s
	}
	if s := p.eventStatement(); s != nil {
		return s
	}
	if s := p.materializedStatement(); s != nil {
		return s
	}
	return p.definition()
}

func (p *parser) dataStatement() Statement {
	start, parameters, terms := p.at, p.parameters, p.terms
	var selection Selection
	selection.With, selection.Recursive = p.with()
	switch {
	case p.accept("UPDATE"):
		return p.update(selection)
	case p.accept("DELETE"):
		return p.delete(selection)
	case p.at == start && p.sees("INSERT", "REPLACE"):
		return p.insert(p.advance().keyword == "REPLACE")
	case p.err == nil:
		p.at, p.parameters, p.terms = start, parameters, terms
	}
	return p.topQuery()
}

func (p *parser) administer() *Administer {
	s := &Administer{Reads: p.sees("SHOW", "EXPLAIN", "DESCRIBE", "DESC")}
	s.Diagnoses = p.sees("SHOW WARNINGS", "SHOW ERRORS", "SHOW COUNT")
	start := p.at
	for !p.atEnd() && (!s.Reads || !p.sees("WHERE")) {
		p.advance()
	}
	s.Text, s.Where = p.source(start), p.condition("WHERE")
	return s
}

func (p *parser) explain() Statement {
	if p.ahead(1).isName() && p.ahead(2).keyword != "=" {
		return p.administer()
	}
	p.advance()
	s := &Explain{Analyze: p.accept("ANALYZE")}
	if p.accept("FORMAT =") && strings.EqualFold(p.word(), "json") {
		p.refuse("EXPLAIN FORMAT=JSON")
	}
	s.Statement = p.dataStatement()
	return s
}

func (p *parser) transactionStatement() Statement {
	switch word := p.choose("BEGIN", "START TRANSACTION", "COMMIT", "ROLLBACK", "SAVEPOINT", "RELEASE SAVEPOINT",
		"LOCK TABLES", "LOCK TABLE", "UNLOCK TABLES", "UNLOCK TABLE"); word {
	case "":
		return nil
	case "BEGIN", "START TRANSACTION":
		s := &Begin{}
		p.accept("WORK")
		for more := !p.atEnd(); more; more = p.accept(",") {
			option := p.expect("READ ONLY", "READ WRITE", "WITH CONSISTENT SNAPSHOT")
			s.ReadOnly = s.ReadOnly || option == "READ ONLY"
			s.ReadWrite = s.ReadWrite || option == "READ WRITE"
			s.Snapshot = s.Snapshot || option == "WITH CONSISTENT SNAPSHOT"
		}
		return s
	case "COMMIT", "ROLLBACK":
		p.accept("WORK")
		if word == "ROLLBACK" && p.accept("TO SAVEPOINT", "TO") {
			return &Savepoint{Name: p.name(), RollBack: true}
		}
		return &End{
			Commit:  word == "COMMIT",
			Chain:   p.choose("AND CHAIN", "AND NO CHAIN") == "AND CHAIN",
			Release: p.choose("RELEASE", "NO RELEASE") == "RELEASE",
		}
	case "SAVEPOINT", "RELEASE SAVEPOINT":
		return &Savepoint{Name: p.name(), Release: word != "SAVEPOINT"}
	case "LOCK TABLES", "LOCK TABLE":
		return &LockTables{Tables: list(p, func() ObjectName {
			name := p.objectName()
			p.alias()
			p.expect("READ LOCAL", "READ", "LOW_PRIORITY WRITE", "WRITE")
			return name
		})}
	default:
		return &LockTables{}
	}
}
