package web

import (
	"net/http"
	"strings"

	"bourse/catalog"
	"bourse/query/system"
	"bourse/sqlerr"
)

// bearerToken returns the secret of an Authorization header of that scheme.
func bearerToken(r *http.Request) (secret string, found bool) {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(secret), strings.EqualFold(scheme, "Bearer")
}

func (s *Server) checkToken(r *http.Request, secret string) (caller, error) {
	bearer, known := s.engine.System().TokenLogin(secret, clientAddress(r).String())
	if !known {
		return caller{}, unauthorized(sqlerr.AccessDenied, "The token is unknown, revoked or expired, or its account may not log in from here")
	}
	c, err := callerWith(r, bearer.Account.User, system.Credentials{Account: bearer.Account, RequireTLS: bearer.RequireTLS})
	c.byToken, c.only = true, bearer.Endpoint
	describes := strings.HasSuffix(r.Pattern, "/openapi.json")
	if err == nil && !describes && !c.mayReach(endpointOf(r)) {
		return caller{}, sqlerr.New(sqlerr.AccessDenied, "The token is good only for the endpoint '%s'", c.only)
	}
	return c, err
}

// mayReach reports whether the caller's token, if any, allows an endpoint. A zero name stands for any other route.
func (c caller) mayReach(name catalog.EndpointName) bool { return c.only.Name == "" || c.only.Is(name) }
