package query

import (
	"errors"
	"fmt"
	"slices"

	"bourse/catalog"
	"bourse/cube/rewrite"
	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/explain"
	"bourse/query/system"
	"bourse/view"
)

var errFollowsHBase = errors.New("it follows a copy of an HBase table, which may lag")

// rewriting is what became of a statement's groupings.
type rewriting []rewrite.Outcome

// useRollups answers from roll-ups what it can of a query that has been bound, under the user's own privileges.
func (x *execution) useRollups(binder *bind.Binder, node plan.Node) error {
	if !x.system.Settings().UseRollups || len(binder.Trace.Tables) == 0 {
		return nil
	}
	r := &rewrite.Rewriter{
		Catalog: x.statement.Catalog(), Builtins: binder.Builtins, Rollups: x.readableRollups(binder.Trace.Tables), Describe: explain.Expression,
		Memory: &x.engine.rollups,
		Probe:  func(key string, probe plan.Node) ([]value.Value, error) { return x.statement.Probe(x.ctx, key, probe) },
	}
	outcomes, err := r.Rewrite(node)
	x.rewriting = append(x.rewriting, outcomes...)
	return err
}

// readableRollups returns the cubes of some tables that the user could have named, and their roll-ups.
func (x *execution) readableRollups(tables []*catalog.Table) (rollups []rewrite.Rollup) {
	snapshot := x.statement.Catalog()
	for _, table := range snapshot.Maintained() {
		isRead := func(read *catalog.Table) bool { return slices.Contains(table.Definition.Reads, read.ID) }
		if table.Kind != catalog.Cube || !slices.ContainsFunc(tables, isRead) || !x.may(system.Select, table.Database, table.Name) {
			continue
		}
		name := "cube " + table.Label()
		if table.Rollup != nil {
			name = fmt.Sprintf("roll-up %s of %s", table.Rollup.Name, name)
		}
		last, _ := x.engine.views.Last(table.ID)
		rollups = append(rollups, rewrite.Rollup{
			Table: table, Name: name, Changed: last.At,
			Check: func() error { return x.checkRollup(table) }, Bind: func() (view.Query, error) { return x.bindMaintained(table) },
		})
	}
	return rollups
}

func (x *execution) checkRollup(table *catalog.Table) error {
	snapshot := x.statement.Catalog()
	if snapshot.IsCutOff(table) {
		return errCutOff
	}
	if slices.ContainsFunc(table.Definition.Reads, func(id int64) bool { return snapshot.TableByID(id).Kind == catalog.HBase }) {
		return errFollowsHBase
	}
	x.maintaining = true // The query's own tables have given their warnings.
	defer func() { x.maintaining = false }()
	_, _, err := x.binder().Read(table) // Its creator may have lost a privilege.
	return err
}

// restsOnData reports whether the plan must run in the snapshot in which it was chosen.
func (r rewriting) restsOnData() bool {
	return slices.ContainsFunc(r, func(outcome rewrite.Outcome) bool { return outcome.RestsOnData })
}

func (r rewriting) wishes() (wishes []*rewrite.Wish) {
	for _, outcome := range r {
		if outcome.Wish != nil {
			wishes = append(wishes, outcome.Wish)
		}
	}
	return wishes
}

// lines end an EXPLAIN. They say nothing of a grouping whose tables have no cube.
func (r rewriting) lines() (lines []string) {
	for _, outcome := range r {
		switch {
		case outcome.Used != nil && outcome.Edges:
			lines = append(lines, fmt.Sprintf("Answered from %s (%d cells), and from base rows at the edges of the range", outcome.Used.Name, outcome.Cells))
		case outcome.Used != nil:
			lines = append(lines, fmt.Sprintf("Answered from %s (%d cells)", outcome.Used.Name, outcome.Cells))
		case outcome.Unfit != nil:
			lines = append(lines, "No roll-up fits, so the base tables answer:")
			for _, unfit := range outcome.Unfit {
				lines = append(lines, fmt.Sprintf("  Not %s, because %s", unfit.Name, unfit.Reason))
			}
		}
	}
	return lines
}
