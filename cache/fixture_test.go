//go:build services

package cache_test

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"bourse/storage/hbase/client"
	"bourse/testdata/sqltest"
)

// fixture is a server, and a table of HBase that another writer fills.
type fixture struct {
	*sqltest.Conn
	t      *testing.T
	server *sqltest.Server
	writer *client.Table
	// away makes ZooKeeper, as the server reaches it, hang up.
	away      atomic.Bool
	zooKeeper string
}

// newTable names a table of HBase, which the test must create, and drops it at the end.
func newTable(t *testing.T) *client.Table {
	address := os.Getenv("BOURSE_HBASE")
	if address == "" {
		t.Fatal("BOURSE_HBASE is not set: run `make services test-services`")
	}
	name := client.Name{Namespace: client.DefaultNamespace, Table: "cache_" + rand.Text()}
	table := &client.Table{Cluster: client.NewCluster([]string{address}, "/hbase"), Name: name, Timeout: time.Minute, Retry: time.Minute}
	t.Cleanup(func() {
		defer table.Cluster.Close()
		if err := table.Drop(context.Background()); err != nil {
			t.Error(err)
		}
	})
	return table
}

func start(t *testing.T) *fixture { return startWith(t, nil) }

// startWith gives the writer's families attributes.
func startWith(t *testing.T, family map[string]string) *fixture {
	t.Parallel()
	f := &fixture{t: t, writer: newTable(t)}
	f.must(f.writer.Create(t.Context(), &client.Schema{Families: map[string]map[string]string{"p": family, "q": family}}, []string{"k5"}))
	f.relay(os.Getenv("BOURSE_HBASE"))
	f.server = sqltest.Start(t)
	f.Conn = f.server.Connect()
	f.Exec("CREATE DATABASE d", "USE d")
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) relay(to string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	f.must(err)
	f.t.Cleanup(func() { _ = listener.Close() })
	f.zooKeeper = listener.Addr().String()
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			if f.away.Load() {
				_ = near.Close()
			} else if far, err := net.Dial("tcp", to); err == nil {
				go pass(near, far)
				go pass(far, near)
			}
		}
	}()
}

// define maps the writer's table.
func (f *fixture) define(name, options string) {
	f.Exec(fmt.Sprintf("CREATE TABLE %s (id VARCHAR(9) PRIMARY KEY, ticker VARCHAR(8), size INT) ENGINE=HBASE "+
		"CONNECTION='hbase://%s/%s?columns=:key,p:ticker,q:size%s'", name, f.zooKeeper, f.writer.Name, options))
}

func (f *fixture) restart() {
	f.server.Restart()
	f.Conn = f.server.Connect()
	f.Exec("USE d")
}

func (f *fixture) put(rows ...client.Cells) {
	f.t.Helper()
	f.must(f.writer.Put(f.t.Context(), rows))
}

func trade(key, ticker string, size int) client.Cells {
	return client.Cells{}.Append(key, "p", "ticker", []byte(ticker)).Append(key, "q", "size", fmt.Append(nil, size))
}

// sized returns a row of only a size, with the timestamp of some time ago.
func sized(key, size string, ago time.Duration) client.Cells {
	cells := client.Cells{}.Append(key, "q", "size", []byte(size))
	const timestampAndType = 9
	binary.BigEndian.PutUint64(cells[len(cells)-len(size)-timestampAndType:], uint64(time.Now().Add(-ago).UnixMilli()))
	return cells
}
