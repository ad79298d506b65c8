package kafka

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/twmb/franz-go/pkg/kgo"

	"bourse/ingest"
	"bourse/ingest/message"
)

// batch is the messages of one step. It copies what it needs of them into slices without pointers, so that the
// client's records can be used again, and the collector has nothing to trace.
type batch struct {
	before  map[int32]cursor
	entries []entry
	texts   []byte
	faults  []ingest.Fault
	// losses is how many of the entries stand for lost messages. A batch has those or messages, never both.
	losses int
}

type entry struct {
	offset           int64
	textEnd          int
	partition, epoch int32
}

// withRoom leaves a slice room to be a little longer than the last, which spares copying it.
func withRoom(length int) int { return length + length/4 }

// successor returns an empty batch in the memory of spare, which must be done with before anything is added.
func (b *batch) successor(spare *batch) *batch {
	return &batch{entries: emptied(spare.entries, len(b.entries)), texts: emptied(spare.texts, len(b.texts))}
}

// emptied returns an empty slice for about so many elements. It lets go of one that a past backlog has left too large.
func emptied[T any](spare []T, expected int) []T {
	if expected <= cap(spare) && cap(spare) <= mostSpare*expected {
		return spare[:0]
	}
	return make([]T, 0, withRoom(expected))
}

// grown makes room by doubling. Append adds only a quarter to a long slice, and so copies it many times over.
func grown[T any](s []T, more int) []T {
	if len(s)+more <= cap(s) {
		return s
	}
	return slices.Grow(s, len(s)+more)
}

func (b *batch) addLoss(l loss, from int64) {
	b.faults = append(b.faults, ingest.Fault{Record: len(b.entries), Err: l.why})
	b.entries = append(b.entries, entry{from, len(b.texts), l.partition, noEpoch})
	b.losses++
}

func (b *batch) add(record *kgo.Record, to message.Decoder) {
	number, start := len(b.entries), len(b.texts)
	b.texts = append(grown(b.texts, len(record.Value)), record.Value...)
	b.entries = append(grown(b.entries, 1), entry{record.Offset, len(b.texts), record.Partition, record.LeaderEpoch})
	if record.Attrs.IsControl() {
		return
	}
	if err := to.Decode(number, record.Key, record.Value); err != nil {
		b.faults = append(b.faults, ingest.Fault{Record: number, Err: err})
		if len(record.Value) == 0 { // A tombstone is known only by its key.
			b.texts = append(b.texts[:start], record.Key...)
			b.entries[number].textEnd = len(b.texts)
		}
	}
}

// step returns the batch as a step that ends at after.
func (b *batch) step(changes []ingest.Change, after place) *ingest.Step {
	after.Partitions = maps.Clone(after.Partitions)
	return &ingest.Step{
		Records: len(b.entries), Changes: changes, Faults: b.faults, Bytes: int64(len(b.texts)), Text: b.text, Whole: b.losses > 0,
		Describe: func(record int) string {
			return fmt.Sprintf("%s[%d]@%d", after.Topic, b.entries[record].partition, b.entries[record].offset)
		},
		PlaceAfter: func(records int) ([]byte, error) {
			at := after
			if records < len(b.entries) {
				at.Partitions = maps.Clone(b.before)
				for _, e := range b.entries[:records] {
					at.Partitions[e.partition] = cursor{e.offset + 1, e.epoch}
				}
			}
			return json.Marshal(at)
		},
	}
}

func (b *batch) text(record int) string {
	start := 0
	if record > 0 {
		start = b.entries[record-1].textEnd
	}
	return string(b.texts[start:b.entries[record].textEnd])
}
