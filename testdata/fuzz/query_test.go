//go:build services

package fuzz

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// query is a SELECT whose answer is determined.
type query struct {
	*node
	zone    string
	ordered bool
	// from is set if the query is one expression, and is then what follows that.
	from string
}

func (q query) sql() string {
	if q.from != "" {
		return "SELECT " + q.String() + q.from
	}
	return q.String()
}

func (q query) of(n *node) query {
	q.node = n
	return q
}

func generate(seed uint64) query {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	q := pick(g, g.scalar, g.scalar, g.scalar, g.scalar, g.scalar, g.scalar, g.rows, g.rows, g.grouped, g.grouped, g.windowed, g.combined, g.nested)()
	q.zone = "'+00:00'"
	if g.chance(25) {
		q.zone = g.choice(choices["zone"])
	}
	return q
}

// scalar is one expression, of constants or on each row of a table.
func (g *generator) scalar() query {
	g.wild = true
	from := " FROM DUAL"
	if g.chance(75) {
		g.scope, from = []string{""}, " FROM "+pick(g, "edges", "edges", "big")+" ORDER BY id"
	}
	k := pick(g, integer, integer, unsigned, decimal, decimal, double, truth, truth, truth, text, text, text, collated, bytes, date, datetime, clock, document)
	return query{node: expression(anything, g.expression(k, 1+g.IntN(3))), ordered: true, from: from}
}

func (g *generator) several(most int, one func() *node) *node {
	items := list(", ")
	for range 1 + g.IntN(most) {
		items.parts = append(items.parts, one())
	}
	return items
}

func (g *generator) maybe(percent int, layout string, part func() *node) *node {
	if !g.chance(percent) {
		return word("")
	}
	return optional(phrase(layout, part()))
}

func (g *generator) value() *node { return g.expression(anything, g.IntN(3)) }

// shownKind returns a kind whose equal values are spelled alike, so that it does not matter which of them is shown.
func (g *generator) shownKind() kind {
	return pick(g, integer, integer, unsigned, decimal, decimal, truth, spelledOneWay, bytes, date, datetime, clock)
}

// key returns something to sort or group by: never a constant, which may be read as a position, nor JSON.
func (g *generator) key(k kind) *node {
	for {
		e := g.expression(k, g.IntN(2))
		if e.kind != document && slices.ContainsFunc(g.scope, e.mentions) {
			return word(e.String())
		}
	}
}

func (g *generator) table() (item *node, prefix string) {
	g.aliases++
	alias := fmt.Sprint("t", g.aliases)
	name := pick(g, "big", "big", "big", "small", "small", "small", "small", "small")
	switch {
	case g.chance(4):
		name = "nothing"
	case g.chance(12):
		outer := g.scope
		g.scope = []string{alias + "."}
		defer func() { g.scope = outer }()
		limit := pick(g, "", "", " ORDER BY id DESC LIMIT 5")
		return phrase("(SELECT * FROM "+name+" "+alias+"@"+limit+") "+alias, g.where(100, 0)), alias + "."
	}
	return word(name + " " + alias), alias + "."
}

// from returns at most that many joined tables, and makes them the scope.
func (g *generator) from(most int) *node {
	joined, prefix := g.table()
	g.scope = []string{prefix}
	for range g.IntN(most) {
		right, prefix := g.table()
		match := g.match(pick(g, g.scope...), prefix)
		g.scope = append(g.scope, prefix)
		join := pick(g, "JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN")
		joined = phrase("@ "+join+" @ ON @@", joined, right, match, g.maybe(30, pick(g, " AND @", " AND @", " OR @"), g.simpleCondition))
	}
	return joined
}

// match compares a column of each of two tables.
func (g *generator) match(left, right string) *node {
	l := pick(g, columns...)
	r := g.columnOf(l.kind)
	switch {
	case l.kind == collated || l.kind == member || g.chance(30):
		r = l
	case slices.Contains(families["num"], l.kind):
		r = g.columnOf(g.settle("num"))
	}
	return word(left + l.name + " " + pick(g, "=", "=", "=", "=", "<=>", "<", ">=") + " " + right + r.name)
}

