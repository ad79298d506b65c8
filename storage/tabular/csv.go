package tabular

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"io"
	"strings"
	"unicode/utf8"

	"bourse/sqlerr"
	"bourse/storage/tabular/delimited"
)

// csvFile is a delimited file whose layout is known.
type csvFile struct {
	textFile
	layout  delimited.Layout
	start   delimited.Start
	options Options
}

var checksumSeed = maphash.MakeSeed()

func csvGrid(ctx context.Context, file textFile, options Options) (*grid, error) {
	stream, err := file.open()
	if err != nil {
		return nil, err
	}
	chunks := chunker{in: stream}
	if err := chunks.fill(); err != nil {
		return nil, err
	}
	f := &csvFile{textFile: textFile{file.content, stream.charset}, options: options}
	if err := f.sniff(chunks.next); err != nil {
		return nil, err
	}
	table := &grid{names: make([]string, f.layout.Width), headed: f.layout.Names != nil, usualMark: f.layout.UsualMark()}
	copy(table.names, f.layout.Names)
	if !stream.verbatim {
		table.parts = []part{f.readAll}
		return table, nil
	}
	return table, chunks.each(ctx, f.start, f.layout.Separator, func(c chunk) error {
		table.parts = append(table.parts, f.partAt(c))
		return nil
	})
}

func (f *csvFile) sniff(top chunk) (err error) {
	text := f.withoutFooter(top)
	if head := text[:min(len(text), 8)]; strings.Count(head, "\x00") > 2 { // UTF-16 without its mark
		return atLine(1, f.charset.Fault())
	}
	if !top.last && !strings.ContainsAny(text, "\r\n") {
		return atLine(1, delimited.ErrLongRow)
	}
	if f.options.Expected == nil {
		f.layout, f.start, err = delimited.Sniff(text, top.last, f.options.Hints)
	} else {
		f.layout, f.start, err = f.options.Expected.Find(text, top.last, f.options.Hints)
	}
	if err != nil {
		return cmp.Or(f.checkText(chunk{text: text[:strings.LastIndexByte(text, '\n')+1]}), err)
	}
	for i, name := range f.layout.Names {
		f.layout.Names[i] = strings.Clone(name)
	}
	return f.checkText(chunk{text: text[:f.start.At]})
}

// partAt returns a part that reads a chunk again, without holding its text meanwhile.
func (f *csvFile) partAt(c chunk) part {
	size, checksum := len(c.text), maphash.String(checksumSeed, c.text)
	c.text = ""
	return func(_ context.Context, visit visitor) error {
		raw := make([]byte, size)
		if _, err := io.ReadFull(io.NewSectionReader(f.content, c.offset, int64(size)), raw); err != nil ||
			maphash.Bytes(checksumSeed, raw) != checksum {
			return errChanged
		}
		return f.read(chunk{asText(raw), c.offset, c.lines, c.last}, visit)
	}
}

func (f *csvFile) readAll(ctx context.Context, visit visitor) error {
	stream, err := f.open()
	if err != nil {
		return err
	}
	chunks := chunker{in: stream}
	return chunks.each(ctx, f.start, f.layout.Separator, func(c chunk) error { return f.read(c, visit) })
}

func (f *csvFile) read(c chunk, visit visitor) error {
	c.text = f.withoutFooter(c)
	valid := f.charset.Valid(c.text)
	s := delimited.Scanner{Text: c.text, Separator: f.layout.Separator, Final: true, Lines: c.lines}
	for s.At < len(c.text) {
		before := s.At
		s.Next()
		invalid := !valid && !f.charset.Valid(s.Record.Text)
		if !invalid && c.last && len(c.text)-before < footnoteBytes && f.layout.IsFootnote(&s.Record) && f.onlyNotes(c.text[s.At:]) {
			break
		}
		cells, err := f.layout.Row(&s.Record, f.options.Totals)
		if sqlerr.CodeOf(err) == sqlerr.TooFewFields || sqlerr.CodeOf(err) == sqlerr.TooManyFields {
			err = fmt.Errorf("%w: correct the line, or set the option separator, skip or footer", err)
		}
		if invalid {
			err = f.charset.Fault()
		}
		if err != nil {
			cells = s.Cells
		} else if cells == nil {
			continue
		}
		if err := visit(Record{Line: s.Line, Text: s.Record.Text, Cells: cells, Fault: err, Unended: !s.Ended}); err != nil {
			return atLine(s.Line, err)
		}
	}
	return nil
}

// footnoteBytes is how near the end a remark must be to be left out.
const footnoteBytes = 4 << 10

func (f *csvFile) onlyNotes(text string) bool {
	for s := (delimited.Scanner{Text: text, Separator: f.layout.Separator, Final: true}); s.Next(); {
		if cells, err := f.layout.Row(&s.Record, f.options.Totals); (cells != nil || err != nil) && !f.layout.IsFootnote(&s.Record) {
			return false
		}
	}
	return true
}

func (f *csvFile) withoutFooter(c chunk) string {
	for i := 0; c.last && i < f.options.Footer; i++ {
		c.text = strings.TrimRight(c.text, " \t\r\n,;|")
		c.text = c.text[:strings.LastIndexAny(c.text, "\r\n")+1]
	}
	return c.text
}

func (f *csvFile) checkText(c chunk) error {
	if f.charset.Valid(c.text) {
		return nil
	}
	bad := strings.IndexRune(c.text, utf8.RuneError)
	return atLine(c.lines+1+delimited.CountLines(c.text[:bad]), f.charset.Fault())
}
