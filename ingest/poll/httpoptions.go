package poll

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"bourse/ingest"
	"bourse/ingest/decode"
	"bourse/outbound"
)

// HTTP is the kind of source that fetches a document from a URL.
var HTTP = ingest.Kind{Prepare: prepareHTTP}

type httpOptions struct {
	settings
	url      string
	headers  http.Header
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
		return outbound.AddHeaders(o.headers, text)
	case name == "token" || name == "bearer_token":
		return outbound.AddHeaders(o.headers, "Authorization: Bearer "+text)
	case name == "authorization":
		return outbound.AddHeaders(o.headers, "Authorization: "+text)
	case slices.Contains(decode.OptionNames, name):
		return o.document.Set(name, text)
	default:
		return ingest.BadOption("A source FROM HTTP has no option '%.40s'; it has url, headers, token, user, password, mode, every, "+
			"timeout, active, %s", name, strings.Join(decode.OptionNames, ", "))
	}
	return nil
}
