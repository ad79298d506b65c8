// Package filetree confines SQL to the directory that --files names.
package filetree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"bourse/sqlerr"
)

// Tree is the only directory whose files SQL may read or write. Paths are relative to it.
type Tree struct {
	root *os.Root
	dir  string
	// publishing makes one Draft at a time take its name.
	publishing sync.Mutex
}

// Open returns the tree at dir. With no dir, it is a tree that refuses everything.
func Open(dir string) (*Tree, error) {
	if dir == "" {
		return &Tree{}, nil
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, sqlerr.New(sqlerr.FileNotFound, "The --files directory cannot be used: %v", err)
	}
	return &Tree{root: root, dir: dir}, nil
}

// Dir returns the tree's absolute path, or "" if it has none.
func (t *Tree) Dir() string { return t.dir }

// Close releases the directory. Files that are open stay so.
func (t *Tree) Close() error {
	if t.root == nil {
		return nil
	}
	return t.root.Close()
}

// Open opens a regular file for reading.
func (t *Tree) Open(path string) (*os.File, error) {
	local, err := t.local(path)
	if err != nil {
		return nil, err
	}
	// Without O_NONBLOCK, opening a FIFO waits for a writer.
	file, err := t.root.OpenFile(local, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, explain(path, err, sqlerr.FileNotFound)
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, sqlerr.New(sqlerr.FileNotFound, "'%s' is not a regular file", path)
	}
	return file, nil
}

// IsDir reports whether path is a directory of the tree.
func (t *Tree) IsDir(path string) bool {
	local, err := t.local(path)
	if err != nil {
		return false
	}
	info, err := t.root.Stat(local)
	return err == nil && info.IsDir()
}

// Create makes a new file to write. It never replaces one.
func (t *Tree) Create(path string) (*os.File, error) {
	local, err := t.local(path)
	if err != nil {
		return nil, err
	}
	file, err := t.root.OpenFile(local, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o640)
	if err != nil {
		return nil, explain(path, err, sqlerr.CannotCreateFile)
	}
	return file, nil
}

// Remove deletes a file, such as one that Create made for a statement that then failed.
func (t *Tree) Remove(path string) error {
	local, err := t.local(path)
	if err != nil {
		return err
	}
	if err := t.root.Remove(local); err != nil {
		return explain(path, err, sqlerr.FileNotFound)
	}
	return nil
}

// local returns path as the root takes it. An absolute path is fine if it lies inside the tree.
func (t *Tree) local(path string) (string, error) {
	if t.root == nil {
		return "", sqlerr.New(sqlerr.OptionPrevents,
			"The server was started without --files, so SQL cannot read or write files")
	}
	local := filepath.Clean(path)
	if filepath.IsAbs(local) {
		local, _ = filepath.Rel(t.dir, local)
	}
	if !filepath.IsLocal(local) {
		return "", outside(path)
	}
	return local, nil
}

func outside(path string) error {
	return sqlerr.New(sqlerr.OptionPrevents, "'%s' is outside the directory that --files names", path)
}

func explain(path string, err error, code sqlerr.Code) error {
	errno, fromSystem := errors.AsType[syscall.Errno](err)
	switch {
	case !fromSystem: // os.Root does not export its error for a link that escapes.
		return outside(path)
	case errors.Is(err, fs.ErrExist):
		return sqlerr.New(sqlerr.FileExists, "File '%s' already exists", path)
	default:
		return sqlerr.New(code, "Cannot open '%s' in the --files directory: %v", path, errno)
	}
}
