package poll

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"bourse/ingest"
	"bourse/ingest/decode"
)

// HTTP is the kind of source that fetches a document from a URL.
var HTTP = ingest.Kind{Prepare: prepareHTTP}

type httpOptions struct {
	settings
	url     string
	headers http.Header
	// rowsAt has the keys that lead to a JSON document's rows.
	rowsAt   []string
	document decode.Options
}

func prepareHTTP(setup ingest.Setup) (ingest.Opener, error) {
	o := &httpOptions{settings: settings{every: time.Minute, timeout: time.Minute}, headers: http.Header{}}
	if err := o.read(setup.Options, o.set); err != nil {
		return nil, err
	}
	if o.url == "" {
		return nil, ingest.BadOption("A source FROM HTTP needs a url")
	}
	address, err := setup.Hosts.CheckURL(o.url)
	if err != nil {
		return nil, err
	}
	return func(_ context.Context, place []byte) (ingest.Reader, error) {
		r := &httpReader{httpOptions: o, table: setup.Table, address: address, client: setup.Hosts.Client()}
		return r, readPlace(place, &r.place)
	}, o.document.Check(setup.Table)
}

func (o *httpOptions) set(name, text string) error {
	switch {
	case name == "url":
		o.url = text
	case name == "headers" || name == "header" && strings.Contains(text, ":"):
		return o.addHeaders(text)
	case name == "token" || name == "bearer_token":
		return o.addHeaders("Authorization: Bearer " + text)
	case name == "json_path":
		o.rowsAt = strings.Split(strings.TrimPrefix(text, "$."), ".")
	case name == "authorization":
		return o.addHeaders("Authorization: " + text)
	case slices.Contains(decode.OptionNames, name):
		return o.document.Set(name, text)
	default:
		return ingest.BadOption("A source FROM HTTP has no option '%.40s'; it has url, headers, token, user, password, mode, every, "+
			"timeout, active, json_path, %s", name, strings.Join(decode.OptionNames, ", "))
	}
	return nil
}

func (o *httpOptions) addHeaders(lines string) error {
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		name, text, found := strings.Cut(strings.TrimSpace(line), ":")
		if !found || name == "" || strings.ContainsAny(name, " \t\"{") {
			return ingest.BadOption(`headers must be lines of 'Name: value', with \n between them`)
		}
		o.headers.Add(name, strings.TrimSpace(text))
	}
	return nil
}
