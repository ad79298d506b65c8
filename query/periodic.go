package query

import (
	"cmp"
	"slices"
	"time"

	"bourse/cache"
	"bourse/catalog"
	"bourse/plan/calendar"
	"bourse/query/bind"
	"bourse/query/define"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/schedule"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/view"
)

var errRedefined = sqlerr.New(sqlerr.DefinitionChanged, "Table definition has changed, please retry")

// computed is a periodic view's query as it was run once.
type computed struct {
	columns []catalog.Column
	labels  []string
	rows    storage.Source
	read    []*catalog.Table
}

// compute runs a periodic view's query as its definer, whoever asks, so that no asker's privileges or session reach it.
func (x *execution) compute(table *catalog.Table, names []string) (c computed, _ error) {
	d := table.Definition
	session := &Session{engine: x.engine, login: Login{Account: d.Definer, User: d.Definer.User, Host: d.Definer.Host}, database: d.Database}
	session.conn, session.system = x.conn, x.engine.system.NewDefaultSession(d.Definer)
	definer := &execution{Session: session, ctx: x.ctx, started: time.Now(), statement: x.statement}
	binder := definer.binder().ForDefinition(d)
	binder.Builtins.Zone, _ = calendar.Zone(d.TimeZone)
	binder.Builtins.GroupConcatMaxLen = 0 // No reader would be warned of a cut.
	relation, err := binder.Maintained(table)
	if err != nil {
		return c, err
	}
	if c.read, c.labels = binder.Trace.Tables, labelsOf(relation); d.Labels != nil && !slices.Equal(d.Labels, c.labels) {
		return c, sqlerr.New(sqlerr.InvalidView, "The query of '%s' now has other columns; drop the view and create it again", table.Label())
	}
	if c.columns, err = define.ColumnsOf(relation, names); err != nil {
		return c, err
	}
	for i, column := range c.columns {
		c.columns[i] = catalog.Column{Name: column.Name, Type: column.Type, Comment: column.Comment}
	}
	c.rows, err = x.maintainer().Compute(x.ctx, view.Query{Node: relation.Node, Columns: c.columns, Builtins: binder.Builtins})
	return c, err
}

func labelsOf(relation *bind.Relation) (labels []string) {
	for _, column := range relation.Columns {
		labels = append(labels, column.Label)
	}
	return labels
}

// createPeriodic makes a view with REFRESH EVERY. It holds up the writers of its tables only once it is computed.
func (x *execution) createPeriodic(table *catalog.Table, names []string) error {
	d, readBefore := table.Definition, x.statement.RowsRead()
	_, err := syntax.ParseView(d.Text, syntax.ModeOf(d.SQLMode))
	if err = cmp.Or(define.CheckPeriod("REFRESH EVERY", d.Every), err); err != nil {
		return err
	}
	c, err := x.compute(table, names)
	if err != nil {
		return err
	}
	used := slices.DeleteFunc(c.read, func(t *catalog.Table) bool { return t.Kind == catalog.Computed || t.Database == ownDatabase })
	for _, read := range used {
		if (environment{x}).Temporary(read.Database, read.Name) != nil {
			return sqlerr.New(sqlerr.ViewReadsTemporary, "View's SELECT refers to a temporary table")
		}
		if err := x.binder().Require(system.References, read.Database, read.Name); err != nil {
			return err
		}
		d.Uses = append(d.Uses, read.ID)
	}
	if err := x.statement.Lock(x.ctx, d.Uses...); err != nil {
		return err
	}
	if slices.ContainsFunc(used, func(t *catalog.Table) bool { return x.statement.Catalog().TableByID(t.ID) != t }) {
		return errRedefined
	}
	d.Labels = c.labels
	d.Remember(used)
	x.engine.timed.record(table.ID, x.started, nil)
	return x.maintainer().Store(x.ctx, table, c.columns, c.rows, readBefore)
}

// refreshTurn is no object's ID. Its lock keeps a view's refreshes in order, and holds up no writer while one computes.
func refreshTurn(table *catalog.Table) int64 { return -1<<40 - table.ID }

