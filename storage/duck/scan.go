package duck

import (
	"fmt"

	capi "github.com/duckdb/duckdb-go-bindings"

	"bourse/storage"
)

// scanFunction is the table function that reads every linked source.
const scanFunction = "bourse_scan"

// scan is one reference to a linked source in a statement.
type scan struct {
	statement *statement
	source    storage.Source
	layouts   []layout
}

func bindScan(s *statement, info capi.BindInfo) (*scan, error) {
	number := capi.BindGetParameter(info, 0)
	defer capi.DestroyValue(&number)
	source, err := findLink[storage.Source](s.conn.db, capi.GetInt64(number))
	if err != nil {
		return nil, err
	}
	s.readsSources.Store(true)
	bound := &scan{statement: s, source: source}
	for _, field := range source.Fields {
		bound.layouts = append(bound.layouts, layoutOf(field.Type))
	}
	columns := bound.layouts
	if len(columns) == 0 {
		columns = []layout{{id: capi.TypeBoolean}}
	}
	for i, l := range columns {
		l.with(func(t capi.LogicalType) { capi.BindAddResultColumn(info, fmt.Sprintf("c%d", i), t) })
	}
	rows := source.Rows
	if rows <= 0 {
		rows = unknownRows
	}
	capi.BindSetCardinality(info, capi.IdxT(rows), false)
	return bound, nil
}

// unknownRows stands in for a missing estimate. DuckDB would take one row, and plan joins that suit only that.
const unknownRows = 100_000

// threads returns how many of DuckDB's threads may read the scan. They have no way to keep an order among them.
func (s *scan) threads() int {
	if s.source.Ordered {
		return 1
	}
	return s.statement.conn.db.threads
}

// fill puts the feed's next rows into chunk, which stays empty at the end.
func (s *scan) fill(chunk capi.DataChunk, f *feed) error {
	next, err := f.next()
	if next.batch == nil {
		return err
	}
	defer next.batch.Release()
	capi.DataChunkSetSize(chunk, capi.IdxT(next.rows))
	if len(s.layouts) == 0 {
		clear(slots[bool](columnOf(chunk, 0)))
	}
	for i, l := range s.layouts {
		if err := writeColumn(columnOf(chunk, i), l, next.batch.Column(i), next.from); err != nil {
			return err
		}
	}
	return nil
}
