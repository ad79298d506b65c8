package rewrite

import (
	"fmt"
	"slices"

	"bourse/catalog"
	"bourse/plan"
)

// mostPairings bounds the ways in which the tables of self-joins are tried.
const mostPairings = 64

// match is one attempt to answer a query from a roll-up. The first reason against it sticks.
type match struct {
	algebra
	rewriter *Rewriter
	query    *grouping
	rollup   *candidate
	// paired gives the query's leaf for each of the roll-up's that has one. The query's other leaves are joined to the cells.
	paired       map[*leaf]*leaf
	ours, theirs *signer
	reason       string

	// applied are the query's predicates that the roll-up has too, and residual are the others.
	applied, residual []plan.Expr
	// root, if set, is a table of which every row must be in the roll-up. Only counting them can tell.
	root *catalog.Table
	*cells
}

func (m *match) refuse(format string, args ...any) {
	if m.reason == "" {
		m.reason = fmt.Sprintf(format, args...)
	}
}

// pairings returns the ways to pair a roll-up's leaves with a query's, the fullest first.
func pairings(query, rollup *block, ours, theirs *signer) (all []map[*leaf]*leaf) {
	alike := map[*leaf]signature{}
	for _, l := range query.leaves {
		alike[l] = ours.signNode(l.node)
	}
	for _, l := range rollup.leaves {
		alike[l] = theirs.signNode(l.node)
	}
	var extend func(chosen []*leaf)
	extend = func(chosen []*leaf) {
		switch {
		case len(all) >= mostPairings:
		case len(chosen) < len(rollup.leaves):
			for _, l := range query.leaves {
				if alike[l] == alike[rollup.leaves[len(chosen)]] && !slices.Contains(chosen, l) {
					extend(append(chosen, l))
				}
			}
			extend(append(chosen, nil))
		case slices.ContainsFunc(chosen, func(l *leaf) bool { return l != nil && !l.optional }):
			paired := map[*leaf]*leaf{}
			for i, l := range chosen {
				if l != nil {
					paired[rollup.leaves[i]] = l
				}
			}
			all = append(all, paired)
		}
	}
	extend(nil)
	return all
}

// covers reports whether the roll-up stands in for one of the query's leaves.
func (m *match) covers(l *leaf) bool {
	for _, ours := range m.paired {
		if ours == l {
			return true
		}
	}
	return false
}

func (m *match) isUnpaired(theirs *leaf) bool { return m.paired[theirs] == nil }

// matchRows checks that the roll-up sums up each row of the paired leaves that the query needs, and each once.
// It returns the roll-up's optional leaves in which the query wants a row.
func (m *match) matchRows() (required []*leaf) {
	query, rollup := m.query.block, m.rollup.block
	held := slices.Clone(rollup.predicates)
	var assumed []plan.Expr
	mustCount := false
	for _, theirs := range rollup.leaves {
		switch ours := m.paired[theirs]; {
		case ours == nil && theirs.optional:
			if !m.looksUp(theirs, theirs.on, func(l *leaf) bool { return l != theirs }) {
				m.refuse("it joins a table that the query does not, which may repeat rows")
			}
		case ours == nil:
			mustCount = true
		case ours.optional && theirs.optional:
			if !m.holdIn(m.ours.factsOf(ours.on), m.theirs, theirs.on) || !m.holdIn(m.theirs.factsOf(theirs.on), m.ours, ours.on) {
				m.refuse("its left join has another condition")
			}
		case ours.optional:
			assumed, mustCount = append(assumed, ours.on...), true
		case theirs.optional:
			held, required = append(held, theirs.on...), append(required, theirs)
		}
	}
	theirFacts := m.theirs.factsOf(held)
	for _, predicate := range query.predicates {
		if theirFacts.imply(m.ours, predicate) {
			m.applied = append(m.applied, predicate)
		} else {
			m.residual = append(m.residual, predicate)
		}
	}
	ourFacts := m.ours.factsOf(slices.Concat(m.applied, assumed))
	for _, predicate := range held {
		if (!mustCount || !rollup.reads(predicate, m.isUnpaired)) && !ourFacts.imply(m.theirs, predicate) && !m.isNarrowed(predicate) {
			m.refuse("it has a join condition or a filter that the query lacks")
		}
	}
	if !m.holdIn(theirFacts, m.ours, assumed) {
		m.refuse("it has an inner join where the query has a left join")
	}
	if mustCount {
		m.findRoot()
	}
	m.ours, m.theirs = m.ours.given(theirFacts), m.theirs.given(theirFacts)
	return required
}

