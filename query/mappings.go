package query

import (
	"slices"
	"strings"

	"bourse/cache"
	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/query/define"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/warehouse"
)

// keeperOfMappings returns the one keeper of the statement that is in the store.
func (x *execution) keeperOfMappings() *warehouse.Keeper {
	if x.mapper == nil || x.mapper.Statement != x.statement {
		x.mapper = &warehouse.Keeper{Statement: x.statement, Reject: x.rejectMapped, Frozen: frozenByClosing}
		maintainer := x.maintainer()
		x.mapper.Maintain, x.mapper.Scan = maintainer.Maintain, maintainer.Scan
	}
	return x.mapper
}

// settleMappings writes to the datasets what the statement has changed in their sources.
func (x *execution) settleMappings() error {
	if x.mapper == nil || x.mapper.Statement != x.statement {
		return nil
	}
	return x.mapper.Settle(x.ctx)
}

func (x *execution) createMapping(s *syntax.CreateMapping) error {
	mapping, old, err := x.definer().NewMapping(x.ctx, s.Name)
	switch {
	case err != nil:
		return err
	case old != nil && old.Outlet.Mapping.Refusal != s.Refusal:
		return define.ReservedForRules(old)
	case old != nil && !s.OrReplace:
		return x.excuseTaken(sqlerr.New(sqlerr.TableExists, "Mapping '%s' already exists", old.Name), s.IfNotExists)
	case old != nil:
		if err := x.binder().Require(system.Drop, old.Database, ""); err != nil {
			return err
		}
	}
	dataset, err := x.describeMapping(mapping, s)
	if err != nil {
		return err
	}
	watched, err := x.watch(mapping, warehouse.Query(mapping.Outlet.Mapping, system.QuoteName))
	if err != nil {
		return err
	}
	if slices.ContainsFunc(watched.Definition.Reads, func(id int64) bool { return x.statement.Catalog().Reaches(dataset.ID, id) }) {
		return sqlerr.New(sqlerr.WrongArguments, "The %s would feed itself: its source follows from '%s'", mapping.Role, dataset.Label())
	}
	if err := x.warnOfLaxReading(mapping, watched); err != nil {
		return err
	}
	shape, err := x.maintainer().Shape(watched)
	if err != nil {
		return err
	}
	watched.Passing = mapping.Outlet.Mapping.Unique && shape.CanPass()
	if mapping.Columns, err = warehouse.Columns(mapping, watched, dataset); err != nil {
		return err
	}
	for _, id := range watched.Definition.Reads {
		if err := x.updateCopies(cache.CatchUp, x.statement.Catalog().TableByID(id)); err != nil {
			return err
		}
	}
	if err := x.storeMapping(mapping, watched, old); err != nil {
		return err
	}
	return x.buildMapping(mapping, watched)
}

// describeMapping gives a blank mapping its outlet, and returns its dataset, which it locks.
func (x *execution) describeMapping(mapping *catalog.Table, s *syntax.CreateMapping) (*catalog.Table, error) {
	source, target, err := x.statement.Catalog().HFO().Target(s.To)
	if err != nil {
		return nil, err
	}
	if err := x.binder().Require(system.Insert, ontology.Database, target.Table()); err != nil {
		return nil, err
	}
	dataset := x.statement.Catalog().Dataset(target.Key())
	if dataset == nil {
		return nil, sqlerr.New(sqlerr.WrongObjectKind, "A table of your own has the name %s.%s. Rename it, and restart the server", ontology.Database, target.Table())
	}
	if err := x.statement.Lock(x.ctx, dataset.ID); err != nil {
		return nil, err
	}
	if x.statement.Catalog().TableByID(dataset.ID) != dataset {
		return x.describeMapping(mapping, s) // An ontology changed it during the wait.
	}
	m := &catalog.Mapping{System: source, From: s.From, Where: s.Where, Keys: s.Keys, Refusal: s.Refusal}
	for _, column := range s.Columns {
		name := strings.ToLower(column.Name)
		switch {
		case dataset.ColumnNamed(name) < 0 || name == warehouse.NumberColumn || name == warehouse.MappingColumn:
			return nil, sqlerr.New(sqlerr.UnknownColumn, "Unknown column '%s' in %s. It has %s", column.Name, target.Key(), strings.Join(target.ColumnNames(), ", "))
		case slices.ContainsFunc(m.Columns, func(c catalog.MappedColumn) bool { return c.Name == name }):
			return nil, sqlerr.New(sqlerr.DuplicateColumn, "The column '%s' is mapped twice", column.Name)
		}
		m.Columns = append(m.Columns, catalog.MappedColumn{Name: name, Expr: column.Expr})
	}
	mapping.Outlet = &catalog.Outlet{Mapping: m, Into: dataset.ID, Options: s.Options}
	return dataset, x.findKeys(m)
}

