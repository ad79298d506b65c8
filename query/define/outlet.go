package define

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/outlet"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// NewSink returns a sink that has a free name, and nothing else yet. It locks the sink's database.
func (d *Definer) NewSink(ctx context.Context, name syntax.ObjectName) (*catalog.Table, error) {
	name, err := d.permittedSink(name)
	if err = cmp.Or(err, checkName(name.Name, "sink", sqlerr.BadTableName)); err != nil {
		return nil, err
	}
	if err := d.lockNames(ctx, nil, name.Database); err != nil {
		return nil, err
	}
	if d.Statement.Catalog().Sink(name.Database, name.Name) != nil {
		return nil, sqlerr.New(sqlerr.TableExists, "Sink '%s' already exists", name.Name)
	}
	sink := d.blankTable(name, catalog.Columnar)
	sink.Owner, sink.Role = sink.ID, catalog.Sink
	return sink, nil
}

func (d *Definer) permittedSink(name syntax.ObjectName) (_ syntax.ObjectName, err error) {
	if name.Database, err = d.Binder.Qualified(name); err != nil {
		return name, err
	}
	return name, d.permit(system.Event, name.Database, "")
}

// LockedTarget finds and locks the table that a sink is to write.
func (d *Definer) LockedTarget(ctx context.Context, name syntax.ObjectName) (*catalog.Table, error) {
	return d.lockedTable(ctx, name, system.Insert)
}

// LockedSink finds a sink that the account may manage, and locks it.
func (d *Definer) LockedSink(ctx context.Context, name syntax.ObjectName) (sink *catalog.Table, err error) {
	if name, err = d.permittedSink(name); err != nil {
		return nil, err
	}
	err = d.lock(ctx, func(c *catalog.Snapshot) ([]int64, error) {
		if sink = c.Sink(name.Database, name.Name); sink == nil {
			return nil, sqlerr.New(sqlerr.DoesNotExist, "SINK %s.%s does not exist", name.Database, name.Name)
		}
		return []int64{sink.ID, sink.DeliveryLock()}, nil
	})
	return sink, err
}

func (d *Definer) dropSink(ctx context.Context, s *syntax.DropSink) error {
	sink, err := d.LockedSink(ctx, s.Name)
	if err != nil {
		return d.excuse(err, sqlerr.DoesNotExist, s.IfExists)
	}
	return d.removeSinks(ctx, sink)
}

func (d *Definer) removeSinks(ctx context.Context, sinks ...*catalog.Table) error {
	for _, sink := range sinks {
		if err := d.Statement.RemoveState(ctx, outlet.DeliveredState(sink)); err != nil {
			return err
		}
	}
	return d.remove(ctx, sinks)
}

// withParts adds the hidden tables of the outlets among tables.
func (d *Definer) withParts(tables []*catalog.Table) []*catalog.Table {
	all := slices.Clone(tables)
	for _, table := range tables {
		if table.Outlet != nil || table.Kind == catalog.Cube {
			all = append(all, d.Statement.Catalog().Parts(table.ID)...)
		}
	}
	return all
}

// checkOutlets refuses an alteration that would break an alert or a crosscheck itself.
func (a *alteration) checkOutlets() error {
	if a.old.Outlet != nil && (!a.isHarmless() || a.changesRows()) {
		return fixedByOutlet("alter the columns or keys of", a.old)
	}
	return nil
}

// brokenSinks mentions the sinks into the table that would lose a column or a key, or find a column changed.
func (a *alteration) brokenSinks() (mentions []string) {
	for _, sink := range a.Statement.Catalog().SinksInto(a.old.ID) {
		before, _ := outlet.NewMapping(sink, a.old)
		after, err := outlet.NewMapping(sink, a.table)
		if err != nil || !a.keepsUniqueKeys() ||
			before != nil && (!keepsAll(before, after) || slices.ContainsFunc(before.Columns, func(i int) bool { return !a.keeps(i) })) {
			mentions = append(mentions, mention(catalog.Sink, sink.Label()))
		}
	}
	return mentions
}

func keepsAll(before, after *outlet.Mapping) bool {
	return before.Logs == after.Logs && !slices.ContainsFunc(after.Unmatched, func(name string) bool { return !slices.Contains(before.Unmatched, name) })
}

func fixedByOutlet(verb string, table *catalog.Table) error {
	return sqlerr.New(sqlerr.WrongObjectKind, "Cannot %s the %s '%s'. Drop it and create it again", verb, table.Role, table.Label())
}

// NounOf returns what SQL calls a table, in lower case.
func NounOf(table *catalog.Table) string {
	return cmp.Or(table.Role, strings.ToLower(nouns[table.Kind]))
}
