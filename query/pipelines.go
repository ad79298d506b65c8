package query

import (
	"slices"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/system"
)

var pipelineColumns = []catalog.Column{
	{Name: "database_name", Type: nameType}, {Name: "name", Type: nameType}, {Name: "kind", Type: nameType},
	{Name: "medium", Type: nameType}, {Name: "state", Type: nameType}, {Name: "lag_seconds", Type: value.DoubleType},
	{Name: "pending", Type: value.BigInt}, {Name: "lag_bytes", Type: value.BigInt}, {Name: "rate", Type: value.DoubleType},
	{Name: "total", Type: value.BigInt}, {Name: "rejected", Type: value.BigInt}, {Name: "changed_at", Type: momentType},
	{Name: "last_error", Type: value.LongText},
}

// stageList is a status table that bourse.pipelines sums up.
type stageList struct {
	table, kind string
	// renamed has the table's own name for a column of bourse.pipelines, where it differs.
	renamed map[string]string
}

var (
	batchNames = map[string]string{"total": "last_rows_changed", "changed_at": "last_batch_at"}
	stageLists = []stageList{
		{"sources", "source", map[string]string{
			"medium": "kind", "pending": "lag_records", "total": "rows_stored", "rejected": "rows_rejected", "changed_at": "last_commit_at",
		}},
		{"views", "materialized view", batchNames},
		{"cubes", "cube", batchNames},
		{"caches", "table", nil},
		{"sinks", "sink", map[string]string{"medium": "kind", "total": "delivered"}},
	}
)

// pipelineRows needs no grant, so it has only states and counts. An error may quote a path, an address or a record.
func (x *execution) pipelineRows() (rows [][]value.Value) {
	tables := computedOwnTables()
	for _, list := range stageLists {
		own := tables[slices.IndexFunc(tables, func(t computedOwn) bool { return t.name == list.table })]
		mayReadErrors := x.may(system.Select, ownDatabase, list.table)
		for _, row := range own.rows(x) {
			cells := list.cells(own.columns, row)
			if !mayReadErrors && !cells["last_error"].Null {
				cells["last_error"] = value.OfText("Reading the cause needs SELECT on bourse." + list.table)
			}
			rows = append(rows, inPipelineOrder(cells))
		}
	}
	return rows
}

// cells returns one of the table's rows by the names of bourse.pipelines.
func (l stageList) cells(columns []catalog.Column, row []value.Value) map[string]value.Value {
	cells := map[string]value.Value{}
	for i, column := range columns {
		cells[column.Name] = row[i]
		if column.Type.Kind == value.Decimal && !row[i].Null {
			cells[column.Name] = value.OfFloat(row[i].Decimal.ToFloat64(int32(column.Type.Scale)))
		}
	}
	for name, own := range l.renamed {
		cells[name] = cells[own]
	}
	cells["kind"] = value.OfText(l.kind)
	if _, hasState := cells["state"]; !hasState {
		cells["state"] = value.OfText("live")
		if !cells["last_error"].Null {
			cells["state"] = value.OfText("error")
		}
	}
	return cells
}

func inPipelineOrder(cells map[string]value.Value) (row []value.Value) {
	for _, column := range pipelineColumns {
		cell, known := cells[column.Name]
		cell.Null = cell.Null || !known
		row = append(row, cell)
	}
	return row
}
