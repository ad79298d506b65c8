package cache

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math"
	"sync"
	"sync/atomic"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/guard"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase"
	"bourse/txn"
)

const (
	regionsAtOnce = 8
	// batchBytes ends a batch of wide rows early.
	batchBytes = 4 << 20
	// keyDigests is how many of a copy's last Fields stand for the row key. One more follows, for the values.
	keyDigests = 2
	digests    = keyDigests + 1
)

var errTooMany = errors.New("too many rows have changed")

// fetched is one reading of an HBase table, whole or since a watermark.
type fetched struct {
	whole bool
	// rows has the copy's Fields.
	rows storage.Source
	// touched has the key digests of the rows that were written or deleted, unless the reading is whole.
	touched   storage.Source
	undecoded undecoded
}

// fetcher gathers what the regions give in a statement's spools.
type fetcher struct {
	whole bool
	// room is how many more rows may be read.
	room atomic.Int64

	fields        []storage.Field
	mu            sync.Mutex
	rows, touched *storage.Spool
	undecoded     undecoded
}

// fetch reads the rows that have changed since a timestamp, up to a number of them. Since hbase.Ever it reads all.
func fetch(ctx context.Context, statement *txn.Statement, table *catalog.Table, remote *hbase.Table, since, most int64) (fetched, error) {
	f := &fetcher{whole: since == hbase.Ever, fields: table.Copy().Fields(), undecoded: undecoded{}}
	remote, err := remote.Warning(f.noteUndecoded)
	if err != nil {
		return fetched{}, err
	}
	regions, err := remote.Changes(ctx, since)
	if err != nil {
		return fetched{}, err
	}
	f.rows, f.touched = statement.NewSpool(f.fields), statement.NewSpool(f.keyFields())
	f.room.Store(most)
	group, ctx := guard.WithContext(ctx)
	group.SetLimit(regionsAtOnce)
	for _, region := range regions {
		group.Go(func() error { return f.read(ctx, region) })
	}
	if err := group.Wait(); err != nil {
		if f.room.Load() < 0 {
			err = errTooMany
		}
		return fetched{}, err
	}
	return fetched{whole: f.whole, rows: f.rows.Source(), touched: f.touched.Source(), undecoded: f.undecoded}, nil
}

func (f *fetcher) noteUndecoded(field int, cause error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.undecoded[field] = warning{sqlerr.CodeOf(cause), cause.Error()}
}

func (f *fetcher) keyFields() []storage.Field { return f.fields[len(f.fields)-digests:][:keyDigests] }

func (f *fetcher) read(ctx context.Context, region hbase.RegionChanges) error {
	rows, touched := storage.NewBuilder(f.fields), storage.NewBuilder(f.keyFields())
	var copied []value.Value
	var encoded []byte
	size := 0
	flush := func() error {
		size = 0
		return errors.Join(rows.Flush(f.into(f.rows)), touched.Flush(f.into(f.touched)))
	}
	err := region(ctx, func(key []byte, row []value.Value) error {
		if f.room.Add(-1) < 0 {
			return errTooMany
		}
		key1, key2 := digest(key)
		if !f.whole {
			touched.Append(key1, key2)
		}
		if row != nil {
			encoded = appendValues(encoded[:0], row)
			values, _ := digest(encoded)
			copied = append(append(copied[:0], row...), key1, key2, values)
			rows.Append(copied...)
			size += len(encoded)
		}
		if max(rows.Len(), touched.Len()) < storage.BatchRows && size < batchBytes {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	return flush()
}

func (f *fetcher) into(spool *storage.Spool) storage.Emit {
	return func(batch arrow.RecordBatch) error {
		f.mu.Lock()
		defer f.mu.Unlock()
		return spool.Append(batch)
	}
}

// digest returns 128 bits of SHA-256. DuckDB joins on two integers much faster than on a row key.
func digest(data []byte) (first, second value.Value) {
	sum := sha256.Sum256(data)
	return value.OfInt(int64(binary.BigEndian.Uint64(sum[:]))), value.OfInt(int64(binary.BigEndian.Uint64(sum[8:])))
}

// appendValues gives different rows different bytes.
func appendValues(to []byte, row []value.Value) []byte {
	for _, v := range row {
		if v.Null {
			to = append(to, 0)
			continue
		}
		to = binary.AppendUvarint(to, uint64(len(v.Text))+1)
		to = binary.AppendVarint(append(to, v.Text...), v.Int)
		to = binary.AppendUvarint(to, math.Float64bits(v.Float))
		to = binary.AppendUvarint(binary.AppendVarint(to, v.Decimal.HighBits()), v.Decimal.LowBits())
	}
	return to
}
