package query

import (
	"cmp"
	"fmt"
	"slices"

	"bourse/cache"
	"bourse/catalog"
	"bourse/query/bind"
	"bourse/query/define"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage/hbase"
	"bourse/view"
)

func (x *execution) createMaterialized(s *syntax.CreateMaterialized) error {
	if s.OrReplace || s.Alter {
		noun := "materialized view"
		if s.Cube {
			noun = "cube"
		}
		if err := x.definer().MakeWay(x.ctx, s.Name, noun, s.Alter); err != nil {
			return err
		}
	}
	definition := x.newDefinition(s.Text)
	if s.Every != nil {
		definition.Every = cmp.Or(*s.Every, "0")
	}
	return x.materialize(s, definition)
}

func (x *execution) newDefinition(text string) *catalog.Definition {
	settings := x.system.Settings()
	return &catalog.Definition{Text: text, Database: x.database, SQLMode: settings.SQLMode, TimeZone: settings.ZoneName, Definer: x.login.Account}
}

func (x *execution) materialize(s *syntax.CreateMaterialized, definition *catalog.Definition) error {
	kind := catalog.Materialized
	if s.Cube {
		kind, definition.KeepsValues = catalog.Cube, true
	}
	table, err := x.definer().NewTable(x.ctx, s.Name, kind, system.CreateView)
	if err != nil {
		return x.excuseTaken(err, s.IfNotExists)
	}
	if table.Definition = definition; table.IsPeriodic() {
		return x.createPeriodic(table, s.Columns)
	}
	relation, err := x.lockSources(table)
	if err != nil {
		return err
	}
	if table.Columns, err = define.ColumnsOf(relation, s.Columns); err != nil {
		return err
	}
	if _, err := x.maintainer().Shape(table); err != nil {
		return err // Refused before any HBase table is copied for it.
	}
	for _, id := range definition.Reads {
		if err := x.updateCopies(cache.CatchUp, x.statement.Catalog().TableByID(id)); err != nil {
			return err
		}
	}
	if s.Cube {
		return x.buildCube(table)
	}
	return x.maintainer().Build(x.ctx, table)
}

// lockSources binds a new definition under its creator's privileges, and locks all that it reads, so that no row can
// arrive unseen. Waiting may change the catalog, so it binds until it finds nothing new to lock.
func (x *execution) lockSources(table *catalog.Table) (*bind.Relation, error) {
	for {
		binder := x.binder().ForMaintained(table.Definition)
		// Writers see no temporary table. Seeing them here finds those that the text would seem to read.
		binder.Unchecked, binder.Stored, binder.Trace = false, false, &bind.Trace{}
		relation, err := binder.Maintained(table)
		if err != nil {
			return nil, err
		}
		reads, err := sourcesOf(binder.Trace)
		if err != nil {
			return nil, err
		}
		if slices.Equal(reads, table.Definition.Reads) {
			table.Definition.Remember(binder.Trace.Tables)
			table.Definition.RememberMeanings(binder.Trace.Tables)
			return relation, nil
		}
		// Like a foreign key, a view slows its tables' writers, can fail their statements, and blocks DROP TABLE.
		for _, read := range binder.Trace.Tables {
			if err := binder.Require(system.References, read.Database, read.Name); err != nil {
				return nil, err
			}
			// A view of a log holds the rows about every database.
			if err := binder.Require(system.Select, "", ""); err != nil && isLog(read) {
				return nil, err
			}
		}
		if err := x.statement.Lock(x.ctx, reads...); err != nil {
			return nil, err
		}
		table.Definition.Reads = reads
	}
}

// sourcesOf returns the tables that a definition reads, unless it depends on something that changes unannounced.
func sourcesOf(trace *bind.Trace) (ids []int64, _ error) {
	if trace.Unstable != "" {
		return nil, view.Refuse(trace.Unstable)
	}
	for _, table := range trace.Tables {
		var noun string
		switch {
		case table.Temporary:
			noun = "temporary"
		case table.Kind == catalog.HBase && hbase.ShowsCells(table.Connection):
			noun = "untyped HBase"
		case table.Kind == catalog.Computed || table.Database == ownDatabase && !isLog(table):
			noun = "system"
		default:
			ids = append(ids, table.ID)
			continue
		}
		return nil, view.Refuse(fmt.Sprintf("the %s table '%s'", noun, table.Label()))
	}
	return ids, nil
}

func (x *execution) refresh(s *syntax.Refresh) error {
	binder := x.binder()
	binder.Stored = true
	table, err := binder.Find(s.Name, system.Alter)
	if err != nil {
		return err
	}
	if s.Table && !table.IsMaintained() {
		return x.reconcile(table)
	}
	if !table.IsMaintained() {
		return sqlerr.New(sqlerr.WrongObjectKind, "'%s' is not a materialized view or a cube", table.Label())
	}
	if table.IsPeriodic() {
		return x.refreshPeriodicNow(table)
	}
	if err := x.statement.Lock(x.ctx, table.ID); err != nil {
		return err
	}
	if x.statement.Catalog().TableByID(table.ID) != table {
		return x.refresh(s) // It was dropped, renamed or rebuilt during the wait.
	}
	sources, lost := x.statement.Catalog().CopiesBehind(table)
	if lost {
		return errCutOff
	}
	if err := x.updateCopies(cache.Reconcile, sources...); err != nil {
		return err
	}
	for _, stored := range x.statement.Catalog().WithRollups(x.statement.Catalog().TableByID(table.ID)) {
		if err := x.maintainer().Build(x.ctx, stored); err != nil {
			return err
		}
	}
	return x.maintainer().RefreshDependents(x.ctx, table)
}
