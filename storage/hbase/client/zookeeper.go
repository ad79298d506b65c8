package client

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"path"
	"strings"
	"time"

	"github.com/go-zookeeper/zk"
	"github.com/tsuna/gohbase/pb"
	"google.golang.org/protobuf/proto"

	"bourse/guard"
)

// The znodes that name the active master, and the server of hbase:meta.
const (
	masterNode = "master"
	metaNode   = "meta-region-server"
)

// protobufMagic comes before a message that HBase stores in a znode or a cell.
var protobufMagic = []byte("PBUF")

// addressOf returns the host:port that a znode names.
func (c *Cluster) addressOf(ctx context.Context, node string, timeout time.Duration) (string, error) {
	c.mu.Lock()
	address := c.announced[node]
	c.mu.Unlock()
	if address != "" {
		return address, nil
	}
	quorum, znode := strings.Join(c.quorum, ","), path.Join(c.znode, node)
	data, err := readZnode(ctx, c.quorum, znode, timeout)
	if errors.Is(err, zk.ErrNoNode) {
		return "", passing{&UnreachableError{fmt.Sprintf("ZooKeeper at %s has no %s: is HBase running?", quorum, znode)}}
	} else if err != nil {
		return "", &UnreachableError{fmt.Sprintf("cannot reach ZooKeeper at %s: %v", quorum, err)}
	}
	address, ok := parseAddress(data)
	if !ok {
		return "", passing{&UnreachableError{fmt.Sprintf("%s in ZooKeeper at %s names no HBase server", znode, quorum)}}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.announced[node] = address
	return address, nil
}

func (c *Cluster) forgetAddress(node string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.announced, node)
}

func readZnode(ctx context.Context, quorum []string, znode string, timeout time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("no answer in %s", timeout))
	defer cancel()
	type answer struct {
		data []byte
		err  error
	}
	answered := make(chan answer, 1)
	// The library takes no context.
	go func() {
		var a answer
		a.err = guard.Run(func() error {
			const session = 10 * time.Second
			connection, _, err := zk.Connect(quorum, session, zk.WithLogger(log.New(io.Discard, "", 0)))
			if err != nil {
				return err
			}
			context.AfterFunc(ctx, connection.Close)
			a.data, _, err = connection.Get(znode)
			return err
		})
		answered <- a
	}()
	select {
	case a := <-answered:
		return a.data, a.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// parseAddress reads FF, the length of the writer's name, that name, and a message that starts with a server's name.
func parseAddress(data []byte) (string, bool) {
	const header = 5
	if len(data) < header || data[0] != 0xFF || int(binary.BigEndian.Uint32(data[1:])) > len(data)-header {
		return "", false
	}
	message, found := bytes.CutPrefix(data[header+binary.BigEndian.Uint32(data[1:]):], protobufMagic)
	var announced pb.Master
	if !found || proto.Unmarshal(message, &announced) != nil {
		return "", false
	}
	return net.JoinHostPort(announced.GetMaster().GetHostName(), fmt.Sprint(announced.GetMaster().GetPort())), true
}
