package view

import (
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
)

// removal says what becomes of a state when rows leave its group.
type removal uint8

const (
	// lost states must be computed again.
	lost removal = iota
	// subtracted states are exact sums.
	subtracted
	// watched states are extremes, which stand unless a row that held one leaves.
	watched
	// accompanying states stand for as long as some other state does.
	accompanying
)

// state is one aggregate that is stored for each group.
type state struct {
	partial *plan.Aggregate
	// merge, if set, combines the pieces of a group, given a column for each of the view's states.
	merge   func(states []plan.Expr) *plan.Aggregate
	removal removal
	// terms, for a subtracted sum, is the state that counts what was added up. The sum of nothing is NULL.
	terms int
	// spells, for a spelling, is the position of its key.
	spells *int
}

// addState stores what it takes to maintain an aggregate, and returns the position of the aggregate's own value.
func (s *Shape) addState(a *plan.Aggregate) int {
	if a.Name == "any_value" {
		a = s.aggregate("min", a.Args...) // Any value will do, and this one can be checked.
	}
	parts, merge, mergeable := builtin.Parts(a)
	if !mergeable {
		return s.stateOf(a)
	}
	positions := make([]int, len(parts))
	for i, part := range parts {
		positions[i] = s.stateOf(part)
		s.states[positions[i]].merge = func(states []plan.Expr) *plan.Aggregate { return merge(pick(states, positions))[i] }
	}
	own := positions[0]
	switch a.Name {
	case "count", "count_total":
		s.states[own].removal = subtracted
	case "sum":
		if !a.Type().IsFloat() {
			terms := 0
			if a.Args[0].Nullable() {
				terms = s.addState(s.aggregate("count", a.Args...))
			}
			s.states[own].removal, s.states[own].terms = subtracted, terms
		}
	case "min", "max":
		s.states[own].removal = watched
	case "min_by", "max_by":
		if s.states[own].removal != watched {
			s.states[own].removal = accompanying
		}
		s.states[positions[1]].removal = watched
	}
	return own
}

func (s *Shape) stateOf(a *plan.Aggregate) int {
	if i := slices.IndexFunc(s.states, func(st state) bool { return plan.Equal(st.partial, a) }); i >= 0 {
		return i
	}
	s.states = append(s.states, state{partial: a})
	return len(s.states) - 1
}

// addSpellings keeps the greatest spelling of each collated key. A group shows the least, so while the two agree it has
// no other, and no row that leaves can take the shown one with it.
func (s *Shape) addSpellings() {
	if s.ownStrategy() != Merge {
		return
	}
	for i, key := range s.keys {
		if !builtin.IsCollated(key) || slices.ContainsFunc(s.states, func(st state) bool { return st.spells != nil && *st.spells == i }) {
			continue
		}
		position := len(s.states)
		s.states = append(s.states, state{
			partial: s.aggregate("max", s.BytesOf(key)), removal: accompanying, spells: &i,
			merge: func(states []plan.Expr) *plan.Aggregate { return s.aggregate("max", states[position]) },
		})
	}
}

func (s *Shape) survivesRemoval() bool {
	return !slices.ContainsFunc(s.states, func(st state) bool { return st.removal == lost })
}

// Merged returns an aggregate that combines rows of the view's table into one aggregate of the query's grouping, or
// nil if that cannot be had from them. Stored has a value for each of the table's columns.
func (s *Shape) Merged(aggregate *plan.Column, stored []plan.Expr) *plan.Aggregate {
	position, known := s.inCore[aggregate]
	if position -= len(s.keys); !known || position < 0 || s.states == nil || s.states[position].merge == nil {
		return nil
	}
	return s.states[position].merge(pick(stored, s.stored[len(s.keys):]))
}

// Stored returns the position in the view's table of a key or an aggregate of the query's grouping.
func (s *Shape) Stored(column *plan.Column) int { return s.stored[s.inCore[column]] }

// Formula returns a visible column as an expression over the keys and aggregates of the query's grouping, if the view
// shows every group.
func (s *Shape) Formula(column int) (plan.Expr, bool) {
	if s.states == nil || s.hidesGroups() {
		return nil, false
	}
	var formula plan.Expr = s.query.Node.Output()[column]
	for _, layer := range slices.Backward(s.top) {
		items := layer.(*plan.Project).Items
		formula = plan.Rewrite(formula, func(e plan.Expr) plan.Expr {
			if i := slices.IndexFunc(items, func(item plan.Named) bool { return plan.Expr(item.Column) == e }); i >= 0 {
				return items[i].Expr
			}
			return nil
		})
	}
	return formula, true
}
