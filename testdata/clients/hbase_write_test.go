//go:build services

package clients

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bourse/sqlerr"
	"bourse/storage/hbase/client"
	"bourse/testdata/sqltest"
)

// bareTable is a table of HBase's as any other client sees it.
type bareTable struct {
	*client.Table
	t   *testing.T
	url string
}

func newBareTable(t *testing.T) bareTable {
	address, name := setting(t, "BOURSE_HBASE"), "writes_"+rand.Text()
	cluster := client.NewCluster([]string{address}, "/hbase")
	table := &client.Table{Cluster: cluster, Name: client.Name{Namespace: client.DefaultNamespace, Table: name}, Timeout: time.Minute, Retry: time.Minute}
	t.Cleanup(func() {
		_ = table.Drop(context.Background()) // Some tests drop it themselves.
		cluster.Close()
	})
	return bareTable{table, t, "hbase://" + address + "/" + name}
}

func (b bareTable) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// put writes cells given as "row family:qualifier=value".
func (b bareTable) put(cells ...string) {
	for _, cell := range cells {
		row, rest, _ := strings.Cut(cell, " ")
		family, rest, _ := strings.Cut(rest, ":")
		qualifier, text, _ := strings.Cut(rest, "=")
		b.must(b.Put(b.t.Context(), []client.Cells{client.Cells{}.Append(row, family, qualifier, []byte(text))}))
	}
}

func (b bareTable) expect(want ...string) {
	b.t.Helper()
	var cells []string
	b.must(b.Scan(b.t.Context(), client.Range{}, client.Query{}, func(row client.Cells) error {
		for cell := range row.All() {
			cells = append(cells, fmt.Sprintf("%s %s:%s=%s", row.Row(), cell.Family, cell.Qualifier, cell.Value))
		}
		return nil
	}))
	if !slices.Equal(cells, want) {
		b.t.Errorf("HBase has %q, want %q", cells, want)
	}
}

func connectToNewServer(t *testing.T, statements ...string) *sqltest.Conn {
	c := sqltest.Start(t).Connect()
	c.Exec("CREATE DATABASE d", "USE d")
	c.Exec(statements...)
	return c
}

func TestHBaseWritesInPlaceTouchOnlyMappedCells(t *testing.T) {
	bare := newBareTable(t)
	bare.must(bare.Create(t.Context(), &client.Schema{Families: map[string]map[string]string{"p": {"VERSIONS": "3"}, "q": {}}}, nil))
	bare.put("a p:name=old", "a p:name=IBM", "a p:price=12.5", "a p:other=1", "a q:x=2", "b p:price=3", "c q:x=4")
	c := connectToNewServer(t, `CREATE TABLE t (id VARCHAR(9) PRIMARY KEY, name VARCHAR(9), price DECIMAL(6,2))
		ENGINE=HBASE CONNECTION='`+bare.url+"?columns=:key,p:name,p:price'")
	c.Fails("INSERT INTO t VALUES ('b', 'x', 1)", sqlerr.DuplicateKey)
	c.Exec("UPDATE t SET name = NULL WHERE id = 'a'", "REPLACE INTO t VALUES ('b', 'HP', NULL)", "INSERT INTO t VALUES ('c', NULL, -1.25)")
	bare.expect("a p:other=1", "a p:price=12.5", "a q:x=2", "b p:name=HP", "c p:price=-1.25", "c q:x=4")
	c.Exec("UPDATE t SET id = IF(id = 'b', 'c', 'd') WHERE id > 'a' ORDER BY id DESC", "DELETE FROM t WHERE id = 'a'")
	bare.expect("a p:other=1", "a q:x=2", "c p:name=HP", "c q:x=4", "d p:price=-1.25")
	c.Fails("TRUNCATE t", sqlerr.NotSupported)

	c.Exec(`CREATE TABLE g (id VARCHAR(9) PRIMARY KEY, extra JSON) ENGINE=HBASE CONNECTION='`+bare.url+"?columns=:key,q:e.*'",
		`INSERT INTO g VALUES ('b', '{"e1": "5"}')`, `REPLACE INTO g VALUES ('a', '{"e1": "1", "e2": "2"}')`,
		`UPDATE g SET extra = '{"e2": "2", "e3": "3"}' WHERE id = 'a'`, "DELETE FROM g WHERE id = 'b'")
	c.Fails("DELETE FROM g WHERE id = 'a'", sqlerr.NotSupported)
	c.Exec("DROP DATABASE d")
	bare.expect("a p:other=1", "a q:e2=2", "a q:e3=3", "a q:x=2", "c p:name=HP", "c q:x=4", "d p:price=-1.25")
}

