package files

import (
	"fmt"
	"os"
	"strings"
	"time"

	"bourse/ingest/decode"
	"bourse/plan/value"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/jsonrows"
	"bourse/storage/tabular/spelling"
)

// readLines adds to g the whole records that follow the cursor of a plain text file.
func (r *follower) readLines(f *followed, s *sighting, g *gathering, file *os.File, isJSON bool) {
	p, err := r.load(f, file)
	if err != nil {
		s.note(err)
		return
	}
	if s.stuckAt != p.before.Offset || s.stuckSince.IsZero() {
		s.stuckAt, s.stuckSince = p.before.Offset, time.Now()
	}
	rested, first := time.Since(s.since), len(g.records)
	p.final = p.atEnd && r.options.lastLineWait > 0 && rested >= r.options.lastLineWait
	p.impatient = time.Since(s.stuckSince) >= settled
	if isJSON {
		s.fault = p.decodeJSON(r, g)
	} else {
		s.fault = p.decodeCSV(r, g)
	}
	if s.spent = p.spent && s.fault == nil; s.fault != nil || p.after.Offset == p.before.Offset {
		s.unfinished = p.impatient && p.text != "" && !p.spent && (isJSON || !strings.HasSuffix(p.text, "\n"))
		s.idle = p.impatient && rested >= max(settled, r.options.lastLineWait)
		return
	}
	s.stuckSince, s.unfinished = time.Time{}, false
	r.advance(f, g, stretch{first: first, cursorAfter: p.cursorAfter}, p.after)
	g.size, g.full = g.size+p.after.Offset-p.before.Offset, !p.atEnd
}

// entry is a record of a piece. It has cells for a mapping unless it has a fault.
type entry struct {
	decode.Record
	end     delimited.Start
	mapping *decode.Mapping
	cells   []string
}

// scan gives visit a piece's whole records, and returns where the last ends.
type scan func(visit func(entry)) delimited.Start

// decode adds the piece's records to g, and moves p.after past them. An error is a fault of the file, such as a
// wrong header, that an option or a correction can mend. Nothing is then taken from it.
func (p *piece) decode(r *follower, g *gathering, usualMark spelling.Mark, each scan) error {
	each(func(e entry) {
		if e.Fault == nil {
			p.after.Learn(e.mapping, e.cells)
		}
	})
	p.after.Keep(p.before.Habits)
	style, values := p.after.Style(r.options.Style, usualMark), make([]value.Value, len(r.table.Columns))
	convert := func(e *entry) (row []value.Value) {
		if e.Fault == nil {
			row = values[:len(e.mapping.Fields)]
			e.Fault = e.mapping.Convert(e.cells, &style, row)
		}
		return row
	}
	if !p.after.Stored {
		var doubts decode.Doubts
		each(func(e entry) {
			convert(&e)
			doubts.Add(e.Line, e.Fault)
		})
		if err := doubts.Err(); err != nil {
			return err
		}
	}
	end := each(func(e entry) {
		row := convert(&e)
		p.add(g, e, row)
	})
	if len(p.ends) == 0 && p.before.Layout == nil {
		// The layout is not final without a row, so the header is read again with the first.
		p.after = p.before
		return p.checkLength(end)
	}
	if p.after.Head.End == 0 && len(p.ends) > 0 {
		p.after.Head = p.fingerprintAt(p.ends[0].At)
	}
	p.after = p.cursorAt(end)
	return p.checkLength(end)
}

func (p *piece) add(g *gathering, e entry, row []value.Value) {
	g.add(e.Record, e.mapping, row)
	p.ends, p.after.Stored = append(p.ends, e.end), p.after.Stored || e.Fault == nil
}

// checkLength refuses a line so long that a whole piece does not reach its end.
func (p *piece) checkLength(end delimited.Start) error {
	if p.atEnd || p.after.Offset > p.before.Offset {
		return nil
	}
	return fmt.Errorf("line %d: %w", end.Lines+1, delimited.ErrLongRow)
}

// decodeJSON is decode for objects.
func (p *piece) decodeJSON(r *follower, g *gathering) error {
	start, objects := p.start(), decode.NewObjects(r.table)
	if top := (jsonrows.Scanner{Text: p.text}); p.before.Offset == 0 && p.atEnd && top.Next() && top.Spent() {
		members, _ := jsonrows.Members(nil, top.Record) // A bad object is rejected below.
		if err := r.options.CheckWrapper(members, r.options.Expects(r.table)); err != nil {
			return err
		}
	}
	p.after.JSON = true
	return p.decode(r, g, spelling.Point, func(visit func(entry)) delimited.Start {
		s := jsonrows.Scanner{Text: p.text, Final: p.final, At: start.At, Lines: start.Lines, InArray: p.before.InArray}
		for s.Next() {
			e := entry{Record: decode.Record{Line: s.Line, Text: s.Record}, end: delimited.Start{At: s.At, Lines: s.Lines}}
			if e.mapping, e.cells, e.Fault = objects.Cells(s.Record); !p.charset.Valid(s.Record) {
				e.Fault = p.charset.Fault()
			}
			visit(e)
		}
		p.after.InArray, p.spent = s.InArray, p.atEnd && s.Spent()
		return delimited.Start{At: s.At, Lines: s.Lines}
	})
}
