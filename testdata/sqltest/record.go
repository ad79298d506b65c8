package sqltest

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"

	"bourse/plan/texts"
	"bourse/server/client"
)

// Record rewrites the script's expected results with those of the MySQL server at dsn.
func (s *Script) Record(t *testing.T, dsn string) {
	lines := strings.Split(s.text, "\n")
	if strings.TrimSpace(lines[0]) != answersMark+"mysql" {
		t.Skip("its answers are not MySQL's")
	}
	s.skipUnlessPossible(t)
	settings, err := mysql.ParseDSN(dsn)
	check(t, err)
	root := client.Config{Address: settings.Addr, User: settings.User, Password: settings.Passwd}
	p := newPlayer(t, stage{root: func() client.Config { return root }, restart: func() {}, files: t.TempDir()}, s.database(), false)

	recorded := make([][]string, len(s.steps))
	for i, step := range s.steps {
		got := p.play(step)
		sharesLine := i+1 < len(s.steps) && s.steps[i+1].line == step.lastLine
		switch {
		case got.err != nil && got.refusal() == nil:
			t.Fatalf("%s:%d: %v", s.path, step.line, got.err)
		case sharesLine && !step.accepts(got):
			t.Fatalf("%s:%d: a statement that gives a result must be the last on its line", s.path, step.line)
		case !sharesLine:
			recorded[i] = step.expectation(got, s.follows(i, "@types"))
		}
	}
	p.closeAll()
	Connect(t, root).Exec("DROP DATABASE IF EXISTS " + texts.QuoteName(s.database()))

	for i, step := range slices.Backward(s.steps) {
		var comments []string
		for _, line := range recorded[i] {
			comments = append(comments, "-- "+line)
		}
		lines = slices.Replace(lines, step.lastLine, step.lastLine+len(step.below), comments...)
	}
	check(t, os.WriteFile(s.path, []byte(strings.Join(lines, "\n")), 0o644))
}

// expectation returns the lines to go below the step.
func (s step) expectation(got answer, wantsTypes bool) []string {
	hasTypes := startsWith(s.below, typesMark)
	switch {
	case got.refusal() != nil:
		// Only the number is MySQL's. Any words after it are Bourse's, and stay.
		line := fmt.Sprintf("%s %d", errorMark, got.refusal().Code)
		if len(s.below) == 1 && strings.HasPrefix(s.below[0], line+" ") {
			return s.below
		}
		return []string{line}
	case s.below != nil && s.accepts(got) && (hasTypes || !wantsTypes):
		return s.below
	default:
		return got.lines(hasTypes || wantsTypes)
	}
}
