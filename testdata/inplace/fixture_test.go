//go:build services

package inplace

import (
	"context"
	"encoding/hex"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"bourse/storage/hbase/client"
	"bourse/testdata/sqltest"
)

// fixture is a table in HBase, and a session of a new server.
type fixture struct {
	*sqltest.Conn
	t      *testing.T
	server *sqltest.Server
	remote *client.Table
	url    string
}

func newFixture(t *testing.T, families ...string) *fixture {
	quorum := os.Getenv("BOURSE_HBASE")
	if quorum == "" {
		t.Skip("BOURSE_HBASE is not set")
	}
	cluster, name := client.NewCluster([]string{quorum}, "/hbase"), fmt.Sprint("inplace_", time.Now().UnixNano())
	f := &fixture{t: t, server: sqltest.Start(t), url: "hbase://" + quorum + "/" + name}
	f.remote = &client.Table{Cluster: cluster, Name: client.Name{Namespace: client.DefaultNamespace, Table: name}, Timeout: time.Minute, Retry: time.Minute}
	schema := &client.Schema{Families: map[string]map[string]string{}}
	for _, family := range families {
		schema.Families[family] = map[string]string{"VERSIONS": "1"}
	}
	f.must(f.remote.Create(t.Context(), schema, []string{"b"}))
	t.Cleanup(func() {
		defer cluster.Close()
		f.must(f.remote.Drop(context.Background()))
	})
	f.Conn = f.server.Connect()
	f.Exec("CREATE DATABASE lake", "USE lake")
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) create(name, columns, options string) string {
	return fmt.Sprintf("CREATE TABLE %s (%s) ENGINE=HBASE CONNECTION='%s?%s'", name, columns, f.url, options)
}

func (f *fixture) put(key, column, data string) {
	f.t.Helper()
	family, qualifier, _ := strings.Cut(column, ":")
	f.must(f.remote.Put(f.t.Context(), []client.Cells{client.Cells{}.Append(key, family, qualifier, []byte(data))}))
}

// cells returns every cell, as its key, family, qualifier and value, in hex but for the family.
func (f *fixture) cells() (keys, cells []string) {
	f.must(f.remote.Scan(f.t.Context(), client.Range{}, client.Query{}, func(row client.Cells) error {
		keys = append(keys, string(row.Row()))
		for cell := range row.All() {
			cells = append(cells, fmt.Sprintf("%X %s %X %X", row.Row(), cell.Family, cell.Qualifier, cell.Value))
		}
		return nil
	}))
	slices.Sort(cells)
	return keys, cells
}

// empty waits for the clock to pass its tombstones, which would hide a put of the same millisecond.
func (f *fixture) empty() {
	keys, _ := f.cells()
	f.must(f.remote.Delete(f.t.Context(), keys))
	time.Sleep(2 * time.Millisecond)
}

// refuses checks that a statement fails with a message that has all these words.
func (f *fixture) refuses(statement string, words ...string) {
	f.t.Helper()
	_, err := f.server.Pool("lake").ExecContext(f.t.Context(), statement)
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			f.t.Errorf("%s gave %v, which does not name %s", statement, err, word)
		}
	}
}

func unhex(text string) string {
	data, err := hex.DecodeString(text)
	if err != nil {
		panic(err)
	}
	return string(data)
}
