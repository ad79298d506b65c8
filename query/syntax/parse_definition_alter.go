package syntax

func (p *parser) alterTable() *AlterTable {
	s := &AlterTable{Table: p.objectName()}
	for more := !p.atEnd(); more; more = p.accept(",") {
		p.alteration(s)
	}
	return s
}

func (p *parser) alteration(s *AlterTable) {
	switch {
	case p.ahead(1).keyword == "PARTITION" || p.sees("REMOVE PARTITIONING"):
		p.refuse("partitions")
	case p.sees("ORDER BY", "DISCARD TABLESPACE", "IMPORT TABLESPACE"):
		p.refuse("ALTER TABLE … " + p.peek().keyword + " " + p.ahead(1).keyword)
	case p.accept("ADD"):
		p.addition(s)
	case p.accept("CHANGE COLUMN", "CHANGE"):
		p.placedColumn(s, p.name())
	case p.accept("MODIFY COLUMN", "MODIFY"):
		p.placedColumn(s, p.peek().text)
	case p.accept("DROP"):
		p.removal(s)
	case p.accept("ALTER"):
		p.adjustment(s)
	case p.accept("RENAME COLUMN"):
		s.RenameColumns = append(s.RenameColumns, p.newName())
	case p.accept("RENAME INDEX", "RENAME KEY"):
		s.RenameKeys = append(s.RenameKeys, p.newName())
	case p.accept("RENAME TO", "RENAME AS", "RENAME"):
		s.RenameTo = new(p.objectName())
	case p.accept("CONVERT TO"):
		s.Convert = true
		p.tableOptions(&s.Options)
	case p.accept("DISABLE KEYS", "ENABLE KEYS", "FORCE", "WITH VALIDATION", "WITHOUT VALIDATION") || p.passOption("ALGORITHM", "LOCK"):
	default:
		p.tableOptions(&s.Options)
	}
}

// tableOptions reads one or more options.
func (p *parser) tableOptions(o *TableOptions) {
	if !p.tableOption(o) {
		p.unexpected()
	}
	for p.tableOption(o) {
		continue
	}
}

func (p *parser) addition(s *AlterTable) {
	switch {
	case !p.accept("COLUMN") && p.constraint(&s.Elements):
	case p.sees("("):
		p.elements(&s.Elements)
	default:
		p.placedColumn(s, "")
	}
}

func (p *parser) placedColumn(s *AlterTable, replaces string) {
	c := p.columnDefinition(&s.Elements)
	c.Replaces, c.First = replaces, p.accept("FIRST")
	if !c.First && p.accept("AFTER") {
		c.After = p.name()
	}
	s.Columns = append(s.Columns, c)
}

func (p *parser) removal(s *AlterTable) {
	switch {
	case p.accept("PRIMARY KEY"):
		s.DropKeys = append(s.DropKeys, "PRIMARY")
	case p.accept("INDEX", "KEY"):
		s.DropKeys = append(s.DropKeys, p.name())
	case p.accept("FOREIGN KEY"):
		s.DropForeignKeys = append(s.DropForeignKeys, p.name())
	case p.sees("CHECK", "CONSTRAINT"):
		s.DropChecks = append(s.DropChecks, p.namedConstraint())
	default:
		p.accept("COLUMN")
		s.DropColumns = append(s.DropColumns, p.name())
		p.accept("RESTRICT", "CASCADE")
	}
}

func (p *parser) namedConstraint() ConstraintName {
	return ConstraintName{AnyKind: p.advance().keyword == "CONSTRAINT", Name: p.name()}
}

func (p *parser) adjustment(s *AlterTable) {
	switch {
	case p.sees("CHECK", "CONSTRAINT"):
		s.Enforce = append(s.Enforce, Enforcement{p.namedConstraint(), p.expect("NOT ENFORCED", "ENFORCED") != "ENFORCED"})
	case p.accept("INDEX"):
		s.TouchKeys = append(s.TouchKeys, p.name())
		p.expect("VISIBLE", "INVISIBLE")
	default:
		p.accept("COLUMN")
		change := NewDefault{Column: p.name()}
		if p.sees("SET INVISIBLE", "SET VISIBLE") {
			p.refuse("INVISIBLE columns")
		}
		if p.expect("SET DEFAULT", "DROP DEFAULT") == "SET DEFAULT" {
			change.Default = p.columnDefault()
		}
		s.Defaults = append(s.Defaults, change)
	}
}

func (p *parser) newName() NewName {
	from := p.name()
	p.expect("TO")
	return NewName{From: from, To: p.name()}
}

func (p *parser) createIndex() *AlterTable {
	p.refuseSpecialIndex()
	key := KeyDefinition{Unique: p.expect("UNIQUE INDEX", "INDEX") != "INDEX", Name: p.name()}
	p.indexOptions()
	s := p.indexedTable()
	key.Parts = p.keyParts()
	s.Keys = append(s.Keys, key)
	p.passMethod()
	return s
}

func (p *parser) dropIndex() *AlterTable {
	name := p.name()
	s := p.indexedTable()
	s.DropKeys = append(s.DropKeys, name)
	p.passMethod()
	return s
}

func (p *parser) indexedTable() *AlterTable {
	p.expect("ON")
	return &AlterTable{Table: p.objectName(), IndexOnly: true}
}

// passMethod passes the hints on how to make a change.
func (p *parser) passMethod() {
	for p.passOption("ALGORITHM", "LOCK") {
		continue
	}
}
