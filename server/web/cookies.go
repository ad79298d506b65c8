package web

import (
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"strconv"
	"time"

	"bourse/catalog"
	"bourse/query"
	"bourse/sqlerr"
)

const (
	signInIdle        = 12 * time.Hour
	signInsPerAccount = 100
	maxLoginBytes     = 1 << 20
)

// signIn is what the portal's cookie stands for. It is kept in memory, so a restart ends it.
type signIn struct {
	user, stamp string
	account     catalog.Account
	started     time.Time
	// ctx ends with the sign-in, and so do its tabs.
	ctx  context.Context
	end  context.CancelFunc
	idle *time.Timer
}

// cookieName has the port, since a browser shares cookies among the servers of one host.
func (s *Server) cookieName() string { return "bourse_" + strconv.Itoa(s.address().Port) }

func (s *Server) cookie(r *http.Request, secret string) *http.Cookie {
	return &http.Cookie{
		Name: s.cookieName(), Value: secret, Path: "/api/v1/", HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: r.TLS != nil,
	}
}

func (s *Server) logIn(w http.ResponseWriter, r *http.Request) error {
	var claim struct {
		User     string `json:"user"`
		Password string `json:"password"`
	}
	body, err := readBody(w, r, maxLoginBytes)
	if err != nil {
		return err
	}
	if err := decodeJSON(body, &claim); err != nil {
		return err
	}
	c, err := s.checkPassword(r, claim.User, claim.Password)
	if err != nil {
		return err
	}
	s.endSignIn(r)
	http.SetCookie(w, s.cookie(r, s.startSignIn(c)))
	return s.me(w, r, c)
}

func (s *Server) startSignIn(c caller) (secret string) {
	if own := s.signIns.matching(func(other *signIn) bool { return other.account == c.account }); len(own) >= signInsPerAccount {
		slices.MinFunc(own, func(a, b *signIn) int { return a.started.Compare(b.started) }).end()
	}
	secret = rand.Text()
	in := &signIn{user: c.user, stamp: c.stamp, account: c.account, started: time.Now()}
	in.ctx, in.end = context.WithCancel(s.stopping)
	in.idle = time.AfterFunc(signInIdle, in.end)
	s.signIns.add(secret, in)
	context.AfterFunc(in.ctx, func() {
		in.idle.Stop()
		s.signIns.remove(secret)
	})
	return secret
}

func (s *Server) endSignIn(r *http.Request) {
	if cookie, err := r.Cookie(s.cookieName()); err == nil {
		if in, found := s.signIns.find(cookie.Value); found {
			in.end()
		}
	}
}

func (s *Server) logOut(w http.ResponseWriter, r *http.Request) error {
	s.endSignIn(r)
	expired := s.cookie(r, "")
	expired.MaxAge = -1
	http.SetCookie(w, expired)
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// checkCookie ends a sign-in whose account has been dropped, locked or given another password.
func (s *Server) checkCookie(r *http.Request, secret string) (caller, error) {
	if in, found := s.signIns.find(secret); found && in.ctx.Err() == nil {
		if c, err := s.admit(r, in.user); err == nil && c.account == in.account && c.stamp == in.stamp {
			in.idle.Reset(signInIdle)
			c.signIn, c.service = in, query.ServicePortal
			return c, nil
		}
		in.end()
	}
	return caller{}, unauthorized(sqlerr.AccessDenied, "The login has ended: log in again")
}

type identity struct {
	User            string `json:"user"`
	Account         string `json:"account"`
	PrivateDatabase string `json:"private_database"`
}

func (s *Server) describe(c caller) identity {
	return identity{User: c.user, Account: c.account.User + "@" + c.account.Host, PrivateDatabase: s.engine.PrivateDatabase(c.account)}
}

func (s *Server) me(w http.ResponseWriter, _ *http.Request, c caller) error {
	writeJSON(w, http.StatusOK, s.describe(c))
	return nil
}
