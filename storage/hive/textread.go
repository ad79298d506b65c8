package hive

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/filetree"
)

const (
	longestRow = 64 << 20
	// batchBytes ends a batch of long rows early.
	batchBytes = 16 << 20
)

// textFile reads back exactly what textEncoder wrote. Package tabular is for files that people save: it trims cells,
// and takes the text NULL for a gap.
type textFile struct {
	Options
	file   filetree.Pinned
	fields []storage.Field
}

func (t textFile) read(ctx context.Context, emit storage.Emit) error {
	var in io.Reader = bufio.NewReaderSize(io.NewSectionReader(t.file, 0, t.file.Info.Size()), int(min(t.file.Info.Size(), 1<<20)))
	if t.Compression == "gzip" {
		var err error
		if in, err = gzip.NewReader(in); err != nil {
			return t.fault(1, err)
		}
	}
	records, split := bufio.NewScanner(in), t.splitJSON
	records.Buffer(nil, longestRow)
	if records.Split(t.nextRecord); t.Format == csvFormat {
		split = t.splitCSV
	}
	builder, row := storage.NewBuilder(t.fields), make([]value.Value, len(t.fields))
	number, size := 1, 0
	for ; records.Scan(); number++ {
		isHeader := number == 1 && t.Format == csvFormat && !t.NoHeader
		if err := split(records.Text(), row); err != nil {
			return t.fault(number, err)
		}
		if err := t.parse(row, isHeader); err != nil {
			return t.fault(number, err)
		}
		if !isHeader {
			builder.Append(row...)
		}
		if size += len(records.Bytes()); builder.Len() == storage.BatchRows || size > batchBytes {
			if size = 0; ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if err := builder.Flush(emit); err != nil {
				return err
			}
		}
	}
	if err := records.Err(); err != nil {
		return t.fault(number, err)
	}
	return builder.Flush(emit)
}

func (t textFile) parse(row []value.Value, isHeader bool) (err error) {
	for i, f := range t.fields {
		if isHeader && row[i].Text != f.Name {
			return fmt.Errorf("the header has '%.64s' in place of '%s'", row[i].Text, f.Name)
		} else if isHeader {
			continue
		}
		if row[i], err = parseCell(row[i], f.Type); err != nil {
			return fmt.Errorf("column '%s': %w", f.Name, err)
		}
	}
	return nil
}

func (t textFile) fault(record int, err error) error {
	return sqlerr.New(sqlerr.CannotReadFile, "%s: record %d: %v. If it has changed since EXPORT wrote it, delete %s to have the layout inferred",
		t.file.Path, record, err, manifestName)
}

// nextRecord is a bufio.SplitFunc.
func (t textFile) nextRecord(data []byte, atEnd bool) (int, []byte, error) {
	quoted, quotes := false, t.Format == csvFormat
	for i, c := range data {
		if c == '"' && quotes {
			quoted = !quoted
		} else if c == '\n' && !quoted {
			return i + 1, bytes.TrimSuffix(data[:i], []byte("\r")), nil
		}
	}
	if atEnd && len(data) > 0 {
		return 0, nil, errors.New("the file is cut short")
	}
	return 0, nil, nil
}

func (t textFile) splitCSV(record string, cells []value.Value) error {
	start, count, quoted := 0, 0, false
	for i := 0; i <= len(record); i++ {
		if i < len(record) && (record[i] != t.Separator || quoted) {
			quoted = quoted != (record[i] == '"')
			continue
		}
		if cell := record[start:i]; count < len(cells) {
			if cells[count] = (value.Value{Text: cell, Null: cell == ""}); len(cell) > 1 && cell[0] == '"' {
				cells[count].Text = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
			}
		}
		start, count = i+1, count+1
	}
	if count != len(cells) {
		return fmt.Errorf("there are %d fields, not %d", count, len(cells))
	}
	return nil
}

func (t textFile) splitJSON(record string, cells []value.Value) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal([]byte(record), &members); err != nil {
		return err
	}
	for i, f := range t.fields {
		raw, found := members[f.Name]
		delete(members, f.Name)
		switch cells[i] = value.OfText(string(raw)); {
		case found && f.Type.Kind == value.JSON:
		case !found || cells[i].Text == "null":
			cells[i] = value.NullValue
		case raw[0] == '"':
			if err := json.Unmarshal(raw, &cells[i].Text); err != nil {
				return err
			}
		}
	}
	if len(members) > 0 {
		return fmt.Errorf("there is no column '%.64s'", slices.Min(slices.Collect(maps.Keys(members))))
	}
	return nil
}
