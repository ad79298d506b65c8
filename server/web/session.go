package web

import (
	"context"

	"bourse/query"
)

// session is a caller's SQL session. It counts as a connection.
type session struct {
	*query.Session
	// ctx ends when the session is killed or no longer wanted.
	ctx     context.Context
	end     context.CancelCauseFunc
	release func()
}

// openSession returns a session that is wanted for as long as ctx lasts.
func (s *Server) openSession(ctx context.Context, c caller) (*session, error) {
	release, err := s.config.Occupy()
	if err != nil {
		return nil, err
	}
	opened := &session{release: release}
	opened.ctx, opened.end = context.WithCancelCause(ctx)
	opened.Session, err = s.engine.NewSession(query.Login{
		ID: s.engine.NextSessionID(), Account: c.account, User: c.user, Host: c.host, TLS: c.tls, Service: c.service,
		ByToken: c.byToken, Disconnect: func() { opened.end(errInterrupted) },
	})
	if err != nil {
		opened.end(err)
		release()
		return nil, err
	}
	if err := opened.Autocommit(); err != nil {
		opened.close()
		return nil, err
	}
	return opened, nil
}

func (s *session) close() {
	s.end(nil)
	s.Close()
	s.release()
}

// borrowSession returns the session in which a request runs, for its sole use: the tab's, or else a new one.
func (s *Server) borrowSession(ctx context.Context, c caller, tabID string) (borrowed *session, giveBack func(), err error) {
	if tabID != "" {
		return s.borrowTab(ctx, c, tabID)
	}
	release, err := s.turns.take(ctx, c.account)
	if err != nil {
		return nil, nil, err
	}
	if borrowed, err = s.openSession(ctx, c); err != nil {
		release()
		return nil, nil, err
	}
	return borrowed, func() {
		borrowed.close()
		release()
	}, nil
}
