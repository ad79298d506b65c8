package compile

import (
	"fmt"
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
)

// node compiles n. Hints are predicates that will be applied above it, on their way down to the scans.
func (c *compiler) node(node plan.Node, hints []plan.Expr) (b block) {
	c.layersOf(func() { b = c.hoistIfDeep(node, c.byKind(node, hints)) })
	return b
}

func (c *compiler) byKind(node plan.Node, hints []plan.Expr) block {
	switch n := node.(type) {
	case *plan.Scan:
		return c.scan(n, hints)
	case *plan.Values:
		return c.values(n)
	case *plan.Lines:
		return c.derived("(SELECT unnest(string_split("+c.expr(n.Text)+", chr(10))) AS v0)", n.Output())
	case *plan.Filter:
		c.matchSubqueries(n)
		b := c.open(n.Input, slices.Concat(hints, plan.Conjuncts(n.Predicate)))
		if b.where != "" {
			b.where += " AND "
		}
		b.where += c.condition(n.Predicate, n.Output())
		return b
	case *plan.Project:
		return c.project(n, hints)
	case *plan.Join:
		return c.join(n, hints)
	case *plan.Group:
		return c.group(n)
	case *plan.Window:
		return c.window(n)
	case *plan.Distinct:
		return c.group(&plan.Group{Input: n.Input, Keys: plan.Keep(n.Output()...)})
	case *plan.Sort:
		b := c.open(n.Input, hints)
		b.orderBy = c.order(n.Keys)
		return b
	case *plan.Limit:
		return c.limit(n)
	case *plan.Union:
		return c.union(n)
	case *plan.With:
		return c.with(n, hints)
	case *plan.Reference:
		c.layers = c.sharedLayers[n.Target]
		return c.derived(c.shared[n.Target], n.Columns)
	default:
		panic(fmt.Sprintf("compile: unknown node %T", node))
	}
}

func (c *compiler) scan(n *plan.Scan, hints []plan.Expr) block {
	used := &plan.Scan{Source: n.Source}
	for i, column := range n.Columns {
		if c.live[column] != unread {
			used.Columns, used.Fields = append(used.Columns, column), append(used.Fields, n.Fields[i])
		}
	}
	alias := c.newName("s")
	if stored, ok := n.Source.(*plan.Stored); ok {
		for i, column := range used.Columns {
			c.spelled[column] = alias + "." + stored.Columns[used.Fields[i]]
		}
		c.readsStored = true
		return block{from: stored.Table + " AS " + alias}
	}
	for i, column := range used.Columns {
		c.spelled[column] = fmt.Sprintf("%s.c%d", alias, i)
	}
	used.Hints = slices.Concat(n.Hints, hintsOver(hints, used.Columns))
	needed := c.needs[n]
	delete(c.needs, n)
	used.Matches, used.Limit, used.Order = needed.matches, needed.limit, needed.order
	if c.err != nil {
		return block{}
	}
	item, err := c.Linker.Table(used)
	c.fail(err)
	return block{from: item + " AS " + alias}
}

func (c *compiler) values(n *plan.Values) block {
	if len(n.Rows) == 0 {
		for _, column := range n.Columns {
			c.spelled[column] = null(column.Type())
		}
		return c.nest(block{where: "false"}, n.Columns)
	}
	if len(n.Rows) == 1 {
		return c.define(block{}, n.Columns, n.Rows[0])
	}
	rows := make([]string, len(n.Rows))
	for i, row := range n.Rows {
		rows[i] = "(" + strings.Join(append(c.exprs(row), "0"), ", ") + ")"
	}
	b := c.derived("(VALUES "+strings.Join(rows, ", ")+")", n.Columns)
	b.from += columnList(len(n.Columns) + 1)
	return b
}

func columnList(count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint("v", i)
	}
	return "(" + strings.Join(names, ", ") + ")"
}

