package web

import (
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"bourse/guard"
	"bourse/sqlerr"
)

const (
	tabIdle        = 30 * time.Minute
	tabsPerAccount = 32
)

// tab is a session that lasts from one request to the next, as a console's does.
type tab struct {
	*session
	owner caller
	// turn is full while a request has the session, and for good once it is closed.
	turn chan struct{}
	idle *time.Timer
	// spareSince is in Unix nanoseconds. It is 0 while a statement or a transaction is under way.
	spareSince atomic.Int64
}

var errNoTab = refusal(http.StatusGone, sqlerr.UnknownThread,
	"The session has ended, and any transaction in it was rolled back. This request was not run")

func (s *Server) openTab(w http.ResponseWriter, _ *http.Request, c caller) error {
	if err := s.makeRoomForTab(c); err != nil {
		return err
	}
	lifetime := s.stopping
	if c.signIn != nil {
		lifetime = c.signIn.ctx
	}
	opened, err := s.openSession(lifetime, c)
	if err != nil {
		return err
	}
	id, t := rand.Text(), &tab{session: opened, owner: c, turn: make(chan struct{}, 1)}
	t.idle = time.AfterFunc(tabIdle, func() { t.end(nil) })
	idle := t.rest()
	s.tabs.add(id, t)
	s.background.Go(func() {
		<-t.ctx.Done()
		s.tabs.remove(id)
		t.turn <- struct{}{}
		t.idle.Stop()
		guard.Do(t.close)
	})
	writeJSON(w, http.StatusCreated, struct {
		Session     string  `json:"session"`
		IdleSeconds float64 `json:"idle_seconds"`
	}{id, idle.Seconds()})
	return nil
}

// makeRoomForTab ends the longest unused, since a page that is closed may not say so.
func (s *Server) makeRoomForTab(c caller) error {
	own := s.tabs.matching(func(t *tab) bool { return t.owner.account == c.account && t.ctx.Err() == nil })
	if len(own) < tabsPerAccount {
		return nil
	}
	spare := slices.DeleteFunc(own, func(t *tab) bool { return t.spareSince.Load() == 0 })
	if len(spare) == 0 {
		return tooMany(0, "Too many sessions: the limit is %d for an account", tabsPerAccount)
	}
	slices.MinFunc(spare, func(a, b *tab) int { return int(a.spareSince.Load() - b.spareSince.Load()) }).end(nil)
	return nil
}

// rest starts the idle time, and returns it.
func (t *tab) rest() time.Duration {
	status, idle := t.Status(), tabIdle
	if status.IdleTimeout > 0 {
		idle = min(idle, status.IdleTimeout)
	}
	if !status.InTransaction {
		t.spareSince.Store(time.Now().UnixNano())
	}
	t.idle.Reset(idle)
	return idle
}

func (s *Server) findTab(c caller, id string) (*tab, error) {
	if t, found := s.tabs.find(id); found && t.owner == c && t.ctx.Err() == nil {
		return t, nil
	}
	return nil, errNoTab
}

func (s *Server) borrowTab(ctx context.Context, c caller, id string) (borrowed *session, giveBack func(), err error) {
	t, err := s.findTab(c, id)
	if err != nil {
		return nil, nil, err
	}
	// A request that is cancelled ends its statement, but not the tab.
	borrowed = &session{Session: t.Session}
	borrowed.ctx, borrowed.end = context.WithCancelCause(ctx)
	unlink := context.AfterFunc(t.ctx, func() { borrowed.end(errInterrupted) })
	release, err := enter(borrowed.ctx, t.turn, tooMany(time.Second, "The session is busy with another request"))
	if err == nil && t.ctx.Err() == nil {
		t.idle.Stop()
		t.spareSince.Store(0)
		return borrowed, func() {
			unlink()
			t.rest()
			release()
		}, nil
	}
	unlink()
	if err == nil {
		release()
	}
	if t.ctx.Err() != nil {
		err = errNoTab
	}
	return nil, nil, err
}

func (s *Server) closeTab(w http.ResponseWriter, r *http.Request, c caller) error {
	t, err := s.findTab(c, r.PathValue("id"))
	if err != nil {
		return err
	}
	t.end(nil)
	w.WriteHeader(http.StatusNoContent)
	return nil
}
