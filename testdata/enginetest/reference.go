package main

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"path/filepath"
	"slices"
)

// reference is what MySQL makes of a step.
type reference struct {
	Answer       answer
	Undetermined bool
	// Cuts are the positions that ORDER BY lets no row cross. Between two of them, rows may come in any order.
	Cuts []int
}

func (r reference) accepts(got answer) bool {
	want := r.Answer
	if got.Code != want.Code || got.failed() != want.failed() || got.Changed != want.Changed ||
		!slices.Equal(got.Labels, want.Labels) || len(got.Rows) != len(want.Rows) {
		return false
	}
	gotLines, wantLines, start := got.lines(), want.lines(), 0
	for _, end := range append(slices.Clone(r.Cuts), len(wantLines)) {
		if !sameRows(gotLines[start:end], wantLines[start:end]) {
			return false
		}
		start = end
	}
	return true
}

// keptReferences has a reference for each step of each script. It asks MySQL unless the directory has them.
func keptReferences(ctx context.Context, mysql *server, s suite, directory string) ([][]reference, error) {
	if directory == "" {
		return references(ctx, mysql, s)
	}
	path := filepath.Join(directory, s.name+".gob")
	if kept, err := os.Open(path); err == nil {
		defer kept.Close()
		var all [][]reference
		err := gob.NewDecoder(kept).Decode(&all)
		return all, err
	}
	all, err := references(ctx, mysql, s)
	if err != nil {
		return nil, err
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	return all, errors.Join(gob.NewEncoder(file).Encode(all), file.Close())
}

func references(ctx context.Context, mysql *server, s suite) ([][]reference, error) {
	all := make([][]reference, len(s.scripts))
	for i, script := range s.scripts {
		var err error
		if all[i], err = consult(ctx, mysql, script); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// consult plays the script twice: for the answers, and to see which of them are determined.
func consult(ctx context.Context, mysql *server, s script) ([]reference, error) {
	found := make([]reference, len(s.steps))
	for _, again := range []bool{false, true} {
		session, err := begin(ctx, mysql, s)
		if err != nil {
			return nil, err
		}
		for i, step := range s.steps {
			got, err := session.play(ctx, step)
			if err != nil {
				return nil, err
			}
			if again {
				found[i].probeOrder(ctx, session, step.text)
				found[i].Undetermined = found[i].Undetermined || !found[i].accepts(got)
			} else {
				found[i].Answer = got
			}
		}
		session.close()
	}
	return found, nil
}
