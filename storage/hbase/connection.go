package hbase

import (
	"cmp"
	"net"
	"path"
	"regexp"
	"strconv"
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

// connection is a parsed hbase://host:port,…/[namespace:]table?option=value&… Nothing in it is escaped: it is no
// strict URL, since Hive's mappings hold '#'.
type connection struct {
	quorum         []string
	znode          string
	table          client.Name
	buckets        int
	columns        string
	timeout, retry time.Duration
}

func (c connection) inPlace() bool { return c.columns != "" }

// ReadsInPlace reports whether a connection maps another writer's table. Its text key defaults to utf8mb4_0900_bin.
func ReadsInPlace(connection string) bool {
	at, err := parseConnection(connection)
	return err == nil && at.inPlace()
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

func (c *connection) setOptions(options string) error {
	given := map[string]bool{}
	for _, option := range strings.FieldsFunc(options, func(r rune) bool { return r == '&' }) {
		name, text, _ := strings.Cut(option, "=")
		if given[name] || text == "" {
			return badConnection("option '%.80s' needs exactly one value", name)
		}
		given[name] = true
		if err := c.setOption(name, text); err != nil {
			return err
		}
	}
	switch {
	case given["encoding"] && !c.inPlace():
		return badConnection("encoding is for a table that is read in place, which also needs columns")
	case given["salt"] && c.inPlace():
		return badConnection("salt is for a table that Bourse creates, which takes no columns")
	}
	c.buckets = cmp.Or(c.buckets, defaultBuckets)
	return nil
}

func (c *connection) setOption(name, text string) (err error) {
	switch name {
	case "salt":
		if c.buckets, err = strconv.Atoi(text); err != nil || c.buckets < 0 || c.buckets > maxBuckets {
			return badConnection("salt is a number of buckets, up to %d", maxBuckets)
		}
		c.buckets = max(c.buckets, 1)
	case "columns":
		c.columns = text
	case "encoding":
		if text != "text" {
			return sqlerr.Unsupported("the HBase encoding '%.80s'", text)
		}
	case "znode":
		c.znode = path.Join("/", text)
	case "timeout":
		c.timeout, err = parseDuration(name, text)
	case "retry":
		c.retry, err = parseDuration(name, text)
	default:
		return badConnection("unknown option '%.80s'; there are salt, columns, encoding, znode, timeout and retry", name)
	}
	return err
}

func parseDuration(name, text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 || duration > client.MaxTimeout {
		return 0, badConnection("%s is a time such as 30s, up to an hour", name)
	}
	return duration, nil
}
