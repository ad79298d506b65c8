package ingest

import (
	"context"
	"errors"
	"slices"

	"bourse/catalog"
	"bourse/ingest/upstream"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// errOnlyTried rolls back a commit that went well.
var errOnlyTried = errors.New("the rows were only tried")

// canSift is false for HBase, which cannot take back what was tried.
func (w *worker) canSift() bool {
	return !slices.ContainsFunc(w.tables, func(t *catalog.Table) bool { return t.Kind != catalog.Columnar })
}

// sift returns the changes and faults of a step that must be stored whole, without the records that a view fails on.
func (w *worker) sift(ctx context.Context, s *Step) ([]Change, []Fault, error) {
	broken, err := w.breakers(ctx, s, 0, s.Records)
	if err != nil {
		return nil, nil, err
	}
	changes, faults := s.part(0, s.Records)
	for i, c := range changes {
		kept, first := c.between(0, 0), 0
		kept.Records = nil
		for _, f := range broken {
			kept.extend(c.between(first, f.Record))
			first = f.Record + 1
		}
		kept.extend(c.between(first, s.Records))
		changes[i] = kept
	}
	return changes, append(faults, broken...), nil
}

// breakers tries the records from first up to end, and then each half of them if they fail. It stores nothing.
func (w *worker) breakers(ctx context.Context, s *Step, first, end int) ([]Fault, error) {
	changes, _ := s.part(first, end)
	if len(changes) == 0 {
		return nil, nil
	}
	for i := range changes {
		if changes[i].Action == Mirror {
			changes[i].Action = Upsert // A part is not the whole content.
		}
	}
	batch := w.batchOf(changes)
	batch.Settle = func(int64, []Fault) ([]Reject, []byte, error) { return nil, nil, errOnlyTried }
	switch fault := w.target.Commit(ctx, w.feed, batch); {
	case errors.Is(fault, errOnlyTried):
		return nil, nil
	case !sqlerr.BlamesRow(fault):
		return nil, fault
	case end-first == 1:
		key, err := changes[0].firstKey(ctx)
		return []Fault{{Record: first, Err: fault, Key: key}}, err
	}
	middle := (first + end) / 2
	before, err := w.breakers(ctx, s, first, middle)
	if err != nil {
		return nil, err
	}
	after, err := w.breakers(ctx, s, middle, end)
	return append(before, after...), err
}

// extend adds the rows of later records.
func (c *Change) extend(later Change) {
	if later.Rows.Rows == 0 {
		return
	}
	for row := range int(later.Rows.Rows) {
		c.Records = append(c.Records, later.RecordOf(row))
	}
	c.Rows.Rows, c.Rows.Splits = c.Rows.Rows+later.Rows.Rows, append(c.Rows.Splits, later.Rows.Splits...)
}

// firstKey returns the primary key of the first row, or nil if the rows have none.
func (c *Change) firstKey(ctx context.Context) (key []value.Value, _ error) {
	rows, err := storage.ReadRows(ctx, c.Rows)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	for _, at := range upstream.KeyIn(c.Table, c.Columns) {
		key = append(key, rows[0][at])
	}
	return key, nil
}
