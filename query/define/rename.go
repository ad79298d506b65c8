package define

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// The privileges of a rename: on the old name, and on the new.
const (
	renameFrom = system.Alter | system.Drop
	renameTo   = system.Create | system.Insert
)

func (d *Definer) renameTables(ctx context.Context, s *syntax.RenameTables) error {
	var from, to []syntax.ObjectName
	var databases []string
	for _, step := range s.Renames {
		old, oldErr := d.permitted(step.From, renameFrom)
		name, err := d.permitted(step.To, renameTo)
		if err := cmp.Or(oldErr, err); err != nil {
			return err
		}
		from, to, databases = append(from, old), append(to, name), append(databases, name.Database)
	}
	if err := d.lockNames(ctx, from, databases...); err != nil {
		return err
	}
	for i := range from {
		old, err := d.existing(from[i])
		if err != nil {
			return err
		}
		if s.Noun != "" && nouns[old.Kind] != s.Noun {
			return requireNoun(old, s.Noun)
		}
		if old.Name == to[i].Name && strings.EqualFold(old.Database, to[i].Database) {
			return tableExists(old.Name)
		}
		table := *old
		if err := d.rename(&table, to[i]); err != nil {
			return err
		}
		if err := d.put(ctx, &table); err != nil {
			return err
		}
		if err := d.renameRollups(ctx, &table); err != nil {
			return err
		}
	}
	return nil
}

// rename gives a copy of a table another qualified name.
func (d *Definer) rename(table *catalog.Table, to syntax.ObjectName) error {
	if table.Outlet != nil {
		return fixedByOutlet("rename", table)
	}
	c := d.Statement.Catalog()
	err := cmp.Or(checkName(to.Name, "table", sqlerr.BadTableName), c.RequireDatabase(to.Database), d.requireUnread(table, "rename"))
	if err != nil {
		return err
	}
	if !table.Temporary && !strings.EqualFold(table.Database, to.Database) && (d.isNamespace(table.Database) || d.isNamespace(to.Database)) {
		return sqlerr.Unsupported("moving a table into or out of an HBase namespace; use CREATE TABLE")
	}
	other := c.Table(to.Database, to.Name)
	if table.Temporary {
		other = d.temporary(to)
	}
	if other != nil && other.ID != table.ID {
		return tableExists(to.Name)
	}
	table.Checks = slices.Clone(table.Checks)
	for i, check := range table.Checks {
		if number, generated := strings.CutPrefix(check.Name, checkPrefix(table.Name)); generated {
			table.Checks[i].Name = checkPrefix(to.Name) + number
		}
	}
	table.Database, table.Name = c.Database(to.Database).Name, to.Name
	return nil
}
