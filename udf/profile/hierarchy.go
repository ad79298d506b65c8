package profile

import (
	"cmp"
	"context"
	"slices"
)

const (
	// maxLevels is how many columns are compared with each other.
	maxLevels = 64
	// minEvidence is how many rows would have to break a dependency if the two columns were unrelated.
	minEvidence = 2
	// tolerated is the share of those that may break it all the same, as real data has some mistakes.
	tolerated = 0.02
)

// findHierarchies links each column to the coarser ones that it determines.
func (t *Table) findHierarchies(ctx context.Context) error {
	levels := slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool {
		return c.Meaning == Amount || c.Meaning == Text || c.IsLatitude() || c.IsLongitude() || len(c.Groups) < 2
	})
	slices.SortStableFunc(levels, func(a, b *Column) int { return cmp.Compare(len(a.Groups), len(b.Groups)) })
	levels = levels[:min(len(levels), maxLevels)]
	above, below, children := map[*Column][]*Column{}, map[*Column][]*Column{}, map[*Column][]*Column{}
	for i, child := range levels {
		for _, parent := range levels[:i] {
			if len(parent.Groups) == len(child.Groups) || (parent.Meaning == Time) != (child.Meaning == Time) {
				continue
			}
			fit, holds := determines(child, parent)
			if holds {
				children[parent] = append(children[parent], child)
			}
			if holds && len(above[parent])+1 >= len(above[child]) {
				child.Parent, child.ParentFit, above[child] = parent, fit, append(slices.Clone(above[parent]), parent)
			}
		}
		if err := context.Cause(ctx); err != nil {
			return err
		}
	}
	for _, level := range slices.Backward(levels) {
		for _, child := range children[level] {
			if len(below[child])+1 > len(below[level]) {
				below[level] = append([]*Column{child}, below[child]...)
			}
		}
		if chain := slices.Concat(above[level], []*Column{level}, below[level]); len(chain) > 1 {
			level.Hierarchy = chain
		}
	}
	return nil
}

// determines returns the share of rows that have the usual parent of their child, and whether that is beyond chance. Rows with
// NULL in either column are left out.
func determines(child, parent *Column) (fit float64, holds bool) {
	// A majority vote finds each child's usual parent without a count of every pair.
	type vote struct{ parent, lead int }
	votes, sizes := make([]vote, len(child.Groups)), make([]int, len(parent.Groups))
	known := func(row int) bool { return child.GroupOf[row] < len(votes) && parent.GroupOf[row] < len(sizes) }
	var rows, repeats, broken int
	for row, p := range parent.GroupOf {
		if !known(row) {
			continue
		}
		rows++
		sizes[p]++
		switch v := &votes[child.GroupOf[row]]; {
		case v.lead == 0 || v.parent == p:
			v.parent, v.lead = p, v.lead+1
		default:
			v.lead--
		}
	}
	seen := make([]bool, len(votes))
	for row, p := range parent.GroupOf {
		if !known(row) {
			continue
		}
		c := child.GroupOf[row]
		if seen[c] {
			repeats++
		}
		if seen[c] = true; votes[c].parent != p {
			broken++
		}
	}
	byChance := float64(repeats) * (1 - float64(slices.Max(sizes))/float64(rows))
	listsLeaves := child.Meaning == Category && child.Exact && child.Distinct == child.Present && rows > 0
	return 1 - float64(broken)/float64(rows), listsLeaves || byChance >= minEvidence && float64(broken) <= tolerated*byChance
}
