package filetree

import (
	"context"
	"io/fs"
	"path/filepath"

	"bourse/sqlerr"
)

// Below returns the regular files at any depth under a directory, in order. It passes over hidden names, links to
// directories, and links that leave the tree.
func (t *Tree) Below(ctx context.Context, dir string) (entries []Entry, _ error) {
	local, err := t.local(dir)
	if err != nil {
		return nil, err
	}
	top := filepath.ToSlash(local)
	err = fs.WalkDir(t.root.FS(), top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return explain(name, err, sqlerr.FileNotFound)
		}
		if name != top && entry.Name()[0] == '.' {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if info, err := t.root.Stat(name); err == nil && info.Mode().IsRegular() {
			entries = append(entries, Entry{name, info})
		}
		return context.Cause(ctx)
	})
	return entries, err
}
