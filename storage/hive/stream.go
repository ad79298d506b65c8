package hive

import (
	"bytes"
	"io"
	"regexp"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/storage"
)

// Stream writes the content of one file, as an export would, to any writer.
type Stream struct{ encoder encoder }

// NewParquetStream starts a Parquet file.
func NewParquetStream(out io.Writer, fields []storage.Field) (Stream, error) {
	e, err := newParquetEncoder(out, fields, Options{Format: parquetFormat, Compression: "snappy"})
	return Stream{e}, err
}

// NewCSVStream starts a CSV file. One for a spreadsheet has an apostrophe before any text that could be a formula.
func NewCSVStream(out io.Writer, fields []storage.Field, forSpreadsheet bool) (Stream, error) {
	e, err := newTextEncoder(out, fields, Options{Format: csvFormat, Separator: ',', forSpreadsheet: forSpreadsheet})
	return Stream{e}, err
}

// Write adds a batch's rows.
func (s Stream) Write(batch arrow.RecordBatch) error {
	return s.encoder.write(batch.Columns(), 0, int(batch.NumRows()))
}

// Finish ends the file.
func (s Stream) Finish() error { return s.encoder.finish() }

var (
	formulaStart   = regexp.MustCompile(`^([\t\r\n]|[\s\pZ]*[-=+@－＝＋＠])`)
	negativeNumber = regexp.MustCompile(`^-\d+(\.\d+)?$`)
)

func defused(text []byte) []byte {
	startsPlainly := len(text) == 0 || text[0] >= 'A' && text[0] <= 'z' // Most text does, and is spared the patterns.
	if !startsPlainly && formulaStart.Match(text) && !negativeNumber.Match(text) {
		return append([]byte("'"), text...)
	}
	return text
}

// needsQuotes allows for spreadsheets that also split at semicolons or tabs.
func (o Options) needsQuotes(cell []byte) bool {
	return len(cell) == 0 || bytes.ContainsAny(cell, "\"\r\n") || bytes.IndexByte(cell, o.Separator) >= 0 ||
		o.forSpreadsheet && bytes.ContainsAny(cell, ";\t")
}