func (x *execution) computeAgain(table *catalog.Table) (computed, error) {
	var names []string
	for _, column := range table.Columns {
		names = append(names, column.Name)
	}
	return x.compute(table, names)
}

// refreshPeriodic computes a view, and writes only the rows that differ, so that what is downstream follows.
func (x *execution) refreshPeriodic(table *catalog.Table) error {
	if err := x.statement.Lock(x.ctx, refreshTurn(table)); err != nil {
		return err
	}
	readBefore := x.statement.RowsRead()
	c, err := x.computeAgain(table)
	if err != nil {
		return err
	}
	if err := x.statement.Lock(x.ctx, table.ID); err != nil {
		return err
	}
	if x.statement.Catalog().TableByID(table.ID) != table {
		return errRedefined
	}
	// A file's types follow its content, and the old ones might round the new values.
	if !hasTypesOf(table, c) {
		return x.maintainer().Store(x.ctx, table, c.columns, c.rows, readBefore)
	}
	return x.maintainer().Renew(x.ctx, table, c.rows, readBefore)
}

func hasTypesOf(table *catalog.Table, c computed) bool {
	return slices.EqualFunc(table.Columns, c.columns, func(a, b catalog.Column) bool { return a.Type.Equal(b.Type) })
}

// refreshPeriodicNow is REFRESH, which also recomputes all that is downstream.
func (x *execution) refreshPeriodicNow(table *catalog.Table) error {
	err := x.refreshPeriodic(table)
	if err == nil {
		err = x.maintainer().RefreshDependents(x.ctx, table)
	}
	if err == nil {
		x.engine.timed.record(table.ID, x.started, nil)
	}
	return err
}

// wrongRowsOf compares any materialized view or cube with a recomputation.
func (x *execution) wrongRowsOf(table *catalog.Table) (int64, error) {
	if !table.IsPeriodic() {
		for _, stored := range x.statement.Catalog().WithRollups(table) {
			if wrong, err := x.maintainer().Check(x.ctx, stored); wrong > 0 || err != nil {
				return wrong, err
			}
		}
		return 0, nil
	}
	c, err := x.computeAgain(table)
	if err != nil || !hasTypesOf(table, c) {
		return 0, cmp.Or(err, sqlerr.New(sqlerr.InvalidView, "'%s' is not stored as its definition now needs; REFRESH it", table.Label()))
	}
	return x.maintainer().Drift(x.ctx, table, c.rows)
}

func (e *Engine) refreshJob(table *catalog.Table) schedule.Job {
	return e.tableJob(table, func(last time.Time) time.Time {
		if tried := slices.MaxFunc([]time.Time{last, e.timed.last(table.ID).tried}, time.Time.Compare); !tried.IsZero() {
			return table.RefreshAfter(tried)
		}
		return time.Now()
	}, (*execution).refreshMetered)
}

// periodicStatus says how old a periodic view's rows are, and why they are no newer.
func (x *execution) periodicStatus(table *catalog.Table) cache.Status {
	last := x.engine.timed.last(table.ID)
	status := cache.Status{Made: !last.succeeded.IsZero(), At: last.succeeded, Failure: last.failure}
	// The cause may quote a row that the view does not show.
	if last.failure != nil && x.login.Account != table.Definition.Definer && !x.may(system.Select, "", "") {
		status.Failure = sqlerr.New(sqlerr.CodeOf(last.failure), "Its definer can read the cause in bourse.views")
	}
	return status
}

// warnIfStale keeps the rows of a periodic view that cannot be refreshed from passing for fresh.
func (x *execution) warnIfStale(table *catalog.Table) {
	if failure := x.periodicStatus(table).Failure; failure != nil && !x.maintaining && !slices.Contains(x.behind, table.ID) {
		x.behind = append(x.behind, table.ID)
		x.warned.warn(sqlerr.New(sqlerr.CodeOf(failure), "The last refresh of '%s' failed: %v", table.Label(), failure))
	}
}
