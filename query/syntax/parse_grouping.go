package syntax

import (
	"slices"

	"bourse/sqlerr"
)

// MaxGroupingSets bounds what ROLLUP, CUBE and GROUPING SETS expand to.
const MaxGroupingSets = 4096

// groupingParser expands one GROUP BY into grouping sets.
type groupingParser struct {
	*parser
	keys     []Expr
	expanded bool
}

func (p *parser) grouping(s *Select) {
	g := &groupingParser{parser: p}
	sets := [][]int{nil}
	for first := true; first || p.accept(","); first = false {
		s.Rollup = first && p.sees("ROLLUP (")
		sets = g.product(sets, g.element())
	}
	if !g.expanded && p.accept("WITH ROLLUP") {
		var each [][]int
		for _, key := range sets[0] {
			each = append(each, []int{key})
		}
		sets, g.expanded, s.Rollup = rollup(each), true, true
	}
	s.GroupBy = g.keys
	if g.expanded {
		s.Sets = sets
	}
}

func (g *groupingParser) element() [][]int {
	defer g.restore(g.depth)
	g.deeper()
	if !g.sees("ROLLUP (", "CUBE (", "GROUPING SETS", "( )") {
		return [][]int{g.set()}
	}
	g.expanded = true
	switch g.choose("ROLLUP", "CUBE", "GROUPING SETS") {
	case "ROLLUP":
		return g.product(rollup(enclosed(g.parser, g.set)), [][]int{nil})
	case "CUBE":
		sets := [][]int{nil}
		for _, set := range enclosed(g.parser, g.set) {
			sets = g.product(sets, [][]int{set, nil})
		}
		return sets
	case "GROUPING SETS":
		return slices.Concat(enclosed(g.parser, g.element)...)
	default:
		return [][]int{g.set()}
	}
}

// set reads one key, or several in parentheses.
func (g *groupingParser) set() []int {
	if g.accept("( )") {
		return nil
	}
	keys := []Expr{g.expr()}
	if row, ok := keys[0].(*Row); ok {
		keys = row.Items
	}
	var set []int
	for _, key := range keys {
		set = append(set, len(g.keys))
		g.keys = append(g.keys, key)
	}
	g.atMost(MaxGroupKeys, len(g.keys), "GROUP BY")
	return set
}

func rollup(levels [][]int) [][]int {
	var sets [][]int
	for kept := min(len(levels), MaxGroupingSets); kept >= 0; kept-- {
		sets = append(sets, slices.Concat(levels[:kept]...))
	}
	return sets
}

func (g *groupingParser) product(left, right [][]int) [][]int {
	if len(left)*len(right) > MaxGroupingSets {
		g.fail(sqlerr.New(sqlerr.NestedTooDeep, "GROUP BY makes more than %d grouping sets", MaxGroupingSets))
		return left
	}
	var sets [][]int
	for _, l := range left {
		for _, r := range right {
			sets = append(sets, slices.Concat(l, r))
		}
	}
	return sets
}
