package hive

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/filetree"
)

// The limits of one export.
const (
	MaxKeys       = 8
	MaxPartitions = 10_000
)

// ErrTooManyPartitions refuses an export past MaxPartitions.
var ErrTooManyPartitions = badArgument(
	"partition_by gives more than %d partitions: use coarser keys, such as 'DATE(ts) AS day' or 'CRC32(id) %% 16 AS bucket'", MaxPartitions)

// Written is what an export made.
type Written struct {
	Rows  uint64
	Files int
	// EmptyKey names a key that had an empty text, if there was one.
	EmptyKey string
}

func (w Written) String() string { return fmt.Sprintf("Records: %d  Files: %d", w.Rows, w.Files) }

// encoder writes one file.
type encoder interface {
	write(columns []arrow.Array, from, to int) error
	finish() error
}

type writer struct {
	Written
	manifest  *manifest
	draft     *filetree.Draft
	keys      []storage.Field
	partition []value.Value
	file      *os.File
	buffer    *bufio.Writer
	encoder   encoder
}

// Write makes all of dir or nothing. Keys are positions in fields, and rows gives the rows of each partition together.
func Write(ctx context.Context, tree *filetree.Tree, dir string, options Options, fields []storage.Field, keys []int,
	rows func(storage.Emit) error,
) (Written, error) {
	m, err := newManifest(options, fields, keys)
	if err != nil {
		return Written{}, err
	}
	marker, remedy := "", "name a new directory, or add overwrite=TRUE to replace an earlier export"
	if options.Overwrite {
		marker, remedy = manifestName, "overwrite replaces only what EXPORT wrote"
	}
	draft, err := tree.Draft(dir, marker)
	if sqlerr.CodeOf(err) == sqlerr.FileExists {
		return Written{}, sqlerr.New(sqlerr.FileExists, "%v: %s", err, remedy)
	} else if err != nil {
		return Written{}, err
	}
	w := &writer{manifest: m, draft: draft, keys: m.fields(keys), buffer: bufio.NewWriterSize(nil, 256<<10)}
	if err = w.writeAll(ctx, rows); err != nil {
		if w.file != nil {
			_ = w.file.Close() // It is about to be removed.
		}
		return Written{}, errors.Join(err, draft.Discard())
	}
	return w.Written, nil
}

func (w *writer) writeAll(ctx context.Context, rows func(storage.Emit) error) error {
	task := progress.Start(progress.Named(ctx, "EXPORT"), 0, "rows")
	defer task.End()
	err := rows(func(batch arrow.RecordBatch) error {
		task.Add(batch.NumRows())
		return w.write(ctx, batch)
	})
	if err != nil {
		return err
	}
	if w.file == nil && len(w.keys) == 0 { // A file of no rows still tells other readers the columns.
		if err := w.startFile(nil); err != nil {
			return err
		}
	}
	if err := errors.Join(w.finishFile(), w.manifest.write(w.draft)); err != nil {
		return err
	}
	return w.draft.Publish(ctx)
}

func (w *writer) write(ctx context.Context, batch arrow.RecordBatch) error {
	var columns []arrow.Array
	for _, position := range w.manifest.stored() {
		columns = append(columns, batch.Column(position))
	}
	partition, rows := make([]value.Value, len(w.keys)), int(batch.NumRows())
	within := func(row int) bool {
		for level, key := range w.manifest.Keys {
			partition[level] = storage.ValueAt(batch.Column(key), row)
		}
		return w.file != nil && slices.Equal(partition, w.partition)
	}
	var to int
	for from := 0; from < rows; from = to {
		if !within(from) {
			if err := errors.Join(w.finishFile(), context.Cause(ctx)); err != nil {
				return err
			}
			if err := w.startFile(partition); err != nil {
				return err
			}
		}
		for to = from + 1; to < rows && within(to); {
			to++
		}
		if err := w.encoder.write(columns, from, to); err != nil {
			return err
		}
	}
	w.Rows += uint64(rows)
	return nil
}

func (w *writer) startFile(partition []value.Value) error {
	if w.Files++; w.Files > MaxPartitions {
		return ErrTooManyPartitions
	}
	w.partition = slices.Clone(partition)
	for level, v := range partition {
		w.partition[level].Text = strings.Clone(v.Text)
		if !v.Null && v.Text == "" && w.keys[level].Type.IsText() {
			w.EmptyKey = w.keys[level].Name
		}
	}
	name, err := partitionPath(w.keys, partition)
	if err != nil {
		return err
	}
	if w.file, err = w.draft.Create(name + w.manifest.extension()); err != nil {
		return err
	}
	w.buffer.Reset(w.file)
	if fields := w.manifest.fields(w.manifest.stored()); w.manifest.Format == parquetFormat {
		w.encoder, err = newParquetEncoder(w.buffer, fields, w.manifest.Options)
	} else {
		w.encoder, err = newTextEncoder(w.buffer, fields, w.manifest.Options)
	}
	return err
}

func (w *writer) finishFile() error {
	if w.file == nil {
		return nil
	}
	file := w.file
	w.file = nil
	return errors.Join(w.encoder.finish(), w.buffer.Flush(), file.Close())
}
