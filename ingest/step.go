package ingest

import (
	"context"
	"encoding/json"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/sqlerr"
	"bourse/storage"
)

// reader is what differs between kinds of source. It is used by one goroutine, and dropped after any error.
type reader interface {
	// next returns what follows the last step, or nil if there is nothing now.
	next(ctx context.Context) (*step, error)
	backlog() backlog
}

// backlog is what a reader has seen and not yet given.
type backlog struct {
	bytes int64
	// waiting says what has yet to be written, and fault what has to be mended.
	waiting string
	fault   error
}

// opener returns a reader that starts at a place that step.placeAfter gave, or at the beginning for nil.
type opener func(place []byte) (reader, error)

// step is some records in their order. A commit can end after any of them.
type step struct {
	// columns are the positions in the table of fields.
	columns []int
	fields  []storage.Field
	// rows has one for each record without a fault. It is nil if there are no columns.
	rows    arrow.RecordBatch
	records []record
	// bytes is how much input they came from.
	bytes int64
	// describe says where a record came from.
	describe func(record int) string
	// placeAfter returns the reader's place, as JSON, once that many records are stored.
	placeAfter func(records int) ([]byte, error)
}

type record struct {
	text  string
	fault error
}

// batch returns the records from first up to end, of which the first row is firstRow.
func (s *step) batch(first, end int, firstRow int64) Batch {
	var b Batch
	for i := first; i < end; i++ {
		if r := s.records[i]; r.fault != nil {
			b.Rejects = append(b.Rejects, s.reject(i, r.fault))
		}
	}
	if count := int64(end - first - len(b.Rejects)); count > 0 {
		rows := s.rows.NewSlice(firstRow, firstRow+count)
		split := func(_ context.Context, emit storage.Emit) error { return emit(rows) }
		b.Columns = s.columns
		b.Rows = storage.Source{Fields: s.fields, Splits: []storage.Split{split}, Ordered: true, Rows: count}
	}
	return b
}

// maxRejectBytes is how much of a record is kept.
const maxRejectBytes = 64 << 10

func (s *step) reject(i int, fault error) Reject {
	text := s.records[i].text
	return Reject{Place: s.describe(i), Record: text[:min(len(text), maxRejectBytes)], Reason: fault.Error()}
}

const positionVersion = 1

// position is what Target keeps for a feed.
type position struct {
	Version   int             `json:"version"`
	Rows      int64           `json:"rows"`
	Rejects   int64           `json:"rejects"`
	Committed time.Time       `json:"committed"`
	Last      string          `json:"last"`
	Place     json.RawMessage `json:"place"`
}

func readPosition(stored []byte) (position, error) {
	p := position{Version: positionVersion}
	if len(stored) == 0 {
		return p, nil
	}
	if err := json.Unmarshal(stored, &p); err != nil || p.Version != positionVersion {
		return position{}, sqlerr.New(sqlerr.CannotReadFile, "The source's position is damaged, or from a newer Bourse")
	}
	return p, nil
}
