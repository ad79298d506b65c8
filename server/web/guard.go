package web

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"bourse/guard"
	"bourse/sqlerr"
)

// The editor and the charts set styles from script.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; " +
	"font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

var safetyHeaders = map[string]string{
	"Content-Security-Policy": contentPolicy, "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY",
	"Referrer-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
}

// guarded puts before every route the checks that keep other sites and greedy clients out.
func (s *Server) guarded(routes http.Handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		s.serving.RLock()
		defer s.serving.RUnlock()
		defer logPanic()
		for name, content := range safetyHeaders {
			w.Header().Set(name, content)
		}
		switch {
		case s.stopping.Err() != nil:
			return context.Cause(s.stopping)
		case !s.answersTo(r.Host):
			return refusal(http.StatusForbidden, sqlerr.AccessDenied, "This server does not answer to that host name: add it to --http-hosts")
		case s.isFromAnotherSite(r):
			return refusal(http.StatusForbidden, sqlerr.AccessDenied, "This server takes no requests from the pages of other sites")
		case !s.requests.spend(clientNetwork(r)):
			return tooMany(time.Second, "Too many requests: the limit is %d a second from one address", requestsPerSecond)
		}
		routes.ServeHTTP(w, r)
		return nil
	}
}

// logPanic breaks the connection, as part of an answer may have gone.
func logPanic() {
	fault := recover()
	if fault == nil {
		return
	}
	if fault != http.ErrAbortHandler { //nolint:errorlint // It is a panic's value.
		guard.Log(fault)
	}
	panic(http.ErrAbortHandler)
}

// answersTo refuses a name whose owner could point it at this machine, and so make their page one of ours.
// The port is free, for tunnels and containers.
func (s *Server) answersTo(host string) bool {
	name := hostName(host)
	if ip := net.ParseIP(name); ip != nil && (ip.IsLoopback() || !s.address().IP.IsLoopback()) {
		return true
	}
	if tls := s.config.TLS; tls != nil && tls.Certificates[0].Leaf.VerifyHostname(name) == nil {
		return true
	}
	return name == "localhost" || s.isListed(name)
}

func (s *Server) isListed(name string) bool {
	return name != "" && slices.ContainsFunc(s.config.Hosts, func(listed string) bool { return hostName(listed) == name })
}

func hostName(host string) string {
	return strings.ToLower(strings.TrimSuffix((&url.URL{Host: strings.TrimSpace(host)}).Hostname(), "."))
}

// isFromAnotherSite goes by what browsers say of a request's page. Another port of this machine is another site.
func (s *Server) isFromAnotherSite(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	if site != "" && site != "same-origin" && site != "none" {
		isLinkToPortal := r.Method == http.MethodGet && r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Mode") == "navigate"
		return !isLinkToPortal
	}
	origin := r.Header.Get("Origin")
	if origin == "" {
		return false
	}
	page, err := url.Parse(origin)
	if err != nil {
		return true
	}
	behindProxy := site == "same-origin" && s.isListed(hostName(page.Host)) // A proxy may have rewritten Host.
	return !strings.EqualFold(page.Host, r.Host) && !behindProxy
}
