package ingest

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/sqlerr"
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
	left            Backlog
}

// sighting is what is known of a file as long as its stamp stays the same.
type sighting struct {
	stamp stamp
	since time.Time
	// idle is set once it is sure that the file has nothing to give, and fault is why if that is not its end.
	idle  bool
	fault error
	// unfinished is set if it has long ended within a line.
	unfinished bool
	// stuckSince is when reading first stopped at the offset stuckAt. They outlast a change of stamp.
	stuckAt    int64
	stuckSince time.Time
}

func newFileReader(tree *filetree.Tree, table *catalog.Table, options fileOptions) *fileReader {
	return &fileReader{tree: tree, table: table, options: options, compared: map[*cursor]comparison{}}
}

func (r *fileReader) Backlog() Backlog { return r.left }

func (r *fileReader) Close() {}

func (r *fileReader) hinder(path string, fault error) {
	r.left.Fault = cmp.Or(r.left.Fault, sqlerr.New(sqlerr.CodeOf(fault), "%s: %v", path, fault))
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

// open opens the very file that was listed.
func (r *fileReader) open(entry filetree.Entry) (*os.File, error) {
	file, err := r.tree.Open(entry.Path)
	if err != nil {
		if still, _ := r.tree.List(entry.Path); len(still) == 0 {
			return nil, errMoving
		}
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !os.SameFile(info, entry.Info) {
		_ = file.Close()
		return nil, cmp.Or(err, errMoving)
	}
	return file, nil
}

// restedFor goes by our clock, not the file's: that of a file server may differ.
func (r *fileReader) restedFor(entry filetree.Entry) time.Duration {
	return time.Since(r.sighting(entry).since)
}

func (r *fileReader) Next(ctx context.Context) (*Step, error) {
	r.sightings, r.seen, r.left = r.seen, map[uint64]*sighting{}, Backlog{}
	files, err := r.track()
	if errors.Is(err, errMoving) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var g gathering
	for _, f := range files {
		s := r.sighting(f.Entry)
		if !f.held && !s.idle && g.hasRoom() && ctx.Err() == nil {
			r.read(f, s, &g)
		}
		if s.fault != nil {
			r.hinder(f.Path, s.fault)
		} else if s.unfinished {
			r.left.Waiting = "the last line of " + f.Path + " is not finished: end it, or set the option last_line_wait"
		}
		if r.left.Bytes += f.Info.Size(); f.cursor != nil {
			r.left.Bytes -= min(f.cursor.Offset, f.Info.Size())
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
		s.fault, s.unfinished = nil, false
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
		s.unfinished = p.impatient && p.text != "" && !strings.HasSuffix(p.text, "\n")
		s.idle = g.hasRoom() && p.impatient && rested >= max(settled, r.options.lastLineWait)
		return
	}
	s.stuckSince, s.unfinished = time.Time{}, false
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
