//go:build services

package fuzz

import (
	"fmt"
	"strings"
)

func (n *node) mentions(text string) bool { return strings.Contains(n.String(), text) }

// total returns an aggregate that gives an exact number, and may stand before OVER.
func (g *generator) total() *node {
	return phrase(pick(g, "SUM", "SUM", "AVG", "MIN", "MAX", "COUNT")+"(@)", g.term())
}

// term returns a number to add up: no quotient or choice of DECIMALs, of which MySQL keeps more digits under some plans.
func (g *generator) term() *node {
	for {
		k := pick(g, integer, unsigned, decimal, decimal)
		if e := g.key(k); k != decimal || !e.mentions(" / ") && !choice.MatchString(e.String()) {
			return e
		}
	}
}

// windowable returns an aggregate that may stand before OVER.
func (g *generator) windowable() *node {
	switch g.IntN(10) {
	case 0:
		return word("COUNT(*)")
	case 1:
		return phrase("COUNT(@)", g.key(anything))
	case 2, 3:
		return phrase(pick(g, "MIN", "MAX")+"(@)", g.key(g.shownKind()))
	case 4:
		return phrase(pick(g, "SUM", "AVG")+"(@)", g.key(pick(g, double, truth)))
	case 5:
		return phrase(pick(g, "STDDEV_POP", "STDDEV_SAMP", "VAR_POP", "VAR_SAMP")+"(@)", g.column(g.settle("num")))
	default:
		return g.total()
	}
}

func (g *generator) aggregate() *node {
	switch g.IntN(14) {
	case 0:
		return phrase("COUNT(DISTINCT @)", g.several(2, func() *node { return g.key(anything) }))
	case 1:
		return phrase(pick(g, "SUM", "AVG")+"(DISTINCT @)", g.term())
	case 2:
		// MySQL sorts a NULL here as if it were some value.
		order := phrase(pick(g, "COALESCE(@, '') DESC", "COALESCE(@, '')"), g.column(pick(g, text, collated)))
		for _, prefix := range g.scope {
			order = phrase("@, COALESCE("+prefix+"id, 0)", order)
		}
		return phrase("GROUP_CONCAT(@ ORDER BY @"+pick(g, "", " SEPARATOR '|'")+")", g.key(pick(g, text, collated, member, integer, date)), order)
	case 3:
		key := g.key(pick(g, integer, spelledOneWay, date))
		return phrase("GROUP_CONCAT(DISTINCT @ ORDER BY @)", key, key)
	case 4:
		return phrase(pick(g, "BIT_AND", "BIT_OR", "BIT_XOR")+"(@)", g.key(integer))
	case 5:
		return phrase(pick(g, "MIN", "MAX")+"(@) "+pick(g, "=", "<", ">")+" "+g.choice(plainTexts), g.key("str"))
	case 6:
		return phrase(pick(g, "@ / @", "@ - @", "ROUND(@ * 100 / @, 2)", "COALESCE(@, @)", "GREATEST(@, @)"), g.total(), g.total())
	default:
		return g.windowable()
	}
}

func (g *generator) grouped() query {
	from := g.from(2)
	where, items := g.where(40, 1), g.several(3, g.aggregate)
	having := g.maybe(25, " HAVING @", func() *node { return phrase("@ "+g.choice(choices["compare"])+" "+g.choice(choices["n"]), g.total()) })
	switch g.IntN(6) {
	case 0:
		return query{node: phrase("SELECT @ FROM @@@", items, from, where, having)}
	case 1:
		// Which spelling of a key stands for its group is not determined, so these keys are not shown.
		keys := g.several(2, func() *node { return g.key(pick(g, text, collated, member, double, year)) })
		return query{node: phrase("SELECT COUNT(*), @ FROM @@ GROUP BY @@", items, from, where, keys, having)}
	}
	var shown, names []string
	for i := range 1 + g.IntN(2) {
		names = append(names, fmt.Sprint("k", i))
		shown = append(shown, g.key(pick(g, g.shownKind(), g.shownKind(), member)).String()+" AS "+names[i])
	}
	keys := strings.Join(names, ", ")
	block := phrase("SELECT @, @ FROM @@ GROUP BY "+keys, word(strings.Join(shown, ", ")), items, from, where)
	switch g.IntN(5) {
	case 2:
		share := phrase(pick(g, "SUM(@) OVER ()", "RANK() OVER (ORDER BY @)"), g.total())
		if g.chance(30) {
			share = phrase("100 * SUM(@) / SUM(COUNT(*)) OVER ()", g.term())
		}
		return query{node: phrase("SELECT @, @ FROM @@ GROUP BY "+keys, word(strings.Join(shown, ", ")), share, from, where)}
	case 0:
		return g.rolledUp(from, where, having)
	case 1:
		order := g.maybe(50, "@ DESC, ", g.total)
		return query{node: phrase("@@ ORDER BY @"+keys+"@", block, having, order, g.limit()), ordered: true}
	default:
		return query{node: phrase("@@", block, having)}
	}
}

