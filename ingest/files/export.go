package files

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc64"
	"io"
	"os"
	"slices"

	"bourse/ingest"
	"bourse/ingest/decode"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage/filetree"
)

// maxExportBytes bounds the text of a mirror's records, which are held in memory.
const maxExportBytes = 1 << 30

// outline is a mirror's place: enough of a content to know it again, and to judge the next.
type outline struct {
	// Sum covers the files' bytes, and all that decides how they are read.
	Sum     uint64 `json:"sum"`
	Records int    `json:"records"`
	// Last is the checksum of the last record.
	Last    uint64 `json:"last"`
	Unended bool   `json:"unended,omitempty"`
}

// export is the whole content of a mirror's files.
type export struct {
	outline
	gathered gathering
	mapping  *decode.Mapping
	// hasFormerEnd is set if it ends with the record that the stored content ended with, and so is not cut short.
	hasFormerEnd bool
	// endsBadly is set if a file stops within a record that has a fault.
	endsBadly bool
}

// readExport returns nil if the table has the files' content already.
func (m *mirror) readExport(ctx context.Context, entries []filetree.Entry) (*export, error) {
	sum := crc64.New(checksumTable)
	_, _ = fmt.Fprint(sum, m.Options, m.Table.Fields())
	err := m.eachFile(entries, func(entry filetree.Entry, file *os.File) error {
		_, err := io.Copy(sum, io.NewSectionReader(file, 0, entry.Info.Size()))
		return err
	})
	if err != nil || sum.Sum64() == m.stored.Sum {
		return nil, err
	}
	e := &export{outline: outline{Sum: sum.Sum64()}, gathered: gathering{table: m.Table}}
	err = m.eachFile(entries, func(entry filetree.Entry, file *os.File) error {
		d, err := decode.Open(ctx, io.NewSectionReader(file, 0, entry.Info.Size()), entry.Path, m.Table, m.options.Options)
		if err != nil {
			return err
		}
		return e.take(ctx, entry.Path, d)
	})
	if e.Records = len(e.gathered.records); e.Records > 0 {
		e.Last = crc64.Checksum([]byte(e.gathered.records[e.Records-1].text), checksumTable)
		e.hasFormerEnd = e.Last == m.stored.Last
	}
	return e, err
}

// eachFile fails with errMoving if a file is not as it was listed, before or after its visit.
func (m *mirror) eachFile(entries []filetree.Entry, visit func(filetree.Entry, *os.File) error) error {
	seen := map[uint64]bool{}
	for _, entry := range entries {
		if seen[inodeOf(entry.Info)] { // A link such as latest.csv is no second file.
			continue
		}
		seen[inodeOf(entry.Info)] = true
		file, err := open(m.Files, entry)
		if err == nil {
			err = visit(entry, file)
			if info, _ := file.Stat(); info == nil || stampOf(info) != stampOf(entry.Info) {
				err = errMoving
			}
			_ = file.Close()
		}
		if errors.Is(err, errMoving) {
			return err
		} else if err != nil {
			return inFile(entry.Path, err)
		}
	}
	return nil
}

func (e *export) take(ctx context.Context, path string, d *decode.Document) error {
	g := &e.gathered
	if len(g.records) == 0 {
		e.mapping = d.Mapping
	} else if d.Records > 0 && !slices.Equal(e.mapping.Columns, d.Columns) {
		return sqlerr.New(sqlerr.ValueCount, "it fills other columns than %s does", g.stretches[0].path)
	}
	faults, lastIsBad := len(g.faults), false
	err := d.Each(ctx, func(r decode.Record, row []value.Value) error {
		g.add(r, d.Mapping, row)
		if g.size, lastIsBad = g.size+int64(len(r.Text)+1), r.Fault != nil; g.size > maxExportBytes {
			return sqlerr.New(sqlerr.PacketTooLarge, "a mirror may have %d MB of text at most", maxExportBytes>>20)
		}
		return nil
	})
	g.stretches = append(g.stretches, stretch{path: path, end: len(g.records)})
	e.Unended, e.endsBadly = e.Unended || d.Unended, e.endsBadly || d.Unended && lastIsBad
	if bad := g.faults[faults:]; err == nil && d.Records > 0 && int64(len(bad)) == d.Records {
		return fmt.Errorf("no row can be read, so the table keeps its own: line %d: %w", g.records[bad[0].Record].line, bad[0].Err)
	}
	return err
}

func (e *export) mirrorStep() *ingest.Step {
	step := e.gathered.step()
	if len(step.Changes) == 0 {
		columns := e.mapping.Columns
		step.Changes = []ingest.Change{{Columns: columns, Rows: ingest.RowsOf(ingest.FieldsOf(e.gathered.table, columns))}}
	}
	step.Changes[0].Action, step.Whole = ingest.Mirror, true
	step.PlaceAfter = func(int) ([]byte, error) { return json.Marshal(e.outline) }
	return step
}
