package web

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"bourse/catalog"
	"bourse/progress"
	"bourse/sqlerr"
)

// queryLabel is the id that a caller gave a query. Each account has its own.
type queryLabel struct {
	account catalog.Account
	id      string
}

// runningQuery is what other requests can see of a query.
type runningQuery struct {
	started time.Time
	cancel  context.CancelCauseFunc
	rows    atomic.Int64
	// tasks is nil while the query waits its turn.
	tasks atomic.Pointer[progress.Board]
}

// list makes a query known by its id, if it has one.
func (s *Server) list(label queryLabel, running *runningQuery) (unlist func(), err error) {
	if label.id == "" {
		return func() {}, nil
	}
	if _, added := s.running.add(label, running); !added {
		return nil, refusal(http.StatusConflict, sqlerr.WrongArguments, "A query with the id '%.40s' is running already", label.id)
	}
	return func() { s.running.remove(label) }, nil
}

func (s *Server) findRunning(r *http.Request, c caller) (*runningQuery, error) {
	running, found := s.running.find(queryLabel{c.account, r.PathValue("id")})
	if !found {
		return nil, refusal(http.StatusNotFound, sqlerr.UnknownThread, "You have no running query with the id '%.40s'", r.PathValue("id"))
	}
	return running, nil
}

type progressReport struct {
	ID       string   `json:"id"`
	Seconds  float64  `json:"seconds"`
	Rows     int64    `json:"rows"`
	State    string   `json:"state"`
	Fraction *float64 `json:"fraction"`
}

func (s *Server) progress(w http.ResponseWriter, r *http.Request, c caller) error {
	running, err := s.findRunning(r, c)
	if err != nil {
		return err
	}
	report := progressReport{ID: r.PathValue("id"), Seconds: secondsSince(running.started), Rows: running.rows.Load(), State: "queued"}
	if tasks := running.tasks.Load(); tasks != nil {
		if report.State = tasks.String(); report.State == "" {
			report.State = "executing"
		}
		if fraction, known := tasks.Fraction(); known {
			report.Fraction = &fraction
		}
	}
	writeJSON(w, http.StatusOK, report)
	return nil
}

func (s *Server) cancel(w http.ResponseWriter, r *http.Request, c caller) error {
	running, err := s.findRunning(r, c)
	if err != nil {
		return err
	}
	running.cancel(errInterrupted)
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func secondsSince(start time.Time) float64 { return float64(time.Since(start).Microseconds()) / 1e6 }
