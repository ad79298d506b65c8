// Package rewrite answers the groupings of a query on base tables from the cells of cubes and their roll-ups, where
// that gives exactly the same result. It also says which roll-ups a query would have liked.
package rewrite

import (
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/view"
)

// Rollup is a cube, or one of its roll-ups, that the query's user may read.
type Rollup struct {
	Table *catalog.Table
	// Name is for EXPLAIN.
	Name string
	// Bind binds its definition. An error is the reason why it cannot be used.
	Bind func() (view.Query, error)
}

// Rewriter serves one statement.
type Rewriter struct {
	Catalog  *catalog.Snapshot
	Builtins *builtin.Context
	Rollups  []Rollup
	// Probe returns the one row of a plan, from the statement's snapshot.
	Probe    func(plan.Node) ([]value.Value, error)
	Describe func(plan.Expr) string

	candidates map[*catalog.Table]*candidate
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
	// Unfit has the roll-ups of the same tables that would not do.
	Unfit []Unfit
	// Wish, if set, would answer from fewer rows.
	Wish *Wish
}

// Unfit is a roll-up, and why it does not give the query's result.
type Unfit struct{ Name, Reason string }

// candidate is a roll-up taken apart, with its keys and states over the leaves of its block.
type candidate struct {
	*Rollup
	view.Cells
	block    *block
	builtins *builtin.Context
	// size is -1 until the cells are counted.
	size   int64
	reason string
}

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

func (r *Rewriter) rewrite(g *grouping, tables []int64) (outcome Outcome, _ error) {
	var answers []*answer
	for i := range r.Rollups {
		rollup := &r.Rollups[i]
		if !slices.ContainsFunc(rollup.Table.Definition.Reads, func(id int64) bool { return slices.Contains(tables, id) }) {
			continue
		}
		if a, reason := r.try(g, r.candidateOf(rollup)); a != nil {
			answers = append(answers, a)
		} else if reason != "" {
			outcome.Unfit = append(outcome.Unfit, Unfit{rollup.Name, reason})
		}
	}
	best, err := r.cheapest(answers)
	if err != nil {
		return outcome, err
	}
	for _, a := range answers {
		if a.reason != "" {
			outcome.Unfit = append(outcome.Unfit, Unfit{a.rollup.Name, a.reason})
		}
	}
	if best == nil {
		outcome.Wish = r.wishForCube(g)
		return outcome, nil
	}
	best.install()
	outcome.Used, outcome.Cells, outcome.Edges, outcome.RestsOnData = best.rollup.Rollup, best.rollup.size, best.span != nil, best.restsOnData()
	outcome.Wish = best.wishForRollup()
	return outcome, nil
}

func (r *Rewriter) candidateOf(rollup *Rollup) *candidate {
	if c := r.candidates[rollup.Table]; c != nil {
		return c
	}
	c := &candidate{Rollup: rollup, size: -1}
	if err := c.takeApart(); err != nil {
		c.reason = err.Error()
	}
	if r.candidates == nil {
		r.candidates = map[*catalog.Table]*candidate{}
	}
	r.candidates[rollup.Table] = c
	return c
}

func (c *candidate) takeApart() error {
	query, err := c.Bind()
	if err != nil {
		return err
	}
	shape, err := view.NewShape(query)
	if err != nil {
		return err
	}
	var grouped bool
	if c.Cells, grouped = shape.Cells(); grouped {
		c.block, c.builtins = newBlock(c.Input), query.Builtins
	}
	if !grouped || c.block.tooLarge {
		c.reason = "its definition is too involved to compare"
		return nil
	}
	for i, key := range c.Keys {
		c.Keys[i].Expr = c.block.inlined(key.Expr)
	}
	for i, state := range c.States {
		c.States[i].Aggregate = c.block.inlined(state.Aggregate).(*plan.Aggregate)
	}
	return shape.Fits(c.Table)
}

// try returns an answer, or the reason against the fullest pairing. That is empty if the two have no leaf in common.
func (r *Rewriter) try(g *grouping, c *candidate) (_ *answer, reason string) {
	if c.reason != "" {
		return nil, c.reason
	}
	signers := func() (ours, theirs *signer) {
		all := signatures{}
		return &signer{all, map[plan.Expr]signature{}, r.Builtins}, &signer{all, map[plan.Expr]signature{}, c.builtins}
	}
	ours, theirs := signers()
	for _, paired := range pairings(g.block, c.block, ours, theirs) {
		m := &match{algebra: algebra{builtins: r.Builtins}, rewriter: r, query: g, rollup: c, paired: paired}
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
