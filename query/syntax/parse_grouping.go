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
	var everywhere []int // Multiplying these in one by one would copy every set each time.
	for first := true; first || p.accept(","); first = false {
		s.Rollup = first && p.sees("ROLLUP (")
		if element := g.element(); len(element) == 1 {
			everywhere = append(everywhere, element[0]...)
			g.atMost(MaxGroupKeys, len(everywhere), "GROUP BY")
		} else {
			sets = g.product(sets, element)
		}
	}
	sets = g.product(sets, [][]int{everywhere})
	if !g.expanded && p.accept("WITH ROLLUP") {
		var each [][]int
		for _, key := range sets[0] {
			each = append(each, []int{key})
		}
		sets, g.expanded, s.Rollup = g.rollup(each), true, true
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
		return g.rollup(enclosed(g.parser, g.set))
	case "CUBE":
		sets := [][]int{nil}
		for _, set := range enclosed(g.parser, g.set) {
			sets = g.product(sets, [][]int{set, nil})
		}
		return sets
	case "GROUPING SETS":
		sets, keys := 0, 0
		return slices.Concat(enclosed(g.parser, func() [][]int {
			element := g.element()
			sets, keys = sets+len(element), keys+members(element)
			g.admits(sets, keys)
			return element
		})...)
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
	return set
}

func (g *groupingParser) rollup(levels [][]int) [][]int {
	kept := slices.Concat(levels...)
	sets := [][]int{kept}
	for _, level := range slices.Backward(levels) {
		kept = kept[:len(kept)-len(level)]
		sets = append(sets, kept)
	}
	g.admits(len(sets), members(sets))
	return sets
}

func (g *groupingParser) product(left, right [][]int) [][]int {
	if !g.admits(len(left)*len(right), members(left)*len(right)+members(right)*len(left)) {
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

func members(sets [][]int) (count int) {
	for _, set := range sets {
		count += len(set)
	}
	return count
}

// admits fails unless there may be so many sets, with so many keys in all.
func (g *groupingParser) admits(sets, keys int) bool {
	switch {
	case sets > MaxGroupingSets:
		g.fail(sqlerr.New(sqlerr.NestedTooDeep, "GROUP BY makes more than %d grouping sets", MaxGroupingSets))
	case keys > maxSetMembers:
		g.fail(sqlerr.New(sqlerr.NestedTooDeep, "The grouping sets of a GROUP BY have more than %d keys in all", maxSetMembers))
	}
	return g.err == nil
}