// storeMapping puts a mapping in the catalog. It takes over the row numbers of the one that it replaces, if its keys
// mean the same.
func (x *execution) storeMapping(mapping, watched, old *catalog.Table) error {
	alike := func(a, b catalog.Column) bool { return a.Type.Equal(b.Type) }
	if old != nil && old.Outlet.Into == mapping.Outlet.Into && old.Outlet.Mapping.System == mapping.Outlet.Mapping.System &&
		slices.EqualFunc(old.Columns, mapping.Columns, alike) {
		mapping.ID, mapping.Owner, mapping.Storage, watched.Owner = old.ID, old.ID, old.Storage, old.ID
		former := x.statement.Catalog().TableByID(old.Outlet.View)
		if err := x.statement.RemoveTable(x.ctx, former); err != nil {
			return err
		}
		if err := x.statement.DropStorage(x.ctx, former); err != nil {
			return err
		}
		return x.statement.PutTable(x.ctx, mapping)
	}
	if old != nil {
		if err := x.definer().RemoveMappings(x.ctx, old); err != nil {
			return err
		}
	}
	if err := x.statement.CreateStorage(x.ctx, mapping); err != nil {
		return err
	}
	return x.statement.PutTable(x.ctx, mapping)
}

// buildMapping computes a mapping's view, and brings its dataset into line with that.
func (x *execution) buildMapping(mapping, watched *catalog.Table) error {
	if err := x.maintainer().Build(x.ctx, watched); err != nil {
		return err
	}
	x.keeperOfMappings().Start(mapping)
	x.warnsOfRejects = true
	return nil
}

func (x *execution) refreshMapping(s *syntax.RefreshMapping) error {
	mapping, err := x.definer().LockedMapping(x.ctx, s.Name, system.Alter)
	if err != nil {
		return err
	}
	sources, lost := x.statement.Catalog().CopiesBehind(x.statement.Catalog().TableByID(mapping.Outlet.View))
	if lost {
		return errCutOff
	}
	if err := x.updateCopies(cache.Reconcile, sources...); err != nil {
		return err
	}
	return x.buildMapping(mapping, x.statement.Catalog().TableByID(mapping.Outlet.View))
}

// maySeeMapping reports whether the account could read a mapping's rows where they come from.
func (x *execution) maySeeMapping(mapping *catalog.Table) bool {
	return x.mayReadSource(x.login.Account, mapping)
}

// definerMayRead binds a mapping again, since its creator may read some tables only through views.
func (x *execution) definerMayRead(mapping *catalog.Table) bool {
	if x.mayReadSource(mapping.Outlet.Query.Definer, mapping) {
		return true
	}
	binder := x.binder().ForMaintained(mapping.Outlet.Query)
	binder.Unchecked = false
	_, err := binder.Maintained(x.statement.Catalog().TableByID(mapping.Outlet.View))
	return err == nil
}

func (x *execution) mayReadSource(account catalog.Account, mapping *catalog.Table) bool {
	return !slices.ContainsFunc(mapping.Outlet.Query.Reads, func(id int64) bool {
		read := x.statement.Catalog().TableByID(id)
		return read != nil && x.engine.system.Require(account, system.Select, read.Database, read.Name) != nil
	})
}
