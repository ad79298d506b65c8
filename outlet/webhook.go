package outlet

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"bourse/catalog"
	"bourse/outbound"
)

const maxWebhookBatch = 10_000

// webhook posts changes to a URL.
type webhook struct {
	client  *http.Client
	url     string
	headers http.Header
	columns []catalog.Column
	timeout time.Duration
	// batch is the most changes in a request's array, or 0 if each is posted alone.
	batch int
}

func newWebhook(sink *catalog.Table, hosts *outbound.Hosts) (*webhook, error) {
	options := sink.Outlet.Options
	err := checkOptions(options, "url", "headers", "token", "batch", "timeout", "format", snapshotOption)
	if err = cmp.Or(err, checkMessages(sink)); err != nil {
		return nil, err
	}
	w := &webhook{url: options["url"], columns: followedColumns(sink), headers: http.Header{}}
	if w.url == "" {
		return nil, badOption("A sink INTO WEBHOOK needs the option url")
	}
	if _, err := hosts.CheckURL(w.url); err != nil {
		return nil, err
	}
	if w.timeout, _ = catalog.ParseLength(cmp.Or(options["timeout"], "10s")); w.timeout <= 0 {
		return nil, badOption("The option timeout is a length of time, such as '10s'")
	}
	if text, given := options["batch"]; given {
		if w.batch, err = strconv.Atoi(text); err != nil || w.batch < 1 || w.batch > maxWebhookBatch {
			return nil, badOption("The option batch is a number from 1 to %d", maxWebhookBatch)
		}
	}
	if err := outbound.AddHeaders(w.headers, options["headers"]); err != nil {
		return nil, err
	}
	if token := options["token"]; token != "" {
		w.headers.Del("Authorization")
		if err := outbound.AddHeaders(w.headers, "Authorization: Bearer "+token); err != nil {
			return nil, err
		}
	}
	w.headers.Set("Content-Type", cmp.Or(w.headers.Get("Content-Type"), "application/json"))
	w.client = new(*hosts.Client())
	// A redirect may turn a POST into a GET, whose success would lose the change.
	w.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return w, nil
}

func (w *webhook) send(ctx context.Context, changes []change) (int, error) {
	changes = changes[:min(max(w.batch, 1), len(changes))]
	if err := w.post(ctx, changes); err != nil {
		return 0, err
	}
	return len(changes), nil
}

func (w *webhook) post(ctx context.Context, changes []change) error {
	ctx, cancel := context.WithTimeoutCause(ctx, w.timeout, fmt.Errorf("the webhook did not answer within the timeout of %v", w.timeout))
	defer cancel()
	body, headers := appendMessage(nil, w.columns, changes[0]), w.headers.Clone()
	if w.batch == 0 {
		headers.Set("Idempotency-Key", changes[0].id)
	} else {
		body = append([]byte{'['}, body...)
		for _, c := range changes[1:] {
			body = appendMessage(append(body, ','), w.columns, c)
		}
		body = append(body, ']')
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = headers
	response, err := w.client.Do(request)
	if err != nil {
		if located, ok := errors.AsType[*url.Error](err); ok {
			return located.Err // A webhook's path is often its password.
		}
		return err
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10) // Only so that the connection can be used again.
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the webhook answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return nil
}

func (w *webhook) close() { w.client.CloseIdleConnections() }
