package ingest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"

	"bourse/catalog"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/filetree"
)

// stepBytes is about the most text that one commit takes.
const stepBytes = 4 << 20

// errMoving means that a file was renamed or rewritten between two looks at it. The next poll sorts it out.
var errMoving = errors.New("a file changed while it was being read")

// fileReader follows the files that match a pattern.
type fileReader struct {
	tree    *filetree.Tree
	table   *catalog.Table
	options fileOptions
	cursors []*cursor
	// changed is set while the cursors have moved, or gone missing, since the last step.
	changed bool

	compared map[*cursor]comparison
	// sightings are by inode, from the last poll, and seen those of this one.
	sightings, seen map[uint64]*sighting
	lag             int64
	hindrance       error
}

// sighting is what is known of a file as long as its stamp stays the same.
type sighting struct {
	stamp stamp
	since time.Time
	// idle is set once it is sure that the file has nothing to give, and fault is why if that is not its end.
	idle  bool
	fault error
	// stuckSince is when reading first stopped at the offset stuckAt. They outlast a change of stamp.
	stuckAt    int64
	stuckSince time.Time
}

func newFileReader(tree *filetree.Tree, table *catalog.Table, options fileOptions) *fileReader {
	return &fileReader{tree: tree, table: table, options: options, compared: map[*cursor]comparison{}}
}

func (r *fileReader) backlog() (int64, error) { return r.lag, r.hindrance }

func (r *fileReader) hinder(path string, fault error) {
	r.hindrance = cmp.Or(r.hindrance, sqlerr.New(sqlerr.CodeOf(fault), "%s: %v", path, fault))
}

func (r *fileReader) sighting(entry filetree.Entry) *sighting {
	now := stampOf(entry.Info)
	s := cmp.Or(r.seen[now.inode], r.sightings[now.inode], &sighting{})
	if s.stamp != now {
		*s = sighting{stamp: now, since: time.Now(), stuckAt: s.stuckAt, stuckSince: s.stuckSince}
	}
	r.seen[now.inode] = s
	return s
}

// restedFor goes by our clock, not the file's: that of a file server may differ.
func (r *fileReader) restedFor(entry filetree.Entry) time.Duration {
	return time.Since(r.sighting(entry).since)
}

func (r *fileReader) next(ctx context.Context) (*step, error) {
	r.sightings, r.seen, r.lag, r.hindrance = r.seen, map[uint64]*sighting{}, 0, nil
	files, err := r.track()
	if errors.Is(err, errMoving) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var g gathering
	for _, f := range files {
		if s := r.sighting(f.Entry); !f.held && !s.idle && g.hasRoom() && ctx.Err() == nil {
			r.read(f, s, &g)
		}
		if s := r.sighting(f.Entry); s.fault != nil {
			r.hinder(f.Path, s.fault)
		}
		if r.lag += f.Info.Size(); f.cursor != nil {
			r.lag -= min(f.cursor.Offset, f.Info.Size())
		}
	}
	if len(g.pieces) == 0 && !r.changed {
		return nil, nil
	}
	r.changed = false
	return r.stepOf(&g), nil
}

// read adds what is new in a file to g. A fault in one file holds up no other.
func (r *fileReader) read(f *followed, s *sighting, g *gathering) {
	if f.cursor != nil && f.cursor.Offset == f.Info.Size() {
		s.fault = nil
		return
	}
	p, err := r.load(f)
	if err != nil {
		if !errors.Is(err, errMoving) {
			s.fault = err
		}
		return
	}
	if s.stuckAt != p.before.Offset || s.stuckSince.IsZero() {
		s.stuckAt, s.stuckSince = p.before.Offset, time.Now()
	}
	rested := time.Since(s.since)
	p.final = p.atEnd && r.options.lastLineWait > 0 && rested >= r.options.lastLineWait
	p.impatient = time.Since(s.stuckSince) >= settled
	if s.fault = p.decode(r, g); s.fault != nil || p.after.Offset == p.before.Offset {
		s.idle = g.hasRoom() && p.impatient && rested >= max(settled, r.options.lastLineWait)
		return
	}
	s.stuckSince = time.Time{}
	if f.cursor == nil {
		f.cursor = new(cursor)
		r.succeed(f.Path)
		r.cursors = append(r.cursors, f.cursor)
	}
	*f.cursor, p.cursor = p.after, f.cursor
	delete(r.compared, f.cursor)
	g.pieces = append(g.pieces, p)
	g.size, g.full = g.size+len(p.raw), !p.atEnd
}

// succeed drops the cursors of missing files that once had a new file's name.
func (r *fileReader) succeed(path string) {
	r.cursors = slices.DeleteFunc(r.cursors, func(c *cursor) bool {
		if c.Path != path || c.Gone.IsZero() {
			return false
		}
		delete(r.compared, c)
		return true
	})
}

// gathering is a step in the making, from the pieces of files that fill the same columns.
type gathering struct {
	mapping *mapping
	builder *storage.Builder
	records []record
	pieces  []*piece
	size    int
	// full is set when no later file may join, lest its rows overtake those of an earlier one.
	full bool
}

func (g *gathering) hasRoom() bool { return !g.full && g.size < stepBytes }

// admits reports whether rows of m can join.
func (g *gathering) admits(m *mapping) bool {
	if g.mapping == nil || g.builder.Len() == 0 {
		g.mapping, g.builder = m, storage.NewBuilder(m.fields)
	}
	g.full = !slices.Equal(g.mapping.columns, m.columns)
	return !g.full
}

func (r *fileReader) stepOf(g *gathering) *step {
	s := &step{records: g.records}
	if g.mapping != nil {
		s.columns, s.fields, s.rows = g.mapping.columns, g.mapping.fields, g.builder.Batch()
	}
	s.describe = func(record int) string {
		p := g.pieces[sort.Search(len(g.pieces), func(i int) bool { return g.pieces[i].first > record })-1]
		return fmt.Sprintf("%s:%d", cmp.Or(p.after.Moved, p.after.Path), p.marks[record-p.first].line)
	}
	s.placeAfter = func(records int) ([]byte, error) {
		partly := map[*cursor]cursor{}
		for _, p := range g.pieces {
			if records < p.first+len(p.marks) {
				partly[p.cursor] = p.cursorAfter(records - p.first)
			}
		}
		cursors := make([]*cursor, 0, len(r.cursors))
		for _, c := range r.cursors {
			if earlier, ok := partly[c]; ok {
				c = &earlier
			}
			if c.Offset > 0 {
				cursors = append(cursors, c)
			}
		}
		return json.Marshal(cursors)
	}
	return s
}
