package hive

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/filetree"
	"bourse/storage/tabular"
)

// MaxFiles is the most files that are read as one table.
const MaxFiles = 100_000

// Table is the files below a directory, or those that a pattern matches. It is a storage.Scanner.
type Table struct {
	Fields  []storage.Field
	pattern string
	// keys are positions in Fields.
	keys  []int
	files []file
}

type file struct {
	filetree.Pinned
	// partition has a value for each key.
	partition []value.Value
	open      func(context.Context) (storage.Source, error)
}

// Open finds the files and their columns. Those of an export stay unopened, unless it is told to infer their types.
func Open(ctx context.Context, tree *filetree.Tree, pattern string, options tabular.Options, infer bool) (*Table, error) {
	entries, err := tree.Walk(pattern, MaxFiles)
	if err != nil {
		return nil, err
	}
	t, dir := &Table{pattern: pattern}, pattern
	for _, entry := range entries {
		t.files, dir = append(t.files, file{Pinned: tree.Pin(entry)}), path.Dir(entries[0].Path)
	}
	m, root, err := findManifest(tree, dir)
	if err != nil {
		return nil, err
	}
	outside := func(f file) bool { return !strings.HasPrefix(f.Path, strings.TrimPrefix(root+"/", "./")) }
	switch {
	case m != nil && !infer && cmp.Or(formats[options.Format], m.Format) == m.Format && !slices.ContainsFunc(t.files, outside):
		return t, t.describeExport(m, root)
	case len(entries) == 0:
		return nil, sqlerr.New(sqlerr.FileNotFound, "There are no files at '%s' in the --files directory", pattern)
	default:
		return t, t.inferColumns(ctx, options)
	}
}

func (t *Table) describeExport(m *manifest, root string) error {
	for _, c := range m.Columns {
		t.Fields = append(t.Fields, storage.Field{Name: c.Name, Type: c.Type})
	}
	var names []string
	for _, key := range m.Keys {
		names = append(names, m.Columns[key].Name)
	}
	t.keys = m.Keys
	stored := m.fields(m.stored())
	for i := range t.files {
		f := &t.files[i]
		if err := f.findPartition(strings.TrimPrefix(f.Path, root+"/"), names); err != nil {
			return err
		}
		f.open = func(ctx context.Context) (storage.Source, error) {
			if m.Format != parquetFormat {
				return storage.Source{Fields: stored, Splits: []storage.Split{textFile{m.Options, f.Pinned, stored}.read}}, nil
			}
			source, err := f.read(ctx, tabular.Options{Format: parquetFormat})
			if err != nil {
				return source, err
			}
			return source, f.checkColumns(source.Fields, stored, "the export")
		}
	}
	return t.parsePartitions()
}

func (f *file) findPartition(within string, names []string) error {
	var keys []string
	if keys, f.partition = partitionOf(within); !slices.EqualFunc(keys, names, strings.EqualFold) {
		return sqlerr.New(sqlerr.CannotReadFile, "%s is partitioned by (%s), but other files by (%s): name the files of one table",
			f.Path, strings.Join(keys, ", "), strings.Join(names, ", "))
	}
	return nil
}

func (t *Table) parsePartitions() (err error) {
	for _, f := range t.files {
		for level, key := range t.keys {
			if f.partition[level], err = parseCell(f.partition[level], t.Fields[key].Type); err != nil {
				return sqlerr.New(sqlerr.CannotReadFile, "%s: partition key '%s': %v", f.Path, t.Fields[key].Name, err)
			}
		}
	}
	return nil
}

// read names the file's directory in an error too, since every partition has a part-00000.
func (f *file) read(ctx context.Context, options tabular.Options) (storage.Source, error) {
	source, err := tabular.Open(ctx, f.Pinned, options)
	if dir := path.Dir(f.Path); err != nil && ctx.Err() == nil && dir != "." {
		err = sqlerr.New(sqlerr.CodeOf(err), "%s/%v", dir, err)
	}
	return source, err
}

func (f *file) checkColumns(own, wanted []storage.Field, other string) error {
	for _, field := range slices.Concat(own, wanted) {
		if storage.PositionOf(own, field.Name) < 0 || storage.PositionOf(wanted, field.Name) < 0 {
			return sqlerr.New(sqlerr.CannotReadFile, "Only one of %s and %s has the column '%s': name files that have the same columns", f.Path, other, field.Name)
		}
	}
	return nil
}
