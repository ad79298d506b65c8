package define

import (
	"cmp"
	"context"
	"strings"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// requireOutsideWarehouse refuses DDL on the tables that the server keeps in the warehouse's database.
func (d *Definer) requireOutsideWarehouse(privilege system.Privilege, database, name string) error {
	if !strings.EqualFold(database, ontology.Database) {
		return nil
	}
	table := d.Statement.Catalog().Table(database, name)
	switch {
	case name == "" && privilege == system.Drop:
		return sqlerr.New(sqlerr.DatabaseAccessDenied, "Access denied: the database '%s' belongs to the server, and cannot be dropped", database)
	case table != nil && (table.Dataset != "" || table.Kind == catalog.Computed):
		return sqlerr.New(sqlerr.DatabaseAccessDenied, "Access denied: '%s' belongs to the server. Mappings and ontologies change it", table.Label())
	default:
		return nil
	}
}

// NewMapping locks a name, and returns a blank mapping with the one that has the name already, if any does.
func (d *Definer) NewMapping(ctx context.Context, name syntax.ObjectName) (mapping, old *catalog.Table, err error) {
	if name.Database, err = d.Binder.Qualified(name); err != nil {
		return nil, nil, err
	}
	err = cmp.Or(d.permit(system.CreateView, name.Database, ""), checkName(name.Name, catalog.MappingRole, sqlerr.BadTableName))
	if err != nil {
		return nil, nil, err
	}
	if err := d.lockNames(ctx, nil, name.Database); err != nil {
		return nil, nil, err
	}
	if old = d.Statement.Catalog().Mapping(name.Database, name.Name); old != nil {
		if err := d.Statement.Lock(ctx, old.ID); err != nil {
			return nil, nil, err
		}
	}
	mapping = d.blankTable(name, catalog.Columnar)
	mapping.Owner, mapping.Role = mapping.ID, catalog.MappingRole
	return mapping, d.Statement.Catalog().Mapping(name.Database, name.Name), nil
}

// LockedMapping finds a mapping on whose database the account holds a privilege, and locks it.
func (d *Definer) LockedMapping(ctx context.Context, name syntax.ObjectName, privilege system.Privilege) (mapping *catalog.Table, err error) {
	if name.Database, err = d.Binder.Qualified(name); err != nil {
		return nil, err
	}
	if err := d.Binder.Require(privilege, name.Database, ""); err != nil {
		return nil, err
	}
	err = d.lock(ctx, func(c *catalog.Snapshot) ([]int64, error) {
		if mapping = c.Mapping(name.Database, name.Name); mapping == nil {
			return nil, sqlerr.New(sqlerr.DoesNotExist, "MAPPING %s.%s does not exist", name.Database, name.Name)
		}
		return []int64{mapping.ID}, nil
	})
	return mapping, err
}

func (d *Definer) dropMappings(ctx context.Context, s *syntax.DropMapping) error {
	var mappings []*catalog.Table
	for _, name := range s.Names {
		mapping, err := d.LockedMapping(ctx, name, system.Drop)
		if err := d.excuse(err, sqlerr.DoesNotExist, s.IfExists); err != nil {
			return err
		}
		if mapping != nil && mapping.Outlet.Mapping.Refusal != "" {
			return ReservedForRules(mapping)
		}
		if mapping != nil {
			mappings = append(mappings, mapping)
		}
	}
	return d.RemoveMappings(ctx, mappings...)
}

// RemoveMappings drops locked mappings, and takes their rows out of their datasets.
func (d *Definer) RemoveMappings(ctx context.Context, mappings ...*catalog.Table) error {
	for _, mapping := range mappings {
		if d.Statement.Catalog().TableByID(mapping.ID) == nil {
			continue // It was named twice.
		}
		if err := d.Withdraw(ctx, mapping); err != nil {
			return err
		}
		if err := d.remove(ctx, []*catalog.Table{mapping}); err != nil {
			return err
		}
	}
	return nil
}

// ReservedForRules refuses to change a mapping that has the name of one that posting rules make.
func ReservedForRules(mapping *catalog.Table) error {
	return sqlerr.New(sqlerr.WrongObjectKind, "The mapping '%s' is for posting rules alone: use CREATE and DROP POSTING RULE", mapping.Label())
}
