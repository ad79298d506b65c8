package filetree

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"

	"bourse/guard"
	"bourse/sqlerr"
)

// Draft is a directory that is written under a hidden name, and takes its own only when it is whole.
type Draft struct {
	tree           *Tree
	target, hidden string
	marker         string
	// made has the files and directories within it.
	made map[string]bool
}

// Draft starts the directory dir, which must be absent or empty. With a marker, it may also be one that holds a file
// of that name, and is then replaced.
func (t *Tree) Draft(dir, marker string) (*Draft, error) {
	target, err := t.local(dir)
	if err != nil {
		return nil, err
	}
	if target == "." {
		return nil, sqlerr.New(sqlerr.WrongArguments, "Name a directory within the one that --files names")
	}
	d := &Draft{tree: t, target: target, marker: marker, made: map[string]bool{".": true}}
	if _, err := d.targetExists(); err != nil {
		return nil, err
	}
	parent := path.Dir(target)
	for parent != "." && !t.IsDir(parent) {
		parent = path.Dir(parent)
	}
	d.hidden = path.Join(parent, ".draft-"+rand.Text())
	return d, d.explain(t.root.Mkdir(d.hidden, 0o750))
}

// targetExists fails if what exists may not be replaced.
func (d *Draft) targetExists() (bool, error) {
	root := d.tree.root
	info, err := root.Lstat(d.target)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, d.explain(err)
	}
	if info.IsDir() {
		if children, err := fs.ReadDir(root.FS(), d.target); err != nil || len(children) == 0 {
			return true, d.explain(err)
		}
		if _, err := root.Lstat(path.Join(d.target, d.marker)); d.marker != "" && err == nil {
			return true, nil
		}
	}
	return true, sqlerr.New(sqlerr.FileExists, "'%s' already exists, and is not an empty directory", d.target)
}

// Create makes a file, by its path within the draft. The caller closes it.
func (d *Draft) Create(name string) (*os.File, error) {
	if err := d.tree.root.MkdirAll(path.Join(d.hidden, path.Dir(name)), 0o750); err != nil {
		return nil, d.explain(err)
	}
	for part := name; !d.made[part]; part = path.Dir(part) {
		d.made[part] = true
	}
	return d.tree.Create(path.Join(d.hidden, name))
}

// syncsAtOnce lets the file system put many files in one commit of its journal.
const syncsAtOnce = 32

// Publish puts the directory on disk, and gives it its name.
func (d *Draft) Publish(ctx context.Context) error {
	root := d.tree.root
	var syncs guard.Group
	syncs.SetLimit(syncsAtOnce)
	for name := range d.made {
		if ctx.Err() == nil {
			syncs.Go(func() error { return d.sync(path.Join(d.hidden, name)) })
		}
	}
	if err := cmp.Or(syncs.Wait(), context.Cause(ctx)); err != nil {
		return err
	}
	d.tree.publishing.Lock()
	defer d.tree.publishing.Unlock()
	exists, err := d.targetExists()
	if err != nil {
		return err
	}
	replaced := d.hidden + "-replaced"
	if exists {
		err = root.Rename(d.target, replaced)
	} else {
		err = root.MkdirAll(path.Dir(d.target), 0o750)
	}
	if err != nil {
		return d.explain(err)
	}
	if err := root.Rename(d.hidden, d.target); err != nil {
		if exists {
			err = errors.Join(err, root.Rename(replaced, d.target))
		}
		return d.explain(err)
	}
	for dir := d.target; dir != path.Dir(d.hidden); {
		dir = path.Dir(dir)
		if err := d.sync(dir); err != nil {
			return err
		}
	}
	return d.explain(root.RemoveAll(replaced))
}

// Discard removes a draft that has not been published.
func (d *Draft) Discard() error { return d.explain(d.tree.root.RemoveAll(d.hidden)) }

func (d *Draft) sync(name string) error {
	handle, err := d.tree.root.Open(name)
	if err != nil {
		return d.explain(err)
	}
	return d.explain(errors.Join(handle.Sync(), handle.Close()))
}

func (d *Draft) explain(err error) error {
	if err == nil {
		return nil
	}
	return explain(d.target, err, sqlerr.CannotCreateFile)
}