func (g *generator) simpleCondition() *node { return g.expression(truth, g.IntN(3)) }

// where may have subqueries, nested that deep.
func (g *generator) where(percent, depth int) *node {
	return g.maybe(percent, " WHERE @", func() *node { return g.condition(depth) })
}

func (g *generator) condition(depth int) *node {
	if depth == 0 || g.chance(55) {
		return g.simpleCondition()
	}
	k := g.comparableKind()
	item := func() *node { return g.expression(k, g.IntN(2)) }
	var test *node
	switch g.IntN(5) {
	case 0:
		test = phrase(g.choice(choices["not"])+"EXISTS @", g.subquery(depth, func() *node { return word("1") }, ""))
	case 1:
		test = phrase("@ "+g.choice(choices["not"])+"IN @", item(), g.subquery(depth, item, ""))
	case 2:
		test = phrase("@ "+pick(g, "=", "<>", "<", ">=")+pick(g, " ANY", " ALL")+" @", item(), g.subquery(depth, item, ""))
	case 3:
		pair := func() *node { return phrase("@, @", g.expression(integer, 0), item()) }
		// MySQL may answer NULL for rows that differ beside a NULL, where SQL says false.
		test = word(phrase("((@) IN @) IS "+g.choice(choices["not"])+"TRUE", pair(), g.subquery(depth, pair, "")).String())
	default:
		test = phrase("@ "+g.choice(choices["compare"])+" @", item(), g.subquery(depth, func() *node { return phrase("MAX(@)", g.key(k)) }, ""))
	}
	return expression(truth, phrase("(@@)", expression(truth, phrase("(@)", test)), g.maybe(30, pick(g, " AND @", " OR @"), g.simpleCondition)))
}

// subquery is correlated about half the time.
func (g *generator) subquery(depth int, item func() *node, tail string) *node {
	outer := g.scope
	defer func() { g.scope = outer }()
	table, prefix := g.table()
	g.scope = []string{prefix}
	selected, conditions := item(), list(" AND ")
	if g.chance(55) {
		conditions.parts = append(conditions.parts, g.match(pick(g, outer...), prefix))
		g.scope = append(g.scope, outer...)
	}
	if conditions.parts == nil || g.chance(30) {
		conditions.parts = append(conditions.parts, g.condition(depth-1))
	}
	return phrase("(SELECT @ FROM @@"+tail+")", selected, table, optional(phrase(" WHERE @", conditions)))
}

func (g *generator) selected() *node {
	switch g.IntN(12) {
	case 0:
		return expression(anything, g.subquery(1, g.aggregate, ""))
	case 1:
		return expression(anything, g.subquery(1, g.value, " ORDER BY id LIMIT 1"))
	case 2:
		return expression(anything, g.condition(1))
	default:
		return expression(anything, g.value())
	}
}

// totalOrder ends in the tables' ids, which leave no tie.
func (g *generator) totalOrder() *node {
	order := g.maybe(85, "@, ", func() *node { return g.several(2, g.sortKey) })
	return phrase("@"+g.ids(), order)
}

func (g *generator) sortKey() *node { return phrase("@"+pick(g, "", " DESC"), g.key(anything)) }

func (g *generator) ids() (ids string) {
	for _, prefix := range g.scope {
		ids += ", " + prefix + "id"
	}
	return ids[2:]
}

func (g *generator) limit() *node {
	return g.maybe(50, " LIMIT @", func() *node { return word(pick(g, "0", "1", "3", "10", "2, 4", "5 OFFSET 6")) })
}

func (g *generator) rows() query {
	from := g.from(3)
	block := phrase("SELECT "+g.ids()+", @ FROM @@", g.several(3, g.selected), from, g.where(70, 2))
	if g.chance(50) {
		return query{node: block}
	}
	return query{node: phrase("@ ORDER BY @@", block, g.totalOrder(), g.limit()), ordered: true}
}
