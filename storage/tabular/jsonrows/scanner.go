// Package jsonrows cuts JSON text into its outermost objects, and an object into its members.
package jsonrows

import (
	"strings"

	"bourse/storage/tabular/delimited"
)

// Scanner reads objects that follow one another, alone or in an array. What is no object is a record too, so that a
// broken line spoils no other.
type Scanner struct {
	Text string
	// Final says that nothing will follow Text. Otherwise the scanner stops before a record that has not ended.
	Final bool
	// At is where the last record ends, with its line end if that follows at once and it is in no array.
	At    int
	Lines int64
	// InArray is whether an array is open at At.
	InArray bool

	// Record is the last that was read, and Line the one that it starts on.
	Record string
	Line   int64

	// searched is how far past At the search for a broken object's last brace went. Up to there a record is one line
	// at most, so that no text is searched again and again.
	searched int
}

const between = " \t\r\n,[]\x00\x1a\x1e\ufeff\u00a0"

// Next reads a record, and reports whether there was one.
func (s *Scanner) Next() bool {
	rest := strings.TrimLeft(s.Text[s.At:], between)
	start := len(s.Text) - len(rest)
	gap := s.Text[s.At:start]
	// A line such as [1, 2] is a bad record as a whole.
	if line := strings.LastIndexAny(gap, "\r\n") + 1; rest != "" && rest[0] != '{' && strings.Contains(gap[line:], "[") {
		gap, start = gap[:line], s.At+line
		rest = s.Text[start:]
	}
	size := s.recordSize(start)
	if size < 0 {
		return false
	}
	if bracket := strings.LastIndexAny(gap, "[]"); bracket >= 0 {
		s.InArray = gap[bracket] == '['
	}
	s.Record, s.Line = rest[:size], s.Lines+delimited.CountLines(gap)+1
	switch {
	case s.InArray: // A comma will stand here if the array is saved again with more.
	case strings.HasPrefix(rest[size:], "\r\n"):
		size += 2
	case strings.HasPrefix(rest[size:], "\n"):
		size++
	}
	s.searched = max(s.searched-(start+size-s.At), 0)
	s.At, s.Lines = start+size, s.Line-1+delimited.CountLines(rest[:size])
	return true
}

// Spent reports whether all that is left is punctuation.
func (s *Scanner) Spent() bool { return strings.TrimLeft(s.Text[s.At:], between) == "" }

// recordSize returns the length of the record at start, or -1 if it has not ended.
func (s *Scanner) recordSize(start int) int {
	text := s.Text[start:]
	if text == "" {
		return -1
	}
	size, broken := 0, true
	if text[0] == '{' {
		size, broken = objectSize(text, start-s.At < s.searched)
	}
	switch {
	case !broken && (size > 0 || !s.Final):
		return size
	case !broken && !isOneLiner(text):
		return len(text)
	case !broken:
		size = len(text)
	}
	s.searched = max(s.searched, start-s.At+size)
	if end := strings.IndexAny(text, "\r\n"); end >= 0 || !s.Final {
		return end
	}
	return len(text)
}

// objectSize returns where an object ends, or -1; or else where it proves to be a broken line of JSON Lines.
func objectSize(text string, oneLine bool) (size int, broken bool) {
	objects, arrays, quoted, oneLiner := 0, 0, false, isOneLiner(text)
	var last byte
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\n' || c == '\r':
			isElement := arrays > 0 && (last == '[' || last == ',')
			if oneLiner && (oneLine || quoted || strings.HasPrefix(text[at+1:], "{") && !isElement) {
				return at, true
			}
			quoted = false
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\' && at+1 < len(text) && text[at+1] >= ' ':
			at++
		case quoted:
		case c == '[':
			arrays++
		case c == ']':
			arrays--
		case c == '{':
			objects++
		case c == '}':
			if objects--; objects == 0 {
				return at + 1, false
			}
		}
		if text[at] > ' ' {
			last = text[at]
		}
	}
	return -1, false
}

// isOneLiner reports whether an object has members on its first line, as in JSON Lines.
func isOneLiner(text string) bool {
	rest := strings.TrimLeft(text[1:], " \t")
	return rest != "" && rest[0] != '\r' && rest[0] != '\n'
}
