package query

import (
	"sync"

	"bourse/query/system"
	"bourse/sqlerr"
)

// maxWarnings is how many SHOW WARNINGS lists.
const maxWarnings = 1024

// warnings collects a statement's warnings, from any thread.
type warnings struct {
	lock  sync.Mutex
	kept  []system.Warning
	count int
}

func (w *warnings) add(level string, err error) {
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.count++; len(w.kept) < maxWarnings {
		w.kept = append(w.kept, system.Warning{Level: level, Code: sqlerr.CodeOf(err), Message: err.Error()})
	}
}

func (w *warnings) warn(err error) { w.add("Warning", err) }

func (w *warnings) note(err error) { w.add("Note", err) }
