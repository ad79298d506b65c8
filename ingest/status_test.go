package ingest

import (
	"testing"
	"time"
)

func TestLagAndRate(t *testing.T) {
	var m meter
	expect := func(records, bytes int64, rate float64) {
		t.Helper()
		if s := m.report(); s.LagRecords != records || s.LagBytes != bytes || s.Rate != rate {
			t.Errorf("got %+v, want %d records and %d bytes behind at %v a second", s, records, bytes, rate)
		}
	}
	m.stored = []load{{at: time.Now().Add(-2 * rateWindow), count: 1000}}
	m.noteRead(Backlog{Records: 30, Bytes: 300}, &Step{Records: 10, Bytes: 100})
	m.noteRead(Backlog{Records: 25, Bytes: 250}, &Step{Records: 5, Bytes: 50})
	expect(40, 400, 0)
	m.notePosition(position{Rows: 10}, 10)
	m.noteStored()
	expect(30, 300, 2)
	m.noteDropped()
	expect(30, 300, 2)
}
