//go:build services

package namespaces

import (
	"crypto/rand"
	"os"
	"strings"
	"testing"

	"bourse/testdata/services/javaclient"
	"bourse/testdata/sqltest"
)

// lake is a namespace of the test's own.
type lake struct {
	java         *javaclient.Client
	quorum, name string
}

func TestNamespace(t *testing.T) {
	l := &lake{quorum: os.Getenv("BOURSE_HBASE"), name: "lake_" + rand.Text()}
	if l.quorum == "" {
		t.Fatal("BOURSE_HBASE is not set: run `make services test-services`")
	}
	var err error
	if l.java, err = javaclient.Start(t.TempDir(), l.quorum); err != nil {
		t.Fatal(err)
	}
	defer l.java.Close()
	l.run(t, "namespace", "any", "")
	defer l.run(t, "drop-namespace", "any", "")
	l.run(t, "create", "market", "p x")
	l.run(t, "put", "market", `a1,p,price,1000,12.50 a1,p,price,2000,12.75 a1,p,code,1000,007 a1,p,day,1000,2024-03-01
		z9,p,price,3000,-0.125 z9,p,code,3000,120 z9,p,day,3000, z9,x,price,3000,\x00\x00\x00\x02\x04\xD2 z9,x,a\x2Cb',3000,\xFF\xFF\xFF\xFE`)

	t.Run("cells", l.testCells)
	t.Run("metadata", l.testMetadata)
	t.Run("describe", l.testDescribe)
	t.Run("two servers", l.testTwoServers)
	t.Run("one name at once", l.testOneNameAtOnce)
	t.Run("views cut off", l.testViewsCutOff)
	t.Run("privileges", l.testPrivileges)
	t.Run("manual", func(t *testing.T) {
		sqltest.RunPageWith(t, "../../docs/hbase-namespaces.md", strings.NewReplacer("hbase://zk1:2181/default", l.url()))
	})
}

func (l *lake) url() string { return "hbase://" + l.quorum + "/" + l.name }

func (l *lake) run(t *testing.T, command, table, arguments string) {
	t.Helper()
	if _, err := l.java.Run(command, l.name+":"+table, strings.Fields(arguments)...); err != nil {
		t.Fatal(err)
	}
}

// serve starts a server that shows the namespace as a database.
func (l *lake) serve(t *testing.T, database string) (*sqltest.Server, *sqltest.Conn) {
	server := sqltest.Start(t)
	c := server.Connect()
	c.Exec("CREATE DATABASE "+database+" ENGINE=HBASE CONNECTION='"+l.url()+"'", "USE "+database)
	return server, c
}
