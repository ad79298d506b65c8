package files

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"bourse/sqlerr"
	"bourse/storage/filetree"
)

const (
	// maxFiles bounds the position, which has a cursor for each file.
	maxFiles = 10_000
	// maxGone cursors of missing files are kept, for rememberGone at most, in case the files come back.
	maxGone      = 1000
	rememberGone = 7 * 24 * time.Hour
	// settled is how long a file must rest before its stamp is trusted, or a rewrite taken to be over.
	settled = 2 * time.Second
)

// followed is a file that is there now.
type followed struct {
	filetree.Entry
	// cursor is nil until something has been read.
	cursor *cursor
	// held is set if the file is not to be read now.
	held bool
}

func (f *followed) cursorOrNew() cursor {
	if f.cursor != nil {
		return *f.cursor
	}
	return cursor{Path: f.Path, Inode: inodeOf(f.Info)}
}

// tracker matches the files that are there with the cursors, through renames, copies and truncation.
type tracker struct {
	*follower
	files   []*followed
	byPath  map[string]*followed
	byInode map[uint64]*followed
	beside  map[string][]filetree.Entry
}

// track returns the files to read, with older ones first.
func (r *follower) track() ([]*followed, error) {
	entries, err := r.options.list(r.tree)
	if err != nil {
		return nil, err
	}
	t := &tracker{r, nil, map[string]*followed{}, map[uint64]*followed{}, map[string][]filetree.Entry{}}
	for _, entry := range entries {
		if t.byInode[inodeOf(entry.Info)] == nil { // A link such as latest.csv is no second file.
			t.add(entry)
		}
	}
	lost := slices.Clone(r.cursors)
	for _, find := range []func(*cursor) (bool, error){t.byItsInode, t.byItsPath, t.byItsContent} {
		lost = slices.DeleteFunc(lost, func(c *cursor) bool {
			found, fault := find(c)
			err = cmp.Or(err, fault)
			return found
		})
	}
	if err != nil {
		return nil, err
	}
	for _, c := range lost {
		if err := t.miss(c); err != nil {
			return nil, err
		}
	}
	r.forgetOldest()
	slices.SortStableFunc(t.files, func(a, b *followed) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), a.Info.ModTime().Compare(b.Info.ModTime()))
	})
	return t.files, nil
}

// rank puts the rest of a rotated file before its successor.
func (f *followed) rank() int {
	if f.cursor != nil && f.cursor.Moved != "" {
		return 0
	}
	return 1
}

func (t *tracker) add(entry filetree.Entry) *followed {
	f := &followed{Entry: entry}
	t.files, t.byPath[entry.Path], t.byInode[inodeOf(entry.Info)] = append(t.files, f), f, f
	return f
}

func (t *tracker) byItsInode(c *cursor) (bool, error) {
	f := t.byInode[c.Inode]
	if f != nil && !c.Gone.IsZero() && time.Since(c.Gone) > settled && f.Path != c.Path {
		return false, nil // A listing can miss a file during its rename, but by now the inode is a new file's.
	}
	return t.claim(c, f)
}

// byItsPath finds a file that was saved anew with more lines, as editors and rsync do.
func (t *tracker) byItsPath(c *cursor) (bool, error) { return t.claim(c, t.byPath[c.Path]) }

// byItsContent finds a file that was rotated by a rename or a copy, to a name in the pattern or beside it.
func (t *tracker) byItsContent(c *cursor) (bool, error) {
	if !c.Gone.IsZero() {
		return false, nil
	}
	if _, listed := t.beside[path.Dir(c.Path)]; !listed {
		t.beside[path.Dir(c.Path)] = t.tree.Beside(c.Path)
	}
	for _, entry := range t.beside[path.Dir(c.Path)] {
		f := t.byInode[inodeOf(entry.Info)]
		// Only a file that was truncated or replaced lives on in a copy, and the copy is named after it.
		isCopy := t.byPath[c.Path] != nil && strings.HasPrefix(entry.Path, strings.TrimSuffix(c.Path, path.Ext(c.Path)))
		if inodeOf(entry.Info) != c.Inode && (!isCopy || c.Head.End == 0) {
			continue
		}
		if f != nil {
			if found, err := t.claim(c, f); found || err != nil {
				return found, err
			}
			continue
		}
		if like, err := t.compare(c, entry); err != nil {
			return false, err
		} else if like == continued {
			t.add(entry).cursor = c
			t.place(c, c.Path, entry.Path, entry)
			return true, t.holdIfEdited(c)
		}
	}
	return false, nil
}

