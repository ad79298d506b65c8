package server

import (
	"errors"
	"os"
	"sync"
	"time"
)

// watchDelay spares quick statements the cost of being watched.
const watchDelay = 20 * time.Millisecond

// hangupWatch reads the socket while a statement runs, since only a reader learns that the client has gone.
type hangupWatch struct {
	timer *time.Timer
	done  chan struct{}
	// mu orders the two deadlines: the one that lets the watcher wait, and the one that wakes it.
	mu      sync.Mutex
	stopped bool
}

// startWatch disconnects when the client does. Nothing else may read until stopWatch.
func (c *connection) startWatch() {
	w := &hangupWatch{done: make(chan struct{})}
	w.timer = time.AfterFunc(watchDelay, func() {
		defer close(w.done)
		w.mu.Lock()
		if !w.stopped {
			_ = c.socket.SetReadDeadline(time.Time{})
		}
		w.mu.Unlock()
		if err := c.wire.AwaitClose(); err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			c.disconnect()
		}
	})
	c.watch = w
}

// stopWatch leaves the read deadline for the next reader to set.
func (c *connection) stopWatch() {
	w := c.watch
	if c.watch = nil; w == nil || w.timer.Stop() {
		return
	}
	w.mu.Lock()
	w.stopped = true
	_ = c.socket.SetReadDeadline(time.Unix(1, 0))
	w.mu.Unlock()
	<-w.done
}
