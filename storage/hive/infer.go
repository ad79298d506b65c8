package hive

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular"
)

// inferColumns opens every file, and matches their columns by name. The partition keys come last, as in Spark.
func (t *Table) inferColumns(ctx context.Context, options tabular.Options) error {
	if hasContent := func(f file) bool { return f.Info.Size() > 0 }; slices.ContainsFunc(t.files, hasContent) {
		t.files = slices.DeleteFunc(t.files, func(f file) bool { return !hasContent(f) }) // Spark leaves such files.
	}
	names, _ := partitionOf(t.files[0].Path)
	kinds := options.Types
	options.Types = maps.Clone(kinds)
	for _, name := range names {
		delete(options.Types, strings.ToLower(name))
	}
	for i := range t.files {
		if err := t.files[i].findPartition(t.files[i].Path, names); err != nil {
			return err
		}
		if err := t.addColumns(ctx, &t.files[i], options); err != nil {
			return err
		}
	}
	for i := range t.Fields {
		if t.Fields[i].Type.Kind == value.Null {
			t.Fields[i].Type = value.LongText
		}
	}
	for _, name := range names {
		t.addKey(name, kinds[strings.ToLower(name)] == tabular.Text)
	}
	return t.parsePartitions()
}

func (t *Table) addKey(name string, isText bool) {
	level := len(t.keys)
	if storage.PositionOf(t.Fields, name) >= 0 { // The files hold it too, and they know its type.
		for i, f := range t.files {
			t.files[i].partition = slices.Delete(f.partition, level, level+1)
		}
		return
	}
	var texts []value.Value
	for _, f := range t.files {
		texts = append(texts, f.partition[level])
	}
	key := storage.Field{Name: name, Type: value.LongText}
	if !isText {
		key.Type = keyType(texts)
	}
	t.keys, t.Fields = append(t.keys, len(t.Fields)), append(t.Fields, key)
}

func (t *Table) addColumns(ctx context.Context, f *file, options tabular.Options) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	source, err := f.read(ctx, options)
	if err != nil {
		return err
	}
	f.open = func(context.Context) (storage.Source, error) { return source, nil }
	format, err := options.FormatOf(f.Path, io.NewSectionReader(f.Pinned, 0, f.Info.Size()))
	if err == nil && format != "json" && t.Fields != nil { // JSON's writers leave out what is NULL.
		err = f.checkColumns(source.Fields, t.Fields, t.files[0].Path)
	}
	if err != nil {
		return err
	}
	own := source.Fields
	if format != parquetFormat {
		if own, err = untypeGaps(ctx, source); err != nil {
			return err
		}
	}
	for _, field := range own {
		position := storage.PositionOf(t.Fields, field.Name)
		if position < 0 {
			t.Fields = append(t.Fields, storage.Field{Name: field.Name, Type: field.Type})
			continue
		}
		common, ok := commonType(t.Fields[position].Type, field.Type)
		if !ok {
			return sqlerr.New(sqlerr.CannotReadFile, "The column '%s' is %s in %s, but %s in the files before it: read them apart, "+
				"or for text files set the option types to '%s text'", field.Name, field.Type, f.Path, t.Fields[position].Type, field.Name)
		}
		t.Fields[position].Type = common
	}
	return nil
}

// untypeGaps returns a text file's fields, with no type for those that are all NULL: other files may show theirs.
func untypeGaps(ctx context.Context, source storage.Source) ([]storage.Field, error) {
	fields := slices.Clone(source.Fields)
	for i, f := range fields {
		if f.Type.Kind == value.Text {
			fields[i].Type = value.NullType
		}
	}
	err := source.Each(ctx, func(batch arrow.RecordBatch) error {
		for i, column := range batch.Columns() {
			if column.NullN() < column.Len() {
				fields[i] = source.Fields[i]
			}
		}
		if slices.ContainsFunc(fields, func(f storage.Field) bool { return f.Type.Kind == value.Null }) {
			return nil
		}
		return io.EOF
	})
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return fields, err
}
