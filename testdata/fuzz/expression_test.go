//go:build services

package fuzz

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// generator makes one query.
type generator struct {
	*rand.Rand
	// wild allows edge values, strangers and the forms that can fail. It suits only a query that computes all its
	// expressions for all its rows.
	wild bool
	// scope has the prefixes of the tables whose columns may be used.
	scope   []string
	aliases int
	// nesting counts the forms around the expression that is being made.
	nesting int
}

func pick[T any](g *generator, among ...T) T { return among[g.IntN(len(among))] }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) choice(among string) string { return pick(g, strings.Split(among, ";")...) }

func (g *generator) settle(k kind) kind {
	if kinds, ok := families[k]; ok {
		return pick(g, kinds...)
	}
	return k
}

// expression returns one of kind k, with forms nested at most depth deep.
func (g *generator) expression(k kind, depth int) *node {
	k = g.settle(k)
	if g.wild && strangers[k] != nil && g.chance(10) {
		k = pick(g, strangers[k]...)
	}
	switch {
	case g.wild && g.chance(2):
		return expression(k, word("NULL"))
	case g.wild && (k == date || k == datetime || k == clock) && g.chance(10):
		return expression(text, word(g.constant(k))) // as people write them
	default:
		return g.exactly(k, depth)
	}
}

func (g *generator) exactly(k kind, depth int) *node {
	switch {
	case nullTypes[k] != "" && g.chance(2):
		return expression(k, word("CAST(NULL AS "+nullTypes[k]+")"))
	case k == truth && depth <= 0 && g.chance(85):
		return expression(k, g.fill("({U} {compare} {U})", k, 0))
	case depth <= 0 || forms[k] == "":
		return expression(k, g.leaf(k))
	}
	g.nesting++
	defer func() { g.nesting-- }()
	among := splitForms(forms[k])
	if g.chance(15) && (g.wild || k != collated && k != document) {
		among = splitForms(choosing)
	}
	among = slices.DeleteFunc(among, func(form string) bool {
		return form[0] == '!' && !g.wild || strings.Contains(form, "{.") && g.scope == nil
	})
	return expression(k, g.fill(strings.TrimPrefix(pick(g, among...), "!"), k, depth-1))
}

var nullTypes = map[kind]string{
	integer: "SIGNED", unsigned: "UNSIGNED", decimal: "DECIMAL(9,2)", double: "DOUBLE", date: "DATE", datetime: "DATETIME", clock: "TIME", document: "JSON",
}

// fill puts an expression or a constant in each of form's places.
func (g *generator) fill(form string, own kind, depth int) *node {
	n, shared := &node{}, g.comparableKind()
	for {
		before, rest, found := strings.Cut(form, "{")
		if n.parts = append(n.parts, word(before)); !found {
			return n
		}
		var place string
		place, form, _ = strings.Cut(rest, "}")
		n.parts = append(n.parts, g.place(place, own, shared, g.IntN(depth+1)))
	}
}

func (g *generator) place(name string, own, shared kind, depth int) *node {
	switch marked := g.settle(kind(name[1:])); {
	case choices[name] != "":
		return word(g.choice(choices[name]))
	case name == "T" && g.nesting > 1:
		// MySQL reads a choice among several kinds in a way that depends on what is around it.
		return g.exactly(own, depth)
	case name == "T":
		return g.expression(own, depth)
	case name == "U":
		return g.expression(shared, depth)
	case name == "V":
		return g.exactly(shared, depth)
	case name[0] == '=':
		return g.exactly(marked, depth)
	case name[0] == '.':
		return expression(marked, g.column(marked))
	case name[0] == '\'':
		return word(typed(g.constant(marked), marked))
	default:
		return g.expression(kind(name), depth)
	}
}

// comparableKind returns a kind whose values compare with each other without fail, unless the query is wild.
func (g *generator) comparableKind() kind {
	if g.wild {
		return g.settle(anything)
	}
	return pick(g, integer, integer, unsigned, decimal, double, text, text, bytes, date, datetime, clock)
}

func (g *generator) columnOf(k kind) column {
	return pick(g, slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return c.kind != k })...)
}

func (g *generator) column(k kind) *node { return word(pick(g, g.scope...) + g.columnOf(k).name) }

func (g *generator) leaf(k kind) *node {
	switch {
	case k == truth:
		return word(pick(g, "TRUE", "FALSE"))
	case g.scope != nil && g.chance(70):
		return g.column(k)
	default:
		return word(typed(g.constant(k), k))
	}
}

func (g *generator) constant(k kind) string {
	if g.wild && g.chance(35) {
		return g.choice(g.columnOf(k).edge)
	}
	return g.choice(g.columnOf(k).plain)
}

// typed spells a constant so that it has its kind.
func typed(constant string, k kind) string {
	switch {
	case k == decimal && !strings.Contains(constant, "."):
		return constant + ".0"
	case k == double && !strings.Contains(constant, "e"):
		return constant + "e0"
	case k == bytes:
		return "CAST(" + constant + " AS BINARY)"
	case k == document:
		return "CAST(" + constant + " AS JSON)"
	default:
		return map[kind]string{date: "DATE ", datetime: "TIMESTAMP ", clock: "TIME "}[k] + constant
	}
}
