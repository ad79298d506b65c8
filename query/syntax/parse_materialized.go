package syntax

import "strings"

// ParseCube reads a cube's definition that the catalog keeps.
func ParseCube(text string, mode Mode) (*Cube, error) { return parseAll(text, mode, (*parser).cube) }

func (p *parser) materializedStatement() Statement {
	switch {
	case p.sees("CREATE MATERIALIZED", "CREATE CUBE"):
		return p.createMaterialized()
	case p.accept("REFRESH MATERIALIZED VIEW", "REFRESH CUBE"):
		return &Refresh{Name: p.objectName()}
	case p.accept("REFRESH TABLE"):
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
	s := &CreateMaterialized{Cube: p.expect("CREATE MATERIALIZED VIEW", "CREATE CUBE") == "CREATE CUBE"}
	s.IfNotExists, s.Name = p.accept("IF NOT EXISTS"), p.objectName()
	var emit string
	if !s.Cube {
		s.Columns, emit = p.optionalNames(), p.emitText()
		p.refreshClause(s)
		p.expect("AS")
	}
	start := p.at
	if s.Cube {
		p.cube()
	} else {
		p.query()
	}
	s.Text = p.source(start)
	if !s.Cube && emit == "" {
		emit = p.emitText()
	}
	s.Text += emit
	if p.refreshClause(s); emit != "" && s.Every != nil {
		p.refuse(emitPhrase + " together with REFRESH EVERY")
	}
	return s
}

func (p *parser) cube() *Cube {
	p.expect("FROM")
	c := &Cube{From: p.tables(), Where: p.condition("WHERE")}
	p.expect("DIMENSIONS (")
	for more := true; more; more = p.accept(",") {
		if !p.sees("HIERARCHY") || p.ahead(2).keyword != "(" {
			c.Dimensions = append(c.Dimensions, p.cubeItem())
			continue
		}
		p.advance()
		hierarchy := Hierarchy{Name: p.name()}
		for _, level := range enclosed(p, p.cubeItem) {
			hierarchy.Levels = append(hierarchy.Levels, len(c.Dimensions))
			c.Dimensions = append(c.Dimensions, level)
		}
		c.Hierarchies = append(c.Hierarchies, hierarchy)
	}
	p.expect(") MEASURES")
	c.Measures = enclosed(p, p.cubeItem)
	return c
}

func (p *parser) cubeItem() Item {
	item := p.item()
	if item.Expr == nil {
		p.refuse("* as a dimension or measure; name the columns")
	}
	return item
}