func (t *tracker) claim(c *cursor, f *followed) (bool, error) {
	if f == nil || f.cursor != nil {
		return false, nil
	}
	like, err := t.compare(c, f.Entry)
	if like == continued {
		f.cursor = c
		t.place(c, f.Path, "", f.Entry)
	}
	return like == continued, err
}

func (t *tracker) place(c *cursor, name, moved string, entry filetree.Entry) {
	t.changed = t.changed || c.Path != name || c.Moved != moved || c.Inode != inodeOf(entry.Info) || !c.Gone.IsZero()
	c.Path, c.Moved, c.Inode, c.Gone = name, moved, inodeOf(entry.Info), time.Time{}
}

func (t *tracker) miss(c *cursor) error {
	if c.Gone.IsZero() {
		c.Gone, t.changed = time.Now().UTC(), true
		if last := t.sightings[c.Inode]; last != nil && !last.spent && last.stamp.size > c.Offset && t.byPath[c.Path] == nil {
			t.hinder(c.Path, fmt.Errorf("it was removed before its lines from %d on were read", c.Lines+1))
		}
	}
	return t.holdIfEdited(c)
}

// holdIfEdited keeps back a file that starts as the one that was read under its name, but does not go on as it did.
// It may be half saved. If it stays so, reading it again repeats rows, which only a primary key makes harmless.
func (t *tracker) holdIfEdited(c *cursor) error {
	f := t.byPath[c.Path]
	if f == nil || f.cursor != nil {
		return nil
	}
	like, err := t.compare(c, f.Entry)
	switch resting := t.restedFor(f.Entry) >= settled; {
	case like != edited:
	case !resting:
		f.held = true
	case t.table.PrimaryKey() == nil:
		f.held = true
		t.hinder(f.Path, errEdited(c.Lines))
	}
	return err
}

func errEdited(lines int64) error {
	return sqlerr.New(sqlerr.CannotReadFile, "lines that are already loaded have changed, and the table has no primary key: "+
		"restore the first %d lines, rename the file to load all of it again, or set the option mode to 'mirror'", lines)
}

// comparison is the outcome of the last look at a file on behalf of a cursor.
type comparison struct {
	stamp stamp
	like  likeness
}

func (t *tracker) compare(c *cursor, entry filetree.Entry) (likeness, error) {
	if last, ok := t.compared[c]; ok && last.stamp == stampOf(entry.Info) {
		return last.like, nil
	}
	file, err := open(t.tree, entry)
	if err != nil {
		return unrelated, err
	}
	defer file.Close()
	like, err := c.compare(file)
	if err == nil && t.restedFor(entry) >= settled {
		t.compared[c] = comparison{stampOf(entry.Info), like}
	}
	return like, err
}

func (r *follower) forgetOldest() {
	var gone []*cursor
	for _, c := range r.cursors {
		if !c.Gone.IsZero() {
			gone = append(gone, c)
		}
	}
	slices.SortFunc(gone, func(a, b *cursor) int { return b.Gone.Compare(a.Gone) })
	for i, c := range gone {
		if i >= maxGone || time.Since(c.Gone) > rememberGone {
			r.cursors = slices.DeleteFunc(r.cursors, func(other *cursor) bool { return other == c })
			delete(r.compared, c)
		}
	}
}
