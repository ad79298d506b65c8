package view

import (
	"fmt"
	"maps"
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/sqlerr"
)

// layOut gives each part of the core a column: a visible one that holds just that, or else a hidden one.
// What it decides is part of the stored format.
func (s *Shape) layOut() {
	core := s.coreExprs()
	s.columns, s.stored = slices.Clone(s.query.Columns), slices.Repeat([]int{-1}, len(core))
	copied := s.copiesOfCore()
	for i, column := range s.query.Node.Output() {
		if position, ok := copied[column]; ok && s.stored[position] < 0 && s.storable(column, i) == plan.Expr(column) {
			s.stored[position] = i
		}
	}
	for position, e := range core {
		if s.stored[position] < 0 {
			s.stored[position] = len(s.columns)
			s.columns = append(s.columns, catalog.Column{Name: fmt.Sprint("_state", position), Type: e.Type(), Hidden: true})
		}
	}
	if s.hidesGroups() {
		s.columns = append(s.columns, catalog.Column{Name: catalog.ShownColumn, Type: marker.Type(), Hidden: true})
	}
}

// copiesOfCore returns inCore, with the columns of the top that only rename one of those.
func (s *Shape) copiesOfCore() map[*plan.Column]int {
	copied := maps.Clone(s.inCore)
	for _, layer := range s.top {
		if projection, ok := layer.(*plan.Project); ok {
			for _, item := range projection.Items {
				source, _ := item.Expr.(*plan.Column)
				if position, ok := copied[source]; ok {
					copied[item.Column] = position
				}
			}
		}
	}
	return copied
}

func (s *Shape) hidesGroups() bool {
	return slices.ContainsFunc(s.top, func(layer plan.Node) bool {
		_, filters := layer.(*plan.Filter)
		return filters
	})
}

// storable converts the value of a visible column to what the table holds.
func (s *Shape) storable(e plan.Expr, column int) plan.Expr {
	return s.Convert(s.Keep(s.Builtins.ToUTC(e)), s.query.Columns[column].Type)
}

// Fits returns an error unless a view's table is laid out for this shape.
func (s *Shape) Fits(table *catalog.Table) error {
	alike := func(a, b catalog.Column) bool { return a.Name == b.Name && a.Type.Equal(b.Type) }
	if !slices.EqualFunc(table.Columns, s.columns, alike) {
		return errStoredOtherwise(table)
	}
	return nil
}

func errStoredOtherwise(view *catalog.Table) error {
	return sqlerr.New(sqlerr.InvalidView, "'%s' is not stored as its definition now needs; REFRESH it", view.Label())
}

// finish applies the top to a core among node's columns, and returns the table's columns followed by extras. Nothing is
// computed for a row that is not wanted or that a filter hides, since that might fail. Wanted may be nil.
func (s *Shape) finish(node plan.Node, core []*plan.Column, wanted plan.Expr, extras ...plan.Expr) *plan.Project {
	names := renaming{}
	for column, position := range s.inCore {
		names[column] = core[position]
	}
	for _, layer := range s.top {
		var computed []plan.Named
		if filter, ok := layer.(*plan.Filter); ok {
			computed = nullable(s.onlyIf(wanted, names.expr(filter.Predicate)))
			wanted = computed[0].Column
		} else {
			computed = s.projected(layer.(*plan.Project), names, wanted)
		}
		if len(computed) > 0 {
			node = plan.Extend(node, computed...)
		}
	}
	columns := make([]plan.Expr, len(s.columns))
	for i, column := range s.query.Node.Output() {
		columns[i] = s.storable(names[column], i)
	}
	for position, column := range s.stored {
		columns[column] = core[position]
	}
	if s.hidesGroups() {
		columns[len(columns)-1] = s.Convert(s.Call("case", wanted, marker, plan.Integer(0)), marker.Type())
	}
	return project(node, append(columns, extras...)...)
}

// projected adds a projection's columns to names, and returns those that must be computed.
func (s *Shape) projected(projection *plan.Project, names renaming, wanted plan.Expr) (computed []plan.Named) {
	for _, item := range projection.Items {
		e := names.expr(item.Expr)
		column, renames := e.(*plan.Column)
		if !renames {
			computed = append(computed, nullable(s.onlyIf(wanted, e))...)
			column = computed[len(computed)-1].Column
		}
		names[item.Column] = column
	}
	return computed
}

// tableRows returns the table's columns for rows that have the columns of the input.
func (s *Shape) tableRows(rows plan.Node) plan.Node {
	core := s.core(rows)
	return s.finish(core, core.Output(), nil)
}

// clustering orders the table's rows by a key whose range can be bounded, a time if there is one, so that zone maps
// find the few blocks that a change touches.
func (s *Shape) clustering(rows plan.Node) []plan.SortKey {
	keys := pick(outputs(rows), s.keyColumns())
	position := slices.IndexFunc(s.keys, func(key plan.Expr) bool { return isTime(key) || isBlock(key) })
	if position < 0 {
		position = slices.IndexFunc(keys, func(key plan.Expr) bool { return isBoundable(key.Type()) })
	}
	if position < 0 || s.states == nil {
		return nil
	}
	return []plan.SortKey{{Expr: keys[position]}}
}
