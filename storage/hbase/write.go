package hbase

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// Rows are sent when this many, or this many bytes of them, have gathered.
const (
	gatherRows  = 16_384
	gatherBytes = 16 << 20
)

// Put stores rows, which have all the fields, in place of any with their keys; of two with one key the later stays.
// Only each row is atomic. Rows that come from this same table must have been read to their end first.
func (t *Table) Put(ctx context.Context, rows storage.Source) error {
	format, err := t.writable()
	if err != nil {
		return err
	}
	return t.announce(Written{Stored: rows}, gather(ctx, rows, format, format.encode, func(cells []client.Cells) error {
		return t.explain(ctx, t.remote.Put(ctx, cells))
	}))
}

// Delete removes the stored rows that have the keys of rows, which have all the fields.
func (t *Table) Delete(ctx context.Context, rows storage.Source) error {
	format, err := t.writable()
	if err != nil {
		return err
	}
	return t.announce(Written{Deleted: rows}, gather(ctx, rows, format, format.key.encode, func(keys []string) error {
		return t.explain(ctx, t.remote.Delete(ctx, keys))
	}))
}

// Get emits, for each of rows in turn, the stored row with its key, if there is one. Both have all the fields.
func (t *Table) Get(ctx context.Context, rows storage.Source, emit storage.Emit) error {
	format, err := t.writable()
	if err != nil {
		return err
	}
	fields := make([]int, len(format.fields))
	for i := range fields {
		fields[i] = i
	}
	_, out := t.newOutput(fields, emit)
	err = gather(ctx, rows, format, format.key.encode, func(keys []string) error {
		found, err := t.remote.Get(ctx, keys)
		for i := 0; i < len(found) && err == nil; i++ {
			if len(found[i]) > 0 {
				err = out.add(found[i])
			}
		}
		return out.explain(ctx, err)
	})
	if err != nil {
		return err
	}
	return out.flush()
}

func (t *Table) writable() (*native, error) {
	format, ok := t.layout.(*native)
	if !ok {
		return nil, sqlerr.Unsupported("writing to '%s', an HBase table that is read in place", t.definition.Label)
	}
	return format, nil
}

// gather encodes rows, and passes them to send a good many at a time, in order.
func gather[T string | client.Cells](ctx context.Context, rows storage.Source, format *native,
	encode func(row []value.Value) (T, error), send func([]T) error,
) error {
	var gathered []T
	size, schema, row := 0, storage.Schema(format.fields), make([]value.Value, len(format.fields))
	err := rows.Each(ctx, func(batch arrow.RecordBatch) error {
		if err := storage.CheckBatch(batch, schema); err != nil {
			return err
		}
		for r := range int(batch.NumRows()) {
			for c := range row {
				row[c] = storage.ValueAt(batch.Column(c), r)
			}
			encoded, err := encode(row)
			if err != nil {
				return err
			}
			gathered, size = append(gathered, encoded), size+len(encoded)
			if len(gathered) == gatherRows || size >= gatherBytes {
				if err := send(gathered); err != nil {
					return err
				}
				gathered, size = nil, 0
			}
		}
		return nil
	})
	if err != nil || len(gathered) == 0 {
		return err
	}
	return send(gathered)
}
