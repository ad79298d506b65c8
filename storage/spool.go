package storage

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"

	"bourse/sqlerr"
)

const (
	// spoolMemory is how many bytes of batches a spool keeps before it starts a file.
	spoolMemory = 4 << 20
	// residentMemory is how many more it keeps after UseMemory.
	residentMemory = 128 << 20
	fileBuffer     = 64 << 10
)

// ErrSpillLimit refuses temporary rows for which there is no room.
var ErrSpillLimit = sqlerr.New(sqlerr.DiskFull, "The statement's temporary rows need more disk than is free, or than --spill-limit allows")

// Spool keeps batches to be read again: the first few megabytes in memory, and the rest in a file that has no name,
// so that a crash leaves nothing behind. One goroutine appends; any number may read its sources.
type Spool struct {
	// Limit, unless it is 0, bounds the bytes of the file.
	Limit int64

	dir    string
	fields []Field
	schema *arrow.Schema
	rows   int64
	bytes  int64

	held      []arrow.RecordBatch
	heldBytes int64

	file     *os.File
	buffered *bufio.Writer
	writer   *ipc.Writer
	// fileBytes is where the last whole batch ends.
	fileBytes int64
}

// NewSpool returns an empty spool, whose file will be in dir.
func NewSpool(dir string, fields []Field) *Spool {
	return &Spool{dir: dir, fields: fields, schema: Schema(fields)}
}

// Append adds a batch. It is an Emit.
func (s *Spool) Append(batch arrow.RecordBatch) error {
	if err := CheckBatch(batch, s.schema); err != nil || batch.NumRows() == 0 {
		return err
	}
	CountNulls(batch)
	own := array.NewRecordBatch(s.schema, batch.Columns(), batch.NumRows())
	size := columnOverhead + SizeOf(own)
	if s.file == nil && s.heldBytes+size <= spoolMemory {
		s.held, s.heldBytes = append(s.held, own), s.heldBytes+size
	} else {
		defer own.Release()
		if s.Limit > 0 && s.fileBytes > s.Limit {
			return ErrSpillLimit
		}
		if err := s.spill(own); errors.Is(err, syscall.ENOSPC) {
			return ErrSpillLimit
		} else if err != nil {
			return fmt.Errorf("cannot write temporary rows: %w", err)
		}
	}
	s.rows, s.bytes = s.rows+batch.NumRows(), s.bytes+size
	return nil
}

func (s *Spool) spill(batch arrow.RecordBatch) error {
	if s.file == nil {
		if err := s.startFile(); err != nil {
			return err
		}
	}
	if err := errors.Join(s.writer.Write(batch), s.buffered.Flush()); err != nil {
		return err
	}
	end, err := s.file.Seek(0, io.SeekCurrent)
	s.fileBytes = max(s.fileBytes, end)
	return err
}

func (s *Spool) startFile() error {
	file, err := os.CreateTemp(s.dir, "spool-*")
	if err != nil {
		return err
	}
	s.file, s.buffered = file, bufio.NewWriterSize(file, fileBuffer)
	s.writer = ipc.NewWriter(s.buffered, ipc.WithSchema(s.schema))
	return os.Remove(file.Name())
}

// UseFile keeps further batches out of memory, for a statement that has many spools.
func (s *Spool) UseFile() { s.heldBytes = spoolMemory }

// UseMemory keeps many more batches out of the file, for rows whose buffers are held in memory anyway.
func (s *Spool) UseMemory() { s.heldBytes -= residentMemory }

// Rows returns how many rows have been appended.
func (s *Spool) Rows() int64 { return s.rows }

// Source returns the rows appended so far, in order. It can be read until Close.
func (s *Spool) Source() Source {
	held, file, fileBytes := s.held, s.file, s.fileBytes
	split := func(ctx context.Context, emit Emit) error {
		unlessCancelled := func(batch arrow.RecordBatch) error {
			if err := context.Cause(ctx); err != nil {
				return err
			}
			return emit(batch)
		}
		for _, batch := range held {
			if err := unlessCancelled(batch); err != nil {
				return err
			}
		}
		if fileBytes == 0 {
			return nil
		}
		return readBatches(io.NewSectionReader(file, 0, fileBytes), unlessCancelled)
	}
	return Source{Fields: s.fields, Splits: []Split{split}, Ordered: true, Rows: s.rows, Bytes: s.bytes, InMemory: fileBytes == 0}
}

func readBatches(stream io.Reader, emit Emit) error {
	reader, err := ipc.NewReader(bufio.NewReaderSize(stream, fileBuffer))
	if err != nil {
		return err
	}
	defer reader.Release()
	for reader.Next() {
		if err := emit(reader.RecordBatch()); err != nil {
			return err
		}
	}
	return reader.Err()
}

// Close frees the spool's memory and file.
func (s *Spool) Close() {
	if s.file != nil {
		_ = s.file.Close() // Nothing in it is wanted any more.
	}
	s.held = nil
}
