package hbase

import (
	"context"
	"iter"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// maxRowBytes keeps every cell below HBase's default limit.
const maxRowBytes = 10_000_000

// encoder turns rows of all the fields into keys and cells.
type encoder interface {
	appendKey(dst []byte, row []value.Value) ([]byte, error)
	// appendRow appends the cells that make the row of key into row. Old is what it holds now, or nil if that is unknown.
	appendRow(dst client.Cells, key string, row, old []value.Value) (client.Cells, error)
	// presence chooses the cells that make a row exist.
	presence() client.Query
}

func (t *Table) encoder() (encoder, error) {
	format, ok := t.layout.(*native)
	if !ok {
		return nil, sqlerr.Unsupported("writing to '%s', an HBase table that is read in place", t.definition.Label)
	}
	return format, nil
}

// Put stores rows, which have all the fields, in place of any with their keys; of two with one key the later stays.
// Only each row is atomic. Rows that come from this same table must have been read to their end first.
func (t *Table) Put(ctx context.Context, rows storage.Source) error {
	return t.store(ctx, rows, func() ([]value.Value, error) { return nil, nil })
}

// Update is Put for rows that each take the place of the same row of before. It does not delete a key that is left.
func (t *Table) Update(ctx context.Context, before, after storage.Source) error {
	var failure error
	next, stop := iter.Pull(func(yield func([]value.Value) bool) {
		failure = t.eachRow(ctx, before, func(row []value.Value) error {
			if !yield(row) {
				return errEnough
			}
			return nil
		})
	})
	defer stop()
	return t.store(ctx, after, func() ([]value.Value, error) {
		old, _ := next()
		return old, failure
	})
}

func (t *Table) store(ctx context.Context, rows storage.Source, nextOld func() ([]value.Value, error)) error {
	format, err := t.encoder()
	if err != nil {
		return err
	}
	puts := rounds{limit: writeRoundRows, send: func(round []client.Cells) error { return t.explain(ctx, t.remote.Put(ctx, round)) }}
	var key, oldKey []byte
	return t.announce(Written{Stored: rows}, puts.finish(t.eachRow(ctx, rows, func(row []value.Value) error {
		old, err := nextOld()
		if err != nil {
			return err
		}
		if key, err = format.appendKey(key[:0], row); err != nil {
			return err
		}
		if old != nil {
			if oldKey, err = format.appendKey(oldKey[:0], old); err != nil || string(oldKey) != string(key) {
				old = nil
			}
		}
		cells, err := format.appendRow(puts.buffer, viewAsText(key), row, old)
		if len(cells) == len(puts.buffer) && err == nil {
			return nil
		}
		return puts.add(cells, err)
	})))
}

// Delete removes the stored rows that have the keys of rows, which have all the fields.
func (t *Table) Delete(ctx context.Context, rows storage.Source) error {
	format, err := t.encoder()
	if err != nil {
		return err
	}
	deletes := rounds{limit: writeRoundRows, send: func(round []client.Cells) error {
		return t.explain(ctx, t.remote.Delete(ctx, asKeys(round)))
	}}
	return t.announce(Written{Deleted: rows}, deletes.finish(t.eachRow(ctx, rows, func(row []value.Value) error {
		return deletes.add(format.appendKey(deletes.buffer, row))
	})))
}

func checkRowSize(size int) error {
	if size > maxRowBytes {
		return sqlerr.New(sqlerr.DataTooLong, "The row takes %d bytes in HBase, and the most is %d", size, maxRowBytes)
	}
	return nil
}
