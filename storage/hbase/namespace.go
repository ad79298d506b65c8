package hbase

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

var namespacePattern = regexp.MustCompile(`^(hbase://[^/?]+/)(\w{1,255})(?:\?(.*))?$`)

// clusterOptions are those of a CONNECTION that say nothing of a table.
var clusterOptions = []string{"znode", "timeout", "retry"}

func isClusterOption(option string) bool {
	name, _, _ := strings.Cut(option, "=")
	return slices.Contains(clusterOptions, name)
}

// anyCluster stands for the servers in a stored CONNECTION, as each Bourse server may know them by other names.
const anyCluster = "hbase:///"

// Namespace is all the tables of one HBase namespace, and the definitions that are kept in it.
type Namespace struct {
	// servers is the URL up to the name.
	servers, name string
	options       []string
	definitions   *client.Table
}

// Namespace checks hbase://host:port,…/namespace?option=value&… It does not touch the network.
func (c *Clusters) Namespace(connection string) (*Namespace, error) {
	parts := namespacePattern.FindStringSubmatch(connection)
	if parts == nil || parts[2] == "hbase" {
		return nil, badConnection("that of a database names a user's namespace, as in 'hbase://zk1:2181,zk2:2181/default'")
	}
	n := &Namespace{servers: parts[1], name: parts[2], options: strings.FieldsFunc(parts[3], func(r rune) bool { return r == '&' })}
	at, err := parseConnection(n.Connection(definitionsTable))
	if err != nil {
		return nil, err
	}
	for _, option := range n.options {
		if !isClusterOption(option) {
			return nil, badConnection("'%.80s' is for a table; a database has the options %s", option, strings.Join(clusterOptions, ", "))
		}
	}
	n.definitions = &client.Table{Cluster: c.cluster(at), Name: at.table, Timeout: at.timeout, Retry: at.retry, Check: checkDefinitions}
	return n, nil
}

// IsTableName reports whether HBase takes a name for a table in a namespace.
func IsTableName(name string) bool {
	return tablePattern.MatchString(name) && !strings.Contains(name, ":") && name != definitionsTable
}

// Connection returns the URL of one of the namespace's tables.
func (n *Namespace) Connection(table string, options ...string) string {
	url := n.servers + client.Name{Namespace: n.name, Table: table}.String()
	if all := slices.Concat(options, n.options); len(all) > 0 {
		return url + "?" + strings.Join(all, "&")
	}
	return url
}

// TableOf returns the name of the table that a URL leads to, if that is in a namespace of this name.
func (n *Namespace) TableOf(connection string) string {
	if at, err := parseConnection(connection); err == nil && at.table.Namespace == n.name {
		return at.table.Table
	}
	return ""
}

// Portable leaves the namespace's own servers out of a table's URL.
func (n *Namespace) Portable(connection string) string {
	if rest, ours := strings.CutPrefix(connection, n.servers); ours {
		return anyCluster + rest
	}
	return connection
}

// Local undoes Portable.
func (n *Namespace) Local(connection string) string {
	if rest, ours := strings.CutPrefix(connection, anyCluster); ours {
		return n.servers + rest
	}
	return connection
}

// Found is a table as its descriptor shows it: typed if Bourse created it, and otherwise as cells.
type Found struct {
	Name string
	Definition
}

// Tables returns the namespace's tables, by name.
func (n *Namespace) Tables(ctx context.Context) ([]Found, error) {
	schemas, err := n.definitions.Neighbours(ctx)
	if err != nil {
		return nil, n.explain(ctx, err)
	}
	delete(schemas, definitionsTable)
	var tables []Found
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		definition, typed := n.typed(name, schemas[name])
		if !typed {
			definition = Definition{Connection: n.Connection(name, cellsOption), Fields: cellFields, Key: cellKey}
		}
		tables = append(tables, Found{name, definition})
	}
	return tables, nil
}

// typed reads the layout that Bourse left in a table's descriptor.
func (n *Namespace) typed(name string, schema *client.Schema) (d Definition, ok bool) {
	var stored storedLayout
	if schema.Attributes[formatAttribute] != formatVersion || json.Unmarshal([]byte(schema.Attributes[layoutAttribute]), &stored) != nil {
		return d, false
	}
	for _, column := range stored.Columns {
		if column.Type.Collation == "" && column.Type.IsText() && column.Type.Kind != value.JSON {
			column.Type.Collation = collation.Default
		}
		d.Fields = append(d.Fields, storage.Field(column))
	}
	for _, part := range stored.Key {
		if part.Column < 0 || part.Column >= len(d.Fields) {
			return d, false
		}
		d.Key = append(d.Key, KeyPart{Field: part.Column, Descending: part.Descending})
	}
	d.Connection = n.Connection(name, fmt.Sprint("salt=", stored.Salt))
	return d, len(d.Key) > 0
}

// explain gives a failure of the client MySQL's number and the namespace's name.
func (n *Namespace) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return sqlerr.New(codeOf(err), "HBase namespace '%s': %v", n.name, err)
}

func ignoreMissing(err error) error {
	if errors.Is(err, client.ErrNoTable) {
		return nil
	}
	return err
}
