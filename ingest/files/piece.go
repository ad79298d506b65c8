package files

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding"

	"bourse/storage/tabular/delimited"
)

// piece is the text that follows a cursor, and the records found in it.
type piece struct {
	before, after cursor
	// raw is the bytes of the file, of which the first lead come before the cursor.
	raw     []byte
	lead    int
	charset delimited.Charset
	text    string
	// atEnd is whether it reaches the file's end, and final whether a last line with no line end is to be taken.
	atEnd, final bool
	// impatient is set once an open quote has had its time to be closed.
	impatient bool
	// spent is set if all that follows the last record is JSON's punctuation.
	spent bool

	// ends has where each record ends in text.
	ends []delimited.Start
}

// load reads what follows a file's cursor, together with the last bytes before it. Those show, in the same read,
// that the file has not been replaced since it was tracked.
func (r *follower) load(f *followed, file *os.File) (*piece, error) {
	p := &piece{before: f.cursorOrNew()}
	waiting := f.Info.Size() - p.before.Offset
	p.lead, p.atEnd = int(min(p.before.Offset, fingerprintBytes)), waiting <= stepBytes
	p.raw = make([]byte, p.lead+int(min(max(waiting, 0), stepBytes)))
	head := make([]byte, min(f.Info.Size(), 4))
	_, err := file.ReadAt(p.raw, p.before.Offset-int64(p.lead))
	if err == nil {
		_, err = file.ReadAt(head, 0)
	}
	if errors.Is(err, io.EOF) || err == nil && fingerprintOf(p.raw[:p.lead], p.before.Offset) != p.before.Tail {
		return nil, errMoving
	} else if err != nil {
		return nil, err
	}
	p.after, p.charset = p.before, r.options.Charset.Of(head)
	text, err := p.charset.Encoding().NewDecoder().Bytes(p.raw[p.lead:])
	p.text = string(text)
	return p, err
}

// start returns where the piece's first line starts: past the second half of a CRLF that a read has cut in two.
func (p *piece) start() delimited.Start {
	start := delimited.Start{Lines: p.before.Lines}
	if strings.HasPrefix(p.text, "\n") && bytes.HasSuffix(p.raw[:p.lead], p.encoded("\r")) {
		start.At = 1
	} else if p.before.Layout != nil && bytes.HasSuffix(p.raw[:p.lead], p.encoded(`"`)) && strings.IndexAny(p.text, "\r\n") == 0 {
		start.Lines-- // It ends a line that has been counted.
	}
	return start
}

func (p *piece) encoded(text string) []byte {
	raw, _ := encoding.ReplaceUnsupported(p.charset.Encoding().NewEncoder()).Bytes([]byte(text))
	return raw
}

// rawEnd returns where in raw the text up to the end of a record ends.
func (p *piece) rawEnd(at int) int {
	if p.charset == "" {
		return p.lead + at
	}
	if at == len(p.text) && at > 0 && !p.after.JSON && p.text[at-1] != '\n' && p.text[at-1] != '\r' {
		return len(p.raw)
	}
	// In every character set, a line end is one code unit that is never part of another character.
	lf, cr := p.encoded("\n"), p.encoded("\r")
	end := p.lead
	for left := strings.Count(p.text[:at], "\n") + strings.Count(p.text[:at], "\r"); left > 0; end += len(lf) {
		if unit := p.raw[end : end+len(lf)]; bytes.Equal(unit, lf) || bytes.Equal(unit, cr) {
			left--
		}
	}
	rest := p.text[strings.LastIndexAny(p.text[:at], "\r\n")+1 : at]
	return min(end+len(p.encoded(rest)), len(p.raw))
}

func (p *piece) fingerprintAt(at int) fingerprint {
	end := p.rawEnd(at)
	return fingerprintOf(p.raw[:end], p.before.Offset+int64(end-p.lead))
}

// cursorAt returns the cursor of a file that has been read up to end.
func (p *piece) cursorAt(end delimited.Start) cursor {
	c := p.after
	c.Tail = p.fingerprintAt(end.At)
	c.Offset, c.Lines = c.Tail.End, end.Lines
	if c.Head.End > c.Offset {
		c.Head = fingerprint{}
	}
	return c
}

// cursorAfter returns the cursor once some of the piece's records are stored.
func (p *piece) cursorAfter(records int) cursor {
	if records <= 0 {
		return p.before
	}
	return p.cursorAt(p.ends[records-1])
}
