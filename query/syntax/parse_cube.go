package syntax

import "strings"

const treeUsage = "this parent-child hierarchy; write HIERARCHY name (dimension) FROM table KEY id PARENT parent_id [OPERATOR op] [NAME label]"

// ParseCube reads a cube's definition that the catalog keeps.
func ParseCube(text string, mode Mode) (*Cube, error) { return parseAll(text, mode, (*parser).cube) }

func (p *parser) cube() *Cube {
	c := &Cube{}
	c.Core = p.textOf(func() {
		p.expect("FROM")
		c.From, c.Where = p.tables(), p.condition("WHERE")
		p.expect("DIMENSIONS (")
		for more := true; more; more = p.accept(",") {
			if p.sees("HIERARCHY") && p.ahead(2).keyword == "(" {
				p.hierarchy(c)
			} else {
				c.Dimensions = append(c.Dimensions, p.cubeItem())
			}
		}
		p.expect(") MEASURES")
		c.Measures = enclosed(p, p.cubeItem)
	})
	for {
		switch {
		case p.accept("ROLLUPS", "WITH ROLLUPS"):
			c.Rollups = append(c.Rollups, enclosed(p, p.rollup)...)
		case p.accept("ROLLUP", ", ROLLUP"):
			c.Rollups = append(c.Rollups, p.rollup())
		default:
			return c
		}
	}
}

func (p *parser) hierarchy(c *Cube) {
	p.expect("HIERARCHY")
	hierarchy := Hierarchy{Name: p.name()}
	for _, level := range enclosed(p, p.level) {
		hierarchy.Levels = append(hierarchy.Levels, len(c.Dimensions))
		c.Dimensions = append(c.Dimensions, level)
	}
	if p.accept("FROM", "OVER", "USING") {
		hierarchy.Tree = p.tree()
	}
	if tree := hierarchy.Tree; p.sees("PARENT") || tree != nil && (tree.Key == nil || tree.Parent == nil || len(hierarchy.Levels) > 1) {
		p.refuse(treeUsage)
	}
	c.Hierarchies = append(c.Hierarchies, hierarchy)
}

func (p *parser) level() Item {
	item := p.cubeItem()
	if strings.EqualFold(item.Label, "PARENT") && !p.sees(",", ")") || p.sees("PARENT") {
		p.refuse(treeUsage)
	}
	return item
}

func (p *parser) tree() *Tree {
	tree := &Tree{Table: p.objectName()}
	for {
		switch p.choose("KEY", "CHILD", "PARENT", "OPERATOR", "NAME", "LABEL") {
		case "KEY", "CHILD":
			tree.Key = p.expr()
		case "PARENT":
			tree.Parent = p.expr()
		case "OPERATOR":
			tree.Operator = p.expr()
		case "NAME", "LABEL":
			tree.Name = p.expr()
		default:
			return tree
		}
	}
}

func (p *parser) cubeItem() Item {
	item := p.item()
	if item.Expr == nil {
		p.refuse("* as a dimension or measure; name the columns")
	}
	return item
}

func (p *parser) rollup() (rollup Rollup) {
	if !p.sees("(") {
		rollup.Name = p.name()
	}
	if !p.sees("(") {
		p.refuse("a roll-up without its dimensions in parentheses; write ROLLUPS (by_year (yr), (yr, region))")
	}
	rollup.Dimensions = enclosedOrNone(p, func() string { return p.cubeItem().Label })
	return rollup
}

func (p *parser) alterCube() Statement {
	name := p.objectName()
	switch {
	case p.accept("RENAME TO", "RENAME AS", "RENAME"):
		return &RenameTables{Noun: "CUBE", Renames: []Rename{{From: name, To: p.objectName()}}}
	case p.accept("REFRESH", "REBUILD"):
		return &Refresh{Name: name}
	default:
		return &AlterCube{Name: name, Changes: list(p, p.rollupChange)}
	}
}

func (p *parser) rollupChange() (change RollupChange) {
	switch {
	case p.accept("ADD ROLLUP"):
		change.Excused = p.accept("IF NOT EXISTS")
		change.Rollup = p.rollup()
	case p.accept("DROP ROLLUP"):
		change.Drop, change.Excused = true, p.accept("IF EXISTS")
		change.Name = p.name()
	default:
		p.refuse("this ALTER CUBE; it takes ADD ROLLUP name (dimensions), DROP ROLLUP name or RENAME TO. For more, use CREATE OR REPLACE CUBE")
	}
	return change
}
