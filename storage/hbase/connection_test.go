package hbase

import (
	"net"
	"reflect"
	"strings"
	"testing"
	"time"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

func twoColumns(connection string) Definition {
	return Definition{
		Label: "test.t", Connection: connection, Key: []KeyPart{{Field: 0}},
		Fields: []storage.Field{{Name: "id", Type: value.BigInt, NotNull: true}, {Name: "note", Type: value.VarChar(9)}},
	}
}

func TestParseConnection(t *testing.T) {
	got, err := parseConnection("hbase://zk1,zk2:2182,[::1]/bank:flows.v2?salt=0&znode=hbase-unsecure&timeout=5s&retry=2m")
	want := connection{
		quorum: []string{"zk1:2181", "zk2:2182", "[::1]:2181"}, znode: "/hbase-unsecure",
		table: client.Name{Namespace: "bank", Table: "flows.v2"}, buckets: 1, timeout: 5 * time.Second, retry: 2 * time.Minute,
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadConnectionsAreRefused(t *testing.T) {
	for code, connections := range map[sqlerr.Code][]string{
		sqlerr.BadConnectionString: {
			"", "mysql://zk/t", "hbase://zk", "hbase:///t", "hbase://zk:x/t", "hbase://zk/", "hbase://zk/a b", "hbase://zk/hbase:meta",
			offline + "?salt=257", offline + "?salt=-1", offline + "?salt", offline + "?salt=1&salt=2", offline + "?slat=1",
			offline + "?timeout=5", offline + "?encoding=text", offline + "?salt=2&columns=p:a", offline + "?columns=:key",
			offline + "?columns=p", offline + "?columns=p:a,:key", offline + "?columns=:key,:key", offline + "?columns=p:", offline + "?columns=:timestamp",
			offline + "?columns=p:a&family=p", offline + "?encoding=phoenix&separator=|", offline + "?encoding=phoenix&columns=0:0xG",
			offline + "?encoding=phoenix&ttl=5", offline + "?encoding=phoenix&column_encoded_bytes=5", offline + "?columns=p:a&undecodable=0",
		},
		sqlerr.NotSupported: {
			offline + "?encoding=avro&columns=p:a", offline + "?columns=p:a#array", offline + "?columns=p:a#date", offline + "?auth=kerberos",
		},
	} {
		for _, connection := range connections {
			if _, err := NewClusters().Table(twoColumns(connection)); sqlerr.CodeOf(err) != code {
				t.Errorf("%s gave %v, want error %d", connection, err, code)
			}
		}
	}
}

func TestUnreachableZooKeeperIsNamed(t *testing.T) {
	for name, hangsUp := range map[string]bool{"hangs up": true, "never answers": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			defer listener.Close()
			go func() {
				for hangsUp {
					accepted, err := listener.Accept()
					if err != nil {
						return
					}
					accepted.Close()
				}
			}()
			clusters, address := NewClusters(), listener.Addr().String()
			defer clusters.Close()
			_, err = clusters.Create(t.Context(), twoColumns("hbase://"+address+"/t"))
			if sqlerr.CodeOf(err) != sqlerr.ForeignSource || !strings.Contains(err.Error(), "ZooKeeper at "+address) {
				t.Errorf("got %v", err)
			}
		})
	}
}
