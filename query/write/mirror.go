package write

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/txn"
)

// content is what a mirror is to hold.
type content struct {
	*shape
	// lacked counts, by their exact values, the rows that the table has not been seen to have.
	lacked map[string]int
	// lastWith has the last row with each primary key. It is -1 for a key whose stored row is just to stay.
	lastWith map[string]int
}

// Mirror makes the table hold the feed's rows, and changes only what differs. Rows are matched by primary key or,
// if that is not listed, by their values. The stored rows with the kept keys stay.
func (f *Follower) Mirror(ctx context.Context, feed Feed, kept [][]value.Value) error {
	s, err := f.shapeOf(feed.Columns)
	if err != nil {
		return err
	}
	c := content{s, map[string]int{}, map[string]int{}}
	for _, parts := range kept {
		if s.key != nil {
			encoded, _ := s.key.of(f.spread(s.key.columns(), parts))
			c.lastWith[encoded] = -1
		}
	}
	err = f.each(ctx, feed, func(a amendment, row []value.Value) error {
		if encoded, ok := c.keyOf(row); ok {
			c.lastWith[encoded] = a.row
		}
		return nil
	})
	if err != nil {
		return err
	}
	err = f.each(ctx, feed, func(a amendment, row []value.Value) error {
		if c.isRepeated(a.row, row) {
			feed.Refuse(a.row, s.key.duplicate(pick(row, s.key.columns())))
		} else {
			c.lacked[f.exact(row, s.columns)]++
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := f.removeWhere(ctx, c.leavesOut); err != nil {
		return err
	}
	return f.each(ctx, feed, func(a amendment, row []value.Value) error {
		if c.isRepeated(a.row, row) || !c.strikeOff(row) {
			return nil
		}
		a.fresh = row
		return f.enqueue(ctx, a)
	})
}

func (c content) keyOf(row []value.Value) (string, bool) {
	if c.key == nil {
		return "", false
	}
	return c.key.of(row)
}

// isRepeated reports whether a later row has the same primary key.
func (c content) isRepeated(number int, row []value.Value) bool {
	encoded, ok := c.keyOf(row)
	return ok && c.lastWith[encoded] != number
}

// strikeOff reports whether a row was lacked, and counts it as there.
func (c content) strikeOff(row []value.Value) bool {
	values := c.exact(row, c.columns)
	if c.lacked[values] == 0 {
		return false
	}
	c.lacked[values]--
	return true
}

func (c content) leavesOut(stored []value.Value) bool {
	if c.strikeOff(stored) {
		return false
	}
	encoded, ok := c.keyOf(stored)
	_, stays := c.lastWith[encoded]
	return !ok || !stays
}

// Truncate deletes every row.
func (f *Follower) Truncate(ctx context.Context) error {
	return f.removeWhere(ctx, func([]value.Value) bool { return true })
}

func (f *Follower) removeWhere(ctx context.Context, goes func(stored []value.Value) bool) error {
	if err := f.Flush(ctx); err != nil {
		return err
	}
	stored, err := f.everything()
	if err != nil {
		return err
	}
	fields := f.table.RowFields()
	deleted, err := f.spooled(ctx, fields, mapped(f.results(stored), func(batch arrow.RecordBatch) (arrow.RecordBatch, error) {
		var going []int
		for i, row := range storage.CopyRows(nil, batch) {
			if goes(row) {
				going = append(going, i)
			}
		}
		return subset(batch, fields, going), nil
	}))
	if err != nil {
		return err
	}
	return f.apply(ctx, txn.Change{Table: f.table, Deleted: deleted})
}
