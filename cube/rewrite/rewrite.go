// Package rewrite answers the groupings of a query on base tables from the cells of cubes and their roll-ups, where
// that gives exactly the same result. It also says which roll-ups a query would have liked.
package rewrite

import (
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
)

// Rewriter serves one statement.
type Rewriter struct {
	Catalog  *catalog.Snapshot
	Builtins *builtin.Context
	Rollups  []Rollup
	// Probe returns the one row of a plan, from the statement's snapshot. The key stands for the plan.
	Probe    func(key string, node plan.Node) ([]value.Value, error)
	Describe func(plan.Expr) string
	Memory   *Memory
}

// Outcome is what became of one grouping.
type Outcome struct {
	// Used is nil if the base tables answer.
	Used *Rollup
	// Cells is the size of Used, and Edges says that base rows make up the ends of a range.
	Cells int64
	Edges bool
	// RestsOnData says that the plan is right only in the snapshot that Probe saw.
	RestsOnData bool
	// Unfit then has the roll-ups of the same tables.
	Unfit []Unfit
	// Wish, if set, would answer from fewer rows.
	Wish *Wish
}

// Unfit is a roll-up, and why it does not give the query's result.
type Unfit struct{ Name, Reason string }

// Rewrite changes a plan that was bound for this statement alone. It returns an outcome for each grouping of stored tables.
func (r *Rewriter) Rewrite(root plan.Node) (outcomes []Outcome, _ error) {
	var nodes []plan.Node
	plan.Walk(root, func(node plan.Node) {
		switch node.(type) {
		case *plan.Group, *plan.Distinct:
			if !slices.Contains(nodes, node) {
				nodes = append(nodes, node)
			}
		}
	})
	changed := false
	for _, node := range nodes {
		if changed && !contains(root, node) {
			continue // A roll-up has taken the place of all that it was in.
		}
		g, tables := groupingOf(node), tablesIn(node)
		if g == nil || len(tables) == 0 {
			continue
		}
		outcome, err := r.rewrite(g, tables)
		if err != nil {
			return nil, err
		}
		outcomes, changed = append(outcomes, outcome), changed || outcome.Used != nil
	}
	return outcomes, nil
}

func contains(root, node plan.Node) (found bool) {
	plan.Walk(root, func(n plan.Node) { found = found || n == node })
	return found
}

// tablesIn returns the IDs of the stored tables whose rows a node takes in.
func tablesIn(node plan.Node) (ids []int64) {
	for _, input := range plan.Inputs(node) {
		if stored := (&leaf{node: input}).stored(); stored != nil {
			ids = append(ids, stored.TableID)
		}
		ids = append(ids, tablesIn(input)...)
	}
	return ids
}

func (r *Rewriter) rewrite(g *grouping, tables []int64) (Outcome, error) {
	best, unfit, err := r.cheapest(g, tables)
	if best == nil {
		return Outcome{Unfit: unfit, Wish: r.wishForCube(g)}, err
	}
	best.install()
	return Outcome{
		Used: best.rollup.Rollup, Cells: best.rollup.size, Edges: best.span != nil, RestsOnData: best.restsOnData(), Wish: best.wishForRollup(),
	}, nil
}

// try returns an answer, or the reason against the fullest pairing. That is empty if the two have no leaf in common.
func (r *Rewriter) try(g *grouping, c *candidate) (_ *answer, reason string) {
	var err error
	if c.contents, err = r.contentsOf(c.Rollup); err != nil {
		return nil, err.Error()
	}
	signers := func() (ours, theirs *signer) {
		all := &signatures{numbers: map[string]signature{}}
		return &signer{all, map[plan.Expr]signature{}, r.Builtins}, &signer{all, map[plan.Expr]signature{}, c.builtins}
	}
	ours, theirs := signers()
	for _, paired := range pairings(g.block, c.block, ours, theirs) {
		m := &match{algebra: algebra{builtin.Builder{Builtins: r.Builtins}}, rewriter: r, query: g, rollup: c, paired: paired}
		m.ours, m.theirs = signers()
		for their, our := range paired {
			for i, column := range our.node.Output() {
				m.theirs.known[their.node.Output()[i]] = m.ours.sign(column)
			}
		}
		if a := m.answer(); a != nil {
			return a, ""
		}
		if reason == "" {
			reason = m.reason
		}
	}
	return nil, reason
}
