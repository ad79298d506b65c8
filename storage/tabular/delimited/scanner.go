// Package delimited cuts CSV and its relatives into cells, and finds the table among titles and notes.
package delimited

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"bourse/sqlerr"
)

// MaxRecordBytes is the size of the longest record.
const MaxRecordBytes = 2 << 20

// ErrLongRow refuses a longer one.
var ErrLongRow = sqlerr.New(sqlerr.PacketTooLarge, "the row is longer than %d MB", MaxRecordBytes>>20)

// NoSeparator makes each line one cell.
const NoSeparator = '\n'

// Record is a line, or several if a quoted cell has line breaks.
type Record struct {
	// Cells are trimmed of spaces. The scanner reuses the slice.
	Cells []string
	// Text is the record as it was written, without its line end.
	Text string
	Line int64
	// Ended is whether it has a line end.
	Ended bool
	// BadQuote is set if a quote is not closed where a cell ends. The record is then its first line alone, and has
	// no cells.
	BadQuote bool
}

// Scanner reads records from a text. Lines end in LF, CRLF or CR.
type Scanner struct {
	Text      string
	Separator byte
	// Final says that nothing will follow Text. Otherwise the scanner stops before a record that has not ended.
	Final bool
	// At is where the next record starts, and Lines how many came before it.
	At    int
	Lines int64
	Record

	// lf and cr are where the next of each is. They keep a text that lacks one from being searched again and again.
	lf, cr int
}

// Next reads a record, and reports whether there was one.
func (s *Scanner) Next() bool {
	if s.At >= len(s.Text) {
		return false
	}
	end := s.lineEnd(s.At)
	s.Cells, s.BadQuote = s.Cells[:0], false
	lines := int64(1)
	if line := s.Text[s.At:end]; strings.IndexByte(line, '"') < 0 {
		s.splitPlain(line)
	} else if quotedEnd, state := s.splitQuoted(); state == closed {
		lines += CountLines(s.Text[end:quotedEnd])
		end = quotedEnd
	} else if state == open && !s.Final {
		return false
	} else {
		s.Cells, s.BadQuote = s.Cells[:0], true
	}
	if s.Ended = end < len(s.Text); !s.Ended && !s.Final {
		return false
	}
	s.Record.Text, s.Line = s.Text[s.At:end], s.Lines+1
	s.At, s.Lines = min(end+1, len(s.Text)), s.Lines+lines
	if strings.HasPrefix(s.Text[end:], "\r\n") {
		s.At++
	}
	return true
}

// CountLines returns how many line ends text has.
func CountLines(text string) int64 {
	lines := strings.Count(text, "\n")
	if returns := strings.Count(text, "\r"); returns > 0 {
		lines += returns - strings.Count(text, "\r\n")
	}
	return int64(lines)
}

func (s *Scanner) lineEnd(from int) int {
	if s.lf <= from {
		s.lf = s.find('\n', from)
	}
	if s.cr <= from {
		s.cr = s.find('\r', from)
	}
	return min(s.lf, s.cr)
}

func (s *Scanner) find(c byte, from int) int {
	if at := strings.IndexByte(s.Text[from:], c); at >= 0 {
		return from + at
	}
	return len(s.Text)
}

func (s *Scanner) splitPlain(line string) {
	start := 0
	for i := range len(line) {
		if line[i] == s.Separator {
			s.Cells, start = append(s.Cells, Trim(line[start:i])), i+1
		}
	}
	s.Cells = append(s.Cells, Trim(line[start:]))
}

type quoting uint8

const (
	closed quoting = iota
	open
	broken
)

func (s *Scanner) splitQuoted() (end int, state quoting) {
	for at := s.At; ; at = end + 1 {
		var cell string
		if at = s.skipSpaces(at); at < len(s.Text) && s.Text[at] == '"' {
			if cell, end, state = s.quotedCell(at + 1); state != closed {
				return 0, state
			}
		} else {
			for end = at; !s.endsCell(end); {
				end++
			}
			cell = s.Text[at:end]
		}
		s.Cells = append(s.Cells, unguarded(Trim(cell)))
		if end == len(s.Text) || s.Text[end] == '\n' || s.Text[end] == '\r' {
			return end, closed
		}
	}
}

// unguarded reads ="007", by which an export keeps a spreadsheet from dropping zeros.
func unguarded(cell string) string {
	code, starts := strings.CutPrefix(cell, `="`)
	if code, ends := strings.CutSuffix(code, `"`); starts && ends && strings.Trim(code, "0123456789") == "" {
		return code
	}
	return cell
}

func (s *Scanner) quotedCell(start int) (cell string, end int, state quoting) {
	for end = s.find('"', start); strings.HasPrefix(s.Text[end:], `""`); {
		end = s.find('"', end+2)
	}
	switch {
	case end-start > MaxRecordBytes:
		return "", 0, broken
	case end == len(s.Text):
		return "", 0, open
	}
	cell = strings.ReplaceAll(s.Text[start:end], `""`, `"`)
	if end = s.skipSpaces(end + 1); !s.endsCell(end) {
		return "", 0, broken
	}
	return cell, end, closed
}

func (s *Scanner) endsCell(at int) bool {
	return at == len(s.Text) || s.Text[at] == s.Separator || s.Text[at] == '\n' || s.Text[at] == '\r'
}

func (s *Scanner) skipSpaces(at int) int {
	for at < len(s.Text) && s.Text[at] == ' ' && s.Separator != ' ' {
		at++
	}
	return at
}

// Trim removes the padding around a cell.
func Trim(cell string) string {
	if cell == "" || isPlain(cell[0]) && isPlain(cell[len(cell)-1]) {
		return cell
	}
	const endOfDOSFile = 0x1a
	return strings.TrimFunc(cell, func(r rune) bool {
		return unicode.IsSpace(r) || r == 0 || r == '\ufeff' || r == endOfDOSFile
	})
}

func isPlain(c byte) bool { return c > ' ' && c < utf8.RuneSelf }