func (c *compiler) project(n *plan.Project, hints []plan.Expr) block {
	items := c.live.items(n.Items)
	b := c.node(n.Input, hintsThrough(hints, items))
	renames := !slices.ContainsFunc(items, func(item plan.Named) bool { return !isColumn(item.Expr) })
	if !renames && (b.computed || b.limit != "") {
		b = c.nest(b, n.Input.Output())
	}
	b.computed = b.computed || renamesOuter(n, items)
	return c.define(b, plan.ColumnsOf(items), plan.ExprsOf(items))
}

func (c *compiler) define(b block, columns []*plan.Column, exprs []plan.Expr) block {
	spelled := make([]string, len(exprs))
	for i, e := range exprs {
		c.inAggregate = c.live[columns[i]] == summed
		spelled[i] = c.expr(e)
	}
	c.inAggregate = false
	for i, sql := range spelled {
		c.spelled[columns[i]] = sql
		c.equals.rename(exprs[i], columns[i])
		b.computed = b.computed || !isColumn(exprs[i])
	}
	return b
}

func isColumn(e plan.Expr) bool {
	_, ok := e.(*plan.Column)
	return ok
}

func (c *compiler) order(keys []plan.SortKey) string {
	var terms []string
	for _, key := range keys {
		direction := " ASC NULLS FIRST"
		if key.Descending {
			direction = " DESC NULLS LAST"
		}
		if _, constant := key.Expr.(*plan.Literal); !constant {
			terms = append(terms, c.expr(builtin.SortKey(key.Expr))+direction)
		}
	}
	return strings.Join(terms, ", ")
}

// maxLimit is above any count of rows, and below what DuckDB refuses.
const maxLimit = 1 << 60

func (c *compiler) limit(n *plan.Limit) block {
	c.limitScan(n)
	b := c.node(n.Input, nil)
	if b.limit != "" {
		b = c.nest(b, n.Output())
	}
	if n.Count != plan.NoLimit && n.Count < maxLimit {
		b.limit = fmt.Sprint("LIMIT ", n.Count)
	}
	if n.Offset > 0 {
		b.limit += fmt.Sprint(" OFFSET ", min(n.Offset, maxLimit))
	}
	return b
}

func (c *compiler) union(n *plan.Union) block {
	// One branch may send rows before another overflows.
	defer func(narrow bool) { c.Narrow = narrow }(c.Narrow)
	c.Narrow = false
	branches := make([]string, len(n.Inputs))
	for i, input := range n.Inputs {
		var used []*plan.Column
		for j, column := range input.Output() {
			if c.live[n.Columns[j]] != unread {
				used = append(used, column)
			}
		}
		branches[i] = "(" + c.render(c.node(input, nil), used) + ")"
	}
	return c.derived("("+strings.Join(branches, " UNION ALL ")+")", c.live.of(n.Columns))
}

func (c *compiler) with(n *plan.With, hints []plan.Expr) block {
	keyword := "WITH "
	definitions := make([]string, len(n.Definitions))
	for i, shared := range n.Definitions {
		name := c.newName("w")
		c.shared[shared] = name
		body, as := "", " AS ("
		if layers := c.layersOf(func() { body = c.query(shared.Query) }); layers >= storedLayers && shared.Step == nil {
			as = " AS MATERIALIZED ("
		} else if shared.Step == nil {
			c.sharedLayers[shared] = layers
		}
		if shared.Step != nil {
			keyword = "WITH RECURSIVE "
			operator := ") UNION ALL ("
			if shared.Distinct {
				operator = ") UNION ("
			}
			body = "(" + body + operator + c.query(shared.Step) + ")"
		}
		definitions[i] = name + as + body + ")"
	}
	columns := c.live.of(n.Output())
	body := c.render(c.node(n.Input, hints), columns)
	return c.derived("("+keyword+strings.Join(definitions, ", ")+" "+body+")", columns)
}
