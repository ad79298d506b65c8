package results

import (
	"cmp"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/cube/rewrite"
	"bourse/storage"
)

// These are about what an answer and each column of each batch take beside their values.
const answerOverhead, columnOverhead = 2048, 512

// Draft is an answer that one statement is computing.
type Draft struct {
	cache  *Cache
	key    Key
	answer *Answer
	// whole is set before closed is, if the answer may be used.
	whole   bool
	closed  chan struct{}
	closing sync.Once
}

// Fill runs a query and passes its rows to emit. It holds them back until they are all there or are too many to keep,
// so that a slow client never delays those who wait for the same answer. Review says whether the whole may be kept.
func (d *Draft) Fill(run func(storage.Emit) error, review func() (wishes []*rewrite.Wish, keep bool), emit storage.Emit) error {
	var held []arrow.RecordBatch
	tooLarge := false
	err := run(func(batch arrow.RecordBatch) error {
		if tooLarge {
			return emit(batch)
		}
		storage.CountNulls(batch)
		batch.Retain()
		held = append(held, batch)
		d.answer.bytes += sizeOf(batch)
		if tooLarge = d.answer.bytes > d.cache.capacity/answerParts; !tooLarge {
			return nil
		}
		d.Close()
		defer func() { held = nil }()
		return Emit(held, emit)
	})
	if err == nil && !tooLarge {
		d.answer.Batches = held
		d.answer.Wishes, d.whole = review()
	}
	d.Close()
	return cmp.Or(Emit(held, emit), err)
}

func sizeOf(batch arrow.RecordBatch) (bytes int64) {
	for _, column := range batch.Columns() {
		bytes += int64(column.Data().SizeInBytes()) + columnOverhead
	}
	return bytes
}

// Close lets those who wait for the draft go on. It may be called more than once.
func (d *Draft) Close() {
	d.closing.Do(func() {
		d.cache.settle(d)
		close(d.closed)
	})
}

// Emit passes batches on in order.
func Emit(batches []arrow.RecordBatch, emit storage.Emit) error {
	for _, batch := range batches {
		if err := emit(batch); err != nil {
			return err
		}
	}
	return nil
}
