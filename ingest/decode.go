package ingest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/spelling"
)

// maxStrayLines that fit no layout are rejects. More are a file of another kind, which is held back whole.
const maxStrayLines = 20

// decode adds the piece's whole records to g, and moves p.after past them. An error is a fault of the file, such as a
// wrong header, that an option or a correction can mend. Nothing is then taken from it.
func (p *piece) decode(r *fileReader, g *gathering) error {
	start := p.start()
	p.first = len(g.records)
	if p.after.Layout == nil {
		layout, rows, found := p.findLayout(r)
		if !found {
			return p.rejectStrays(r, g, start)
		}
		p.after.Layout, start = layout, delimited.Start{At: rows.At, Lines: start.Lines + rows.Lines}
	}
	m, err := r.mappingOf(p.after.Layout)
	if err != nil || !g.admits(m) {
		return err
	}
	if err := p.learn(r, m, start); err != nil {
		return err
	}
	style, row := p.after.style(r.options.Style, p.after.Layout.UsualMark()), make([]value.Value, len(m.fields))
	end := p.each(start, r.options.Totals, func(s *delimited.Scanner, cells []string, fault error) {
		if fault == nil {
			fault = m.convert(cells, &style, row)
		}
		if fault == nil {
			g.builder.Append(row...)
			p.after.Stored = true
		}
		p.add(g, s, fault)
	})
	if len(p.marks) == 0 && p.before.Layout == nil {
		// The layout is not final without a row, so the header is read again with the first.
		p.after = p.before
		return p.checkLength(end)
	}
	if p.after.Head.End == 0 && len(p.marks) > 0 {
		p.after.Head = p.fingerprintAt(p.marks[0].end.At)
	}
	p.after = p.cursorAt(end)
	return p.checkLength(end)
}

func (p *piece) add(g *gathering, s *delimited.Scanner, fault error) {
	g.records = append(g.records, record{s.Record.Text, fault})
	p.marks = append(p.marks, mark{s.Line, delimited.Start{At: s.At, Lines: s.Lines}})
}

// checkLength refuses a line so long that a whole piece does not reach its end.
func (p *piece) checkLength(end delimited.Start) error {
	if p.atEnd || p.after.Offset > p.before.Offset {
		return nil
	}
	return fmt.Errorf("line %d: %w", end.Lines+1, delimited.ErrLongRow)
}

// each gives visit every whole record that is a row or a fault, and returns where the last record ends.
func (p *piece) each(start delimited.Start, totals delimited.Totals, visit func(*delimited.Scanner, []string, error)) delimited.Start {
	layout := p.after.Layout
	s := delimited.Scanner{Text: p.text, Separator: layout.Separator, Final: p.final, At: start.At, Lines: start.Lines}
	for s.Next() || p.giveUpOnQuote(&s) {
		cells, fault := layout.Row(&s.Record, totals)
		if !p.charset.Valid(s.Record.Text) {
			fault = p.charset.Fault()
		}
		if cells != nil || fault != nil {
			visit(&s, cells, fault)
		}
	}
	return delimited.Start{At: s.At, Lines: s.Lines}
}

// giveUpOnQuote takes a line whose quote stays open as a bad one, if whole rows have piled up behind it.
func (p *piece) giveUpOnQuote(s *delimited.Scanner) bool {
	lineEnd := strings.IndexAny(s.Text[s.At:], "\r\n")
	if !p.impatient || lineEnd < 0 {
		return false
	}
	for behind := (delimited.Scanner{Text: s.Text[s.At+lineEnd:], Separator: s.Separator}); behind.Next(); {
		if len(behind.Cells) >= p.after.Layout.Width && behind.Record.Text != "" {
			s.Final = true
			defer func() { s.Final = false }()
			return s.Next()
		}
	}
	return false
}

