package syntax

import (
	"strings"

	"bourse/sqlerr"
)

func (p *parser) tables() Table {
	defer p.restore(p.depth)
	p.deeper()
	left := p.joined()
	for p.accept(",") {
		p.deeper()
		left = &Join{Left: left, Right: p.joined()}
	}
	return left
}

func (p *parser) joined() Table {
	left := p.table()
	for p.atJoin() {
		left = p.join(left)
	}
	return left
}

func (p *parser) atJoin() bool {
	return p.sees("JOIN", "INNER", "CROSS", "STRAIGHT_JOIN", "LEFT", "RIGHT", "NATURAL", "FULL JOIN", "FULL OUTER",
		"ASOF JOIN", "ASOF LEFT", "ASOF INNER")
}

var joinKinds = map[string]JoinKind{"LEFT": LeftJoin, "RIGHT": RightJoin, "FULL": FullJoin}

func (p *parser) join(left Table) *Join {
	p.deeper()
	j := &Join{Left: left, AsOf: p.accept("ASOF")}
	j.Natural = !j.AsOf && p.accept("NATURAL")
	if j.Kind = joinKinds[p.choose("INNER", "CROSS", "LEFT", "RIGHT", "FULL")]; j.Kind != InnerJoin {
		p.accept("OUTER")
	}
	p.expect("JOIN", "STRAIGHT_JOIN")
	j.Right = p.table()
	if j.Natural {
		return j
	}
	needsCondition := j.Kind != InnerJoin || j.AsOf
	for needsCondition && p.atJoin() {
		j.Right = p.join(j.Right)
	}
	p.joinCondition(j)
	if needsCondition && j.On == nil && j.Using == nil {
		p.unexpected()
	}
	// In a JOIN b JOIN c ON … ON …, the second condition is that of the first join.
	if outer, ok := left.(*Join); ok && outer.On == nil && outer.Using == nil && !outer.Natural && p.atJoinCondition() {
		j.Left, outer.Right = outer.Right, j
		p.joinCondition(outer)
		return outer
	}
	return j
}

func (p *parser) atJoinCondition() bool { return p.sees("ON", "USING") && !p.sees("ON DUPLICATE KEY") }

func (p *parser) joinCondition(j *Join) {
	switch {
	case !p.atJoinCondition():
	case p.accept("USING"):
		j.Using = enclosed(p, p.name)
	default:
		j.On = p.condition("ON")
	}
}

func (p *parser) table() Table {
	switch {
	case p.sees("LATERAL") || p.atSubquery():
		derived := &Derived{Lateral: p.accept("LATERAL"), Query: p.subquery(), Alias: p.alias()}
		if derived.Alias == "" {
			p.fail(sqlerr.New(sqlerr.DerivedNeedsAlias, "Every derived table must have its own alias"))
		}
		derived.Columns = p.optionalNames()
		return derived
	case p.sees("(", "{ OJ"):
		closing := map[string]string{"(": ")", "{ OJ": "}"}[p.choose("(", "{ OJ")]
		table := p.tables()
		p.expect(closing)
		return table
	case p.accept("JSON_TABLE ("):
		return p.jsonTable()
	case p.sees("TABLE (") && p.ahead(3).keyword == "(":
		p.expect("TABLE (")
		function := p.tableFunction()
		p.expect(")")
		function.Alias = p.alias()
		return function
	case p.ahead(1).keyword == "(":
		return p.tableFunction()
	}
	table := &TableName{ObjectName: p.objectName()}
	if !p.sees("PARTITION BY") && p.accept("PARTITION") {
		p.refuse("partitions")
	}
	table.Alias = p.alias()
	p.indexHints()
	return table
}

func (p *parser) alias() string {
	if p.accept("AS") || p.peek().isName() && !p.atJoin() && !p.sees("DIMENSIONS (", "MEASURES (", "REFRESH EVERY", emitPhrase) {
		return p.name()
	}
	return ""
}

