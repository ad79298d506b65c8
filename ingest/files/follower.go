package files

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/sqlerr"
	"bourse/storage/filetree"
	"bourse/storage/tabular"
)

// stepBytes is about the most text that one commit takes.
const stepBytes = 4 << 20

// errMoving means that a file was renamed or rewritten between two looks at it. The next poll sorts it out.
var errMoving = errors.New("a file changed while it was being read")

// follower follows the files that match a pattern.
type follower struct {
	tree    *filetree.Tree
	table   *catalog.Table
	options options
	cursors []*cursor
	// changed is set while the cursors have moved, or gone missing, since the last step.
	changed bool

	compared map[*cursor]comparison
	// sightings are by inode, from the last poll, and seen those of this one.
	sightings, seen map[uint64]*sighting
	left            ingest.Backlog
	// reading is the document that the last step ended in.
	reading *reading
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
	// spent is set if all that is left of it is JSON's punctuation.
	spent bool
	// stuckSince is when reading first stopped at the offset stuckAt. They outlast a change of stamp.
	stuckAt    int64
	stuckSince time.Time
}

func newFollower(setup ingest.Setup, options options, place []byte) (ingest.Reader, error) {
	r := &follower{tree: setup.Files, table: setup.Table, options: options, compared: map[*cursor]comparison{}}
	if len(place) > 0 && json.Unmarshal(place, &r.cursors) != nil {
		return nil, ingest.BadOption("A mirror's position does not tell which lines are new: drop the source, and create it again")
	}
	return r, nil
}

func (r *follower) Backlog() ingest.Backlog { return r.left }

func (r *follower) Close() { r.stopReading() }

func (r *follower) hinder(path string, fault error) {
	r.left.Fault = cmp.Or(r.left.Fault, inFile(path, fault))
}

func inFile(path string, fault error) error {
	return sqlerr.New(sqlerr.CodeOf(fault), "%s: %v", path, fault)
}

func (r *follower) sighting(entry filetree.Entry) *sighting {
	now := stampOf(entry.Info)
	s := cmp.Or(r.seen[now.inode], r.sightings[now.inode], &sighting{})
	if s.stamp != now {
		*s = sighting{stamp: now, since: time.Now(), stuckAt: s.stuckAt, stuckSince: s.stuckSince}
	}
	r.seen[now.inode] = s
	return s
}

// open opens the very file that was listed.
func open(tree *filetree.Tree, entry filetree.Entry) (*os.File, error) {
	file, err := tree.Open(entry.Path)
	if err != nil {
		if still, _ := tree.List(entry.Path); len(still) == 0 {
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
func (r *follower) restedFor(entry filetree.Entry) time.Duration {
	return time.Since(r.sighting(entry).since)
}

func (r *follower) Next(ctx context.Context) (*ingest.Step, error) {
	g := gathering{table: r.table}
	err := r.survey(func(f *followed, s *sighting) error {
		if !f.held && !s.idle && g.hasRoom() && ctx.Err() == nil {
			return r.read(ctx, f, s, &g)
		}
		return nil
	})
	if r.reading != nil && r.seen[r.reading.stamp.inode] == nil {
		r.stopReading()
	}
	if errors.Is(err, errMoving) && len(g.stretches) == 0 {
		return nil, nil
	}
	if err != nil || len(g.stretches) == 0 && !r.changed {
		return nil, err
	}
	r.changed = false
	return r.stepOf(&g), nil
}

// Measure reads nothing, so the cursors' offsets stay.
func (r *follower) Measure(context.Context) (ingest.Backlog, error) {
	err := r.survey(func(*followed, *sighting) error { return nil })
	if errors.Is(err, errMoving) {
		err = nil
	}
	return r.left, err
}

// survey gives visit each file in turn, and adds up what is then left of them.
func (r *follower) survey(visit func(*followed, *sighting) error) error {
	r.sightings, r.seen, r.left = r.seen, map[uint64]*sighting{}, ingest.Backlog{}
	files, err := r.track()
	if err != nil {
		return err
	}
	for _, f := range files {
		s := r.sighting(f.Entry)
		if err := visit(f, s); err != nil {
			return err
		}
		if s.fault != nil {
			r.hinder(f.Path, s.fault)
		} else if s.unfinished {
			r.left.Waiting = unfinished(f.Path)
		}
		c := f.cursorOrNew()
		if unread := c.unread(f.Info.Size()); unread > 0 && !s.spent {
			r.left.Bytes, r.left.Behind = r.left.Bytes+unread, max(r.left.Behind, time.Since(s.since))
		}
	}
	return nil
}

func unfinished(path string) string {
	return "the last line of " + path + " is not finished: end it, or set the option last_line_wait"
}

// read adds what is new in a file to g. A fault in one file holds up no other: an error is one that spoils g.
func (r *follower) read(ctx context.Context, f *followed, s *sighting, g *gathering) error {
	c := f.cursorOrNew()
	if c.isThrough(f.Info) {
		s.fault, s.unfinished = nil, false
		return nil
	}
	if r.reading != nil && r.reading.stamp == s.stamp {
		return r.readOn(f, g)
	}
	file, err := open(r.tree, f.Entry)
	if err != nil {
		s.note(err)
		return nil
	}
	defer file.Close()
	format, err := r.formatOf(&c, io.NewSectionReader(file, 0, f.Info.Size()))
	switch {
	case err != nil:
		s.note(err)
	case format != wholeFormat:
		r.readLines(f, s, g, file, format == "json")
	case time.Since(s.since) < documentRest:
		g.full = true
	case r.startReading(ctx, f, s):
		return r.readOn(f, g)
	}
	return nil
}

func (s *sighting) note(fault error) {
	if !errors.Is(fault, errMoving) {
		s.fault = fault
	}
}

// wholeFormat stands for those that cannot be followed line by line.
const wholeFormat = "whole"

func (r *follower) formatOf(c *cursor, content *io.SectionReader) (string, error) {
	head := make([]byte, 2)
	_, _ = content.ReadAt(head, 0) // A shorter file is not compressed.
	switch {
	case c.Layout != nil:
		return "csv", nil
	case c.JSON:
		return "json", nil
	case tabular.IsGzip(head) || r.options.Footer > 0 || len(r.options.JSONPath) > 0 || c.Document != progress{}:
		return wholeFormat, nil
	}
	format, err := r.options.FormatOf(c.Path, content)
	if format != "csv" && format != "json" {
		format = wholeFormat
	}
	return format, err
}

// advance moves a file's cursor past a stretch of the step.
func (r *follower) advance(f *followed, g *gathering, s stretch, to cursor) {
	if f.cursor == nil {
		f.cursor = new(cursor)
		r.succeed(f.Path)
		r.cursors = append(r.cursors, f.cursor)
	}
	*f.cursor, s.cursor, s.path, s.end = to, f.cursor, f.Path, len(g.records)
	delete(r.compared, f.cursor)
	g.stretches = append(g.stretches, s)
}

// succeed drops the cursors of missing files that once had a new file's name.
func (r *follower) succeed(path string) {
	r.cursors = slices.DeleteFunc(r.cursors, func(c *cursor) bool {
		if c.Path != path || c.Gone.IsZero() {
			return false
		}
		delete(r.compared, c)
		return true
	})
}
