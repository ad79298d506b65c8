package client

import (
	"context"
	"errors"
	"fmt"

	"github.com/tsuna/gohbase/hrpc"
	"github.com/tsuna/gohbase/region"
	"google.golang.org/protobuf/proto"
)

// message is one call of a method. It is sent once: whether a failed call may be repeated is its maker's business.
type message struct {
	method            string
	request, response proto.Message
	// cells follow the request, in HBase's KeyValue codec.
	cells []byte
}

// call is a message as gohbase's connections take it. They never ask for the routing methods of hrpc.Call.
type call struct {
	hrpc.Call
	message
	ctx      context.Context
	result   chan hrpc.RPCResult
	received []byte
}

func (c *call) Name() string                    { return c.method }
func (c *call) Context() context.Context        { return c.ctx }
func (c *call) ToProto() proto.Message          { return c.request }
func (c *call) NewResponse() proto.Message      { return c.response }
func (c *call) ResultChan() chan hrpc.RPCResult { return c.result }
func (c *call) CellBlocksEnabled() bool         { return len(c.cells) > 0 }

func (c *call) SerializeCellBlocks() (proto.Message, [][]byte, uint32) {
	return c.request, [][]byte{c.cells}, uint32(len(c.cells))
}

func (c *call) DeserializeCellBlocks(_ proto.Message, block []byte) (uint32, error) {
	c.received = block
	return uint32(len(block)), nil
}

// send fills in m's response, and returns the cells that came with it.
func (t *Table) send(ctx context.Context, to endpoint, m message) ([]byte, error) {
	connection, err := t.Cluster.connect(ctx, to)
	if err != nil {
		return nil, err
	}
	bounded, cancel := context.WithTimeout(ctx, t.Timeout)
	defer cancel()
	c := &call{message: m, ctx: bounded, result: make(chan hrpc.RPCResult, 1)}
	go connection.QueueRPC(c) // It blocks for as long as a stalled server reads nothing.
	select {
	case result := <-c.result:
		if result.Error == nil {
			return c.received, nil
		}
		_, broken := errors.AsType[region.ServerError](result.Error)
		if broken {
			t.Cluster.disconnect(to, connection)
		}
		if thrown := parseException(result.Error); thrown != nil {
			return nil, thrown
		} else if broken {
			return nil, passing{&UnreachableError{fmt.Sprintf("the HBase server %s closed the connection", to.address)}}
		}
		return nil, result.Error
	case <-bounded.Done():
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		t.Cluster.disconnect(to, connection)
		t.forget()
		return nil, &UnreachableError{fmt.Sprintf("the HBase server %s did not answer in %s", to.address, t.Timeout)}
	}
}

// askAnnounced runs ask with the server that a znode names, and looks that up again after a failure.
func (t *Table) askAnnounced(ctx context.Context, node string, ask func(address string) error) error {
	address, err := t.Cluster.addressOf(ctx, node)
	if err != nil {
		return err
	}
	if err = ask(address); err != nil {
		t.Cluster.forgetAddress(node)
	}
	return err
}
