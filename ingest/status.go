package ingest

import "time"

// State is what a feed is doing.
type State string

// The states.
const (
	Running State = "running"
	Paused  State = "paused"
	// Failing means that something cannot be read or stored. The feed keeps trying, and loses nothing meanwhile.
	Failing State = "error"
	Stopped State = "stopped"
)

// Status is a feed's row in bourse.sources.
type Status struct {
	State State
	// Rows and Rejects count all that the feed has committed, across restarts.
	Rows, Rejects int64
	// LastCommit is zero before the first.
	LastCommit time.Time
	// Position says in words where the last record came from.
	Position string
	// LagBytes is how much is waiting to be read. It includes a last line that has no line end yet.
	LagBytes int64
	// Waiting names such a line, once it has been so for a while.
	Waiting string
	// LastError stays after the feed has recovered.
	LastError   string
	LastErrorAt time.Time
}
