package profile

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/storage"
)

const bucketBits = 20

// sampler gives every row the same chance, whatever the order in which rows come. Keeping the least hashes would take all of
// a row's copies or none, so each copy draws its own lot. Copies must then be counted, and to keep that count small, the first
// pass allots places to buckets of hashes by their size, and the second looks only at the buckets that got one.
type sampler struct {
	fields []storage.Field
	// buckets holds each one's rows, and after allot its places.
	buckets []int64

	lock   sync.Mutex
	copies map[uint64]uint64
	draws  map[uint64]*draw
}

// draw holds the rows of a bucket that have the least lots so far.
type draw struct {
	entries []entry
	worst   uint64
}

type entry struct {
	lot uint64
	row []cell
}

func newSampler(fields []storage.Field) *sampler {
	return &sampler{fields: fields, buckets: make([]int64, 1<<bucketBits), copies: map[uint64]uint64{}, draws: map[uint64]*draw{}}
}

func bucketOf(hash uint64) uint64 { return hash >> (64 - bucketBits) }

func (s *sampler) count(hashes []uint64) {
	for _, hash := range hashes {
		atomic.AddInt64(&s.buckets[bucketOf(hash)], 1)
	}
}

// allot shares out the places, and returns the number of rows.
func (s *sampler) allot(places int64) (rows int64) {
	for _, size := range s.buckets {
		rows += size
	}
	if rows <= places {
		return rows
	}
	var owed int64
	for i, size := range s.buckets {
		owed += size * places
		s.buckets[i], owed = owed/rows, owed%rows
	}
	return rows
}

func (s *sampler) offer(batch arrow.RecordBatch, hashes []uint64) {
	for r, hash := range hashes {
		if places := int(s.buckets[bucketOf(hash)]); places > 0 {
			s.enter(batch, r, hash, places)
		}
	}
}

func (s *sampler) enter(batch arrow.RecordBatch, r int, hash uint64, places int) {
	s.lock.Lock()
	defer s.lock.Unlock()
	d := s.draws[bucketOf(hash)]
	if d == nil {
		d = &draw{worst: math.MaxUint64}
		s.draws[bucketOf(hash)] = d
	}
	s.copies[hash]++
	lot := mix(hash + s.copies[hash]*golden)
	if lot > d.worst {
		return
	}
	row := make([]cell, len(s.fields))
	for c := range row {
		row[c] = newCell(storage.ValueAt(batch.Column(c), r), &s.fields[c].Type)
	}
	if d.entries = append(d.entries, entry{lot, row}); len(d.entries) > places+places/2 {
		d.keep(places)
	}
}

func (d *draw) keep(places int) {
	slices.SortFunc(d.entries, func(a, b entry) int { return cmp.Compare(a.lot, b.lot) })
	d.entries = slices.Delete(d.entries, min(places, len(d.entries)), len(d.entries))
	d.worst = d.entries[len(d.entries)-1].lot
}

func (s *sampler) rows() (rows [][]cell) {
	for _, bucket := range slices.Sorted(maps.Keys(s.draws)) {
		s.draws[bucket].keep(int(s.buckets[bucket]))
		for _, e := range s.draws[bucket].entries {
			rows = append(rows, e.row)
		}
	}
	return rows
}
