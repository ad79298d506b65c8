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
	"regexp"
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
	format, err := options.FormatOf(name, content)
	if err != nil {
		return storage.Source{}, err
	}
	if format == "parquet" {
		return openParquet(ctx, content)
	}
	table, err := gridOf(ctx, content, format, options)
	if err != nil {
		return storage.Source{}, err
	}
	return table.source(ctx, options)
}

func gridOf(ctx context.Context, content *io.SectionReader, format string, options Options) (*grid, error) {
	switch format {
	case "xlsx":
		return workbookGrid(ctx, content, options)
	case "xls":
		return nil, sqlerr.Unsupported("workbooks in the old xls format, or with a password: save it as xlsx or CSV")
	case "json":
		return jsonGrid(ctx, textFile{content, options.Charset}, options)
	default:
		return csvGrid(ctx, textFile{content, options.Charset}, options)
	}
}

// FormatOf returns csv, json, parquet, xlsx or xls: as the option says, or else the file's start or its name.
func (o *Options) FormatOf(name string, content *io.SectionReader) (string, error) {
	if o.Format != "" {
		return o.Format, nil
	}
	if o.JSONPath != nil {
		return "json", nil
	}
	stream, err := textFile{content, ""}.open()
	if err != nil {
		return "", err
	}
	head := make([]byte, 64)
	size, _ := io.ReadFull(stream, head) // Whatever stops this read stops the next as well.
	head = head[:size]
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	switch {
	case bytes.HasPrefix(head, []byte("PAR1\x15")) || extension == ".parquet":
		return "parquet", nil
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return "xls", nil
	case bytes.HasPrefix(head, []byte("PK\x03\x04")) || extension == ".xlsx":
		return "xlsx", nil
	case extension == ".json" || extension == ".jsonl" || extension == ".ndjson" || jsonStart.Match(head):
		return "json", nil
	default:
		return "csv", nil
	}
}

var jsonStart = regexp.MustCompile(`^\x{feff}?\s*(\[\s*)?\{\s*"`)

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
