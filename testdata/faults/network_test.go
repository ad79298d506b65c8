//go:build services

package faults

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/go-zookeeper/zk"
	"github.com/tsuna/gohbase/pb"
	"google.golang.org/protobuf/proto"

	"bourse/testdata/services/javaclient"
	"bourse/testdata/sqltest"
)

var quorum = cmp.Or(os.Getenv("BOURSE_HBASE"), "127.0.0.1:2181")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// network is a way to HBase on which every connection has a relay. Znodes of its own announce the relays.
type network struct {
	znode                      string
	zooKeeper, master, regions *relay
}

func newNetwork(t *testing.T) *network {
	keeper, _, err := zk.Connect([]string{quorum}, time.Minute, zk.WithLogInfo(false))
	must(t, err)
	t.Cleanup(keeper.Close)
	create := func(path string, data []byte) {
		_, err := keeper.Create(path, data, 0, zk.WorldACL(zk.PermAll))
		must(t, err)
		t.Cleanup(func() { must(t, keeper.Delete(path, -1)) })
	}
	n := &network{znode: "/test_" + rand.Text(), zooKeeper: newRelay(t, quorum)}
	create(n.znode, nil)
	announce := func(node string) *relay {
		data, _, err := keeper.Get("/hbase" + node)
		must(t, err)
		start := bytes.Index(data, []byte("PBUF")) + len("PBUF")
		var announced pb.Master
		must(t, proto.Unmarshal(data[start:], &announced))
		server := announced.GetMaster()
		r := newRelay(t, net.JoinHostPort(server.GetHostName(), fmt.Sprint(server.GetPort())))
		at := netip.MustParseAddrPort(r.address)
		server.HostName, server.Port = new(at.Addr().String()), new(uint32(at.Port()))
		data, err = proto.MarshalOptions{}.MarshalAppend(slices.Clip(data[:start]), &announced)
		must(t, err)
		create(n.znode+node, data)
		return r
	}
	n.master, n.regions = announce("/master"), announce("/meta-region-server")
	return n
}

func (n *network) relays() []*relay { return []*relay{n.zooKeeper, n.master, n.regions} }

func (n *network) connection(table, options string) string {
	return fmt.Sprintf("ENGINE=HBASE CONNECTION='hbase://%s/%s?znode=%s%s'", n.zooKeeper.address, table, n.znode, options)
}

// java lets tests that run together share one Java process.
type java struct {
	mu     sync.Mutex
	client *javaclient.Client
}

func startJava(t *testing.T) *java {
	client, err := javaclient.Start(t.TempDir(), quorum)
	must(t, err)
	t.Cleanup(client.Close)
	return &java{client: client}
}

// run may be called from a relay's goroutine.
func (j *java) run(t *testing.T, command, table string, args ...string) string {
	j.mu.Lock()
	defer j.mu.Unlock()
	answer, err := j.client.Run(command, table, args...)
	if err != nil {
		t.Error(err)
	}
	return answer
}

// A region's ticks take two answers: each has a note of 10,000 bytes.
const (
	regionTicks = 250
	ticksQuery  = "SELECT COUNT(*), COUNT(DISTINCT id), SUM(size), SUM(price), SUM(LENGTH(note)) FROM "
)

// writeTicks returns the name of a new table, and the answer to ticksQuery.
func (j *java) writeTicks(t *testing.T, regions int) (table, totals string) {
	table, rows := "test_"+rand.Text(), regions*regionTicks
	j.run(t, "ticks", table, fmt.Sprint(rows), fmt.Sprint(regions))
	t.Cleanup(func() { j.run(t, "drop", table) })
	sum := rows * (rows - 1) / 2
	return table, fmt.Sprintf("%d|%d|%d|%d.%02d|%d", rows, rows, sum, sum/100, sum%100, rows*10_000)
}

func (n *network) defineTicks(name, table, options string) string {
	return "CREATE TABLE " + name + " (id VARCHAR(6) PRIMARY KEY, note TEXT, price DECIMAL(12,2), size INT) " +
		n.connection(table, "&encoding=binary&columns=:key,t:note,t:price,t:size"+options)
}

func keyOf(tick int) string { return fmt.Sprintf("%06d", tick) }

// holds reports whether an answer has a tick's row.
func holds(answer []byte, tick int) bool {
	return bytes.Contains(answer, []byte(keyOf(tick)+"\x01tnote"))
}

func startSQL(t *testing.T) (*sqltest.Server, *sqltest.Conn) {
	s := sqltest.Start(t)
	c := s.Connect()
	c.Exec("CREATE DATABASE d", "USE d")
	return s, c
}