func (m *match) holdIn(f facts, s *signer, predicates []plan.Expr) bool {
	return !slices.ContainsFunc(predicates, func(predicate plan.Expr) bool { return !f.imply(s, predicate) })
}

// findRoot looks for a table from which the roll-up reaches every other by a unique key, and the query's among them
// through the query's alone. No join then repeats a row of it, so if the counts agree, none drops one either.
func (m *match) findRoot() {
	rollup := m.rollup.block
	for _, root := range rollup.leaves {
		if root.optional || m.isUnpaired(root) || m.paired[root].optional || m.rewriter.tableOf(root) == nil {
			continue
		}
		reached := m.reach([]*leaf{root}, func(l *leaf) bool { return !m.isUnpaired(l) })
		if len(reached) == len(m.paired) && len(m.reach(reached, m.isUnpaired)) == len(rollup.leaves) {
			m.root = m.rewriter.tableOf(root)
			return
		}
	}
	m.refuse("its joins are not the query's, and may drop or repeat rows")
}

// reach adds the allowed leaves that can be looked up from some of the roll-up's, at any remove.
func (m *match) reach(reached []*leaf, allowed func(*leaf) bool) []*leaf {
	isReached := func(l *leaf) bool { return slices.Contains(reached, l) }
	for _, l := range m.rollup.block.leaves {
		conditions := m.rollup.block.predicates
		if l.optional {
			conditions = l.on
		}
		if allowed(l) && !isReached(l) && m.looksUp(l, conditions, isReached) {
			return m.reach(append(reached, l), allowed)
		}
	}
	return reached
}

// looksUp reports whether conditions equate a whole unique key of one of the roll-up's leaves with columns of others.
func (m *match) looksUp(l *leaf, conditions []plan.Expr, from func(*leaf) bool) bool {
	isFixed := func(column *plan.Column) bool {
		return slices.ContainsFunc(conditions, func(condition plan.Expr) bool {
			call := callNamed(condition, plan.OpEqual)
			for side := 0; call != nil && side < 2; side++ {
				other := m.rollup.block.leafOf(unwidened(call.Args[1-side]))
				if unwidened(call.Args[side]) == plan.Expr(column) && other != nil && from(other) &&
					(!column.Result.IsText() || call.Collation == column.Result.Collation) {
					return true
				}
			}
			return false
		})
	}
	return slices.ContainsFunc(m.rewriter.uniqueKeys(l), func(key []*plan.Column) bool {
		return !slices.ContainsFunc(key, func(column *plan.Column) bool { return !isFixed(column) })
	})
}

// tableOf returns the table that a leaf scans, or nil.
func (r *Rewriter) tableOf(l *leaf) *catalog.Table {
	if stored := l.stored(); stored != nil {
		return r.Catalog.TableByID(stored.TableID)
	}
	return nil
}

func (r *Rewriter) uniqueKeys(l *leaf) (keys [][]*plan.Column) {
	table := r.tableOf(l)
	if table == nil {
		return nil
	}
	for _, key := range table.Keys {
		var columns []*plan.Column
		for _, part := range key.Parts {
			columns = append(columns, l.node.Output()[part.Column])
		}
		if key.Unique && !slices.ContainsFunc(key.Parts, func(part catalog.KeyPart) bool { return part.Prefix > 0 }) {
			keys = append(keys, columns)
		}
	}
	return keys
}
