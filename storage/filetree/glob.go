package filetree

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"bourse/sqlerr"
)

// Entry is a regular file of the tree.
type Entry struct {
	Path string
	Info fs.FileInfo
}

// Glob returns the paths of the regular files that match pattern, in order. Wildcards are those of path.Match. They
// ignore letter case, and pass over hidden files and links that leave the tree.
func (t *Tree) Glob(pattern string) ([]string, error) {
	entries, err := t.List(pattern)
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = entry.Path
	}
	return paths, err
}

// List is Glob with each file's size, time and identity.
func (t *Tree) List(pattern string) ([]Entry, error) {
	local, err := t.local(pattern)
	if err != nil {
		return nil, err
	}
	return t.match(".", strings.Split(filepath.ToSlash(local), "/"))
}

// Beside returns the regular files in the directory of an entry's path, whatever their names.
func (t *Tree) Beside(entryPath string) []Entry {
	dir := path.Dir(entryPath)
	children, _ := fs.ReadDir(t.root.FS(), dir) // A directory that has gone has none.
	var entries []Entry
	for _, child := range children {
		name := path.Join(dir, child.Name())
		if info, err := t.root.Stat(name); err == nil && info.Mode().IsRegular() {
			entries = append(entries, Entry{name, info})
		}
	}
	return entries
}

func (t *Tree) match(dir string, segments []string) ([]Entry, error) {
	names, literal, err := t.namesIn(dir, segments[0])
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, name := range names {
		child := path.Join(dir, name)
		info, err := t.root.Stat(child)
		switch {
		case err != nil && literal && !isAbsent(err):
			return nil, explain(child, err, sqlerr.FileNotFound)
		case err != nil:
		case len(segments) == 1 && info.Mode().IsRegular():
			entries = append(entries, Entry{child, info})
		case len(segments) > 1 && info.IsDir():
			below, err := t.match(child, segments[1:])
			if err != nil {
				return nil, err
			}
			entries = append(entries, below...)
		}
	}
	return entries, nil
}

// namesIn returns the names in dir that segment stands for. A name that exists means itself, brackets and all.
func (t *Tree) namesIn(dir, segment string) (names []string, literal bool, err error) {
	if _, err := t.root.Lstat(path.Join(dir, segment)); err == nil || !strings.ContainsAny(segment, "*?[") {
		return []string{segment}, true, nil
	}
	pattern := strings.ToLower(segment)
	if _, err := path.Match(pattern, ""); err != nil {
		return nil, false, sqlerr.New(sqlerr.WrongArguments, "'%s' is not a valid file pattern", segment)
	}
	children, err := fs.ReadDir(t.root.FS(), dir)
	if err != nil && !isAbsent(err) {
		return nil, false, explain(dir, err, sqlerr.FileNotFound)
	}
	for _, child := range children {
		hidden := child.Name()[0] == '.' && segment[0] != '.'
		if matches, _ := path.Match(pattern, strings.ToLower(child.Name())); matches && !hidden {
			names = append(names, child.Name())
		}
	}
	return names, false, nil
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
