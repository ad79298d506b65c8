package syntax

import "strings"

func (p *parser) materializedStatement() Statement {
	switch {
	case p.sees("CREATE MATERIALIZED", "CREATE CUBE", "CREATE OR REPLACE MATERIALIZED", "CREATE OR REPLACE CUBE"):
		return p.createMaterialized()
	case p.accept("ALTER CUBE"):
		return p.alterCube()
	case p.accept("ALTER MATERIALIZED VIEW"):
		return p.alterMaterialized()
	case p.accept("REFRESH MATERIALIZED VIEW", "REFRESH VIEW", "REFRESH CUBE"):
		if p.ahead(1).isName() {
			p.accept("CONCURRENTLY") // Readers never wait.
		}
		return &Refresh{Name: p.objectName()}
	case p.accept("REFRESH TABLE", "REFRESH"):
		return &Refresh{Name: p.objectName(), Table: true}
	case p.sees("CHECK", "ANALYZE", "OPTIMIZE"):
		s := &Inspect{Operation: strings.ToLower(p.advance().text)}
		p.accept("NO_WRITE_TO_BINLOG", "LOCAL")
		p.expect("TABLE", "TABLES")
		s.Tables = list(p, p.objectName)
		p.accept("FOR UPGRADE", "QUICK", "FAST", "MEDIUM", "EXTENDED", "CHANGED")
		return s
	default:
		return nil
	}
}

func (p *parser) createMaterialized() *CreateMaterialized {
	p.expect("CREATE")
	s := &CreateMaterialized{OrReplace: p.accept("OR REPLACE"), Cube: p.expect("MATERIALIZED VIEW", "CUBE") == "CUBE"}
	s.IfNotExists, s.Name = !s.OrReplace && p.accept("IF NOT EXISTS"), p.objectName()
	if s.Cube {
		s.Text = p.textOf(func() { p.cube() })
	} else {
		p.materializedView(s)
	}
	return s
}

// materializedView reads all that follows the name.
func (p *parser) materializedView(s *CreateMaterialized) {
	u := &upkeep{}
	s.Columns = p.optionalNames()
	p.upkeep(u)
	if s.Alter && !p.sees("AS") {
		p.refuse("this ALTER MATERIALIZED VIEW; it takes RENAME TO, REFRESH, or a whole definition as in [REFRESH EVERY '1m'] AS SELECT …")
	}
	p.expect("AS")
	s.Text = p.textOf(func() { p.query() })
	p.upkeep(u)
	s.Text, s.Every = s.Text+p.emitText(u), u.every
}

func (p *parser) alterMaterialized() Statement {
	name := p.objectName()
	switch {
	case p.accept("RENAME TO", "RENAME AS", "RENAME"):
		return &RenameTables{Noun: "MATERIALIZED VIEW", Renames: []Rename{{From: name, To: p.objectName()}}}
	case !p.sees("REFRESH EVERY") && p.accept("REFRESH", "REBUILD"):
		return &Refresh{Name: name}
	default:
		s := &CreateMaterialized{Name: name, Alter: true}
		p.materializedView(s)
		return s
	}
}
