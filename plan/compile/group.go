package compile

import (
	"fmt"
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
)

func (c *compiler) group(n *plan.Group) block {
	n = new(*n)
	var restore func()
	n.Input, restore = c.owning(n.Input, plan.ExprsOf(n.Aggregates))
	defer restore()
	collated := slices.ContainsFunc(n.Keys, func(key plan.Named) bool { return builtin.Key(key.Expr) != key.Expr })
	if collated && !n.Small {
		if byBytes, merged, ok := c.twoLevels(n); ok {
			return c.groupBlock(c.groupBlock(c.open(n.Input, nil), byBytes, sameKey), merged, builtin.Key)
		}
	}
	return c.groupBlock(c.open(n.Input, nil), n, builtin.Key)
}

func sameKey(e plan.Expr) plan.Expr { return e }

// twoLevels splits a grouping into one by bytes and one, over its far fewer rows, by collation.
func (c *compiler) twoLevels(n *plan.Group) (byBytes, merged *plan.Group, ok bool) {
	byBytes = &plan.Group{Input: n.Input}
	merged = &plan.Group{Input: byBytes, Sets: n.Sets, Absent: n.Absent}
	for _, key := range n.Keys {
		inner := plan.Name(key.Column.Name, key.Expr)
		byBytes.Keys = append(byBytes.Keys, inner)
		merged.Keys = append(merged.Keys, plan.Named{Column: key.Column, Expr: inner.Column})
	}
	for _, item := range n.Aggregates {
		parts, merge, ok := builtin.Parts(item.Expr.(*plan.Aggregate))
		if !ok {
			return nil, nil, false
		}
		var partials []plan.Expr
		for _, part := range parts {
			partial := plan.Name(item.Column.Name, part)
			byBytes.Aggregates = append(byBytes.Aggregates, partial)
			partials = append(partials, partial.Column)
		}
		merged.Aggregates = append(merged.Aggregates, plan.Named{Column: item.Column, Expr: merge(partials)[0]})
	}
	for _, column := range byBytes.Output() {
		c.live[column] = read
	}
	return byBytes, merged, true
}

// groupBlock groups b by keyOf each of n's keys. Of several spellings of one key, it shows the least in bytes, so
// that the answer does not depend on the order of rows.
func (c *compiler) groupBlock(b block, n *plan.Group, keyOf func(plan.Expr) plan.Expr) block {
	b, shown := c.asNames(b, n, plan.ExprsOf(n.Keys))
	terms, spelled := make([]string, len(shown)), map[*plan.Column]string{}
	for i, column := range shown {
		key := keyOf(column)
		terms[i] = c.expr(key)
		sql := terms[i]
		if key != plan.Expr(column) {
			sql = "min(" + c.expr(column) + ")"
			if n.Sets != nil {
				sql = fmt.Sprintf("(CASE WHEN grouping(%s) = 0 THEN %s END)", terms[i], sql)
			}
		}
		spelled[n.Keys[i].Column] = sql
		if n.Absent != nil {
			spelled[n.Absent[i]] = "grouping(" + terms[i] + ")::BIGINT"
		}
	}
	for _, item := range n.Aggregates {
		spelled[item.Column] = c.aggregate(item.Expr.(*plan.Aggregate), "")
	}
	for column, sql := range spelled {
		c.spelled[column] = sql
	}
	// With no keys, an aggregate that is read is enough to make one row.
	if len(terms) > 0 || n.Sets != nil || len(c.live.items(n.Aggregates)) == 0 {
		b.groupBy = groupingClause(terms, n.Sets)
	}
	c.addLayer()
	return c.nest(b, n.Output())
}

// asNames makes each key a name of its own in b's FROM clause: DuckDB would read a constant as a position, and
// would take two keys that are spelled alike for one.
func (c *compiler) asNames(b block, n *plan.Group, keys []plan.Expr) (block, []*plan.Column) {
	var columns, added []*plan.Column
	var computed []plan.Expr
	for _, key := range keys {
		column, ok := key.(*plan.Column)
		if !ok || n.Sets != nil {
			column = plan.Name("key", key).Column
			c.live[column] = read
			added, computed = append(added, column), append(computed, key)
		}
		columns = append(columns, column)
	}
	if len(added) == 0 {
		return b, columns
	}
	return c.nest(c.define(b, added, computed), slices.Concat(n.Input.Output(), added)), columns
}

func groupingClause(terms []string, sets [][]int) string {
	if sets == nil {
		sets = [][]int{nil}
		if len(terms) > 0 {
			return strings.Join(terms, ", ")
		}
	}
	lists := make([]string, len(sets))
	for i, set := range sets {
		members := make([]string, len(set))
		for j, position := range set {
			members[j] = terms[position]
		}
		lists[i] = "(" + strings.Join(members, ", ") + ")"
	}
	return "GROUPING SETS (" + strings.Join(lists, ", ") + ")"
}

func (c *compiler) aggregate(a *plan.Aggregate, over string) string {
	was := c.inAggregate
	// Only a sum is the same, in value and type, over narrower decimals.
	c.inAggregate = a.Name == "sum" && over == ""
	sql := fill(a.Form, c.exprs(a.Args)) + over
	c.inAggregate = was
	if a.Finish != "" {
		return "(" + fill(a.Finish, []string{"(" + sql + ")"}) + ")"
	}
	return "(" + sql + ")"
}
