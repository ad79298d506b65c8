package query

import (
	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/view"
)

var watermarkColumns = []catalog.Column{
	{Name: "watermark", Type: value.DateTimeType(value.MaxTimeScale)}, {Name: "late_rows", Type: value.BigInt},
}

// watermarkOf gives watermarkColumns, which are NULL for a view that has none to show.
func (x *execution) watermarkOf(table *catalog.Table) []value.Value {
	mark, known, err := view.WatermarkOf(x.ctx, x.statement, table)
	if err != nil {
		x.warned.warn(err)
	}
	if !known {
		return []value.Value{value.NullValue, value.NullValue}
	}
	return []value.Value{mark.Time(), value.OfInt(mark.Late)}
}

// warnOfLate names the view only to a writer who may know of it.
func (x *execution) warnOfLate(table *catalog.Table, rows int64) {
	name := "a view"
	if x.may(system.Select, table.Database, table.Name) {
		name = "'" + table.Label() + "'"
	}
	x.warned.warn(sqlerr.New(sqlerr.Unknown, "Rows too late for a closed window of %s: %d. REFRESH takes them in", name, rows))
}
