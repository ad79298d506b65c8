// Package tabular reads a file that holds a table: CSV and its relatives, JSON, Parquet or a workbook. It finds the
// layout and exact types from all of the file, and where two readings are possible it names the option that decides.
package tabular

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/sqlerr"
	"bourse/storage"
)

// MaxColumns is the most columns that a file may have.
const MaxColumns = 4096

// File is the part of *os.File that Open needs.
type File interface {
	io.ReaderAt
	Stat() (fs.FileInfo, error)
}

// Open reads all of file once, to check it and to find its columns. The source's splits read it again, so it must stay
// open while they run. They are in the file's order, and Rows is exact.
func Open(ctx context.Context, file File, options Options) (storage.Source, error) {
	info, err := file.Stat()
	if err != nil {
		return storage.Source{}, err
	}
	if !info.Mode().IsRegular() {
		return storage.Source{}, sqlerr.New(sqlerr.CannotReadFile, "%s is not a regular file, and so cannot be read twice", info.Name())
	}
	source, err := open(ctx, io.NewSectionReader(file, 0, info.Size()), info.Name(), options)
	for i, split := range source.Splits {
		source.Splits[i] = func(ctx context.Context, emit storage.Emit) error {
			var refused error
			err := split(ctx, func(batch arrow.RecordBatch) error {
				refused = emit(batch)
				return refused
			})
			return cmp.Or(refused, inFile(ctx, info.Name(), err))
		}
	}
	source.Ordered, source.OrderedIfCopied = len(source.Splits) <= 1, true
	return source, inFile(ctx, info.Name(), err)
}

func open(ctx context.Context, content *io.SectionReader, name string, options Options) (storage.Source, error) {
	head := make([]byte, min(content.Size(), 64))
	if _, err := content.ReadAt(head, 0); err != nil && !errors.Is(err, io.EOF) {
		return storage.Source{}, err
	}
	var table *grid
	var err error
	switch cmp.Or(options.Format, formatOf(name, head)) {
	case "parquet":
		return openParquet(content)
	case "xlsx":
		table, err = workbookGrid(ctx, content, options)
	case "xls":
		err = sqlerr.Unsupported("workbooks in the old xls format, or with a password: save it as xlsx or CSV")
	case "json":
		table, err = jsonGrid(ctx, textFile{content, options.Charset})
	default:
		table, err = csvGrid(ctx, textFile{content, options.Charset}, options)
	}
	if err != nil {
		return storage.Source{}, err
	}
	return table.source(ctx, options)
}

func formatOf(name string, head []byte) string {
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	switch {
	case bytes.HasPrefix(head, []byte("PAR1\x15")) || extension == ".parquet":
		return "parquet"
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return "xlsx"
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return "xls"
	case extension == ".json" || extension == ".jsonl" || extension == ".ndjson" || bytes.HasPrefix(head, []byte(`{"`)):
		return "json"
	default:
		return "csv"
	}
}

// inFile names the file in an error.
func inFile(ctx context.Context, name string, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case sqlerr.CodeOf(err) == sqlerr.Unknown:
		return sqlerr.New(sqlerr.CannotReadFile, "%s: %v", name, err)
	default:
		return sqlerr.New(sqlerr.CodeOf(err), "%s: %v", name, err)
	}
}

func atLine(line int64, err error) error { return fmt.Errorf("line %d: %w", line, err) }

var errChanged = errors.New("the file changed while it was being read")

// damagedOnPanic keeps a file from stopping the server. Libraries trust the offsets in it.
func damagedOnPanic(what string, err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("the %s is damaged (%v)", what, fault)
	}
}
