package ingest

import (
	"sync"
	"time"
)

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
	// The lag is what is known and not yet stored, as far as the kind of source can tell.
	LagBytes, LagRecords int64
	Behind               time.Duration
	// Rate is in rows a second, over the last few.
	Rate float64
	// Waiting says what holds the feed up, if that is no error.
	Waiting string
	// LastError stays after the feed has recovered.
	LastError   string
	LastErrorAt time.Time
}

// rateWindow is how long a commit counts towards the rate.
const rateWindow = 5 * time.Second

// meter is a feed's status as it changes. Its reader, its commits and queries all use it at once.
type meter struct {
	mutex  sync.Mutex
	status Status
	unread Backlog
	// held are the steps that have been read and not stored, and stored the latest commits. Both are oldest first.
	held, stored []load
}

type load struct {
	at           time.Time
	bytes, count int64
}

func (m *meter) update(change func()) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	change()
}

// noteRead takes a reader's backlog, and the step that it has just given, if any.
func (m *meter) noteRead(left Backlog, step *Step) {
	m.update(func() {
		if m.unread = left; step != nil {
			m.held = append(m.held, load{time.Now(), step.Bytes, int64(step.Records)})
		}
	})
}

// noteDropped counts the steps that were never stored as unread again.
func (m *meter) noteDropped() {
	m.update(func() { m.unread, m.held = m.lag(), nil })
}

func (m *meter) noteStored() {
	m.update(func() { m.held = m.held[1:] })
}

func (m *meter) notePosition(p position, taken int64) {
	m.update(func() {
		s := &m.status
		s.Rows, s.Rejects, s.LastCommit, s.Position = p.Rows, p.Rejects, p.Committed, p.Last
		m.stored = append(m.recent(), load{at: time.Now(), count: taken})
	})
}

func (m *meter) noteState(state State, lastError string) {
	m.update(func() {
		if m.status.State = state; lastError != "" {
			m.status.LastError, m.status.LastErrorAt = lastError, time.Now().UTC()
		}
	})
}

func (m *meter) recent() []load {
	for len(m.stored) > 0 && time.Since(m.stored[0].at) > rateWindow {
		m.stored = m.stored[1:]
	}
	return m.stored
}

func (m *meter) lag() Backlog {
	lag := m.unread
	for _, l := range m.held {
		lag.Bytes, lag.Records, lag.Behind = lag.Bytes+l.bytes, lag.Records+l.count, max(lag.Behind, time.Since(l.at))
	}
	return lag
}

func (m *meter) report() Status {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	s, lag := m.status, m.lag()
	s.LagBytes, s.LagRecords, s.Behind, s.Waiting = lag.Bytes, lag.Records, lag.Behind, lag.Waiting
	for _, l := range m.recent() {
		s.Rate += float64(l.count)
	}
	s.Rate /= rateWindow.Seconds()
	return s
}
