// Package client reads and writes HBase's cells, and knows nothing of SQL.
//
// It uses gohbase's messages, but connects, finds regions and retries by itself: gohbase's own client retries
// for ever, hides the cause, resends scan calls, which loses rows, and exits the process on some lookup errors.
package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/tsuna/gohbase/region"
)

// idleConnections is the most that are kept to one endpoint between calls.
const idleConnections = 32

var errClosed = errors.New("the connection to HBase has been closed")

// endpoint is one service of one server.
type endpoint struct {
	address string
	service region.ClientType
}

// Cluster holds the connections to one HBase cluster, and what is known of its regions.
type Cluster struct {
	quorum []string
	znode  string

	mu     sync.Mutex
	closed bool
	// open has every connection, and idle those that carry no call.
	open map[*connection]bool
	idle map[endpoint][]*connection
	// announced holds the addresses read from ZooKeeper, by znode.
	announced map[string]string
	tables    map[Name]*placement
}

// NewCluster returns the cluster that these ZooKeeper servers announce under znode. It connects on first use.
func NewCluster(quorum []string, znode string) *Cluster {
	return &Cluster{
		quorum: quorum, znode: znode,
		open: map[*connection]bool{}, idle: map[endpoint][]*connection{},
		announced: map[string]string{}, tables: map[Name]*placement{},
	}
}

// Close ends the connections, and fails the calls that are under way.
func (c *Cluster) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	for connection := range c.open {
		connection.Close()
	}
	clear(c.idle)
}

// borrow returns a connection that nobody else uses until giveBack.
func (c *Cluster) borrow(ctx context.Context, to endpoint, timeout time.Duration) (*connection, error) {
	if idle := c.takeIdle(to); idle != nil {
		return idle, nil
	}
	socket, err := (&net.Dialer{Timeout: timeout}).DialContext(ctx, "tcp", to.address)
	if err != nil {
		return nil, passing{&UnreachableError{fmt.Sprintf("cannot connect to the HBase server %s: %v", to.address, err)}}
	}
	fresh, err := newConnection(socket, to)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		err = errClosed
	}
	if err != nil {
		socket.Close()
		return nil, err
	}
	c.open[fresh] = true
	return fresh, nil
}

func (c *Cluster) takeIdle(to endpoint) *connection {
	c.mu.Lock()
	defer c.mu.Unlock()
	idle := c.idle[to]
	if len(idle) == 0 {
		return nil
	}
	c.idle[to] = idle[:len(idle)-1]
	return idle[len(idle)-1]
}

func (c *Cluster) giveBack(used *connection, sound bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if sound && !c.closed && len(c.idle[used.to]) < idleConnections {
		c.idle[used.to] = append(c.idle[used.to], used)
		return
	}
	used.Close()
	delete(c.open, used)
}

// closeIdle follows the loss of a connection: the others to that server have most likely gone with it.
func (c *Cluster) closeIdle(to endpoint) {
	for idle := c.takeIdle(to); idle != nil; idle = c.takeIdle(to) {
		c.giveBack(idle, false)
	}
}
