package poll

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"unicode/utf8"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/ingest/decode"
	"bourse/plan/value"
)

const maxDocumentBytes = 256 << 20

// httpPlace is what a source FROM HTTP last stored.
type httpPlace struct {
	// Content stands for all the document's rows, in order.
	Content digest `json:"content"`
	// Given has those that would be doubled if they were stored again.
	Given ledger `json:"given,omitempty"`
}

type httpReader struct {
	*httpOptions
	pace
	table   *catalog.Table
	address *url.URL
	client  *http.Client
	place   httpPlace
	// tag is the last document's ETag. It is not stored, so a source that is altered reads the document again.
	tag string
	// wasEmpty is set if the last document had no rows.
	wasEmpty bool
}

func (r *httpReader) Close() { r.client.CloseIdleConnections() }

func (r *httpReader) Next(ctx context.Context) (*ingest.Step, error) {
	if !r.isDue() {
		return nil, nil
	}
	step, err := r.poll(ctx)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // It quotes the URL, which may hold a key.
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", r.address.Host, err)
	}
	r.ended(r.every, err)
	return step, ctx.Err()
}

func (r *httpReader) poll(ctx context.Context) (*ingest.Step, error) {
	content, header, err := r.fetch(ctx)
	if err != nil || header == nil {
		return nil, err
	}
	reader := io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))
	document, err := decode.Open(ctx, reader, path.Base(r.address.Path), r.table, r.optionsFor(content, header))
	if err != nil && r.document.JSONPath == nil && !strings.Contains(err.Error(), "json_path") &&
		bytes.HasPrefix(content, []byte("{")) && json.Valid(content) {
		err = fmt.Errorf("%w; if the rows lie under a key, set the option json_path", err)
	}
	if err != nil {
		return nil, err
	}
	again := r.wasEmpty
	if r.wasEmpty = document.Records == 0; r.wasEmpty && r.mirror && !again {
		return nil, errors.New("the document has no rows: the table is emptied if the next has none either")
	}
	step, err := r.take(ctx, document)
	if err == nil {
		r.tag = header.Get("ETag")
	}
	return step, err
}

// optionsFor adds what the answer says of itself.
func (r *httpReader) optionsFor(content []byte, header http.Header) decode.Options {
	options := r.document
	if _, parameters, _ := mime.ParseMediaType(header.Get("Content-Type")); options.Charset == "" && !utf8.Valid(content) {
		_ = options.Set("encoding", parameters["charset"]) // Without a known one, the error will name the option.
	}
	if options.Format == "" && string(bytes.TrimSpace(content)) == "[]" {
		options.Format = "json"
	}
	return options
}

// fetch returns no header if the document is unchanged.
func (r *httpReader) fetch(ctx context.Context) ([]byte, http.Header, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, r.timeout, fmt.Errorf("no whole answer within the timeout of %v", r.timeout))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.address.String(), nil)
	if err != nil {
		return nil, nil, err
	}
	if request.Header = r.headers.Clone(); r.user != "" || r.password != "" {
		request.SetBasicAuth(r.user, r.password)
	}
	if r.tag != "" {
		request.Header.Set("If-None-Match", r.tag)
	}
	response, err := r.client.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	switch code := response.StatusCode; {
	case code == http.StatusNotModified || code == http.StatusNoContent:
		return nil, nil, nil
	case code != http.StatusOK:
		return nil, nil, fmt.Errorf("the answer is %d %s", code, http.StatusText(code))
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, maxDocumentBytes+1))
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("the document was cut short: %w", err)
	case len(content) > maxDocumentBytes:
		return nil, nil, fmt.Errorf("the document is over %d MB", maxDocumentBytes>>20)
	case http.DetectContentType(content) == "text/html; charset=utf-8":
		return nil, nil, errors.New("the answer is a web page, not data")
	}
	return content, response.Header, nil
}

// take returns what a document changes.
func (r *httpReader) take(ctx context.Context, document *decode.Document) (*ingest.Step, error) {
	fresh, known := newHaul(r.table, document.Columns), r.place.Given.tally()
	var all, given ledger
	err := document.Each(ctx, func(read decode.Record, row []value.Value) error {
		identity := read.Text
		if read.Fault == nil {
			identity = spell(row, fresh)
		}
		seen := digestOf(identity)
		if all = all.with(seen); !r.mirror && (read.Fault != nil || r.table.PrimaryKey() == nil) {
			if given = given.with(seen); known.take(seen) {
				return nil
			}
		}
		place := r.address.Host + ":line " + strconv.FormatInt(read.Line, 10)
		fresh.add(record{place: place, text: read.Text, row: row, fault: read.Fault, key: read.Key})
		return nil
	})
	content := digestOf(strconv.FormatBool(r.mirror) + string(all))
	switch {
	case err != nil || content == r.place.Content || all == nil && !r.mirror:
		return nil, err
	case r.mirror && all != nil && fresh.stored == nil:
		return nil, fmt.Errorf("no row of the document can be read, so the table is kept: %w", fresh.faults[0].Err)
	case r.mirror && document.Unended && len(fresh.faults) > 0 && fresh.faults[len(fresh.faults)-1].Record == len(fresh.texts)-1:
		return nil, fmt.Errorf("the document seems to stop within a row, so the table is kept: %w", fresh.faults[len(fresh.faults)-1].Err)
	}
	r.place = httpPlace{Content: content, Given: given}
	return stepOf(fresh, r.mirror, r.place), nil
}

// spell writes a row so that it reads the same however the document wrote it, and whatever empty columns it has.
func spell(row []value.Value, into *haul) string {
	var text []byte
	for i, v := range row {
		if field := &into.fields[i]; !v.Null {
			text = strconv.AppendQuote(append(text, field.Name...), value.Format(v, field.Type))
		}
	}
	return string(text)
}
