package define

import (
	"context"
	"reflect"
	"slices"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/plan"
	"bourse/sqlerr"
	"bourse/txn"
	"bourse/warehouse"
)

// followHFO gives the warehouse the tables and columns that the HFO now has. If it has changed, they must be locked.
func (d *Definer) followHFO(ctx context.Context, before *ontology.HFO) error {
	hfo := d.Statement.Catalog().HFO()
	if reflect.DeepEqual(hfo, before) {
		return nil
	}
	var gone []*catalog.Table
	var altered []*alteration
	for _, table := range d.Statement.Catalog().Datasets() {
		if dataset := hfo.Dataset(table.Dataset); dataset == nil {
			gone = append(gone, table)
		} else if a := d.reshaping(table, dataset); len(a.table.Columns) != len(table.Columns) || !a.isHarmless() {
			if err := a.checkDatasetUsers(); err != nil {
				return err
			}
			altered = append(altered, a)
		}
	}
	for _, table := range gone {
		if err := hasDependents("drop", table, d.mappingsThatFill(table, func(string) bool { return true })...); err != nil {
			return err
		}
	}
	if err := d.remove(ctx, gone); err != nil {
		return err
	}
	for _, dataset := range hfo.Datasets {
		if other := d.Statement.Catalog().Table(ontology.Database, dataset.Table()); other != nil && other.Dataset == "" && dataset.Ontology != ontology.ShippedName {
			return sqlerr.New(sqlerr.TableExists, "The dataset %s needs the name '%s', which a table already has", dataset.Key(), other.Label())
		}
	}
	for _, a := range altered {
		if err := a.copyDataset(ctx); err != nil {
			return err
		}
	}
	// One view may read several of them, so none is refreshed until all are in place.
	for _, a := range altered {
		if err := d.Refresh(ctx, a.table); err != nil {
			return err
		}
	}
	return warehouse.Define(ctx, d.Statement, hfo.Datasets)
}

// reshaping keeps a table's columns in their order, and adds the new. One whose type has changed counts as new.
func (d *Definer) reshaping(old *catalog.Table, dataset *ontology.Dataset) *alteration {
	a := &alteration{Definer: d, old: old, table: new(*old)}
	a.table.Columns = nil
	for i, column := range old.Columns {
		isOwn := slices.Contains([]string{warehouse.SystemColumn, warehouse.NumberColumn, warehouse.MappingColumn}, column.Name)
		if declared := dataset.Column(column.Name); isOwn || declared != nil && declared.Type().Equal(column.Type) {
			a.table.Columns, a.origins = append(a.table.Columns, column), append(a.origins, i)
		}
	}
	for _, column := range dataset.Columns {
		if a.table.ColumnNamed(column.Name) < 0 {
			a.table.Columns, a.origins = append(a.table.Columns, warehouse.ColumnOf(column)), append(a.origins, added)
		}
	}
	return a
}

// checkDatasetUsers names what writes or reads a column that is going.
func (a *alteration) checkDatasetUsers() error {
	if a.isHarmless() {
		return nil
	}
	users := a.readersOf(a.old, slices.DeleteFunc(a.Statement.Catalog().Readers(a.old.ID), a.breaks)...)
	users = append(users, a.mappingsThatFill(a.old, func(column string) bool { return !a.keeps(a.old.ColumnNamed(column)) })...)
	return hasDependents("drop or retype a column of", a.old, users...)
}

func (d *Definer) mappingsThatFill(dataset *catalog.Table, going func(column string) bool) (mentions []string) {
	for _, mapping := range d.Statement.Catalog().MappingsInto(dataset.ID) {
		if slices.ContainsFunc(mapping.Outlet.Mapping.Columns, func(c catalog.MappedColumn) bool { return going(c.Name) }) {
			mentions = append(mentions, mention(catalog.MappingRole, mapping.Label()))
		}
	}
	return mentions
}

// copyDataset moves the rows to new storage. They keep their identities, and no observer hears of it: no value changes.
func (a *alteration) copyDataset(ctx context.Context) error {
	scan := a.old.Scan()
	project := &plan.Project{Input: scan}
	for i, column := range a.table.Columns {
		var e plan.Expr = plan.Null(column.Type)
		if a.origins[i] != added {
			e = scan.Columns[a.origins[i]]
		}
		project.Items = append(project.Items, plan.Name(column.Name, e))
	}
	project.Items = append(project.Items, plan.Name(catalog.RowID.Name, scan.Columns[len(a.old.Columns)]))
	rows, err := a.Statement.Evaluate(ctx, project)
	if err != nil {
		return err
	}
	if err := a.Statement.CreateStorage(ctx, a.table); err != nil {
		return err
	}
	if err := a.Statement.Apply(ctx, txn.Change{Table: a.table, Inserted: rows}); err != nil {
		return err
	}
	if err := a.Statement.PutTable(ctx, a.table); err != nil {
		return err
	}
	return a.Statement.DropStorage(ctx, a.old)
}
