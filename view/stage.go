package view

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/storage"
)

// A stage is a shape inside a view's. Its table is listed in the view's Stages, and all its columns are hidden.

func (f *flattener) newStage() *Shape {
	return &Shape{algebra: f.algebra, query: Query{Node: plan.Dual()}, inCore: map[*plan.Column]int{}, source: &plan.Stored{}}
}

// scan reads a stage's table, which attach names later.
func (s *Shape) scan() *plan.Scan {
	return storage.NewScan(s.source, (&catalog.Table{Columns: s.columns}).RowFields())
}

func (f *flattener) isStage(scan *plan.Scan) bool {
	return slices.ContainsFunc(f.stages, func(s *Shape) bool { return scan.Source == plan.Source(s.source) })
}

func (f *flattener) isBaseTable(scan *plan.Scan) bool {
	if f.snapshot == nil || f.isStage(scan) {
		return false
	}
	table := f.snapshot.TableByID(scan.Source.(*plan.Stored).TableID)
	return table == nil || !table.IsMaintained()
}

func readsAny(node plan.Node, matches func(*plan.Scan) bool) (found bool) {
	plan.Walk(node, func(n plan.Node) {
		scan, ok := n.(*plan.Scan)
		found = found || ok && matches(scan)
	})
	return found
}

// dropSummary does without summaries that are the view's only stages. The view's own table is the same either way.
func (s *Shape) dropSummary() {
	if s.summary != nil && !slices.ContainsFunc(s.stages, func(stage *Shape) bool { return !stage.assists }) {
		s.stages, s.summary = nil, nil
	}
}

// attach ties the stages to a view's tables, and returns an update for each and then one for the view itself.
func (m *Maintainer) attach(s *Shape, view *catalog.Table) ([]*update, error) {
	if len(view.Stages) == 0 {
		s.dropSummary()
	}
	if len(view.Stages) != len(s.stages) {
		return nil, errStoredOtherwise(view)
	}
	tables := append(slices.Clip(view.Stages), view)
	var updates []*update
	for i, shape := range append(slices.Clip(s.stages), s) {
		if shape.Fits(tables[i]) != nil {
			return nil, errStoredOtherwise(view)
		}
		if shape != s {
			*shape.source = *tables[i].Stored()
		}
		updates = append(updates, &update{Shape: shape, statement: m.Statement, table: tables[i], used: shape.ownStrategy()})
	}
	return updates, nil
}

// newStorage returns a copy of a view that has new, empty tables for itself and its stages.
func (m *Maintainer) newStorage(ctx context.Context, s *Shape, view *catalog.Table) (*catalog.Table, error) {
	if view.Kind == catalog.Cube {
		s.dropSummary() // Its cells are so many that a summary would be little smaller than the table.
	}
	fresh := new(*view)
	fresh.Columns, fresh.Stages = s.columns, nil
	for i, stage := range s.stages {
		table := &catalog.Table{ID: m.Statement.NewID(), Name: fmt.Sprint("stage ", i+1), Kind: catalog.Materialized, Columns: stage.columns}
		if err := m.Statement.CreateStorage(ctx, table); err != nil {
			return nil, err
		}
		fresh.Stages = append(fresh.Stages, table)
	}
	// This number is the last, as a restart continues from it.
	return fresh, m.Statement.CreateStorage(ctx, fresh)
}

// Strategy returns how the view follows an append.
func (s *Shape) Strategy() Strategy {
	var steps []*update
	for _, shape := range append(slices.Clip(s.stages), s) {
		steps = append(steps, &update{Shape: shape, used: shape.ownStrategy()})
	}
	return strategyOf(steps)
}

// strategyOf lists the strategies of a view's stages, less those that only assist.
func strategyOf(steps []*update) Strategy {
	var names []string
	for _, u := range steps {
		if !u.assists && u.used != Rows && !slices.Contains(names, string(u.used)) {
			names = append(names, string(u.used))
		}
	}
	if names == nil {
		return Rows
	}
	return Strategy(strings.Join(names, ", "))
}
