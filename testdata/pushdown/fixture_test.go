//go:build services

package pushdown

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"testing"
	"time"

	"bourse/storage/hbase/client"
	"bourse/testdata/sqltest"
)

var zooKeeper = cmp.Or(os.Getenv("BOURSE_HBASE"), "127.0.0.1:2181")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T) (*sqltest.Server, *sqltest.Conn) {
	s := sqltest.Start(t)
	c := s.Connect()
	c.Exec("CREATE DATABASE d", "USE d")
	return s, c
}

// newRemote names an HBase table that is dropped when the test ends.
func newRemote(t *testing.T) (remote *client.Table, url string) {
	cluster := client.NewCluster([]string{zooKeeper}, "/hbase")
	name := client.Name{Namespace: client.DefaultNamespace, Table: "pushdown_" + rand.Text()}
	remote = &client.Table{Cluster: cluster, Name: name, Timeout: time.Minute, Retry: time.Minute}
	t.Cleanup(func() {
		defer cluster.Close()
		must(t, remote.Drop(context.Background()))
	})
	return remote, "hbase://" + zooKeeper + "/" + name.Table
}

// createForeign makes the table as another writer would, with the families p and q, which keep old versions.
func createForeign(t *testing.T, remote *client.Table, splits ...string) {
	families := map[string]map[string]string{"p": {"VERSIONS": "3"}, "q": {"VERSIONS": "3"}}
	must(t, remote.Create(t.Context(), &client.Schema{Families: families}, splits))
}
