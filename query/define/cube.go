package define

import (
	"context"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/query/system"
)

// LockedCube finds a cube that the account may alter, and locks it.
func (d *Definer) LockedCube(ctx context.Context, name syntax.ObjectName) (*catalog.Table, error) {
	table, err := d.lockedTable(ctx, name, system.Alter)
	if err != nil {
		return nil, err
	}
	return table, requireNoun(table, "CUBE")
}

// renameRollups gives a cube's roll-ups its name, by which their privileges go.
func (d *Definer) renameRollups(ctx context.Context, table *catalog.Table) error {
	for _, old := range d.Statement.Catalog().WithRollups(table)[1:] {
		rollup := *old
		rollup.Database, rollup.Name = table.Database, table.Name
		if err := d.Statement.PutTable(ctx, &rollup); err != nil {
			return err
		}
	}
	return nil
}
