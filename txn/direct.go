package txn

import (
	"context"
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/storage"
)

// maxDirectRows is about where DuckDB makes up for the time that it takes to start.
const maxDirectRows = 1000

// directRow has the values of a scan's columns.
type directRow = []value.Value

// direct is a plan that only filters, sorts and cuts the rows of one look-up. Go runs it if they are few, since
// DuckDB takes longer to start than the look-up does.
type direct struct {
	from plan.Source
	// origins are the scan's columns that the plan's columns are.
	origins map[*plan.Column]*plan.Column
	steps   []func(rows []directRow) ([]directRow, error)
	sorts   bool
	// scan and source are set once a look-up has given few enough rows.
	scan   *plan.Scan
	source storage.Source
}

// planDirect returns nil if node needs DuckDB.
func planDirect(node plan.Node) *direct {
	if scan, ok := node.(*plan.Scan); ok {
		if _, outside := scan.Source.(storage.Scanner); !outside {
			return nil
		}
		d := &direct{from: scan.Source, origins: map[*plan.Column]*plan.Column{}}
		for _, column := range scan.Columns {
			d.origins[column] = column
		}
		return d
	}
	if inputs := plan.Inputs(node); len(inputs) == 1 {
		if d := planDirect(inputs[0]); d != nil && d.add(node) {
			return d
		}
	}
	return nil
}

func (d *direct) add(node plan.Node) bool {
	switch n := node.(type) {
	case *plan.Project:
		for _, item := range n.Items {
			column, ok := item.Expr.(*plan.Column)
			if !ok {
				return false
			}
			d.origins[item.Column] = d.origins[column]
		}
	case *plan.Filter:
		predicate, ok := builtin.Recheckable(n.Predicate)
		d.steps = append(d.steps, func(rows []directRow) ([]directRow, error) { return d.filter(rows, predicate) })
		return ok
	case *plan.Sort:
		d.sorts = true
		d.steps = append(d.steps, func(rows []directRow) ([]directRow, error) { return d.sort(rows, n.Keys), nil })
		return !slices.ContainsFunc(n.Keys, func(key plan.SortKey) bool {
			column, ok := key.Expr.(*plan.Column)
			return !ok || slices.Contains([]value.Kind{value.Enum, value.Set, value.JSON}, column.Result.Kind)
		})
	case *plan.Limit:
		d.steps = append(d.steps, func(rows []directRow) ([]directRow, error) {
			if rows = rows[min(n.Offset, int64(len(rows))):]; n.Count != plan.NoLimit {
				rows = rows[:min(n.Count, int64(len(rows)))]
			}
			return rows, nil
		})
	default:
		return false
	}
	return true
}

func (d *direct) position(column *plan.Column) int {
	return slices.Index(d.scan.Columns, d.origins[column])
}

func (d *direct) filter(rows []directRow, predicate plan.Expr) (kept []directRow, _ error) {
	for _, row := range rows {
		holds, _, err := builtin.Evaluate(predicate, func(column *plan.Column) value.Value { return row[d.position(column)] })
		if err != nil {
			return nil, err
		}
		if !holds.Null && holds.Int != 0 {
			kept = append(kept, row)
		}
	}
	return kept, nil
}

func (d *direct) sort(rows []directRow, keys []plan.SortKey) []directRow {
	for _, key := range slices.Backward(keys) {
		column := key.Expr.(*plan.Column)
		at := d.position(column)
		slices.SortStableFunc(rows, func(a, b directRow) int {
			if key.Descending {
				a, b = b, a
			}
			if a[at].Null || b[at].Null {
				return int(value.OfBool(b[at].Null).Int - value.OfBool(a[at].Null).Int)
			}
			return value.Compare(a[at], b[at], column.Result)
		})
	}
	return rows
}

// reads tells the plan's own scan from those that its source may expand into.
func (d *direct) reads(scan *plan.Scan) bool { return scan.Source == d.from }

// fetch reads a look-up, to learn how many rows it has, and returns a source of them.
func (d *direct) fetch(ctx context.Context, s *Statement, scan *plan.Scan, source storage.Source) (storage.Source, error) {
	spool := s.NewSpool(source.Fields)
	if err := source.Each(ctx, spool.Append); err != nil {
		return source, err
	}
	if source = spool.Source(); source.Rows <= maxDirectRows {
		d.scan, d.source = scan, source
	}
	return source, nil
}

func (d *direct) run(ctx context.Context, output []*plan.Column, emit storage.Emit) error {
	rows, err := storage.ReadRows(ctx, d.source)
	for i := 0; i < len(d.steps) && err == nil; i++ {
		rows, err = d.steps[i](rows)
	}
	if err != nil {
		return err
	}
	positions := make([]int, len(output))
	for i, column := range output {
		positions[i] = d.position(column)
	}
	result := d.source
	if d.sorts || int64(len(rows)) < result.Rows {
		result = storage.FromRows(result.Fields, rows)
	}
	return result.Select(positions).Each(ctx, emit)
}
