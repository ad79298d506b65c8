// Package poll has the sources that ask again and again: FROM MYSQL and FROM HTTP.
package poll

import (
	"maps"
	"slices"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/ingest"
)

const (
	shortestInterval = 10 * time.Millisecond
	// longestRetry is the most that a failed poll waits for the next.
	longestRetry = 30 * time.Second
)

// settings are the options that every polling source has.
type settings struct {
	every, timeout time.Duration
	mirror         bool
	user, password string
}

// read takes the shared options, and gives each other one to set.
func (s *settings) read(options map[string]string, set func(name, text string) error) (err error) {
	for _, name := range slices.Sorted(maps.Keys(options)) {
		switch text := options[name]; name {
		case "every":
			s.every, err = interval(name, text, shortestInterval)
		case "timeout":
			s.timeout, err = interval(name, text, shortestInterval)
		case "mode":
			if s.mirror = strings.EqualFold(text, "mirror"); !s.mirror && !strings.EqualFold(text, "append") {
				err = ingest.BadOption("mode must be 'append' or 'mirror', not '%.40s'", text)
			}
		case "user", "username":
			s.user = text
		case "password":
			s.password = text
		default:
			err = set(name, text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func interval(name, text string, least time.Duration) (time.Duration, error) {
	duration, valid := catalog.ParseLength(text)
	if !valid || duration < least {
		return 0, ingest.BadOption("%s must be a duration such as '5s', '1h' or '1d', of %v or more, not '%.40s'", name, least, text)
	}
	return duration, nil
}

// pace says when the next poll is due. It keeps a failure to itself, since a reader that fails is opened again
// within seconds, which is more than a vendor's quota may allow.
type pace struct {
	due   time.Time
	fault error
}

func (p *pace) isDue() bool { return !time.Now().Before(p.due) }

func (p *pace) ended(every time.Duration, fault error) {
	if p.fault = fault; fault != nil {
		every = min(every, longestRetry)
	}
	p.due = time.Now().Add(every)
}

// Backlog has no lag: what is new is not known before it is fetched.
func (p *pace) Backlog() ingest.Backlog { return ingest.Backlog{Fault: p.fault} }
