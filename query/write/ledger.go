package write

import (
	"context"
	"slices"
	"strconv"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/txn"
)

const (
	// chunkBytes is about how much memory the rows of one chunk take.
	chunkBytes = 32 << 20
	// valueBytes is the size of a value.Value without its text.
	valueBytes = 56
)

// entry is one row of a ledger, in the table's RowFields. A new row has no stored form, and a deleted one no current.
type entry struct{ stored, current []value.Value }

// ledger follows the part of a table that a chunk of rows meets, so that they can be taken one at a time as MySQL
// takes them. It reads the table for each key that it has not seen.
type ledger struct {
	*target
	// holderOf has, for each of keys, the row that holds each value. A nil entry is a value known to be free.
	holderOf []map[string]*entry
	loaded   map[string]*entry
	entries  []*entry
	// flushed is set after the first chunk.
	flushed bool
}

func (t *target) newLedger() *ledger {
	l := &ledger{target: t, loaded: map[string]*entry{}}
	for range t.keys {
		l.holderOf = append(l.holderOf, map[string]*entry{})
	}
	return l
}

// eachChunk passes rows to work as many at a time as fit in chunkBytes.
func eachChunk(ctx context.Context, rows storage.Source, work func(chunk [][]value.Value) error) error {
	var chunk [][]value.Value
	size := 0
	err := rows.Each(ctx, func(batch arrow.RecordBatch) error {
		chunk = storage.CopyRows(chunk, batch)
		for _, column := range batch.Columns() {
			size += column.Len()*valueBytes + int(column.Data().SizeInBytes())
		}
		if size < chunkBytes {
			return nil
		}
		full := chunk
		chunk, size = nil, 0
		return work(full)
	})
	if err != nil || len(chunk) == 0 {
		return err
	}
	return work(chunk)
}

// prefetch learns who holds the keys of rows, in one query for each key.
func (l *ledger) prefetch(ctx context.Context, rows [][]value.Value) error {
	for i := range l.keys {
		if err := l.fetch(ctx, i, rows); err != nil {
			return err
		}
	}
	return nil
}

func (l *ledger) fetch(ctx context.Context, index int, rows [][]value.Value) error {
	k := l.keys[index]
	unseen := slices.DeleteFunc(slices.Clone(rows), func(row []value.Value) bool { return !l.assumeFree(index, row) })
	if len(unseen) == 0 {
		return nil
	}
	wanted := storage.FromRows(l.table.Fields(), unseen)
	if !l.table.IsStored() {
		return l.loadRemote(ctx, wanted)
	}
	spread, err := l.survey(ctx, k, wanted)
	if err != nil {
		return err
	}
	node, err := l.holders(ctx, k, wanted, spread)
	if err != nil {
		return err
	}
	found, err := l.Statement.Rows(ctx, node)
	for _, row := range found {
		l.load(row)
	}
	return err
}

// assumeFree notes a row's key as free, and reports true, unless it has been seen or has a NULL.
func (l *ledger) assumeFree(index int, row []value.Value) bool {
	encoded, ok := l.keys[index].of(row)
	if _, seen := l.holderOf[index][encoded]; seen || !ok {
		return false
	}
	l.holderOf[index][encoded] = nil
	return true
}

// load returns the entry of a row of the table.
func (l *ledger) load(stored []value.Value) *entry {
	identity := strconv.FormatInt(stored[len(l.table.Columns)].Int, 36)
	if !l.table.IsStored() {
		identity, _ = l.keys[0].of(stored)
	}
	if l.loaded[identity] == nil {
		l.loaded[identity] = l.add(stored)
		l.loaded[identity].stored = stored
	}
	return l.loaded[identity]
}

func (l *ledger) add(row []value.Value) *entry {
	e := &entry{}
	l.entries = append(l.entries, e)
	l.set(e, row)
	return e
}

// set changes an entry's row or, given nil, deletes it.
func (l *ledger) set(e *entry, row []value.Value) {
	l.index(e.current, nil)
	l.index(row, e)
	e.current = row
}

func (l *ledger) index(row []value.Value, holder *entry) {
	if row == nil {
		return
	}
	for i, k := range l.keys {
		if encoded, ok := k.of(row); ok {
			l.holderOf[i][encoded] = holder
		}
	}
}

// rival returns the first key of row that an entry other than self holds, and that entry.
func (l *ledger) rival(ctx context.Context, row []value.Value, self *entry) (*key, *entry, error) {
	for i, k := range l.keys {
		holder, err := l.holder(ctx, i, row)
		if err != nil {
			return nil, nil, err
		}
		if holder != nil && holder != self {
			return k, holder, nil
		}
	}
	return nil, nil, nil
}

// holder returns the entry that has the same value as row in one of keys, or nil.
func (l *ledger) holder(ctx context.Context, index int, row []value.Value) (*entry, error) {
	encoded, ok := l.keys[index].of(row)
	if !ok {
		return nil, nil
	}
	if _, seen := l.holderOf[index][encoded]; !seen {
		if err := l.fetch(ctx, index, [][]value.Value{row}); err != nil {
			return nil, err
		}
	}
	return l.holderOf[index][encoded], nil
}

// move changes an entry's row, unless that takes another's key: an error or, under IGNORE, a warning.
func (l *ledger) move(ctx context.Context, e *entry, row []value.Value) (moved bool, err error) {
	k, _, err := l.rival(ctx, row, e)
	if err != nil {
		return false, err
	}
	if k != nil {
		return false, l.tolerate(l.ignore, k.duplicate(pick(row, k.columns())))
	}
	l.set(e, row)
	return true, nil
}

// flush writes what has changed, and forgets everything.
func (l *ledger) flush(ctx context.Context) error {
	fields := l.table.RowFields()
	inserted := storage.NewBuilder(l.table.Fields())
	deleted, before, after := storage.NewBuilder(fields), storage.NewBuilder(fields), storage.NewBuilder(fields)
	differing := make([]bool, len(l.table.Columns))
	for _, e := range l.entries {
		switch {
		case e.stored == nil && e.current == nil:
		case e.stored == nil:
			inserted.Append(e.current...)
		case e.current == nil:
			deleted.Append(e.stored...)
		case noteDifferences(differing, e.stored, e.current) || l.renews:
			before.Append(e.stored...)
			after.Append(append(e.current[:len(differing):len(differing)], e.stored[len(differing)])...)
		}
	}
	number, err := l.Statement.Numberer(ctx, l.table)
	if err != nil {
		return err
	}
	change := txn.Change{Table: l.table, Updated: positionsOf(differing)}
	for source, batch := range map[*storage.Source]arrow.RecordBatch{
		&change.Inserted: number(inserted.Batch()), &change.Deleted: deleted.Batch(), &change.Before: before.Batch(), &change.After: after.Batch(),
	} {
		spool := l.Statement.NewSpool(fields)
		if l.flushed {
			spool.UseFile()
		}
		if err := spool.Append(batch); err != nil {
			return err
		}
		*source = spool.Source()
	}
	*l = *l.newLedger()
	l.flushed = true
	return l.apply(ctx, change)
}

func noteDifferences(differing []bool, a, b []value.Value) (found bool) {
	for i := range differing {
		if !sameValue(a[i], b[i]) {
			differing[i], found = true, true
		}
	}
	return found
}

func positionsOf(flags []bool) []int {
	return slices.DeleteFunc(sequence(len(flags)), func(i int) bool { return !flags[i] })
}
