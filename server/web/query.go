package web

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"time"

	"bourse/query"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

func (s *Server) query(w http.ResponseWriter, r *http.Request, c caller) error {
	request, err := readQuery(w, r)
	if err != nil {
		return err
	}
	return s.answer(w, r, c, request)
}

// answer runs a request's SQL, up to the first statement that fails.
func (s *Server) answer(w http.ResponseWriter, r *http.Request, c caller, request queryRequest) error {
	parameters, err := readParameters(request.Params)
	if err != nil {
		return err
	}
	return s.stream(w, r, c, request, func(session *session, reply *reply) error {
		for text := request.SQL; ; {
			statement := syntax.Positional(text, session.Mode())
			if statement.Rest != "" && !request.Script {
				return sqlerr.New(sqlerr.Syntax, `The SQL has several statements: send one at a time, or add "script": true`)
			}
			run, err := parameters.take(statement)
			if err != nil {
				return err
			}
			run.MaxRows, run.ReadOnly = request.MaxRows, request.ReadOnly
			outcome, _, err := session.Execute(session.ctx, run, reply)
			if err != nil {
				return err
			}
			if err := reply.endStatement(strings.TrimSpace(statement.Text), outcome); err != nil || statement.Rest == "" {
				return err
			}
			if text = statement.Rest; session.ctx.Err() != nil {
				return context.Cause(session.ctx)
			}
		}
	})
}

// respond answers with the result of the one statement that run executes.
func (s *Server) respond(w http.ResponseWriter, r *http.Request, c caller, request queryRequest,
	run func(*session, query.Client) (query.Outcome, error),
) error {
	return s.stream(w, r, c, request, func(session *session, reply *reply) error {
		outcome, err := run(session, reply)
		if err != nil {
			return err
		}
		return reply.endStatement("", outcome)
	})
}

var errLeftOpen = sqlerr.New(sqlerr.TransactionInProgress,
	"The request left a transaction open, and it was rolled back: end the script with COMMIT, or use a session")

// stream gives run a session and a reply, and sees that the answer ends as a whole result or as a plain failure.
func (s *Server) stream(w http.ResponseWriter, r *http.Request, c caller, request queryRequest, run func(*session, *reply) error) error {
	format, err := request.format(r)
	if err != nil {
		return err
	}
	if request.MaxRows < 0 {
		return errMaxRows
	}
	ctx, cancel := context.WithCancelCause(r.Context())
	defer cancel(nil)
	running := &runningQuery{started: time.Now(), cancel: cancel}
	unlist, err := s.list(queryLabel{c.account, request.ID}, running)
	if err != nil {
		return err
	}
	unlist = sync.OnceFunc(unlist)
	defer unlist()
	session, giveBack, err := s.borrowSession(ctx, c, request.Session)
	if err != nil {
		return err
	}
	defer giveBack()
	running.tasks.Store(session.Tasks())
	if request.Database != "" {
		if err := session.Use(request.Database); err != nil {
			return err
		}
	}
	reply := newReply(w, session, request, format, &running.rows)
	defer reply.dropEncoder()
	if err = run(session, reply); err == nil && request.Session == "" && session.Status().InTransaction {
		err = errLeftOpen
	}
	unlist() // A client that has its answer may use the id again at once.
	return reply.end(err)
}
