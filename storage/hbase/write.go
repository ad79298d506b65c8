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

// InPlace reports whether the table is another writer's, mapped where it is.
func (t *Table) InPlace() bool { return t.at.inPlace() }

// Put stores rows, which have all the fields, in place of any with their keys; of two with one key the later stays.
// Only each row is atomic. Rows that come from this same table must have been read to their end first.
func (t *Table) Put(ctx context.Context, rows storage.Source) error {
	format, own := t.layout.(*native)
	if !own {
		return t.putInPlace(ctx, nil, func(put pairVisitor) error {
			return t.eachRow(ctx, rows, func(row []value.Value) error { return put(nil, row) })
		})
	}
	puts := rounds{limit: writeRoundRows, send: func(round []client.Cells) error { return t.explain(ctx, t.remote.Put(ctx, round)) }}
	var key []byte
	return puts.finish(t.eachRow(ctx, rows, func(row []value.Value) (err error) {
		if key, err = format.key.append(key[:0], row); err != nil {
			return err
		}
		return puts.add(format.appendRow(puts.buffer, viewAsText(key), row))
	}))
}

// Update is Put for rows that each take the place of the same row of before. It does not delete a key that is left.
func (t *Table) Update(ctx context.Context, before, after storage.Source) error {
	if !t.InPlace() {
		return t.Put(ctx, after)
	}
	carried, err := t.carry(ctx, before, after)
	if err != nil {
		return err
	}
	return t.putInPlace(ctx, carried, func(put pairVisitor) error { return t.eachPair(ctx, before, after, put) })
}

// pairVisitor takes a row, and what it held before, or nil if that is unknown.
type pairVisitor func(old, row []value.Value) error

func (t *Table) eachPair(ctx context.Context, before, after storage.Source, visit pairVisitor) error {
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
	return t.eachRow(ctx, after, func(row []value.Value) error {
		old, _ := next()
		if failure != nil {
			return failure
		}
		return visit(old, row)
	})
}

// Delete removes the stored rows that have the keys of rows, which have all the fields.
func (t *Table) Delete(ctx context.Context, rows storage.Source) error {
	deletes := rounds{limit: getRoundRows, send: func(round []client.Cells) error {
		if t.InPlace() {
			return t.explain(ctx, t.deleteInPlace(ctx, asKeys(round)))
		}
		return t.explain(ctx, t.remote.Delete(ctx, asKeys(round)))
	}}
	return deletes.finish(t.eachRow(ctx, rows, func(row []value.Value) error { return deletes.add(t.appendKey(deletes.buffer, row)) }))
}

func (t *Table) appendKey(dst []byte, row []value.Value) ([]byte, error) {
	if format, own := t.layout.(*native); own {
		return format.key.append(dst, row)
	}
	key, err := t.layout.encodeKey(row)
	return append(dst, key...), err
}

func checkRowSize(size int) error {
	if size > maxRowBytes {
		return sqlerr.New(sqlerr.DataTooLong, "The row takes %d bytes in HBase, and the most is %d", size, maxRowBytes)
	}
	return nil
}
