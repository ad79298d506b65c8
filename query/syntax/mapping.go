package syntax

// CreateMapping is CREATE MAPPING. Its parts are SQL text.
type CreateMapping struct {
	definition
	Name                   ObjectName
	IfNotExists, OrReplace bool
	// To is SYSTEM-LEDGER-DATASET.
	To, From, Where string
	Keys            []string
	Columns         []MappedColumn
	Options         map[string]string
	// Refusal is never written: see catalog.Mapping.
	Refusal string
}

// MappedColumn gives a column of the HFO its expression.
type MappedColumn struct{ Name, Expr string }

// DropMapping is DROP MAPPING.
type DropMapping struct {
	definition
	Names    []ObjectName
	IfExists bool
}

// RefreshMapping is REFRESH MAPPING.
type RefreshMapping struct {
	definition
	Name ObjectName
}

// ParseTables reads what follows FROM in a text that the catalog keeps.
func ParseTables(text string, mode Mode) (Table, error) {
	return parseAll(text, mode, (*parser).tables)
}

func (p *parser) mappingStatement() Statement {
	switch {
	case p.sees("CREATE MAPPING", "CREATE OR REPLACE MAPPING"):
		return p.createMapping()
	case p.accept("DROP MAPPING"):
		return &DropMapping{IfExists: p.accept("IF EXISTS"), Names: list(p, p.objectName)}
	case p.sees("REFRESH MAPPING") && p.ahead(2).isName():
		p.expect("REFRESH MAPPING")
		return &RefreshMapping{Name: p.objectName()}
	case p.sees("ALTER MAPPING"):
		p.refuse("ALTER MAPPING; CREATE OR REPLACE MAPPING changes one, and keeps the numbers of its rows")
	}
	return nil
}

func (p *parser) createMapping() *CreateMapping {
	s := &CreateMapping{OrReplace: p.expect("CREATE MAPPING", "CREATE OR REPLACE MAPPING") != "CREATE MAPPING"}
	s.IfNotExists, s.Name = !s.OrReplace && p.accept("IF NOT EXISTS"), p.objectName()
	expr := func() string { return p.textOf(func() { p.expr() }) }
	for more := true; more; {
		switch {
		case s.From == "" && p.accept("FROM"):
			s.From = p.textOf(func() { p.tables() })
		case s.Where == "" && p.accept("WHERE"):
			s.Where = expr()
		case s.To == "" && p.accept("TO", "INTO"):
			s.To = p.quotedText()
		case s.Keys == nil && p.accept("KEY", "PRIMARY KEY"):
			s.Keys = enclosed(p, expr)
		case s.Options == nil && p.sees("WITH ("):
			s.Options = p.sourceOptions()
		case s.Columns == nil && p.sees("("):
			s.Columns = enclosed(p, func() MappedColumn {
				name := p.word()
				if !p.accept("=") {
					p.refuse("a mapped column in this form; write COLUMN = expression, as in AMOUNT = montant")
				}
				return MappedColumn{Name: name, Expr: expr()}
			})
		default:
			more = false
		}
	}
	if p.atEnd() && (s.From == "" || s.To == "" || s.Columns == nil) {
		p.refuse("a mapping that lacks a part; write CREATE MAPPING name FROM source TO 'SYSTEM-LEDGER-DATASET' [KEY (…)] (COLUMN = expression, …)")
	}
	return s
}
