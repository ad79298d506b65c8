package files

import (
	"fmt"
	"slices"
	"strings"

	"bourse/ingest/decode"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/spelling"
)

// maxStrayLines that fit no layout are rejects. More are a file of another kind, which is held back whole.
const maxStrayLines = 20

// decodeCSV is decode for delimited text.
func (p *piece) decodeCSV(r *follower, g *gathering) error {
	start := p.start()
	if p.after.Layout == nil {
		layout, rows, found := p.findLayout(r)
		if !found {
			return p.rejectStrays(r, g, start)
		}
		p.after.Layout, start = layout, delimited.Start{At: rows.At, Lines: start.Lines + rows.Lines}
	}
	layout := p.after.Layout
	m, err := r.options.Map(r.table, layout.Names, layout.Width)
	if err != nil {
		return err
	}
	return p.decode(r, g, layout.UsualMark(), func(visit func(entry)) delimited.Start {
		s := delimited.Scanner{Text: p.text, Separator: layout.Separator, Final: p.final, At: start.At, Lines: start.Lines}
		for s.Next() || p.giveUpOnQuote(&s) || p.takeClosedLine(&s) {
			if layout.IsCredit(&s.Record) {
				continue
			}
			cells, fault := layout.Row(&s.Record, r.options.Totals)
			if !p.charset.Valid(s.Record.Text) {
				fault = p.charset.Fault()
			}
			if cells != nil || fault != nil {
				visit(entry{lineOf(&s, fault), endOf(&s), m, cells})
			}
		}
		return endOf(&s)
	})
}

func lineOf(s *delimited.Scanner, fault error) decode.Record {
	return decode.Record{Line: s.Line, Text: s.Record.Text, Fault: fault}
}

func endOf(s *delimited.Scanner) delimited.Start { return delimited.Start{At: s.At, Lines: s.Lines} }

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

// takeClosedLine takes a last line that lacks only its line end: it has all its fields, and the last is a number or a
// date whose quote is closed.
func (p *piece) takeClosedLine(s *delimited.Scanner) bool {
	if !p.impatient || !p.atEnd || !strings.HasSuffix(s.Text, `"`) {
		return false
	}
	last := *s
	if last.Final = true; !last.Next() || last.Ended || len(last.Cells) != p.after.Layout.Width {
		return false
	}
	cell := last.Cells[len(last.Cells)-1]
	_, isNumber := spelling.ScanNumber(cell)
	if _, isDate := spelling.ScanDate(cell); !isNumber && !isDate {
		return false
	}
	*s = last
	return true
}

func (p *piece) findLayout(r *follower) (*delimited.Layout, delimited.Start, bool) {
	expected := r.options.Expects(r.table)
	hints := r.options.Hints
	hints.Skip = max(hints.Skip-int(p.before.Lines), 0)
	layout, start, found := expected.Match(p.text, p.final, hints)
	if !found && p.impatient { // Look past a quote that stays open.
		layout, start, found = expected.Match(p.text[:strings.LastIndexAny(p.text, "\r\n")+1], true, hints)
	}
	for i, name := range layout.Names {
		layout.Names[i] = strings.Clone(name)
	}
	return &layout, start, found
}

// rejectStrays rejects the lines at the top of a file in which neither a header nor a row has been found.
func (p *piece) rejectStrays(r *follower, g *gathering, start delimited.Start) error {
	fault := r.options.Expects(r.table).Misfit()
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
		p.add(g, entry{Record: lineOf(&strays[i], fault), end: endOf(&strays[i])}, nil)
	}
	p.after = p.cursorAt(p.ends[len(p.ends)-1])
	return nil
}
