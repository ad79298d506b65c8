package web

import (
	"encoding/json"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/query"
	"bourse/server/web/render"
	"bourse/sqlerr"
)

// reply writes the answer to a request as its statements run. It is their query.Client.
type reply struct {
	out     output
	session *session
	request queryRequest
	format  render.Format
	allRows *atomic.Int64
	// results counts those that are whole, and whole is where the last of them ends among the held bytes.
	results, whole int

	// The rest is of the statement that is running. encoder is nil until it has columns.
	encoder   render.Encoder
	started   time.Time
	rows      int64
	truncated bool
}

// summary is what follows the rows of a result in JSON.
type summary struct {
	SQL           string    `json:"sql,omitempty"`
	AffectedRows  uint64    `json:"affected_rows"`
	InsertID      uint64    `json:"insert_id"`
	Info          string    `json:"info"`
	Truncated     bool      `json:"truncated"`
	Warnings      []warning `json:"warnings"`
	Seconds       float64   `json:"seconds"`
	Database      string    `json:"database"`
	InTransaction bool      `json:"in_transaction"`
}

type warning struct {
	Level   string      `json:"level"`
	Code    sqlerr.Code `json:"code"`
	Message string      `json:"message"`
}

func newReply(w http.ResponseWriter, session *session, request queryRequest, format render.Format, allRows *atomic.Int64) *reply {
	r := &reply{session: session, request: request, format: format, allRows: allRows, started: time.Now()}
	r.out = output{w: w, ctx: session.ctx, timeout: session.Status().WriteTimeout, header: format.Header(request.Filename)}
	if r.listsResults() {
		r.out.add(`{"results":[`)
		r.whole = len(r.out.held)
	}
	return r
}

func (r *reply) listsResults() bool { return r.request.Script && r.format.IsJSON() }

func (r *reply) Columns(columns []query.Column) (err error) {
	if r.encoder != nil && r.listsResults() {
		err = r.endStatement("", query.Outcome{})
	}
	switch {
	case err != nil:
		return err
	case r.encoder != nil || r.results > 0 && !r.listsResults():
		return badRequest(`There are several results, which only JSON with "script": true can hold`)
	case r.results > 0:
		r.out.add(",")
	}
	r.encoder, err = r.format.Start(&r.out, fieldsOf(columns), render.Options{Raw: r.request.Raw, Download: r.request.Filename != ""})
	return err
}

func (r *reply) Rows(batch arrow.RecordBatch) error {
	if room := r.request.MaxRows - r.rows; r.request.MaxRows > 0 && batch.NumRows() > room {
		batch, r.truncated = batch.NewSlice(0, room), true
		defer batch.Release()
	}
	if batch.NumRows() == 0 {
		return nil
	}
	r.rows += batch.NumRows()
	r.allRows.Add(batch.NumRows())
	return r.encoder.Write(batch)
}

func (r *reply) LocalFile(string) (io.ReadCloser, error) {
	return nil, sqlerr.New(sqlerr.LocalFilesDisabled, "LOAD DATA LOCAL needs a MySQL client: over HTTP, upload the file")
}

// endStatement ends the result of a statement that succeeded. A file is ended only when the whole request has.
func (r *reply) endStatement(text string, outcome query.Outcome) error {
	if !r.format.IsJSON() {
		return nil
	}
	if r.encoder == nil {
		if err := r.Columns(nil); err != nil {
			return err
		}
	}
	if err := r.encoder.Finish(); err != nil {
		return err
	}
	members, err := json.Marshal(r.summary(text, outcome))
	if err != nil {
		return err
	}
	r.out.add("," + string(members[1:]))
	r.dropEncoder()
	r.results++
	r.whole, r.started, r.rows, r.truncated = len(r.out.held), time.Now(), 0, false
	return nil
}

func (r *reply) summary(text string, outcome query.Outcome) summary {
	status := r.session.Status()
	s := summary{
		AffectedRows: outcome.Affected, InsertID: outcome.InsertID, Info: outcome.Info, Truncated: r.truncated, Warnings: []warning{},
		Seconds: secondsSince(r.started), Database: status.Database, InTransaction: status.InTransaction,
	}
	if r.request.Script {
		s.SQL = text
	}
	if outcome.Warnings > 0 {
		for _, w := range r.session.Warnings() {
			s.Warnings = append(s.Warnings, warning(w))
		}
	}
	return s
}

func (r *reply) dropEncoder() {
	if r.encoder != nil {
		r.encoder.Close()
		r.encoder = nil
	}
}

// end completes the answer. It returns the error if that is all there is to say.
func (r *reply) end(err error) error {
	if err == nil && r.encoder != nil {
		if r.truncated {
			r.out.header.Set("Bourse-Truncated", "true")
		}
		err = r.encoder.Finish()
	}
	switch {
	case err != nil:
		return r.fail(err)
	case r.listsResults():
		r.out.add("]}\n")
	case r.format.IsJSON():
		r.out.add("\n")
	case r.encoder == nil:
		r.out.w.WriteHeader(http.StatusNoContent)
		return nil
	}
	r.out.finish()
	return nil
}

func (r *reply) fail(err error) error {
	told, _ := json.Marshal(failureOf(err)) // A number and a string always have a JSON form.
	switch header := r.out.w.Header(); {
	case r.out.begun:
		r.out.abort(r.format.Spoil(string(told)))
	case r.listsResults():
		header.Set("Content-Type", jsonType)
		r.out.w.WriteHeader(prepareError(header, err))
		r.out.held = r.out.held[:r.whole]
		r.out.add(`],"error":` + string(told) + "}\n")
		r.out.finish()
		return nil
	}
	return err
}
