package filetree

import (
	"path"
	"slices"
	"strings"

	"bourse/sqlerr"
)

// Walk returns the regular files at any depth below what pattern matches, in order. Like Hadoop's readers, it passes
// over names that start with a dot, or with an underscore unless they hold an equals sign.
func (t *Tree) Walk(pattern string, limit int) ([]Entry, error) {
	local, err := t.local(pattern)
	if err != nil {
		return nil, err
	}
	w := walk{tree: t, pattern: pattern, limit: limit, seen: map[step]bool{}}
	segments := slices.CompactFunc(strings.Split(local, "/"), func(a, b string) bool { return a == "**" && b == "**" })
	err = w.follow(".", segments)
	return w.entries, err
}

type walk struct {
	tree    *Tree
	pattern string
	limit   int
	entries []Entry
	// seen keeps a pattern with several ** from taking each of its many ways to one place.
	seen map[step]bool
}

// step is a path, and how many of the pattern's segments are left there.
type step struct {
	path string
	left int
}

func (w *walk) follow(dir string, segments []string) error {
	if w.seen[step{dir, len(segments)}] {
		return nil
	}
	w.seen[step{dir, len(segments)}] = true
	segment, rest := "*", segments
	switch {
	case len(segments) > 1 && segments[0] == "**":
		if err := w.follow(dir, segments[1:]); err != nil {
			return err
		}
	case len(segments) > 0:
		segment, rest = segments[0], segments[1:]
	}
	names, literal, err := w.tree.namesIn(dir, segment)
	if err != nil {
		return err
	}
	for _, name := range names {
		if !literal && name[0] == '_' && segment[0] != '_' && !strings.Contains(name, "=") {
			continue
		}
		if err := w.visit(path.Join(dir, name), rest, literal); err != nil {
			return err
		}
	}
	return nil
}

func (w *walk) visit(name string, rest []string, literal bool) error {
	info, err := w.tree.root.Stat(name)
	switch {
	case err != nil && literal && isAbsent(err):
		return nil
	case err != nil: // Passing over it would give part of a table as the whole.
		return explain(name, err, sqlerr.FileNotFound)
	case info.IsDir():
		if own, err := w.tree.root.Lstat(name); !literal && (err != nil || !own.IsDir()) {
			return sqlerr.New(sqlerr.CannotReadFile, "'%s' is a link to a directory: read it by its own name", name)
		}
		return w.follow(name, rest)
	case len(rest) > 0 || !info.Mode().IsRegular() || w.seen[step{path: name}]:
		return nil
	case len(w.entries) == w.limit:
		return sqlerr.New(sqlerr.CannotReadFile, "'%s' has more than %d files: name a part of it", w.pattern, w.limit)
	default:
		w.entries, w.seen[step{path: name}] = append(w.entries, Entry{name, info}), true
		return nil
	}
}