func TestHBaseWritesInPlaceThatWouldNotShowFail(t *testing.T) {
	bare := newBareTable(t)
	bare.must(bare.Create(t.Context(), &client.Schema{Families: map[string]map[string]string{"p": {}}}, nil))
	bare.put("007 p:n=1")
	ahead := client.Cells{}.Append("8", "p", "n", []byte("1"))
	binary.BigEndian.PutUint64(ahead[len(ahead)-10:], uint64(time.Now().Add(time.Hour).UnixMilli()))
	bare.must(bare.Put(t.Context(), []client.Cells{ahead}))
	c := connectToNewServer(t, "CREATE TABLE t (id INT PRIMARY KEY, n INT) ENGINE=HBASE CONNECTION='"+bare.url+"?columns=:key,p:n'")
	c.Fails("INSERT INTO t VALUES (7, 2)", sqlerr.DuplicateKey)
	for id, code := range map[string]sqlerr.Code{"7": sqlerr.NotSupported, "8": sqlerr.ForeignQuery} {
		c.Fails("REPLACE INTO t VALUES ("+id+", 2)", code)
		c.Fails("UPDATE t SET n = 2 WHERE id = "+id, code)
		c.Fails("DELETE FROM t WHERE id = "+id, code)
	}
	bare.expect("007 p:n=1", "8 p:n=1")
}

// The bytes are those of Phoenix's VARCHAR and INTEGER, with its marker cell.
func TestHBaseWritesInPlaceKeepPhoenixsRules(t *testing.T) {
	bare := newBareTable(t)
	bare.must(bare.Create(t.Context(), &client.Schema{Families: map[string]map[string]string{"0": {}}}, nil))
	c := connectToNewServer(t, `CREATE TABLE t (a VARCHAR(9), b VARCHAR(9) NULL, n INT, PRIMARY KEY (a, b))
		ENGINE=HBASE CONNECTION='`+bare.url+"?encoding=phoenix&column_encoded_bytes=0'")
	bare.put("z 0:_0=x", "z 0:OTHER=1")
	c.Exec("INSERT INTO t VALUES ('ab', 'c', 1), ('ab', NULL, 2)", "UPDATE t SET n = NULL WHERE n = 2", "DELETE FROM t WHERE a = 'z'")
	c.Fails("INSERT INTO t VALUES ('ab', NULL, 3)", sqlerr.DuplicateKey)
	c.Fails("INSERT INTO t VALUES ('n', NULL, 3), ('n', NULL, 4)", sqlerr.DuplicateKey)
	c.Fails("UPDATE t SET b = 'd' WHERE b = 'c'", sqlerr.NotSupported)
	bare.expect("ab 0:_0=x", "ab\x00c 0:N=\x80\x00\x00\x01", "ab\x00c 0:_0=x")
}

func TestHBaseWritesKeepAKeyThatIsInsertedAsItIsDeleted(t *testing.T) {
	create := "CREATE TABLE t (id INT PRIMARY KEY, n INT) ENGINE=HBASE CONNECTION='" + newBareTable(t).url + "?salt=0'"
	first, second := connectToNewServer(t, create), connectToNewServer(t, create)
	for n := range 50 {
		first.Exec("DELETE FROM t WHERE id = 1")
		second.Exec(fmt.Sprintf("INSERT INTO t VALUES (1, %d)", n))
		first.Expect("SELECT n FROM t WHERE id = 1", fmt.Sprint(n))
		first, second = second, first
	}
}

func TestHBaseWritesGoToSplitRegionsAndExpire(t *testing.T) {
	bare := newBareTable(t)
	create := "CREATE TABLE %s (id INT PRIMARY KEY, n INT) ENGINE=HBASE CONNECTION='" + bare.url + "?salt=2&%s'"
	c := connectToNewServer(t, fmt.Sprintf(create, "t", "splits=-5&ttl=3"))
	regions, err := bare.Partition(t.Context())
	bare.must(err)
	minusFive := "\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFB"
	if want := []client.Range{
		{Stop: "\x00" + minusFive}, {Start: "\x00" + minusFive, Stop: "\x01"}, {Start: "\x01", Stop: "\x01" + minusFive}, {Start: "\x01" + minusFive},
	}; !slices.Equal(regions, want) {
		t.Errorf("the regions are %q", regions)
	}
	c.Fails(fmt.Sprintf(create, "other", "ttl=1d"), sqlerr.DefinitionChanged)
	c.Exec("INSERT INTO t VALUES (-9, 1), (9, 1)")
	c.Expect("SELECT COUNT(*) FROM t", "2")
	since := client.Query{Since: time.Now().UnixMilli() + 1}
	c.Exec("REPLACE INTO t VALUES (9, 1)")
	renewed := 0
	bare.must(bare.Scan(t.Context(), client.Range{}, since, func(client.Cells) error { renewed++; return nil }))
	if renewed != 1 {
		t.Errorf("a REPLACE that changes nothing renewed %d rows", renewed)
	}
	c.Await("SELECT COUNT(*) FROM t", "0")
	c.Exec("INSERT INTO t VALUES (9, 2)", "DROP DATABASE d")
	if _, err := bare.Schema(t.Context()); !errors.Is(err, client.ErrNoTable) {
		t.Errorf("after DROP DATABASE, the table gives %v", err)
	}
}
