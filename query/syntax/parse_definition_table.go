package syntax

import (
	"cmp"
	"strconv"

	"bourse/sqlerr"
)

func (p *parser) createTable(temporary bool) *CreateTable {
	s := &CreateTable{Temporary: temporary, IfNotExists: p.accept("IF NOT EXISTS"), Name: p.objectName()}
	if form := p.choose("LIKE", "( LIKE"); form != "" {
		s.Like = new(p.objectName())
		if form != "LIKE" {
			p.expect(")")
		}
		return s
	}
	if p.sees("(") && !p.atQuery() {
		p.elements(&s.Elements)
	}
	for p.tableOption(&s.Options) || p.recipeOption(&s.Options) {
		p.accept(",")
	}
	conflict := p.choose("IGNORE", "REPLACE")
	if p.accept("AS") || conflict != "" || p.atQuery() {
		s.Ignore, s.Replace, s.Query = conflict == "IGNORE", conflict == "REPLACE", p.query()
	}
	return s
}

func (p *parser) elements(e *Elements) {
	p.expect("(")
	for more := true; more; more = p.accept(",") {
		if !p.constraint(e) {
			column := p.columnDefinition(e)
			e.Columns = append(e.Columns, column)
			p.atMost(MaxItems, len(e.Columns), "The list of columns")
		}
	}
	p.expect(")")
}

// constraint reads a key or a constraint, or reports that none comes next.
func (p *parser) constraint(e *Elements) bool {
	if !p.sees("CONSTRAINT", "CHECK", "PRIMARY", "UNIQUE", "KEY", "INDEX", "FOREIGN", "FULLTEXT", "SPATIAL") {
		return false
	}
	switch name := p.constraintName(); {
	case p.sees("CHECK"):
		e.Checks = append(e.Checks, p.check(name))
	case p.accept("FOREIGN KEY"):
		p.optionalName()
		enclosed(p, p.name)
		e.ForeignKeys = append(e.ForeignKeys, p.references())
	default:
		p.refuseSpecialIndex()
		kind := p.expect("PRIMARY KEY", "UNIQUE", "KEY", "INDEX")
		key := KeyDefinition{Primary: kind == "PRIMARY KEY", Unique: kind == "UNIQUE"}
		if key.Unique {
			p.accept("KEY", "INDEX")
		}
		key.Name = cmp.Or(p.optionalName(), name)
		key.Parts = p.keyParts()
		e.Keys = append(e.Keys, key)
	}
	return true
}

func (p *parser) refuseSpecialIndex() {
	if p.sees("FULLTEXT", "SPATIAL") {
		p.refuse(p.peek().keyword + " indexes")
	}
}

func (p *parser) optionalName() string {
	if !p.peek().isName() {
		return ""
	}
	return p.name()
}

func (p *parser) constraintName() string {
	if !p.accept("CONSTRAINT") {
		return ""
	}
	return p.optionalName()
}

func (p *parser) check(name string) CheckDefinition {
	p.expect("CHECK")
	return CheckDefinition{Name: name, Text: p.storedExpr(), NotEnforced: p.notEnforced()}
}

func (p *parser) notEnforced() bool { return p.choose("NOT ENFORCED", "ENFORCED") == "NOT ENFORCED" }

func (p *parser) references() ForeignKey {
	p.expect("REFERENCES")
	parent := p.objectName()
	p.optionalNames()
	p.accept("MATCH FULL", "MATCH PARTIAL", "MATCH SIMPLE")
	for p.accept("ON DELETE", "ON UPDATE") {
		p.expect("RESTRICT", "CASCADE", "SET NULL", "NO ACTION", "SET DEFAULT")
	}
	return ForeignKey{Parent: parent, NotEnforced: p.notEnforced()}
}

func (p *parser) keyParts() []KeyPart {
	p.indexOptions()
	parts := enclosed(p, func() KeyPart {
		if p.sees("(") {
			p.refuse("an expression in a key; index a generated column")
		}
		part := KeyPart{Column: p.name()}
		prefix := p.length(-1)
		if prefix == 0 {
			p.fail(sqlerr.New(sqlerr.EmptyKeyPart, "Key part '%s' length cannot be 0", part.Column))
		}
		part.Prefix, part.Descending = int(max(prefix, 0)), p.choose("ASC", "DESC") == "DESC"
		return part
	})
	p.indexOptions()
	return parts
}

// indexOptions passes what only says how to build an index.
func (p *parser) indexOptions() {
	for p.accept("USING BTREE", "USING HASH", "VISIBLE", "INVISIBLE") || p.passOption("COMMENT", "KEY_BLOCK_SIZE") {
		continue
	}
}

// passOption passes an option and its value, if it has one of the names.
func (p *parser) passOption(names ...string) bool {
	if !p.option(names...) {
		return false
	}
	if p.peek().kind == numberToken {
		p.advance()
	} else {
		p.word()
	}
	return true
}

// option passes an option's name and its optional equals sign.
func (p *parser) option(names ...string) bool {
	found := p.accept(names...)
	if found {
		p.accept("=")
	}
	return found
}

// tableOption reads one option, or reports that none comes next.
func (p *parser) tableOption(o *TableOptions) bool {
	switch {
	case p.retentionOption(o):
	case p.option("ENGINE"):
		o.Engine = p.word()
	case p.option("CONNECTION"):
		o.Connection = p.validText()
	case p.option("COMMENT"):
		o.Comment = new(p.validText())
	case p.option("AUTO_INCREMENT"):
		next, err := strconv.ParseUint(p.peek().text, 10, 64)
		if err != nil {
			p.unexpected()
		}
		p.advance()
		o.AutoIncrement = &next
	case p.sees("PARTITION BY"):
		p.refuse("partitions; a table skips the blocks that a filter rules out without them")
	case p.sees("DATA DIRECTORY", "INDEX DIRECTORY"):
		p.refuse("a directory for a table")
	default:
		return p.sharedOption(&o.Charset) || p.passOption("ROW_FORMAT", "KEY_BLOCK_SIZE", "AVG_ROW_LENGTH", "MAX_ROWS", "MIN_ROWS",
			"PACK_KEYS", "CHECKSUM", "DELAY_KEY_WRITE", "COMPRESSION", "STATS_PERSISTENT", "STATS_AUTO_RECALC", "STATS_SAMPLE_PAGES",
			"TABLESPACE", "AUTOEXTEND_SIZE")
	}
	return true
}

func (p *parser) recipeOption(o *TableOptions) bool {
	found := p.option("SECONDARY_ENGINE_ATTRIBUTE")
	if found {
		o.Recipe = p.validText()
	}
	return found
}

// sharedOption reads an option that tables and databases both have, or reports that none comes next.
func (p *parser) sharedOption(c *Charset) bool {
	switch {
	case p.option("DEFAULT CHARACTER SET", "DEFAULT CHARSET", "CHARACTER SET", "CHAR SET", "CHARSET"):
		c.Name = p.lowerWord()
	case p.option("DEFAULT COLLATE", "COLLATE"):
		c.Collation = p.lowerWord()
	case p.option("DEFAULT ENCRYPTION", "ENCRYPTION"):
		if asciiUpper(p.quotedText()) != "N" {
			p.refuse("ENCRYPTION")
		}
	default:
		return false
	}
	return true
}
