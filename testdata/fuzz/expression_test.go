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
	case k == truth && depth <= 0 && g.chance(85):
		return expression(k, g.fill("({U} {compare} {U})", k, 0))
	case depth <= 0 || forms[k] == "":
		return expression(k, g.leaf(k))
	}
	among := splitForms(forms[k])
	if g.chance(15) && (g.wild || k != collated && k != document) {
		among = splitForms(choosing)
	}
	if !g.wild {
		among = slices.DeleteFunc(among, func(form string) bool { return form[0] == '!' })
	}
	return expression(k, g.fill(strings.TrimPrefix(pick(g, among...), "!"), k, depth-1))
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
		k := kind(place)
		switch {
		case choices[place] != "":
			n.parts = append(n.parts, word(g.choice(choices[place])))
			continue
		case place == "T":
			k = own
		case place == "U":
			k = shared
		}
		n.parts = append(n.parts, g.expression(k, g.IntN(depth+1)))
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

func (g *generator) leaf(k kind) *node {
	switch {
	case k == truth:
		return word(pick(g, "TRUE", "FALSE"))
	case len(g.scope) > 0 && g.chance(70):
		return word(pick(g, g.scope...) + g.columnOf(k).name)
	case g.wild && g.chance(3):
		return word("NULL")
	}
	c := g.columnOf(k)
	constant := g.choice(c.plain)
	if g.wild && g.chance(35) {
		constant = g.choice(c.edge)
	}
	return word(g.typed(constant, k))
}

// typed spells a constant so that it has its kind. A date stays a text now and then, as people write it.
func (g *generator) typed(constant string, k kind) string {
	switch {
	case k == decimal && !strings.Contains(constant, "."):
		return constant + ".0"
	case k == double && !strings.Contains(constant, "e"):
		return constant + "e0"
	case k == bytes:
		return "CAST(" + constant + " AS BINARY)"
	case k == document:
		return "CAST(" + constant + " AS JSON)"
	case g.wild && g.chance(30):
		return constant
	default:
		return map[kind]string{date: "DATE ", datetime: "TIMESTAMP ", clock: "TIME "}[k] + constant
	}
}