// rolledUp groups the columns of a derived table. MySQL loses its way among a ROLLUP's expressions that share parts.
func (g *generator) rolledUp(from, where, having *node) query {
	inner := phrase("SELECT @ AS k0, @ AS k1, @ AS v FROM @@", g.key(g.shownKind()), g.key(g.shownKind()), g.term(), from, where)
	keys := pick(g, "k0", "k0, k1")
	items := g.several(3, func() *node {
		return word(pick(g, "SUM(v)", "AVG(v)", "MIN(v)", "COUNT(*)", "COUNT(DISTINCT v)", "GROUPING(k0)", "GROUPING("+keys+")"))
	})
	if having.optional {
		having = optional(word(pick(g, " HAVING SUM(v) > 1", " HAVING GROUPING(k0) = 0", " HAVING k0 IS NULL")))
	}
	return query{node: phrase("SELECT "+keys+", @ FROM (@ LIMIT 1000) d GROUP BY "+keys+" WITH ROLLUP@", items, inner, having)}
}

func (g *generator) windowed() query {
	from := g.from(2)
	return query{node: phrase("SELECT "+g.ids()+", @ FROM @@", g.several(2, g.window), from, g.where(30, 0))}
}

func (g *generator) window() *node {
	partition := g.maybe(60, "PARTITION BY @", func() *node { return g.key(anything) })
	over := func(call, order *node, frame string) *node {
		return phrase("@ OVER (@ ORDER BY @"+frame+")", call, partition, order)
	}
	shown := g.expression(anything, g.IntN(2))
	switch g.IntN(8) {
	case 0:
		return over(word(pick(g, "RANK()", "DENSE_RANK()", "PERCENT_RANK()", "CUME_DIST()")), g.several(2, g.sortKey), "")
	case 1:
		return over(word(pick(g, "ROW_NUMBER()", "NTILE(3)")), g.totalOrder(), "")
	case 2:
		k := g.comparableKind()
		fallback := g.maybe(50, ", "+g.choice(choices["count"])+", @", func() *node { return g.expression(k, 0) })
		return over(phrase(pick(g, "LAG", "LEAD")+"(@@)", g.expression(k, g.IntN(2)), fallback), g.totalOrder(), "")
	case 3:
		return over(phrase(pick(g, "FIRST_VALUE(@)", "LAST_VALUE(@)", "NTH_VALUE(@, 2)"), shown), g.totalOrder(), g.frame("ROWS", "1", "2"))
	case 4:
		return phrase("@ OVER (@)", g.windowable(), partition)
	case 5:
		k, frame := pick(g, integer, decimal, double), g.frame("RANGE", "1", "2.5")
		if g.chance(30) {
			k, frame = g.settle("day"), g.frame("RANGE", "INTERVAL 1 DAY", "INTERVAL 1 MONTH")
		}
		return over(g.windowable(), phrase(pick(g, "@", "@ DESC"), g.column(k)), frame)
	case 6:
		return over(g.windowable(), g.several(2, g.sortKey), "")
	default:
		return over(g.windowable(), g.totalOrder(), g.frame("ROWS", "1", "3"))
	}
}

