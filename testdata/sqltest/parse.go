package sqltest

import (
	"fmt"
	"strings"

	"bourse/server/script"
)

// step is a statement or a directive, with the lines below it that belong to it.
type step struct {
	// line and lastLine count from 1, and do not include the lines below.
	line, lastLine int
	statement      script.Statement
	// directive is its name and then its arguments. It is empty for a statement.
	directive []string
	// below is the expected result, or the text for a file, without the comment marks.
	below []string
}

// arities gives the least and most arguments of each directive.
var arities = map[string][2]int{
	"@connection": {1, 3}, "@close": {1, 1}, "@restart": {0, 0}, "@write": {1, 1}, "@append": {1, 1}, "@remove": {1, 1},
	"@shared": {1, 1}, "@needs": {1, 1}, "@retry": {0, 0}, "@types": {0, 0},
}

func (s step) is(directive string) bool { return len(s.directive) > 0 && s.directive[0] == directive }

// argument counts from 1, and is empty past the last.
func (s step) argument(n int) string {
	if n < len(s.directive) {
		return s.directive[n]
	}
	return ""
}

func (s step) String() string {
	if s.directive != nil {
		return strings.Join(s.directive, " ")
	}
	return s.statement.Text
}

// parse cuts a script into steps. An error starts with the number of its line.
func parse(text string) ([]step, error) {
	lines := strings.Split(text, "\n")
	var steps []step
	done := 0
	readComments := func(before int) error {
		for ; done < before-1; done++ {
			var err error
			if steps, err = addComment(steps, done+1, lines[done]); err != nil {
				return fmt.Errorf("%d: %w", done+1, err)
			}
		}
		return nil
	}
	for _, statement := range script.Split(text) {
		if err := readComments(statement.Line); err != nil {
			return nil, err
		}
		steps = append(steps, step{line: statement.Line, lastLine: statement.LastLine, statement: statement})
		done = statement.LastLine
	}
	err := readComments(len(lines) + 1)
	return steps, err
}

// addComment reads a line between statements.
func addComment(steps []step, number int, line string) ([]step, error) {
	comment, ok := strings.CutPrefix(strings.TrimLeft(line, " \t"), "-- ")
	switch {
	case !ok:
		return steps, nil
	case strings.HasPrefix(comment, "@"):
		words := strings.Fields(comment)
		if arity, known := arities[words[0]]; !known || len(words)-1 < arity[0] || len(words)-1 > arity[1] {
			return nil, fmt.Errorf("no such directive: %s", comment)
		}
		return append(steps, step{line: number, lastLine: number, directive: words}), nil
	case !isExpectation(comment) && !strings.HasPrefix(comment, ">"):
		return steps, nil
	case len(steps) == 0 || !steps[len(steps)-1].takes(number, comment):
		return nil, fmt.Errorf("this is not right below anything that takes it: %s", comment)
	default:
		last := &steps[len(steps)-1]
		last.below = append(last.below, comment)
		return steps, nil
	}
}

func (s step) takes(number int, comment string) bool {
	switch {
	case number != s.lastLine+len(s.below)+1:
		return false
	case s.is("@write") || s.is("@append"):
		return strings.HasPrefix(comment, ">")
	case s.is("@connection"):
		return strings.HasPrefix(comment, errorMark)
	default:
		return s.directive == nil && isExpectation(comment)
	}
}

// fileText returns what @write or @append is to write.
func (s step) fileText() string {
	var text strings.Builder
	for _, line := range s.below {
		text.WriteString(strings.TrimPrefix(line[1:], " ") + "\n")
	}
	return text.String()
}
