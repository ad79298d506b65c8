package web

import (
	"io"
	"net/http"

	"bourse/sqlerr"
)

func answerHealthy(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, "ok\n") // A prober that has left needs no answer.
	return nil
}

// answerReady need not ask whether the server is starting or stopping: the port opens last, and guarded refuses all at the end.
func (s *Server) answerReady(w http.ResponseWriter, r *http.Request) error {
	if err := s.engine.Ready(r.Context()); err != nil {
		return refusal(http.StatusServiceUnavailable, sqlerr.Unknown, "Not ready: %v", err)
	}
	return answerHealthy(w, r)
}
