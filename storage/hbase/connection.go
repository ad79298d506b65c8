package hbase

import (
	"cmp"
	"net"
	"regexp"
	"strings"
	"time"

	"bourse/sqlerr"
	"bourse/storage/hbase/client"
)

const (
	defaultBuckets = 8
	maxBuckets     = 256
	zooKeeperPort  = "2181"
	// defaultTimeout is twice the time after which a busy region server sends a heartbeat.
	defaultTimeout = time.Minute
	defaultRetry   = 10 * time.Second
)

var (
	serverPattern = regexp.MustCompile(`^(?:([\w.-]+)|\[([0-9a-fA-F:.]+)\])(?::(\d{1,5}))?$`)
	tablePattern  = regexp.MustCompile(`^(?:(\w{1,255}):)?(\w[\w.-]{0,254})$`)
)

// connection is a parsed hbase://host:port,…/[namespace:]table?option=value&… It is no strict URL,
// since Hive's mappings hold '#'.
type connection struct {
	quorum         []string
	znode          string
	table          client.Name
	buckets        int
	timeout, retry time.Duration
	mapping
	// cache asks for a local columnar copy.
	cache bool
	// These are zero if they are not given.
	reconcile, refresh, ttl time.Duration
	splits                  []string
}

// mapping is the options that describe another writer's table.
type mapping struct {
	encoding, columns, separator string
	// family and encodedBytes are Phoenix's DEFAULT_COLUMN_FAMILY and COLUMN_ENCODED_BYTES, if they are given.
	family       string
	encodedBytes *int
	// lenient reads a cell that does not decode as NULL.
	lenient bool
}

func (m mapping) isPhoenix() bool { return m.encoding == "phoenix" }

func (m mapping) inPlace() bool { return m.columns != "" || m.isPhoenix() }

// ReadsInPlace reports whether a connection maps another writer's table. Its text key defaults to utf8mb4_0900_bin.
func ReadsInPlace(connection string) bool {
	at, err := parseConnection(connection)
	return err == nil && at.inPlace()
}

// IsPhoenix reports whether a connection maps a table of Phoenix's.
func IsPhoenix(connection string) bool {
	at, err := parseConnection(connection)
	return err == nil && at.isPhoenix()
}

func badConnection(format string, args ...any) error {
	return sqlerr.New(sqlerr.BadConnectionString, "Bad HBase CONNECTION: "+format, args...)
}

func parseConnection(text string) (connection, error) {
	c := connection{znode: "/hbase", timeout: defaultTimeout, retry: defaultRetry}
	rest, isHBase := strings.CutPrefix(text, "hbase://")
	rest, options, _ := strings.Cut(rest, "?")
	servers, table, hasTable := strings.Cut(rest, "/")
	if !isHBase || !hasTable {
		return c, badConnection("it should look like 'hbase://zk1:2181,zk2:2181/table'")
	}
	for server := range strings.SplitSeq(servers, ",") {
		parts := serverPattern.FindStringSubmatch(server)
		if parts == nil {
			return c, badConnection("'%.80s' is not a ZooKeeper server's host:port", server)
		}
		c.quorum = append(c.quorum, net.JoinHostPort(parts[1]+parts[2], cmp.Or(parts[3], zooKeeperPort)))
	}
	name := tablePattern.FindStringSubmatch(table)
	if name == nil || name[1] == "hbase" {
		return c, badConnection("'%.80s' is not the name of a user's table in HBase", table)
	}
	c.table = client.Name{Namespace: cmp.Or(name[1], client.DefaultNamespace), Table: name[2]}
	return c, c.setOptions(options)
}
