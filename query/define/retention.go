package define

import (
	"cmp"
	"slices"

	"bourse/catalog"
	"bourse/plan/calendar"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// setRetention gives a table whose columns are settled the retention that a statement asks for, if it asks.
func (d *Definer) setRetention(table *catalog.Table, given *syntax.Retention) error {
	switch {
	case given == nil:
		return nil
	case given.Period == "" && given.Column == "":
		table.Retention = nil
		return nil
	case table.Temporary:
		return sqlerr.Unsupported("RETENTION on a temporary table")
	}
	r := &catalog.Retention{Period: given.Period, Column: given.Column, TimeZone: cmp.Or(given.TimeZone, d.Settings.ZoneName)}
	if _, known := calendar.Zone(r.TimeZone); !known {
		return sqlerr.New(sqlerr.UnknownTimeZone, "Unknown or incorrect time zone: '%s'", r.TimeZone)
	}
	if r.Column == "" && table.Retention != nil {
		r.Column = table.Retention.Column
	}
	times := slices.DeleteFunc(slices.Clone(table.Visible()), func(c catalog.Column) bool { return !c.Type.HasDate() })
	if r.Column == "" && len(times) == 1 {
		r.Column = times[0].Name
	}
	switch position := table.ColumnNamed(r.Column); {
	case position < 0 && r.Column != "":
		return sqlerr.New(sqlerr.UnknownColumn, "Unknown column '%s' in 'RETENTION'", r.Column)
	case position < 0 || !table.Columns[position].Type.HasDate():
		return sqlerr.New(sqlerr.WrongArguments, "RETENTION needs a DATE, DATETIME or TIMESTAMP column to count from: write RETENTION '%.40s' ON column", r.Period)
	default:
		r.Column = table.Columns[position].Name
	}
	table.Retention = r
	return cmp.Or(CheckPeriod("RETENTION", r.Period), d.Binder.Require(system.Delete, table.Database, table.Name))
}

// keepRetention follows the column that a table's retention counts from, and then applies the statement's own option.
func (a *alteration) keepRetention() error {
	if old := a.old.Retention; old != nil {
		a.table.Retention = nil
		if position := slices.Index(a.origins, a.old.ColumnNamed(old.Column)); position >= 0 && a.table.Columns[position].Type.HasDate() {
			a.table.Retention = &catalog.Retention{Period: old.Period, Column: a.table.Columns[position].Name, TimeZone: old.TimeZone}
		} else if a.s.Options.Retention == nil {
			return sqlerr.New(sqlerr.HasDependents, "Cannot alter '%s': its RETENTION depends on the column '%s'. Remove that first", a.old.Label(), old.Column)
		}
	}
	return a.setRetention(a.table, a.s.Options.Retention)
}
