// Package client reads and writes HBase's cells, and knows nothing of SQL.
//
// It uses gohbase's connections and messages, but finds regions and retries by itself: gohbase's own client retries
// for ever, hides the cause, resends scan calls, which loses rows, and exits the process on some lookup errors.
package client

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/tsuna/gohbase/hrpc"
	"github.com/tsuna/gohbase/region"
)

const (
	// connectTimeout bounds a connection to a server, and a question to ZooKeeper.
	connectTimeout = 5 * time.Second
	// silenceTimeout ends a connection that owes answers. Each call has a shorter deadline of its own.
	silenceTimeout = 2 * MaxTimeout
	hbaseUser      = "bourse"
)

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

	mu          sync.Mutex
	closed      bool
	connections map[endpoint]hrpc.RegionClient
	// announced holds the addresses read from ZooKeeper, by znode.
	announced map[string]string
	tables    map[Name]*placement
}

// NewCluster returns the cluster that these ZooKeeper servers announce under znode. It connects on first use.
func NewCluster(quorum []string, znode string) *Cluster {
	return &Cluster{
		quorum: quorum, znode: znode,
		connections: map[endpoint]hrpc.RegionClient{}, announced: map[string]string{}, tables: map[Name]*placement{},
	}
}

// Close ends the connections, and fails the calls that are under way.
func (c *Cluster) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	for _, connection := range c.connections {
		connection.Close()
	}
	clear(c.connections)
}

func (c *Cluster) connect(ctx context.Context, to endpoint) (hrpc.RegionClient, error) {
	c.mu.Lock()
	connection, closed := c.connections[to], c.closed
	c.mu.Unlock()
	if closed {
		return nil, errClosed
	}
	if connection != nil {
		return connection, nil
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	connection = region.NewClient(to.address, to.service, 1, 0, hbaseUser, silenceTimeout, nil)
	if connection.Dial(ctx) != nil {
		return nil, passing{&UnreachableError{fmt.Sprintf("cannot connect to the HBase server %s", to.address)}}
	}
	return c.keep(to, connection)
}

// keep adds a new connection to the pool, unless another caller was quicker.
func (c *Cluster) keep(to endpoint, connection hrpc.RegionClient) (hrpc.RegionClient, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		connection.Close()
		return nil, errClosed
	}
	if earlier := c.connections[to]; earlier != nil {
		connection.Close()
		return earlier, nil
	}
	c.connections[to] = connection
	return connection, nil
}

func (c *Cluster) disconnect(from endpoint, connection hrpc.RegionClient) {
	connection.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.connections[from] == connection {
		delete(c.connections, from)
	}
}
