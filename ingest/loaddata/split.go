package loaddata

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"bourse/sqlerr"
)

// splitter cuts text into fields by MySQL's rules.
type splitter struct {
	in                      *bufio.Reader
	window                  []byte // what is buffered in `in`
	at                      int    // how much of window is used
	err                     error
	fieldEnd, lineEnd, head string
	quote, escape           int
	special                 [256]bool

	// text holds the fields of the current line, one after another.
	text      []byte
	lineEnded bool
}

// span is a field, as a part of splitter.text.
type span struct {
	start, end int
	null       bool
}

func newSplitter(r io.Reader, f Format) *splitter {
	s := &splitter{
		in:       bufio.NewReaderSize(r, 256<<10),
		fieldEnd: f.FieldsTerminatedBy, lineEnd: f.LinesTerminatedBy, head: f.LinesStartingBy,
		quote: characterOf(f.EnclosedBy), escape: characterOf(f.EscapedBy),
	}
	if s.lineEnd == s.fieldEnd {
		s.lineEnd = "" // A line then ends with its last column.
	}
	for _, clause := range []string{s.fieldEnd, s.lineEnd, f.EnclosedBy, f.EscapedBy} {
		if clause != "" {
			s.special[clause[0]] = true
		}
	}
	return s
}

// has reports whether n more bytes can be had, and makes them part of the window.
func (s *splitter) has(n int) bool { return s.at+n <= len(s.window) || s.refill(n) }

func (s *splitter) refill(n int) bool {
	if s.err == nil && len(s.text) > MaxLineBytes {
		s.err = sqlerr.New(sqlerr.PacketTooLarge,
			"A line is longer than %d MB: check LINES TERMINATED BY and ENCLOSED BY", MaxLineBytes>>20)
	}
	if s.err != nil {
		return false
	}
	_, _ = s.in.Discard(s.at)
	_, s.err = s.in.Peek(n)
	s.window, _ = s.in.Peek(s.in.Buffered())
	s.at = 0
	return len(s.window) >= n
}

// failure returns what stopped the input, unless that was its end.
func (s *splitter) failure() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

func (s *splitter) peek() int {
	if !s.has(1) {
		return absent
	}
	return int(s.window[s.at])
}

// take consumes token if it comes next.
func (s *splitter) take(token string) bool {
	if token == "" || s.peek() != int(token[0]) || !s.has(len(token)) || string(s.window[s.at:s.at+len(token)]) != token {
		return false
	}
	s.at += len(token)
	return true
}

// line returns up to limit fields of the next line, or none at the end of the input, and whether the line had more.
func (s *splitter) line(fields []span, limit int) (_ []span, more bool) {
	s.text, s.lineEnded = s.text[:0], false
	for s.head != "" && !s.take(s.head) && s.has(1) {
		s.at++
	}
	for len(fields) < limit && !s.lineEnded && s.has(1) {
		fields = append(fields, s.field())
	}
	return fields, !s.lineEnded && s.skipLine()
}

// skipLine passes the rest of a line, heeding escapes but not quotes, and reports whether there was any.
func (s *splitter) skipLine() (skipped bool) {
	for s.lineEnd != "" && s.has(1) {
		if s.peek() == s.escape && s.has(2) {
			s.at++
		} else if s.take(s.lineEnd) {
			break
		}
		s.at++
		skipped = true
	}
	return skipped
}

func (s *splitter) field() span {
	start, enclosed, sawNull := len(s.text), s.peek() == s.quote, false
	if enclosed {
		// The quote stays in the value unless it is closed.
		s.text = append(s.text, byte(s.quote))
		s.at++
	}
	for s.copyPlain(); s.has(1); s.copyPlain() {
		c := s.peek()
		if c == s.escape && s.has(2) && (s.escape != s.quote || int(s.window[s.at+1]) == s.escape) {
			sawNull = sawNull || s.window[s.at+1] == 'N'
			s.text = append(s.text, unescape(s.window[s.at+1]))
			s.at += 2
			continue
		}
		if !enclosed && s.takeEnd() {
			break
		}
		s.at++
		if enclosed && c == s.quote {
			if s.peek() == s.quote {
				s.at++
			} else if !s.has(1) || s.takeEnd() {
				return span{start + 1, len(s.text), sawNull && len(s.text) == start+2}
			}
		}
		s.text = append(s.text, byte(c))
	}
	text := s.text[start:]
	return span{start, len(s.text), sawNull && len(text) == 1 || s.quote != absent && bytes.Equal(text, []byte("NULL"))}
}

// copyPlain copies the bytes that cannot start anything special.
func (s *splitter) copyPlain() {
	end := s.at
	for end < len(s.window) && !s.special[s.window[end]] {
		end++
	}
	s.text = append(s.text, s.window[s.at:end]...)
	s.at = end
}

// takeEnd consumes the end of a line or of a field.
func (s *splitter) takeEnd() bool {
	s.lineEnded = s.take(s.lineEnd)
	return s.lineEnded || s.take(s.fieldEnd)
}

func unescape(c byte) byte {
	switch c {
	case '0':
		return 0
	case 'b':
		return '\b'
	case 'n':
		return '\n'
	case 'r':
		return '\r'
	case 't':
		return '\t'
	case 'Z':
		return 0x1a
	default:
		return c
	}
}
