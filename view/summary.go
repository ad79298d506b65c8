package view

import (
	"slices"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
)

// A group that no time bounds, such as a ticker's, has rows all over its table. So that it can be computed again without
// reading them all, a summary holds its states in pieces: one for each block of rows or, for distinct aggregates, one for
// each value. A change revises only its own pieces.

const (
	blockRows = storage.BlockRows
	// Where pieces must be sorted to be combined, a second summary has one for each wide block.
	wideBlockRows = 32 * blockRows
)

const blockName = "row_block"

// blockOf numbers the blocks of a table, given a RowID.
func (a *algebra) blockOf(id plan.Expr, rows int64) plan.Expr {
	quotient, ok := a.Call("div", a.Call("-", id, plan.Integer(1)), plan.Integer(rows)).(*plan.Call)
	if !ok {
		return id
	}
	block := *quotient
	block.Name = blockName
	return &block
}

// idsIn returns the RowID that a block is of, and those that some blocks hold.
func idsIn(block *plan.Call, blocks span) (id plan.Expr, _ span) {
	for id = block; len(plan.Operands(id)) > 0; {
		id = plan.Operands(id)[0]
	}
	rows := block.Args[1].(*plan.Literal).Value.Int
	return id, span{value.OfInt(blocks.least.Int*rows + 1), value.OfInt((blocks.greatest.Int + 1) * rows)}
}

func isBlock(e plan.Expr) bool {
	call, ok := e.(*plan.Call)
	return ok && call.Name == blockName
}

func isTime(e plan.Expr) bool { return e.Type().HasDate() }

func (f *flattener) needsSummary(input plan.Node, keys []plan.Expr) bool {
	return !slices.ContainsFunc(keys, isTime) && readsAny(input, func(scan *plan.Scan) bool { return !f.isStage(scan) })
}

func isDistinctTotal(a *plan.Aggregate) bool {
	return a.Distinct && (a.Name == "count" || a.Name == "sum")
}

// summarize gives a grouping its summary, if it needs one and its aggregates allow it.
func (f *flattener) summarize(s *Shape) {
	var values []plan.Expr
	exact, spread := true, false
	for _, st := range s.states {
		switch {
		case isDistinctTotal(st.partial):
			values = append(values, st.partial.Args...)
		case isSpread(st.partial):
			spread = true
		case st.merge == nil:
			return
		}
		exact = exact && (st.removal == subtracted || st.spells != nil)
	}
	if exact || spread && values != nil || !f.needsSummary(s.input, s.keys) {
		return
	}
	input, _, lineage := withLineage(s.input)
	switch id := lineage[firstRowID(s.input)]; {
	case values != nil:
		f.split(s, input, values...)
	case spread:
		wide := f.split(s, input, f.blockOf(id, wideBlockRows))
		f.split(wide, input, f.blockOf(id, blockRows))
		f.stages = append(f.stages, wide.summary)
	default:
		f.split(s, input, f.blockOf(id, blockRows))
	}
	f.stages = append(f.stages, s.summary)
}

// split gives a grouping a summary that has some more keys.
func (f *flattener) split(s *Shape, input plan.Node, values ...plan.Expr) *Shape {
	summary := f.newStage()
	summary.input, summary.keys, summary.states, summary.assists = input, slices.Clone(s.keys), slices.Clone(s.states), true
	for _, e := range values {
		if !hasExpr(summary.keys, e) {
			summary.keys = append(summary.keys, e)
		}
	}
	// Each state keeps its position, by which it is merged.
	for i, st := range s.states {
		if isDistinctTotal(st.partial) {
			summary.states[i] = s.states[0]
		} else if isSpread(st.partial) {
			summary.moments(st.partial)
		}
	}
	summary.addSpellings()
	summary.layOut()
	s.summary = summary
	return summary
}

// summedCore computes the core of some groups from their pieces.
func (s *Shape) summedCore(set keySet) plan.Node {
	scan := s.summary.scan()
	keys, states := outputs(scan)[:len(s.summary.keys)], outputs(scan)[len(s.summary.keys):]
	group := &plan.Group{Input: s.among(scan, keys[:len(s.keys)], set), Keys: nullable(keys[:len(s.keys)]...)}
	core := outputs(group)
	for i, st := range s.states {
		switch {
		case isDistinctTotal(st.partial):
			total := *st.partial
			total.Args = slices.Clone(total.Args)
			for j, arg := range total.Args {
				total.Args[j] = keys[slices.IndexFunc(s.summary.keys, func(key plan.Expr) bool { return plan.Equal(key, arg) })]
			}
			core = append(core, collect(group, &total))
		case isSpread(st.partial):
			core = append(core, s.pooled(group, st.partial, states[i], pick(states, s.summary.moments(st.partial))))
		default:
			core = append(core, collect(group, st.merge(states)))
		}
	}
	return project(group, core...)
}

// collect adds an aggregate to a grouping that is being built, and returns its column.
func collect(group *plan.Group, a *plan.Aggregate) plan.Expr {
	group.Aggregates = append(group.Aggregates, nullable(a)...)
	return rowID(group)
}
