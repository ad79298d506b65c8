package web

import (
	"net/http"
	"strings"

	"bourse/sqlerr"
)

// handler answers a request, or returns the error that is its answer.
type handler func(w http.ResponseWriter, r *http.Request) error

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h(w, r); err != nil {
		writeError(w, err)
	}
}

type route struct {
	pattern string
	serve   handler
}

// routes lists all that is served. openapi.yaml describes each.
func (s *Server) routes() []route {
	return []route{
		{"GET /{$}", servePortal},
		{"GET /assets/{path...}", servePortal},
		{"GET /healthz", answerHealthy},
		{"GET /readyz", s.answerReady},
		{"GET /metrics", s.serveMetrics},
		{"GET /openapi.json", s.openAPI},
		{"GET /api/v1/openapi.json", s.openAPI},
		{"POST /api/v1/login", s.logIn},
		{"POST /api/v1/logout", s.logOut},
		{"GET /api/v1/me", s.withCaller(s.me)},
		{"POST /api/v1/query", s.withCaller(s.query)},
		{"GET /api/v1/query/{id}", s.withCaller(s.progress)},
		{"DELETE /api/v1/query/{id}", s.withCaller(s.cancel)},
		{"POST /api/v1/sessions", s.withCaller(s.openTab)},
		{"DELETE /api/v1/sessions/{id}", s.withCaller(s.closeTab)},
		{"GET /api/v1/endpoints/{database}/{endpoint}", s.withCaller(s.callEndpoint)},
		{"POST /api/v1/endpoints/{database}/{endpoint}", s.withCaller(s.callEndpoint)},
		{"GET /api/v1/changes", s.withCaller(s.notices)},
		{"POST /api/v1/changes", s.withCaller(s.notices)},
		{"GET /api/v1/changes/{database}/{name}", s.withCaller(s.changes)},
		{"POST /api/v1/upload", s.withCaller(s.upload)},
		{"GET /api/v1/upload/{id}", s.withUpload(s.preview)},
		{"POST /api/v1/upload/{id}/load", s.withUpload(s.load)},
		{"DELETE /api/v1/upload/{id}", s.withCaller(s.forgetUpload)},
	}
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	for _, route := range s.routes() {
		mux.Handle(route.pattern, s.metrics.timed(route))
	}
	mux.Handle(anyRoute, unrouted(mux))
	return s.metrics.counted(s.guarded(mux))
}

const anyRoute = "/"

// unrouted refuses in the API's own form what no route takes.
func unrouted(mux *http.ServeMux) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		var methods []string
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
			if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != anyRoute {
				methods = append(methods, method)
			}
		}
		if methods == nil {
			return refusal(http.StatusNotFound, sqlerr.UnknownCommand, "There is no such route: /openapi.json lists them")
		}
		w.Header().Set("Allow", strings.Join(methods, ", "))
		return refusal(http.StatusMethodNotAllowed, sqlerr.UnknownCommand, "This route takes %s", strings.Join(methods, " or "))
	}
}
