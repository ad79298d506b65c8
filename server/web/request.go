package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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

// answerOptions shape the answer of a query or an endpoint.
var answerOptions = []string{"format", "max_rows", "filename", "raw"}

var queryOptions = append([]string{"sql", "database", "script", "read_only", "session", "id"}, answerOptions...)

// readQuery takes a JSON object, a form, or bare SQL, which no brace begins. Options may also be in the URL.
func readQuery(w http.ResponseWriter, r *http.Request) (queryRequest, error) {
	body, err := readBody(w, r, maxBodyBytes)
	if err != nil {
		return queryRequest{}, err
	}
	encoded := r.URL.RawQuery
	if formStart.Match(body) {
		encoded, body = encoded+"&"+string(body), nil
	}
	options, err := readQueryOptions(encoded)
	if err != nil {
		return queryRequest{}, err
	}
	request := queryRequest{SQL: options.Get("sql"), Database: options.Get("database"), Session: options.Get("session"), ID: options.Get("id")}
	err = cmp.Or(request.readOptions(options), readSwitch(options, "script", &request.Script), readSwitch(options, "read_only", &request.ReadOnly))
	if err != nil {
		return request, err
	}
	switch {
	case bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")):
		err = decodeJSON(body, &request)
	case len(body) > 0:
		request.SQL = string(body)
	}
	if err == nil && strings.TrimSpace(request.SQL) == "" {
		err = badRequest(`The request has no SQL: send {"sql": "SELECT 1"}`)
	}
	return request, err
}

// formStart tells a form from SQL, as curl calls both a form.
var formStart = regexp.MustCompile(`^[a-z_]+=`)

// readQueryOptions refuses what it cannot read, since a read_only that was passed over would let a write run.
func readQueryOptions(encoded string) (url.Values, error) {
	options, err := parseOptions(encoded)
	for name := range options {
		if !slices.Contains(queryOptions, name) {
			return nil, badRequest("There is no option %.64q: a URL or a form takes %s", name, strings.Join(queryOptions, ", "))
		}
	}
	return options, err
}

// parseOptions reads a URL's query or a form.
func parseOptions(encoded string) (url.Values, error) {
	options, err := url.ParseQuery(encoded)
	if err != nil {
		return nil, badRequest("The parameters are not URL-encoded: %.80v", err)
	}
	for name, given := range options {
		switch {
		case len(given) > 1:
			return nil, errGivenTwice(name)
		case !utf8.ValidString(name) || !utf8.ValidString(given[0]):
			return nil, badRequest("The parameter %.64q is not UTF-8", name)
		}
	}
	return options, nil
}

func errGivenTwice(name string) error {
	return badRequest("The parameter '%.64s' is given twice", name)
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
