package syntax

func (p *parser) outletStatement() Statement {
	switch {
	case p.sees("CREATE ALERT", "CREATE OR REPLACE ALERT"):
		s := &CreateAlert{OrReplace: p.expect("CREATE ALERT", "CREATE OR REPLACE ALERT") != "CREATE ALERT"}
		s.IfNotExists, s.Name, s.Options = !s.OrReplace && p.accept("IF NOT EXISTS"), p.objectName(), p.optionalOptions()
		p.expect("AS")
		if s.Query = p.textOf(func() { p.query() }); s.Options == nil {
			s.Options = p.optionalOptions()
		}
		return s
	case p.accept("CREATE CROSSCHECK"):
		return p.createCrosscheck()
	case p.accept("CREATE SINK"):
		return p.createSink()
	case p.accept("ALTER SINK"):
		s := &AlterSink{Name: p.objectName()}
		word := p.choose("PAUSE", "RESUME")
		if s.Pause, s.Resume = word == "PAUSE", word == "RESUME"; word == "" {
			s.Options = p.sourceOptions()
		}
		return s
	case p.accept("DROP SINK"):
		return &DropSink{IfExists: p.accept("IF EXISTS"), Name: p.objectName()}
	case p.sees("DROP ALERT", "DROP CROSSCHECK"):
		p.advance()
		return &Drop{Noun: p.advance().keyword, IfExists: p.accept("IF EXISTS"), Names: list(p, p.objectName)}
	default:
		return nil
	}
}

// textOf returns what a rule reads, as the catalog keeps it.
func (p *parser) textOf(rule func()) string {
	start := p.at
	rule()
	return p.source(start)
}

func (p *parser) optionalOptions() map[string]string {
	if !p.sees("WITH (") {
		return nil
	}
	return p.sourceOptions()
}

func (p *parser) createCrosscheck() *CreateCrosscheck {
	s := &CreateCrosscheck{IfNotExists: p.accept("IF NOT EXISTS"), Name: p.objectName()}
	start, expr := p.at, func() { p.expr() }
	p.expect("ON")
	s.From = p.textOf(func() { p.tables() })
	if p.accept("WHERE") {
		s.Where = p.textOf(expr)
	}
	p.expect("KEY")
	key := func() string {
		return p.textOf(func() {
			if p.item().Expr == nil {
				p.refuse("* as a key; name the columns")
			}
		})
	}
	if p.sees("(") {
		s.Keys = enclosed(p, key)
	} else {
		s.Keys = list(p, func() string { return p.textOf(expr) })
	}
	p.expect("SOURCE")
	s.Source = p.textOf(expr)
	p.expect("VALUE")
	s.Value = p.textOf(expr)
	s.Text, s.Options = p.source(start), p.optionalOptions()
	return s
}

func (p *parser) createSink() *CreateSink {
	s := &CreateSink{IfNotExists: p.accept("IF NOT EXISTS"), Name: p.objectName()}
	p.expect("FROM")
	s.From = p.objectName()
	p.expect("INTO")
	if s.Target = p.lowerWord(); s.Target == "table" {
		s.Table = p.objectName()
	}
	s.Options = p.optionalOptions()
	return s
}
