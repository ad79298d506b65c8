package sqltest

import (
	"os"
	"slices"
	"testing"

	"bourse/server/client"
)

// Host is a server that the test started itself, which may be of another release.
type Host struct {
	Root  client.Config
	Files string
	// Variables holds each ${NAME} and then its value.
	Variables []string
}

func (h Host) stage() stage {
	return stage{root: func() client.Config { return h.Root }, files: h.Files}
}

// halves splits a script at its first @restart.
func (s *Script) halves(t testing.TB) (before, after *Script) {
	at := slices.IndexFunc(s.steps, func(step step) bool { return step.is("@restart") })
	if at < 0 {
		t.Fatalf("%s has no @restart", s.path)
	}
	return &Script{path: s.path, steps: s.steps[:at]}, &Script{path: s.path, steps: s.steps[at+1:]}
}

// Statements returns the SQL before the script's @restart.
func (s *Script) Statements(t testing.TB) (texts []string) {
	before, _ := s.halves(t)
	for _, step := range before.steps {
		if step.directive == nil {
			texts = append(texts, step.statement.Text)
		}
	}
	return texts
}

// Fill plays the script up to its @restart. It stops at the first step that goes wrong, and returns what happened.
func (s *Script) Fill(t testing.TB, on Host) (failure string) {
	s.skipUnlessPossible(t)
	before, _ := s.halves(t)
	p := newPlayer(t, on.stage(), s.database(), false)
	defer p.closeAll()
	p.variables = append(p.variables, on.Variables...)
	for i, step := range before.steps {
		if got, ok := before.settle(p, i); !ok {
			return before.report(step, got)
		}
	}
	return ""
}

// Check plays what follows the @restart, on a directory that Fill has filled.
func (s *Script) Check(t testing.TB, on Host) {
	s.skipUnlessPossible(t)
	_, after := s.halves(t)
	p := &player{t: t, stage: on.stage(), database: s.database(), connections: map[string]*client.Conn{}, variables: on.Variables}
	defer p.closeAll()
	for _, name := range s.Needs() {
		p.variables = append(p.variables, "${"+name+"}", os.Getenv(name))
	}
	check(t, p.use(mainConnection, "", ""))
	after.verify(p)
}

// WriteFiles writes the files that Fill does, and runs no SQL.
func (s *Script) WriteFiles(t testing.TB, files string) {
	before, _ := s.halves(t)
	p := &player{t: t, stage: stage{files: files}}
	for _, step := range before.steps {
		if step.is("@write") || step.is("@append") {
			check(t, p.direct(step))
		}
	}
}
