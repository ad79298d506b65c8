package syntax

import "cmp"

func (p *parser) insert(replace bool) *Insert {
	p.accept("LOW_PRIORITY", "DELAYED", "HIGH_PRIORITY")
	s := &Insert{Replace: replace, Ignore: !replace && p.accept("IGNORE")}
	p.accept("INTO")
	s.Table = p.objectName()
	if p.sees("(") && !p.atSubquery() {
		s.Columns = enclosedOrNone(p, func() string { return p.columnName().Column })
	}
	switch {
	case p.accept("VALUES", "VALUE"):
		s.Rows = longList(p, p.insertedRow)
		s.packed = p.packedRows()
	case s.Columns == nil && p.accept("SET"):
		s.Rows = [][]Expr{nil}
		for _, assignment := range list(p, p.assignment) {
			s.Columns = append(s.Columns, assignment.Column.Column)
			s.Rows[0] = append(s.Rows[0], assignment.Value)
		}
	default:
		s.Query = p.query()
	}
	if s.Query == nil && p.accept("AS") {
		s.RowAlias, s.RowColumns = p.name(), p.optionalNames()
	}
	if !replace && p.accept("ON DUPLICATE KEY UPDATE") {
		s.OnDuplicate = list(p, p.assignment)
	}
	return s
}

func (p *parser) insertedRow() []Expr {
	p.terms = 0 // Each row is computed by itself.
	p.accept("ROW")
	return enclosedOrNone(p, p.valueOrDefault)
}

func (p *parser) assignment() Assignment {
	column := p.columnName()
	p.expect("=", ":=")
	return Assignment{Column: column, Value: p.valueOrDefault()}
}

func (p *parser) update(selection Selection) *Update {
	p.accept("LOW_PRIORITY")
	s := &Update{Selection: selection, Ignore: p.accept("IGNORE")}
	s.From = p.tables()
	p.expect("SET")
	s.Set = list(p, p.assignment)
	p.selection(&s.Selection)
	return s
}

func (p *parser) selection(s *Selection) {
	s.Where, s.OrderBy, s.Limit = p.condition("WHERE"), p.orderBy(), p.limit()
	_, joined := s.From.(*Join)
	if joined && (s.OrderBy != nil || s.Limit != nil) || s.Limit != nil && s.Limit.Offset != nil {
		p.unexpected()
	}
}

func (p *parser) delete(selection Selection) *Delete {
	p.accept("LOW_PRIORITY")
	p.accept("QUICK")
	s := &Delete{Selection: selection, Ignore: p.accept("IGNORE")}
	fromFirst := p.accept("FROM")
	s.Targets = list(p, func() ObjectName {
		name := p.objectName()
		p.accept(". *")
		return name
	})
	if fromFirst && len(s.Targets) == 1 && !p.sees("USING") {
		table := &TableName{ObjectName: s.Targets[0], Alias: p.alias()}
		s.From, s.Targets[0] = table, ObjectName{Name: cmp.Or(table.Alias, table.Name)}
	} else {
		p.expect(map[bool]string{true: "USING", false: "FROM"}[fromFirst])
		s.From = p.tables()
	}
	p.selection(&s.Selection)
	return s
}

func (p *parser) loadData() *LoadData {
	p.accept("LOW_PRIORITY", "CONCURRENT")
	s := &LoadData{Local: p.accept("LOCAL")}
	p.expect("INFILE")
	s.File = p.quotedText()
	s.Replace = p.accept("REPLACE")
	s.Ignore = !s.Replace && p.accept("IGNORE")
	p.expect("INTO TABLE")
	s.Table = p.objectName()
	s.Format = p.fileFormat()
	if p.accept("IGNORE") {
		s.IgnoreLines = p.integer()
		p.expect("LINES", "ROWS")
	}
	if p.sees("(") {
		s.Fields = enclosedOrNone(p, func() Expr {
			if p.peek().kind == userVariableToken {
				return &Variable{Name: p.userVariable()}
			}
			return p.columnName()
		})
	}
	if p.accept("SET") {
		s.Set = list(p, p.assignment)
	}
	return s
}

func (p *parser) fileFormat() FileFormat {
	f := FileFormat{FieldsTerminatedBy: "\t", EscapedBy: `\`, LinesTerminatedBy: "\n"}
	if p.mode.NoBackslashEscapes {
		f.EscapedBy = ""
	}
	if p.accept("CHARACTER SET", "CHARSET") {
		f.CharacterSet = p.word()
	}
	if p.accept("FIELDS", "COLUMNS") {
		for p.sees("TERMINATED", "OPTIONALLY", "ENCLOSED", "ESCAPED") {
			f.OptionallyEnclosed = p.accept("OPTIONALLY") || f.OptionallyEnclosed
			switch p.expect("TERMINATED BY", "ENCLOSED BY", "ESCAPED BY") {
			case "TERMINATED BY":
				f.FieldsTerminatedBy = p.bytes()
			case "ENCLOSED BY":
				f.EnclosedBy = p.bytes()
			default:
				f.EscapedBy = p.bytes()
			}
		}
	}
	if p.accept("LINES") {
		for p.sees("STARTING", "TERMINATED") {
			if p.expect("STARTING BY", "TERMINATED BY") == "STARTING BY" {
				f.LinesStartingBy = p.bytes()
			} else {
				f.LinesTerminatedBy = p.bytes()
			}
		}
	}
	return f
}
