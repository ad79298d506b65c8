package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"bourse/plan/calendar"
)

// Event is what CREATE EVENT makes: statements that run on a timetable.
type Event struct {
	ID       int64  `json:"id"`
	Database string `json:"database"`
	Name     string `json:"name"`
	Comment  string `json:"comment,omitempty"`
	// Body is all that follows DO, and Statements are those in it.
	Body       string   `json:"body"`
	Statements []string `json:"statements"`
	SQLMode    string   `json:"sql_mode"`
	Definer    Account  `json:"definer"`
	Timetable
	// Preserve disables an event that has run its course, which is otherwise dropped.
	Preserve bool      `json:"preserve,omitempty"`
	Disabled bool      `json:"disabled,omitempty"`
	Created  time.Time `json:"created"`
	Altered  time.Time `json:"altered"`
	// Executed is when the last run began.
	Executed time.Time `json:"executed,omitzero"`
	// Status and Failure say how that run went, as bourse.event_runs does.
	Status  string `json:"status,omitempty"`
	Failure string `json:"failure,omitempty"`
}

// Timetable says when an event runs: at Starts and, if it has a Step, at each step from there until Ends.
type Timetable struct {
	Starts time.Time         `json:"starts"`
	Ends   time.Time         `json:"ends,omitzero"`
	Step   calendar.Interval `json:"step,omitzero"`
	// Amount and Unit are the step in SQL.
	Amount   string `json:"amount,omitempty"`
	Unit     string `json:"unit,omitempty"`
	TimeZone string `json:"time_zone"`
}

// Recurs reports whether the timetable has more than one run.
func (t Timetable) Recurs() bool { return t.Step != calendar.Interval{} }

// Zone returns the zone on whose clocks days and months are counted.
func (t Timetable) Zone() *time.Location {
	zone, _ := calendar.Zone(t.TimeZone)
	return zone
}

// Next returns the first time in the timetable that is not before from, or the zero time if there is none.
func (t Timetable) Next(from time.Time) time.Time {
	switch {
	case !t.Starts.Before(from):
		return t.Starts
	case !t.Recurs():
		return time.Time{}
	}
	next, exists := t.Step.FirstFrom(t.Starts.UnixMicro(), from.UnixMicro(), t.Zone())
	if !exists || !t.Ends.IsZero() && next > t.Ends.UnixMicro() {
		return time.Time{}
	}
	return time.UnixMicro(next)
}

// NextRun returns when an event runs next on a server that has been up since some time, or the zero time for never.
// A recurring event skips what it missed while the server was down. One that runs once is late rather than lost.
func (e *Event) NextRun(up time.Time) time.Time {
	from := []time.Time{e.Executed.Add(time.Second)}
	if e.Recurs() {
		from = append(from, e.Altered, up.Truncate(time.Second))
	}
	return e.Next(slices.MaxFunc(from, time.Time.Compare))
}

// Label returns database.name, for messages.
func (e *Event) Label() string { return e.Database + "." + e.Name }

// Event returns the event of that name, or nil.
func (s *Snapshot) Event(database, name string) *Event {
	for _, e := range s.events {
		if nameOf(e.Database, e.Name) == nameOf(database, name) {
			return e
		}
	}
	return nil
}

// EventByID returns the event with that ID, or nil.
func (s *Snapshot) EventByID(id int64) *Event { return s.events[id] }

// Events returns every event, by name.
func (s *Snapshot) Events() []*Event {
	return slices.SortedFunc(maps.Values(s.events), func(a, b *Event) int { return cmp.Compare(a.Label(), b.Label()) })
}

// EventsIn returns the events of one database, by name.
func (s *Snapshot) EventsIn(database string) []*Event {
	return slices.DeleteFunc(s.Events(), func(e *Event) bool { return !strings.EqualFold(e.Database, database) })
}

// PutEvent adds an event, or replaces the one with its ID.
func (s *Snapshot) PutEvent(e *Event) { s.events[e.ID] = e }

// RemoveEvent removes an event, if it is there.
func (s *Snapshot) RemoveEvent(id int64) { delete(s.events, id) }
