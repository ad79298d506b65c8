package hbase

import (
	"context"
	"errors"
	"slices"

	"github.com/tsuna/gohbase/filter"

	"bourse/plan"
	"bourse/storage/hbase/client"
)

const (
	// getsAtOnce is how many rows one batch of gets asks for, and rangesAtOnce how many ranges one scan covers.
	getsAtOnce   = 1000
	rangesAtOnce = 1000
	// pageGrowth is how much more a scan under a limit asks for each time that too few of its rows counted.
	pageGrowth = 8
)

// reading is how one scan gets its rows from HBase.
type reading struct {
	table *Table
	scan  *plan.Scan
	space keySpace
	hints condition
	selection
	keyFilter, cellFilter filter.Filter
	filteredColumns       []string
	period                period
	limit                 *limit
	count                 *count
}

func (t *Table) pushDown(scan *plan.Scan) *reading {
	h := hintReader{scan}
	r := &reading{
		table: t, scan: scan, space: keySpace{order: t.layout.order(), fields: t.definition.Fields},
		hints: h.each(plan.OpAnd, scan.Hints, h.read),
	}
	r.choose(r.hints)
	if field := t.layout.timestampField(); field >= 0 {
		r.period.narrow(r.hints, field, t.definition.Fields[field].Type)
	}
	if r.period.since == 0 {
		filters := cellFilters{layout: t.layout, space: r.space}
		r.cellFilter = filters.of(r.hints)
		r.filteredColumns = filters.tested
	}
	r.limit = r.space.limitOf(scan, r.selection)
	return r
}

func (r *reading) choose(keys condition) {
	r.selection = r.space.selection(keys)
	r.keyFilter = r.space.keyFilter(r.boxes)
}

func (r *reading) isBackward() bool { return r.limit != nil && r.limit.backward }

// firstPage is how many rows to ask for at first, or 0 for all.
func (r *reading) firstPage() int {
	if r.limit == nil {
		return 0
	}
	return int(min(r.limit.rows+int64(len(r.limit.ties)), 1<<30))
}

// cursor reads sorted, disjoint ranges for one split.
type cursor struct {
	*reading
	query client.Query
	visit func(row client.Cells) error
}

func (c cursor) readAll(ctx context.Context, ranges []client.Range) (err error) {
	if c.limit == nil && c.canSkip() {
		var narrowed []client.Range
		if narrowed, ranges, err = c.skip(ctx, ranges); err != nil {
			return err
		}
		if err := c.read(ctx, narrowed, nil); err != nil {
			return err
		}
	}
	return c.read(ctx, ranges, c.keyFilter)
}

// read visits rows in the order of their keys, or in reverse.
func (c cursor) read(ctx context.Context, ranges []client.Range, keyFilter filter.Filter) (err error) {
	if c.isBackward() {
		ranges = slices.Clone(ranges)
		slices.Reverse(ranges)
	}
	for len(ranges) > 0 && err == nil {
		gets, most := isOneRow(ranges[0]), rangesAtOnce
		if gets {
			most = getsAtOnce
		} else if keyFilter != nil || c.isBackward() {
			most = 1 // A server does not seek past a row that another filter has left out by its key.
		}
		batch := ranges[:min(most, len(ranges))]
		if other := slices.IndexFunc(batch, func(r client.Range) bool { return isOneRow(r) != gets }); other >= 0 {
			batch = batch[:other]
		}
		if ranges = ranges[len(batch):]; gets {
			keys := make([]string, len(batch))
			for i, row := range batch {
				keys[i] = row.Start
			}
			err = c.get(ctx, keys)
		} else {
			err = c.scanRanges(ctx, batch, keyFilter)
		}
	}
	return err
}

func (c cursor) get(ctx context.Context, keys []string) error {
	rows, err := c.table.remote.GetCells(ctx, keys, c.query)
	for i := 0; i < len(rows) && err == nil; i++ {
		if c.count.reach(keys[i]); len(rows[i]) > 0 {
			err = c.visit(rows[i])
		}
	}
	return err
}

func (c cursor) scanRanges(ctx context.Context, ranges []client.Range, keyFilter filter.Filter) error {
	keys := client.Range{Start: ranges[0].Start, Stop: ranges[len(ranges)-1].Stop}
	if c.count.reach(keys.Start); len(ranges) > 1 {
		keyFilter = client.InRanges(ranges)
	}
	if c.period.since > 0 {
		return c.scanPeriod(ctx, keys, keyFilter)
	}
	query := c.query
	query.Filter = client.AllOf(keyFilter, c.cellFilter, query.Filter)
	return c.scanPages(ctx, keys, query, c.visit)
}

// scanPeriod finds keys by a time range, and gets their rows without it: it would hide a row's older cells, and show
// an old version of a cell that has been written since.
func (c cursor) scanPeriod(ctx context.Context, keys client.Range, keyFilter filter.Filter) error {
	query, _ := c.table.layout.reader(nil)
	query.Filter, query.Since, query.Until = client.AllOf(keyFilter, query.Filter), c.period.since, c.period.until
	var found []string
	err := c.scanPages(ctx, keys, query, func(row client.Cells) error {
		if found = append(found, string(row.Row())); len(found) < getsAtOnce && len(found) != c.firstPage() {
			return nil
		}
		batch := found
		found = nil
		return c.get(ctx, batch)
	})
	if err != nil {
		return err
	}
	return c.get(ctx, found)
}

var errPageEnd = errors.New("end of a page")

func (c cursor) scanPages(ctx context.Context, keys client.Range, query client.Query, visit func(client.Cells) error) error {
	scan := c.table.remote.Scan
	if c.limit == nil {
		return scan(ctx, keys, query, visit)
	} else if c.limit.backward {
		scan = c.table.remote.ScanBackward
	}
	for query.RowsPerCall = c.firstPage(); keys.Contains(keys.Start); query.RowsPerCall *= pageGrowth {
		left := query.RowsPerCall
		err := scan(ctx, keys, query, func(row client.Cells) error {
			err := visit(row)
			if left--; err != nil || left > 0 {
				return err
			}
			if c.limit.backward {
				keys.Stop = string(row.Row())
			} else {
				keys.Start = oneRow(string(row.Row())).Stop
			}
			return errPageEnd
		})
		if !errors.Is(err, errPageEnd) {
			return err
		}
	}
	return nil
}
