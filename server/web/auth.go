package web

import (
	"crypto/rand"
	"crypto/subtle"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"bourse/catalog"
	"bourse/query"
	"bourse/query/system"
	"bourse/sqlerr"
)

// caller is who a request is from.
type caller struct {
	account    catalog.Account
	user, host string
	tls        *tls.ConnectionState
	// service is what the caller's use is charged under.
	service string
	// stamp changes with the account's password.
	stamp string
	// signIn is set if the caller came with the portal's cookie.
	signIn *signIn
	// byToken is set if it came with a token, and only if that is good for one endpoint alone.
	byToken bool
	only    catalog.EndpointName
}

func unauthorized(code sqlerr.Code, format string, args ...any) error {
	return refusal(http.StatusUnauthorized, code, format, args...)
}

// withCaller makes a route that needs a login.
func (s *Server) withCaller(serve func(http.ResponseWriter, *http.Request, caller) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		c, err := s.authenticate(r)
		if err == nil {
			return serve(w, r, c)
		}
		if statusOf(err) == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", challenge(r))
		}
		return err
	}
}

// challenge spares a browser Basic, for which it would put its own dialog over the portal, and never log out.
func challenge(r *http.Request) string {
	if strings.HasPrefix(r.UserAgent(), "Mozilla/") {
		return `Bearer realm="Bourse"`
	}
	return `Basic realm="Bourse", charset="UTF-8"`
}

// authenticate finds the caller as things stand now, so a long request may ask again.
func (s *Server) authenticate(r *http.Request) (caller, error) {
	if secret, found := bearerToken(r); found {
		return s.checkToken(r, secret)
	}
	if user, password, ok := r.BasicAuth(); ok {
		return s.checkPassword(r, user, password)
	}
	if cookie, err := r.Cookie(s.cookieName()); err == nil && r.Header.Get("Authorization") == "" {
		return s.checkCookie(r, cookie.Value)
	}
	return caller{}, unauthorized(sqlerr.AccessDenied, "Log in with a user and password, as in curl -u root: , or with a token")
}

func (s *Server) checkPassword(r *http.Request, user, password string) (caller, error) {
	attempts := fmt.Sprintf("%s %.100s", clientNetwork(r), user)
	if wait := s.failedLogins.wait(attempts); wait > 0 {
		return caller{}, tooMany(wait, "Too many failed logins: wait a few seconds")
	}
	credentials, known := s.credentials(r, user)
	if !known {
		credentials.Digest = system.DoubleSHA256(rand.Text())
	}
	if !isPassword(credentials, password) {
		if !credentials.Empty { // There is nothing to guess.
			s.failedLogins.spend(attempts)
		}
		slog.Warn("login refused", "user", fmt.Sprintf("%.100s", user), "host", clientAddress(r).String(), "service", query.ServiceHTTP)
		return caller{}, denied(r, user)
	}
	return callerWith(r, user, credentials)
}

// isPassword prefers the digest, as the stored hash is too slow to compute for every request.
func isPassword(credentials system.Credentials, password string) bool {
	if credentials.Digest != nil {
		return subtle.ConstantTimeCompare(system.DoubleSHA256(password), credentials.Digest) == 1
	}
	return credentials.Verify(password)
}

// admit returns the caller for a user who has proved who they are in some other way than by a password.
func (s *Server) admit(r *http.Request, user string) (caller, error) {
	credentials, known := s.credentials(r, user)
	if !known {
		return caller{}, denied(r, user)
	}
	return callerWith(r, user, credentials)
}

func (s *Server) credentials(r *http.Request, user string) (system.Credentials, bool) {
	return s.engine.System().Credentials(user, clientAddress(r).String())
}

func denied(r *http.Request, user string) error {
	return unauthorized(sqlerr.AccessDenied, "Access denied for user '%.100s'@'%s'", user, clientAddress(r))
}

func isProxied(r *http.Request) bool {
	return r.Header.Get("Forwarded")+r.Header.Get("X-Forwarded-For") != ""
}

func callerWith(r *http.Request, user string, credentials system.Credentials) (caller, error) {
	c := caller{
		account: credentials.Account, user: user, host: clientAddress(r).String(), tls: r.TLS,
		service: query.ServiceHTTP, stamp: credentials.Stamp,
	}
	switch {
	case credentials.Locked:
		return caller{}, unauthorized(sqlerr.AccountLocked, "The account of '%s'@'%s' is locked", user, c.host)
	case credentials.RequireTLS && c.tls == nil:
		return caller{}, unauthorized(sqlerr.AccessDenied, "Access denied for user '%s'@'%s' without TLS", user, c.host)
	case credentials.Empty && user == "root" && isProxied(r):
		// Through a proxy, everyone seems to be on this machine.
		return caller{}, unauthorized(sqlerr.AccessDenied, "Access denied for root through a proxy, while root has no password")
	}
	return c, nil
}