// indexHints passes hints, which change no answer.
func (p *parser) indexHints() {
	for p.accept("USE", "IGNORE", "FORCE") {
		p.expect("INDEX", "KEY")
		p.accept("FOR JOIN", "FOR ORDER BY", "FOR GROUP BY")
		enclosedOrNone(p, p.word)
	}
}

// tableFunction reads a table's PARTITION BY as the argument partition_by.
func (p *parser) tableFunction() *TableFunction {
	var partitions []Argument
	f := &TableFunction{Name: strings.ToLower(p.name()), Arguments: enclosedOrNone(p, func() Argument {
		argument := p.argument()
		if argument.Table != nil && p.accept("PARTITION BY") {
			keys := p.optionalNames()
			if keys == nil {
				keys = []string{p.name()}
			}
			partitions = append(partitions, Argument{Name: "partition_by", Value: Text(strings.Join(keys, ","))})
		}
		return argument
	})}
	f.Arguments, f.Alias = append(f.Arguments, partitions...), p.alias()
	return f
}

func (p *parser) argument() Argument {
	var argument Argument
	if p.ahead(1).keyword == "=>" {
		argument.Name = strings.ToLower(p.word())
		p.advance()
	}
	switch {
	case p.atInterval():
		argument.Value = p.lengthOfTime()
	case p.accept("DESCRIPTOR ("):
		argument.Value = Text(p.name())
		p.expect(")")
	case !p.accept("TABLE"):
		argument.Value = p.expr()
	case p.atSubquery():
		argument.From = p.textOf(func() { argument.Table = p.subquery() }) + " AS given"
		p.alias() // Nothing can refer to it, but MySQL's users write one from habit.
	default:
		defer p.restore(p.depth)
		p.deeper()
		argument.From = p.textOf(func() { argument.Table = SelectAll(p.table()) })
	}
	return argument
}

// lengthOfTime reads an INTERVAL as the text that spells its length, or as the start of a sum.
func (p *parser) lengthOfTime() Expr {
	amount, unit := p.interval()
	if p.accept("+") {
		return NewCall("date_add", p.expr(), amount, unit)
	}
	return NewCall("concat", amount, Text(" "), unit)
}

func (p *parser) jsonTable() *JSONTable {
	table := &JSONTable{Document: p.expr()}
	p.expect(",")
	table.Rows = p.jsonRows()
	p.expect(")")
	if table.Alias = p.alias(); table.Alias == "" {
		p.fail(sqlerr.New(sqlerr.DerivedNeedsAlias, "JSON_TABLE must have an alias"))
	}
	return table
}

func (p *parser) jsonRows() JSONRows {
	defer p.restore(p.depth)
	p.deeper()
	path := p.quotedText()
	p.expect("COLUMNS")
	return JSONRows{Path: path, Columns: enclosed(p, p.jsonColumn)}
}

func (p *parser) jsonColumn() JSONColumn {
	if p.accept("NESTED PATH") || p.ahead(1).kind == stringToken && p.accept("NESTED") {
		return JSONColumn{Nested: new(p.jsonRows())}
	}
	column := JSONColumn{Name: p.name(), Ordinality: p.accept("FOR ORDINALITY")}
	if column.Ordinality {
		return column
	}
	column.Type = p.columnType(column.Name)
	column.Exists = p.accept("EXISTS")
	p.expect("PATH")
	column.Path = p.quotedText()
	for p.sees("NULL", "ERROR", "DEFAULT") {
		choice := p.advance().keyword
		fallback := JSONFallback{Fail: choice == "ERROR"}
		if choice == "DEFAULT" {
			fallback.Default = new(p.quotedText())
		}
		if p.expect("ON EMPTY", "ON ERROR") == "ON EMPTY" {
			column.OnEmpty = fallback
		} else {
			column.OnError = fallback
		}
	}
	return column
}
