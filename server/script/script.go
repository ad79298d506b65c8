// Package script cuts a file of SQL into statements, as the mysql client does.
package script

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"bourse/plan/texts"
)

// Statement is one statement of a script, without its delimiter or the comments before it.
type Statement struct {
	Text string
	// Line and LastLine count from 1.
	Line, LastLine int
	// Bare is Text without comments or anything in quotes or parentheses, in upper case.
	Bare string
}

// Scanner reads statements as their lines arrive. It follows DELIMITER lines.
type Scanner struct {
	input     *bufio.Reader
	delimiter string
	rest      string
	line      int

	text, bare bytes.Buffer
	firstLine  int
	// closer ends the quotation or comment that is open, if one is.
	closer string
	depth  int

	// BeforeLine, if set, is called before each line is read, with whether a statement is under way.
	BeforeLine func(continued bool)
}

// NewScanner returns a scanner at the start of input.
func NewScanner(input io.Reader) *Scanner {
	return &Scanner{input: bufio.NewReader(input), delimiter: ";"}
}

// Run hands each statement of input to run. It stops at the first error, and puts the name and the line before it.
func Run(name string, input io.Reader, run func(Statement) error) error {
	for scanner := NewScanner(input); ; {
		statement, err := scanner.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := run(statement); err != nil {
			return fmt.Errorf("%s:%d: %w", name, statement.Line, err)
		}
	}
}

// Split returns all the statements of text.
func Split(text string) (statements []Statement) {
	_ = Run("", strings.NewReader(text), func(statement Statement) error { // Reading a text cannot fail.
		statements = append(statements, statement)
		return nil
	})
	return statements
}

// Next returns the next statement, or io.EOF. The last one needs no delimiter.
func (s *Scanner) Next() (Statement, error) {
	for {
		if s.rest == "" {
			err := s.readLine()
			if errors.Is(err, io.EOF) && s.text.Len() > 0 {
				return s.finish(), nil
			}
			if err != nil {
				return Statement{}, err
			}
		}
		for s.rest != "" {
			if s.closer != "" {
				s.scanEnclosed()
			} else if ended := s.scanPlain(); ended && s.text.Len() > 0 {
				return s.finish(), nil
			}
		}
	}
}

func (s *Scanner) readLine() error {
	if s.BeforeLine != nil {
		s.BeforeLine(s.text.Len() > 0)
	}
	line, err := s.input.ReadString('\n')
	if err != nil && (line == "" || !errors.Is(err, io.EOF)) {
		return err
	}
	if s.line++; s.line == 1 {
		line = strings.TrimPrefix(line, "\uFEFF")
	}
	s.rest = line
	if s.text.Len() == 0 && s.closer == "" {
		if word, argument, ok := strings.Cut(strings.TrimSpace(line), " "); ok && strings.EqualFold(word, "delimiter") {
			s.delimiter, s.rest = strings.Fields(argument)[0], ""
		}
	}
	return nil
}

// scanPlain takes one piece of text outside quotes and comments, and reports whether it was the delimiter.
func (s *Scanner) scanPlain() bool {
	switch c := s.rest[0]; {
	case strings.HasPrefix(s.rest, s.delimiter):
		s.rest = s.rest[len(s.delimiter):]
		return true
	case startsLineComment(s.rest):
		s.bare.WriteByte(' ')
		s.take(len(s.rest))
	case strings.HasPrefix(s.rest, "/*") && !strings.HasPrefix(s.rest, "/*!"):
		s.closer = "*/"
		s.bare.WriteByte(' ')
		s.take(2)
	default:
		if c > ' ' && s.text.Len() == 0 {
			s.firstLine = s.line
			s.text.WriteByte(c)
			s.rest = s.rest[1:]
		} else {
			s.take(1)
		}
		s.note(c)
	}
	return false
}

func startsLineComment(text string) bool {
	return text[0] == '#' || strings.HasPrefix(text, "--") && (len(text) == 2 || text[2] <= ' ')
}

// note follows quotes and parentheses.
func (s *Scanner) note(c byte) {
	switch c {
	case '\'', '"', '`':
		s.closer = string(c)
		c = ' '
	case '(':
		s.depth++
	case ')':
		s.depth--
		c = ' '
	}
	if s.depth == 0 {
		s.bare.WriteByte(c)
	}
}

// scanEnclosed takes text up to the end of the open quotation or comment, or of the line.
func (s *Scanner) scanEnclosed() {
	escapes := s.closer == "'" || s.closer == `"`
	for i := 0; i < len(s.rest); i++ {
		if escapes && s.rest[i] == '\\' {
			i++
		} else if strings.HasPrefix(s.rest[i:], s.closer) {
			s.take(i + len(s.closer))
			s.closer = ""
			return
		}
	}
	s.take(len(s.rest))
}

// take moves n bytes into the statement, or drops them if none has begun.
func (s *Scanner) take(n int) {
	if s.text.Len() > 0 {
		s.text.WriteString(s.rest[:n])
	}
	s.rest = s.rest[n:]
}

func (s *Scanner) finish() Statement {
	statement := Statement{
		Text:     strings.TrimRightFunc(s.text.String(), unicode.IsSpace),
		Line:     s.firstLine,
		LastLine: s.line,
		Bare:     strings.ToUpper(strings.Join(strings.Fields(s.bare.String()), " ")),
	}
	s.text.Reset()
	s.bare.Reset()
	s.closer, s.depth = "", 0
	return statement
}

// ChangesRows reports whether the statement is one that is answered with a count of rows.
func (s Statement) ChangesRows() bool {
	words := strings.Fields(s.Bare)
	for _, word := range words {
		switch word {
		case "INSERT", "REPLACE", "UPDATE", "DELETE", "LOAD":
			return true
		}
		// The verb comes first, or after the names of a WITH.
		if words[0] != "WITH" || word == "SELECT" {
			break
		}
	}
	return false
}

// ColumnList returns what follows the table in an INSERT of some columns. It is empty for none.
func ColumnList(names []string) string {
	if len(names) == 0 {
		return ""
	}
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = texts.QuoteName(name)
	}
	return " (" + strings.Join(quoted, ", ") + ")"
}
