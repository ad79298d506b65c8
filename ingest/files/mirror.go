package files

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"bourse/ingest"
	"bourse/storage/filetree"
)

// No one can be sure that a program has finished saving a file. The more that a new content looks like the first
// part of one, the longer it has to rest before the table follows it.
const (
	usualRest    = 250 * time.Millisecond
	doubtfulRest = 5 * time.Second
)

// mirror makes a table follow the content of the files that match a pattern.
type mirror struct {
	ingest.Setup
	options options
	// stored describes what the table has.
	stored outline

	// stamps are those of the files, which have had them since a time.
	stamps []stamp
	since  time.Time
	// pending is their content, while it waits. due is how long they must have rested for the next look at them.
	pending *export
	due     time.Duration
	left    ingest.Backlog
}

const never = time.Duration(1<<63 - 1)

func newMirror(setup ingest.Setup, options options, place []byte) *mirror {
	m := &mirror{Setup: setup, options: options}
	_ = json.Unmarshal(place, &m.stored) // The place of a source that used to append says nothing here.
	return m
}

func (m *mirror) Backlog() ingest.Backlog { return m.left }

func (m *mirror) Close() {}

func (m *mirror) Next(ctx context.Context) (*ingest.Step, error) {
	entries, err := m.options.list(m.Files)
	if err != nil {
		return nil, err
	}
	if m.watch(entries); len(entries) == 0 {
		m.left.Waiting = fmt.Sprintf("no file matches '%s'; the table keeps its rows", m.options.path)
		return nil, nil
	}
	rested := time.Since(m.since)
	if m.left.Bytes > 0 {
		m.left.Behind = rested
	}
	if rested < m.due {
		return nil, nil
	}
	if m.pending == nil {
		if m.load(ctx, entries, rested); m.pending == nil {
			return nil, ctx.Err()
		}
	}
	if m.due, m.left.Waiting = m.restFor(m.pending); rested < m.due {
		return nil, nil
	}
	e := m.pending
	m.stored, m.pending, m.left = e.outline, nil, ingest.Backlog{}
	m.lookAgain(rested)
	return e.mirrorStep(), nil
}

// watch starts afresh if the files have changed.
func (m *mirror) watch(entries []filetree.Entry) {
	stamps, size := make([]stamp, len(entries)), int64(0)
	for i, entry := range entries {
		stamps[i], size = stampOf(entry.Info), size+entry.Info.Size()
	}
	if !slices.Equal(stamps, m.stamps) {
		m.stamps, m.since, m.pending, m.due, m.left = stamps, time.Now(), nil, usualRest, ingest.Backlog{Bytes: size}
	}
}

// lookAgain asks for one more look once the files have settled. A change within one tick of their clock has shown by then.
func (m *mirror) lookAgain(rested time.Duration) {
	if m.due = never; rested < settled {
		m.due = settled
	}
}

func (m *mirror) load(ctx context.Context, entries []filetree.Entry, rested time.Duration) {
	e, err := m.readExport(ctx, entries)
	switch {
	case errors.Is(err, errMoving):
	case err != nil && rested < settled:
		m.due = settled // It may be half saved.
	case err != nil:
		m.due, m.left.Fault = rested+doubtfulRest+rested/10, err // Nothing tells when a disk or a permission is mended.
	case e == nil:
		m.left = ingest.Backlog{}
		m.lookAgain(rested)
	default:
		m.pending, m.left.Fault = e, nil
	}
}

// restFor returns how long a content must rest before it is stored, and why.
func (m *mirror) restFor(e *export) (time.Duration, string) {
	fewer, path := e.Records < m.stored.Records, m.options.path
	shrinking := fmt.Sprintf("%s has %d rows after %d, and may be half saved", path, e.Records, m.stored.Records)
	rest := usualRest
	switch {
	case e.Records == 0 && !m.options.allowEmpty:
		return never, path + " has no rows, and may be half saved: set the option allow_empty to let it empty the table"
	case e.Unended && (e.endsBadly || fewer && !m.stored.Unended && !e.hasFormerEnd):
		if m.options.lastLineWait == 0 {
			return never, unfinished(path)
		}
		return m.options.lastLineWait, unfinished(path)
	case e.Unended && m.stored.Records > 0 && !m.stored.Unended && !e.hasFormerEnd:
		return max(m.options.lastLineWait, doubtfulRest), unfinished(path)
	case e.Records > 0 && (!fewer || e.hasFormerEnd && e.Records*2 >= m.stored.Records):
		return rest, ""
	case m.options.shrinkWait > 0:
		rest = m.options.shrinkWait
	case e.Records*2 > m.stored.Records:
		rest = settled
	default:
		rest = doubtfulRest
	}
	return rest, shrinking
}