// learn finds the file's habits. If the file has given no row yet, and most lines have a fault that one option mends,
// it returns that fault: rejects could not be loaded again.
func (p *piece) learn(r *fileReader, m *mapping, start delimited.Start) error {
	p.each(start, r.options.Totals, func(_ *delimited.Scanner, cells []string, fault error) {
		if fault == nil {
			p.after.learn(m, cells)
		}
	})
	if p.after.keep(p.before.habits); p.after.Stored {
		return nil
	}
	style, row := p.after.style(r.options.Style, p.after.Layout.UsualMark()), make([]value.Value, len(m.fields))
	var first error
	balance := 0
	p.each(start, r.options.Totals, func(s *delimited.Scanner, cells []string, fault error) {
		if fault == nil {
			fault = m.convert(cells, &style, row)
		}
		if _, doubt := errors.AsType[spelling.Doubt](fault); !doubt && sqlerr.CodeOf(fault) != sqlerr.InvalidCharacters {
			balance--
		} else if balance++; first == nil {
			first = fmt.Errorf("line %d: %w", s.Line, fault)
		}
	})
	if balance > 0 {
		return first
	}
	return nil
}

func (p *piece) findLayout(r *fileReader) (*delimited.Layout, delimited.Start, bool) {
	names := writable(r.table, true)
	widths := []int{len(names), len(writable(r.table, false))}
	if r.options.columns != nil {
		names, widths = r.options.columns, []int{len(r.options.columns)}
	}
	hints := r.options.Hints
	hints.Skip = max(hints.Skip-int(p.before.Lines), 0)
	layout, start, found := delimited.Match(p.text, p.final, hints, names, widths)
	if !found && p.impatient { // Look past a quote that stays open.
		layout, start, found = delimited.Match(p.text[:strings.LastIndexAny(p.text, "\r\n")+1], true, hints, names, widths)
	}
	for i, name := range layout.Names {
		layout.Names[i] = strings.Clone(name)
	}
	return &layout, start, found
}

func (r *fileReader) mappingOf(layout *delimited.Layout) (*mapping, error) {
	names := r.options.columns
	switch all := writable(r.table, true); {
	case names != nil:
	case layout.Names != nil:
		return mapHeader(r.table, layout.Names)
	case layout.Width == len(writable(r.table, false)):
		names = writable(r.table, false)
	default:
		names = all[:min(len(all), layout.Width)] // The table may have gained columns since.
	}
	if len(names) != layout.Width {
		return nil, sqlerr.New(sqlerr.ValueCount, "its rows have %d fields, for %d columns: correct it, or set the option columns",
			layout.Width, len(names))
	}
	return mapListed(r.table, names)
}

// rejectStrays rejects the lines at the top of a file in which neither a header nor a row has been found.
func (p *piece) rejectStrays(r *fileReader, g *gathering, start delimited.Start) error {
	names := writable(r.table, true)
	if r.options.columns != nil {
		names = r.options.columns
	}
	fault := sqlerr.New(sqlerr.ValueCount, "expected a header with the columns' names, or %d fields", len(names))
	var strays []delimited.Scanner
	s := delimited.Scanner{Text: p.text, Separator: delimited.NoSeparator, Final: p.final, At: start.At, Lines: start.Lines}
	for len(strays) <= maxStrayLines && s.Next() {
		if strings.Count(s.Record.Text, `"`)%2 != 0 && p.atEnd && !p.final {
			break // It may be the start of a row with a line break in it.
		}
		if s.Line > int64(r.options.Skip) && delimited.Trim(s.Record.Text) != "" {
			strays = append(strays, s)
		}
	}
	switch {
	case len(strays) == 0:
		return p.checkLength(start)
	case slices.ContainsFunc(strays, func(s delimited.Scanner) bool {
		return !p.charset.Valid(s.Record.Text) || strings.Contains(s.Record.Text, "\x00")
	}):
		return p.charset.Fault()
	case len(strays) > maxStrayLines:
		return fmt.Errorf("line %d: %w: correct it, or set the option columns, separator or skip", strays[0].Line, fault)
	}
	for i := range strays {
		p.add(g, &strays[i], fault)
	}
	p.after = p.cursorAt(p.marks[len(p.marks)-1].end)
	return nil
}
