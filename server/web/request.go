package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"bourse/server/web/render"
)

// queryRequest is SQL to run, and how to answer it.
type queryRequest struct {
	SQL      string          `json:"sql"`
	Params   json.RawMessage `json:"params"`
	Database string          `json:"database"`
	Script   bool            `json:"script"`
	ReadOnly bool            `json:"read_only"`
	Session  string          `json:"session"`
	ID       string          `json:"id"`
	Format   string          `json:"format"`
	// MaxRows is 0 for all of them.
	MaxRows  int64  `json:"max_rows"`
	Filename string `json:"filename"`
	Raw      bool   `json:"raw"`
}

// readQuery takes a JSON object, or bare SQL, which no brace begins. Options may also be in the URL.
func readQuery(w http.ResponseWriter, r *http.Request) (queryRequest, error) {
	options := r.URL.Query()
	request := queryRequest{Database: options.Get("database"), Session: options.Get("session"), ID: options.Get("id")}
	body, err := readBody(w, r, maxBodyBytes)
	err = cmp.Or(err, request.readOptions(options), readSwitch(options, "script", &request.Script), readSwitch(options, "read_only", &request.ReadOnly))
	if err != nil {
		return request, err
	}
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		err = decodeJSON(body, &request)
	} else {
		request.SQL = string(body)
	}
	if err == nil && strings.TrimSpace(request.SQL) == "" {
		err = badRequest(`The request has no SQL: send {"sql": "SELECT 1"}`)
	}
	return request, err
}

// readOptions takes from a URL those options that shape the answer.
func (q *queryRequest) readOptions(options url.Values) (err error) {
	q.Format, q.Filename = cmp.Or(options.Get("format"), q.Format), cmp.Or(options.Get("filename"), q.Filename)
	if options.Has("max_rows") {
		if q.MaxRows, err = strconv.ParseInt(options.Get("max_rows"), 10, 64); err != nil {
			return errMaxRows
		}
	}
	return readSwitch(options, "raw", &q.Raw)
}

var errMaxRows = badRequest("max_rows must be a whole number, or 0 for all rows")

func readSwitch(options url.Values, name string, on *bool) (err error) {
	if !options.Has(name) {
		return nil
	}
	if *on, err = strconv.ParseBool(cmp.Or(options.Get(name), "true")); err != nil {
		return badRequest("%s must be true or false", name)
	}
	return nil
}

// format returns the one that is named, or else the first that the client accepts, or else JSON.
func (q *queryRequest) format(r *http.Request) (render.Format, error) {
	if q.Format == "" {
		return render.Accepted(r.Header.Get("Accept")), nil
	}
	return render.Named(q.Format)
}
