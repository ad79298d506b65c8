package sqltest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	answersMark = "-- answers: "
	retryTime   = 30 * time.Second
	// maxFailures keeps the report short, since later failures tend to follow from the first.
	maxFailures = 12
)

// Script is a parsed file of SQL.
type Script struct {
	path, text string
	steps      []step
	// lenient lets a statement with nothing below it return rows.
	lenient bool
}

// Load reads a script.
func Load(t testing.TB, path string) *Script {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	if !strings.HasPrefix(string(text), answersMark) {
		t.Fatalf("%s:1: a script starts with %q and where its answers come from", path, answersMark)
	}
	return newScript(t, path, string(text))
}

func newScript(t testing.TB, path, text string) *Script {
	t.Helper()
	steps, err := parse(text)
	if err != nil {
		t.Fatalf("%s:%v", path, err)
	}
	return &Script{path: path, text: text, steps: steps}
}

// Needs returns the environment variables that the script cannot run without.
func (s *Script) Needs() []string {
	var names []string
	for _, step := range s.steps {
		if step.is("@needs") {
			names = append(names, step.argument(1))
		}
	}
	return names
}

func (s *Script) skipUnlessPossible(t testing.TB) {
	for _, step := range s.steps {
		if step.is("@needs") && os.Getenv(step.argument(1)) == "" {
			t.Skipf("needs %s in the environment", step.argument(1))
		}
		if step.is("@shared") {
			Shared(t, step.argument(1))
		}
	}
}

func (s *Script) database() string {
	return "script_" + strings.TrimSuffix(filepath.Base(s.path), filepath.Ext(s.path))
}

// Run checks the script over each protocol, on a new server for each. What fails in the first is not tried in the second.
func (s *Script) Run(t *testing.T) {
	s.skipUnlessPossible(t)
	for _, protocol := range []string{"text", "prepared"} {
		passed := t.Run(protocol, func(t *testing.T) {
			s.verify(newPlayer(t, Start(t).stage(), s.database(), protocol == "prepared"))
		})
		if !passed {
			return
		}
	}
}

func (s *Script) verify(p *player) {
	failures := 0
	for i, step := range s.steps {
		got, ok := s.settle(p, i)
		if ok {
			continue
		}
		p.t.Error(s.report(step, got))
		if failures++; failures == maxFailures || got.err != nil && (got.refusal() == nil || step.directive != nil) {
			p.t.FailNow()
		}
	}
}

// settle plays step i, and repeats it if it follows @retry.
func (s *Script) settle(p *player, i int) (answer, bool) {
	got, ok := s.attempt(p, s.steps[i])
	for start := time.Now(); !ok && s.follows(i, "@retry") && time.Since(start) < retryTime; {
		time.Sleep(20 * time.Millisecond)
		got, ok = s.attempt(p, s.steps[i])
	}
	return got, ok
}

func (s *Script) report(step step, got answer) string {
	return fmt.Sprintf("%s:%d:\n%s\nwant:\n%s\ngot:\n%s", s.path, step.line, step,
		show(step.below), show(got.lines(startsWith(step.below, typesMark))))
}

func (s *Script) attempt(p *player, step step) (answer, bool) {
	got := p.play(step)
	if s.lenient && step.below == nil {
		return got, got.err == nil
	}
	return got, step.accepts(got)
}

func (s step) accepts(got answer) bool {
	if s.is("@write") || s.is("@append") {
		return got.err == nil
	}
	return got.matches(s.below, strings.Contains(s.statement.Bare, "ORDER BY"))
}

// follows reports whether step i is the first statement after a directive.
func (s *Script) follows(i int, directive string) bool {
	if s.steps[i].directive != nil {
		return false
	}
	for _, before := range slices.Backward(s.steps[:i]) {
		if before.directive == nil || before.is(directive) {
			return before.directive != nil
		}
	}
	return false
}

func show(lines []string) string {
	const most = 60
	if len(lines) == 0 {
		return "  success, with no result set"
	}
	if len(lines) > most {
		lines = append(lines[:most:most], "…")
	}
	return "  " + strings.Join(lines, "\n  ")
}
