package web

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"strconv"
	"time"
)

const (
	// heldBytes of an answer wait until it is whole, so that most failures can still have their own status.
	heldBytes  = 4 << 20
	chunkBytes = 64 << 10
)

// output is the body of an answer that may yet fail.
type output struct {
	w       http.ResponseWriter
	ctx     context.Context
	timeout time.Duration
	// header is that of a success.
	header http.Header
	held   []byte
	// begun is set once the status has gone.
	begun bool
}

func (o *output) Write(data []byte) (int, error) {
	o.held = append(o.held, data...)
	if len(o.held) < heldBytes && (!o.begun || len(o.held) < chunkBytes) {
		return len(data), nil
	}
	return len(data), o.send()
}

// send passes on what is held, now.
func (o *output) send() error {
	if o.ctx.Err() != nil {
		return context.Cause(o.ctx)
	}
	o.setDeadline(o.timeout)
	// A client that does not read must not keep a cancelled statement alive.
	cutOff := make(chan struct{})
	stop := context.AfterFunc(o.ctx, func() {
		o.setDeadline(farewell)
		close(cutOff)
	})
	err := cmp.Or(o.flush(), http.NewResponseController(o.w).Flush())
	if !stop() {
		<-cutOff
	}
	return err
}

// add is Write for a little text, and cannot fail.
func (o *output) add(text string) { o.held = append(o.held, text...) }

// finish sends what is still held.
func (o *output) finish() {
	o.setDeadline(o.timeout)
	if !o.begun {
		o.header.Set("Content-Length", strconv.Itoa(len(o.held)))
	}
	_ = o.flush() // It fails only if the client has left.
}

func (o *output) flush() error {
	if !o.begun {
		o.begun = true
		maps.Copy(o.w.Header(), o.header)
	}
	_, err := o.w.Write(o.held)
	o.held = o.held[:0]
	return err
}

// abort sends last words, and breaks the connection so that HTTP itself reports the answer as incomplete.
func (o *output) abort(lastWords string) {
	o.setDeadline(farewell)
	o.add(lastWords)
	if o.flush() == nil {
		_ = http.NewResponseController(o.w).Flush()
	}
	panic(http.ErrAbortHandler)
}

func (o *output) setDeadline(after time.Duration) {
	_ = http.NewResponseController(o.w).SetWriteDeadline(time.Now().Add(after)) // It fails only if the client has left.
}
