package hbase

import (
	"context"
	"math"
	"slices"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage/hbase/client"
)

const (
	// partialRows is how many partly written rows are fetched whole at a time.
	partialRows = 1000

	// Ever is before every timestamp.
	Ever = math.MinInt64
)

// Clock returns a timestamp that the clocks of all region servers have passed.
func (t *Table) Clock(ctx context.Context) (int64, error) {
	clock, err := t.remote.Clock(ctx)
	return clock, t.explain(ctx, err)
}

// Births returns when the oldest and the newest of the table's regions were made.
func (t *Table) Births(ctx context.Context) (oldest, newest int64, err error) {
	oldest, newest, err = t.remote.Births(ctx)
	return oldest, newest, t.explain(ctx, err)
}

// Settle has HBase flush a table in Bourse's own format, and leaves any other alone. A time-range scan skips an old
// file, but reads all of a memstore that has one new cell.
func (t *Table) Settle(ctx context.Context) error {
	if t.at.inPlace() {
		return nil
	}
	return t.explain(ctx, t.remote.Flush(ctx))
}

// LooksUp reports whether a scan asks for given values of the key's first part.
func (t *Table) LooksUp(scan *plan.Scan) bool {
	parts := t.layout.order().parts()
	if len(parts) == 0 || !slices.Contains(scan.Fields, parts[0].Field) {
		return false
	}
	first := scan.Columns[slices.Index(scan.Fields, parts[0].Field)]
	return slices.ContainsFunc(scan.Hints, func(hint plan.Expr) bool { return fixes(hint, first) })
}

func fixes(predicate plan.Expr, column plan.Expr) bool {
	call, ok := predicate.(*plan.Call)
	if !ok {
		return false
	}
	switch call.Name {
	case plan.OpAnd:
		return slices.ContainsFunc(call.Args, func(arg plan.Expr) bool { return fixes(arg, column) })
	case plan.OpOr:
		return !slices.ContainsFunc(call.Args, func(arg plan.Expr) bool { return !fixes(arg, column) })
	case plan.OpEqual, plan.OpNullSafe, plan.OpIn:
		isColumn := func(e plan.Expr) bool { _, is := e.(*plan.Column); return is }
		varying := slices.DeleteFunc(slices.Clone(call.Args), func(arg plan.Expr) bool { return !plan.Contains(arg, isColumn) })
		return len(varying) == 1 && varying[0] == column
	default:
		return false
	}
}

// RegionChanges visits each changed row of one region once, with all its fields, or with nil if it is gone.
// The arguments are valid until visit returns.
type RegionChanges func(ctx context.Context, visit func(key []byte, row []value.Value) error) error

// Changes returns the rows that have a cell or a tombstone with a timestamp from since on. Since Ever, it is all rows.
func (t *Table) Changes(ctx context.Context, since int64) ([]RegionChanges, error) {
	regions, err := t.remote.Partition(ctx)
	changes := make([]RegionChanges, len(regions))
	for i, keys := range regions {
		changes[i] = func(ctx context.Context, visit func([]byte, []value.Value) error) error {
			return t.explain(ctx, t.newChangeReader(visit).read(ctx, keys, since))
		}
	}
	return changes, t.explain(ctx, err)
}

type changeReader struct {
	remote *client.Table
	query  client.Query
	decode decoder
	row    []value.Value
	visit  func(key []byte, row []value.Value) error
	// partial has the keys of the rows that are still to be fetched whole.
	partial []string
}

func (t *Table) newChangeReader(visit func([]byte, []value.Value) error) *changeReader {
	fields := make([]int, len(t.definition.Fields))
	for i := range fields {
		fields[i] = i
	}
	query, decode := t.layout.reader(fields)
	return &changeReader{remote: t.remote, query: query, decode: decode, row: make([]value.Value, len(fields)), visit: visit}
}

func (r *changeReader) read(ctx context.Context, keys client.Range, since int64) error {
	if since == Ever {
		return r.remote.Scan(ctx, keys, r.query, r.take)
	}
	// Only a raw scan returns tombstones, and it cannot choose among a family's columns.
	recent := client.Query{Raw: true, Since: since, Families: slices.Clone(r.query.Families), Cache: true}
	for _, column := range r.query.Columns {
		if !slices.Contains(recent.Families, column.Family) {
			recent.Families = append(recent.Families, column.Family)
		}
	}
	err := r.remote.Scan(ctx, keys, recent, func(cells client.Cells) error {
		if r.isWhole(cells) {
			return r.take(cells)
		}
		if r.partial = append(r.partial, string(cells.Row())); len(r.partial) < partialRows {
			return nil
		}
		return r.fetchPartial(ctx)
	})
	if err != nil {
		return err
	}
	return r.fetchPartial(ctx)
}

// isWhole reports whether a row's recent cells are just those that a get would bring.
func (r *changeReader) isWhole(cells client.Cells) bool {
	count := 0
	var last client.Column
	for cell := range cells.All() {
		column := client.Column{Family: viewAsText(cell.Family), Qualifier: viewAsText(cell.Qualifier)}
		if cell.Deletion || column == last || !slices.Contains(r.query.Columns, column) {
			return false
		}
		count, last = count+1, column
	}
	return count == len(r.query.Columns) && len(r.query.Families) == 0
}

func (r *changeReader) take(cells client.Cells) error {
	if err := r.decode(cells, r.row); err != nil {
		return err
	}
	return r.visit(cells.Row(), r.row)
}

func (r *changeReader) fetchPartial(ctx context.Context) error {
	rows, err := r.remote.GetCells(ctx, r.partial, r.query)
	for i := 0; i < len(rows) && err == nil; i++ {
		if len(rows[i]) == 0 {
			err = r.visit([]byte(r.partial[i]), nil)
		} else {
			err = r.take(rows[i])
		}
	}
	r.partial = r.partial[:0]
	return err
}
