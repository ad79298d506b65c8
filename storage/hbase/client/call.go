package client

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"google.golang.org/protobuf/proto"
)

// message is one call of a method. It is sent once: whether a failed call may be repeated is its maker's business.
type message struct {
	method            string
	request, response proto.Message
	// cells follow the request, in HBase's KeyValue codec.
	cells []byte
	// room, if it is large enough, receives the answer.
	room []byte
}

// send fills in m's response, and returns the cells that came with it.
func (t *Table) send(ctx context.Context, to endpoint, m message) ([]byte, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	c, err := t.Cluster.borrow(ctx, to, t.connectTimeout())
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { c.Close() })
	cells, err := c.exchange(m, t.Timeout)
	_, thrown := errors.AsType[*exception](err)
	cancelled := !stop()
	t.Cluster.giveBack(c, !cancelled && (err == nil || thrown))
	if _, broken := errors.AsType[lost](err); !broken {
		return cells, err
	} else if cancelled {
		return nil, context.Cause(ctx)
	}
	t.Cluster.closeIdle(to)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.forget()
		return nil, &UnreachableError{fmt.Sprintf("the HBase server %s did not answer in %s", to.address, t.Timeout)}
	}
	return nil, passing{&UnreachableError{fmt.Sprintf("the HBase server %s closed the connection", to.address)}}
}

// connectTimeout bounds a connection to a server, and a question to ZooKeeper.
func (t *Table) connectTimeout() time.Duration { return min(t.Timeout, 5*time.Second) }

// askAnnounced runs ask with the server that a znode names, and looks that up again after a failure.
func (t *Table) askAnnounced(ctx context.Context, node string, ask func(address string) error) error {
	address, err := t.Cluster.addressOf(ctx, node, t.connectTimeout())
	if err != nil {
		return err
	}
	if err = ask(address); err != nil {
		t.Cluster.forgetAddress(node)
	}
	return err
}
