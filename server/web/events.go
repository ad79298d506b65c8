package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	"bourse/catalog"
	"bourse/query"
)

const (
	maxStreams        = 64
	streamsPerAccount = 32
	heartbeat         = 15 * time.Second
)

// streamCounts has how many streams each account has open.
type streamCounts struct {
	lock sync.Mutex
	all  int
	of   map[catalog.Account]int
}

func (n *streamCounts) add(account catalog.Account, change int) bool {
	n.lock.Lock()
	defer n.lock.Unlock()
	if n.all+change > maxStreams || n.of[account]+change > streamsPerAccount {
		return false
	}
	if n.of == nil {
		n.of = map[catalog.Account]int{}
	}
	n.all += change
	n.of[account] += change
	return true
}

// eventStream writes server-sent events for as long as its caller's credentials hold.
type eventStream struct {
	out     output
	session *session
	recheck func() error
	last    time.Time
}

// serveEvents gives follow a stream. An error before the first event is the whole answer, and a later one the last event.
func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request, c caller, follow func(*eventStream) error) error {
	if !s.streams.add(c.account, 1) {
		return tooMany(heartbeat, "Too many streams: the limit is %d for an account, and %d in all", streamsPerAccount, maxStreams)
	}
	defer s.streams.add(c.account, -1)
	c.service = query.ServiceChanges
	session, err := s.openSession(r.Context(), c)
	if err != nil {
		return err
	}
	defer session.close()
	_ = http.NewResponseController(w).SetReadDeadline(time.Time{}) // It fails only if the client has left.
	accounts := s.engine.System().AccountsVersion()
	stream := &eventStream{session: session, recheck: func() error {
		// A password may be slow to check, and only a change to the accounts can undo it.
		latest := s.engine.System().AccountsVersion()
		if latest == accounts && !c.byToken && c.signIn == nil {
			return nil
		}
		accounts = latest
		now, err := s.authenticate(r)
		if err == nil && now.account != c.account {
			return denied(r, c.user)
		}
		return err
	}}
	stream.out = output{w: w, ctx: session.ctx, timeout: session.Status().WriteTimeout, header: http.Header{
		"Content-Type": {"text/event-stream"}, "X-Accel-Buffering": {"no"},
	}}
	if err = follow(stream); !stream.out.begun {
		return err
	}
	stream.out.ctx, stream.out.timeout, stream.recheck = context.WithoutCancel(session.ctx), farewell, func() error { return nil }
	_ = sendEvent(stream, "error", map[string]failure{"error": failureOf(err)}) // The client may have left.
	return nil
}

func sendEvent[Data any](stream *eventStream, name string, data Data) error {
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	return stream.write(fmt.Sprintf("event: %s\ndata: %s\n\n", name, encoded))
}

// idle keeps proxies from closing a quiet stream.
func (e *eventStream) idle() error {
	if time.Since(e.last) < heartbeat {
		return e.recheck()
	}
	return e.write(": heartbeat\n\n")
}

func (e *eventStream) write(text string) error {
	if err := e.recheck(); err != nil {
		return err
	}
	e.last = time.Now()
	e.out.add(text)
	return e.out.send()
}
