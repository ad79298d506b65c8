package view

import (
	"sync"
	"time"
)

// Batch is what it took to bring a view up to date once.
type Batch struct {
	At                    time.Time
	Strategy              string
	RowsRead, RowsChanged int64
}

// Activity remembers each view's last batch since the server started. Its zero value is ready for concurrent use.
type Activity struct {
	mu   sync.Mutex
	last map[int64]Batch
}

// Last returns the last batch of the view with that ID.
func (a *Activity) Last(id int64) (Batch, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	batch, known := a.last[id]
	return batch, known
}

func (a *Activity) record(id int64, batch Batch) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.last == nil {
		a.last = map[int64]Batch{}
	}
	a.last[id] = batch
}