func (g *generator) frame(unit, near, far string) string {
	bounds := []string{"UNBOUNDED PRECEDING", far + " PRECEDING", near + " PRECEDING", "CURRENT ROW", near + " FOLLOWING", far + " FOLLOWING", "UNBOUNDED FOLLOWING"}
	start := g.IntN(len(bounds) - 1)
	return fmt.Sprintf(" %s BETWEEN %s AND %s", unit, bounds[start], pick(g, bounds[max(start, 1):]...))
}

// combined is a set operation or a DISTINCT.
func (g *generator) combined() query {
	first, second := g.shownKind(), g.shownKind()
	operators, counted := "UNION;UNION;UNION ALL;INTERSECT;EXCEPT;INTERSECT ALL;EXCEPT ALL", g.chance(20)
	switch {
	case counted:
		first = text
	case g.chance(25):
		first, operators = anything, "UNION ALL"
	default:
		if g.chance(25) {
			first = "exact"
		}
	}
	block := func(distinct string) *node {
		from := g.from(2)
		x := g.expression(first, g.IntN(2))
		if first == anything {
			x = g.column(pick(g, integer, unsigned, decimal, double, text, collated, member, date, datetime, clock, document))
		}
		// MySQL's INTERSECT and EXCEPT mistake a NULL on the right for a value, if the left can have none.
		nullable := "IF(" + g.scope[0] + "id > 1, @, NULL)"
		if operators == "UNION ALL" {
			nullable = "@"
		}
		return phrase("SELECT "+distinct+nullable+" AS x, "+nullable+" AS y FROM @@", x, g.expression(second, 0), from, g.where(40, 0))
	}
	var n *node
	if first != anything && g.chance(25) {
		n = block("DISTINCT ")
	} else {
		n = phrase("@ "+g.choice(operators)+" @@", block(""), block(""), g.maybe(25, " "+g.choice(operators)+" @", func() *node { return block("") }))
	}
	switch {
	case counted:
		return query{node: phrase("WITH w AS (@) SELECT COUNT(*), COUNT(x), COUNT(DISTINCT x) FROM w", n)}
	case first != anything && g.chance(40):
		return query{node: phrase("@ ORDER BY "+pick(g, "x, y", "2 DESC, 1")+"@", n, g.limit()), ordered: true}
	default:
		return query{node: n}
	}
}

// nested joins a table to a derived one that computes its columns, so that an outer join must pad them.
func (g *generator) nested() query {
	left, outer := g.table()
	table, inner := g.table()
	g.scope = []string{inner}
	k, lateral := g.shownKind(), ""
	// The LIMIT keeps MySQL from merging the table, after which it may test a constant or a date that it should have padded.
	body := phrase("SELECT "+inner+"ti AS k, @ AS v FROM @@ LIMIT 1000", g.expression(k, g.IntN(3)), table, g.where(40, 1))
	if k != date && k != datetime && k != clock && g.chance(50) {
		body = phrase("SELECT "+inner+"ti AS k, @ AS v FROM @@", g.key(k), table, g.where(40, 1))
	}
	switch g.IntN(4) {
	case 0:
		k = decimal
		body = phrase("SELECT "+inner+"ti AS k, @ AS v FROM @ GROUP BY k", g.total(), table)
	case 1:
		k, lateral = decimal, "LATERAL "
		body = phrase("SELECT MIN("+inner+"ti) AS k, @ AS v FROM @ WHERE @", g.total(), table, g.match(outer, inner))
	case 2:
		k = integer
		body = phrase("SELECT "+inner+"ti AS k, ROW_NUMBER() OVER (PARTITION BY "+inner+"ti ORDER BY @) AS v FROM @", g.totalOrder(), table)
	}
	g.scope = []string{outer}
	test := func() *node { return phrase("(d.v "+g.choice(choices["compare"])+" @)", g.expression(k, g.IntN(2))) }
	return query{node: phrase("SELECT "+outer+"id, d.k, d.v, @ FROM @ "+pick(g, "JOIN ", "LEFT JOIN ")+lateral+"(@) d ON d.k = "+outer+"i@@",
		pick(g, word("d.v IS NULL"), test(), g.selected()), left, body,
		g.maybe(30, " AND @", func() *node { return pick(g, test(), g.condition(1)) }), g.maybe(30, " WHERE @", test))}
}
