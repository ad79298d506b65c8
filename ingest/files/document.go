package files

import (
	"cmp"
	"context"
	"errors"
	"hash/crc64"
	"io"
	"iter"
	"os"
	"time"

	"bourse/ingest/decode"
	"bourse/plan/value"
)

// progress is how much is stored of a document: a file that is compressed, Parquet or a workbook. Saving one again
// changes bytes all over it, so it is known by its records.
type progress struct {
	Records int64 `json:"records"`
	Of      int64 `json:"of"`
	// First is the checksum of the first record, and Sum that of all that are stored.
	First    uint64 `json:"first"`
	Sum      uint64 `json:"sum"`
	Modified int64  `json:"modified"`
}

func (p *progress) pass(text string) {
	p.Sum = crc64.Update(p.Sum, checksumTable, []byte(text+"\n"))
	if p.Records++; p.Records == 1 {
		p.First = p.Sum
	}
}

// reading is a document that is open, since it may take many steps and cannot be entered in the middle.
type reading struct {
	*decode.Document
	file  *os.File
	stamp stamp
	// at is the cursor after the records that next has given.
	at   cursor
	next func() (decode.Record, []value.Value, bool)
	stop func()
	// fault is why they ended early.
	fault error
}

// documentRest spares a document that is being written from being read through at each poll.
const documentRest = 150 * time.Millisecond

// startReading opens a document past the records that are stored, and reports whether it could.
func (r *follower) startReading(ctx context.Context, f *followed, s *sighting) bool {
	rested := time.Since(s.since)
	r.stopReading()
	err := r.openReading(ctx, f, rested >= settled)
	if s.fault = nil; err != nil {
		r.stopReading()
	}
	if err != nil && rested >= settled { // Until then it may be half saved.
		s.note(err)
		s.idle = s.fault != nil && ctx.Err() == nil
	}
	return err == nil
}

func (r *follower) openReading(ctx context.Context, f *followed, hasSettled bool) error {
	file, err := open(r.tree, f.Entry)
	if err != nil {
		return err
	}
	d := &reading{file: file, stamp: stampOf(f.Info), at: f.cursorOrNew(), stop: func() {}}
	r.reading = d
	content := io.NewSectionReader(file, 0, d.stamp.size)
	tail := make([]byte, min(d.stamp.size, fingerprintBytes))
	if _, err := content.ReadAt(tail, d.stamp.size-int64(len(tail))); err != nil && len(tail) > 0 {
		return err
	}
	d.at.Offset, d.at.Tail = d.stamp.size, fingerprintOf(tail, d.stamp.size)
	if d.Document, err = decode.Open(ctx, content, d.at.Path, r.table, r.options.Options); err != nil {
		return err
	}
	stored := r.storedOf(f)
	d.rewind(ctx)
	switch like := d.skip(stored); {
	case d.fault != nil || like == continued:
		return d.fault
	case like == edited && !hasSettled:
		return errMoving
	case like == edited && r.table.PrimaryKey() == nil:
		return errEdited(stored.Records)
	}
	d.rewind(ctx)
	return nil
}

// storedOf returns what has been stored from a document, or from the last that had its name.
func (r *follower) storedOf(f *followed) (stored progress) {
	if f.cursor != nil {
		return f.cursor.Document
	}
	for _, c := range r.cursors {
		if c.Path == f.Path {
			stored = c.Document
		}
	}
	return stored
}

func (d *reading) rewind(ctx context.Context) {
	d.stop()
	d.at.Document = progress{Of: d.Records, Modified: d.stamp.modified}
	lasting := context.WithoutCancel(ctx) // The records outlive this call, and stop ends them.
	d.next, d.stop = iter.Pull2(func(yield func(decode.Record, []value.Value) bool) {
		err := d.Each(lasting, func(r decode.Record, row []value.Value) error {
			if !yield(r, row) {
				return errStopped
			}
			return nil
		})
		if !errors.Is(err, errStopped) {
			d.fault = err
		}
	})
}

var errStopped = errors.New("no more records are wanted")

// skip passes as many records as are stored, and tells how they compare.
func (d *reading) skip(stored progress) likeness {
	at := &d.at.Document
	for at.Records < stored.Records {
		record, _, more := d.next()
		if !more {
			break
		}
		if at.pass(record.Text); at.First != stored.First {
			return unrelated
		}
	}
	if at.Sum != stored.Sum {
		return edited
	}
	return continued
}

// readOn adds the open document's next records to g.
func (r *follower) readOn(f *followed, g *gathering) error {
	d, first, before := r.reading, len(g.records), f.cursorOrNew()
	d.at.Path, d.at.Moved = before.Path, before.Moved
	start, at := d.at, &d.at.Document
	for at.Records < at.Of && g.hasRoom() {
		record, row, more := d.next()
		if !more {
			return inFile(f.Path, cmp.Or(d.fault, errMoving))
		}
		at.pass(record.Text)
		g.add(record, d.Mapping, row)
		g.size += int64(len(record.Text) + len(row))
	}
	if info, err := d.file.Stat(); err != nil || stampOf(info) != d.stamp {
		return inFile(f.Path, cmp.Or(err, errMoving))
	}
	r.advance(f, g, stretch{first: first, cursorAfter: func(records int) cursor {
		c := start
		for _, record := range g.records[first : first+records] {
			c.Document.pass(record.text)
		}
		return c
	}}, d.at)
	if at.Records == at.Of {
		r.stopReading()
	}
	return nil
}

func (r *follower) stopReading() {
	if r.reading != nil {
		r.reading.stop()
		_ = r.reading.file.Close()
		r.reading = nil
	}
}
