// Package hbase shows an HBase table as a SQL table: one in Bourse's own format, or another writer's, read in place.
package hbase

import (
	"context"
	"errors"
	"strings"
	"sync"

	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// Definition is what the catalog knows of an HBase table.
type Definition struct {
	// Label is the SQL name, for messages, and Connection the table's URL.
	Label, Connection string
	Fields            []storage.Field
	// Key is the primary key.
	Key []KeyPart
	// Owned is what Create returned.
	Owned bool
	// Warn, if set, is told from any goroutine of each cell that is read as NULL because it does not decode.
	Warn func(field int, warning error)
	// Rewriting, if set, reports whether rows are read to be changed: each must then have the key that its values encode to.
	Rewriting func() bool
}

// KeyPart is one column of the primary key, by its position in Fields.
type KeyPart struct {
	Field      int
	Descending bool
}

// Clusters holds a server's connections to HBase.
type Clusters struct {
	mu     sync.Mutex
	byName map[string]*client.Cluster
}

// NewClusters returns an empty set. A cluster is connected to when one of its tables is first used.
func NewClusters() *Clusters { return &Clusters{byName: map[string]*client.Cluster{}} }

// Close ends every connection.
func (c *Clusters) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, cluster := range c.byName {
		cluster.Close()
	}
}

func (c *Clusters) cluster(at connection) *client.Cluster {
	c.mu.Lock()
	defer c.mu.Unlock()
	name := strings.Join(at.quorum, ",") + at.znode
	if c.byName[name] == nil {
		c.byName[name] = client.NewCluster(at.quorum, at.znode)
	}
	return c.byName[name]
}

// Table reads and writes one table. It may be used from many goroutines.
type Table struct {
	definition Definition
	layout     layout
	remote     *client.Table
	at         connection
}

// Table checks a definition and returns its table. It does not touch the network.
func (c *Clusters) Table(d Definition) (*Table, error) {
	at, err := parseConnection(d.Connection)
	if err != nil {
		return nil, err
	}
	if len(d.Key) == 0 {
		return nil, sqlerr.New(sqlerr.PrimaryKeyRequired, "An HBase table needs a primary key, which becomes its row key")
	}
	t := &Table{definition: d, at: at}
	switch {
	case at.columns == cellsMapping:
		t.layout, err = newWholeRows(d, at)
	case at.inPlace():
		t.layout, err = newMapped(d, at)
	default:
		t.layout, err = newNative(d, at.buckets)
	}
	if err != nil {
		return nil, err
	}
	t.remote = &client.Table{Cluster: c.cluster(at), Name: at.table, Timeout: at.timeout, Retry: at.retry, Check: t.layout.check}
	return t, nil
}

// Warning returns the table with another Definition.Warn.
func (t *Table) Warning(warn func(field int, warning error)) (*Table, error) {
	if !t.at.lenient {
		return t, nil
	}
	other := *t
	other.definition.Warn = warn
	var err error
	other.layout, err = newMapped(other.definition, t.at)
	return &other, err
}

// explain gives a failure of the client MySQL's number and the table's name.
func (t *Table) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return sqlerr.New(codeOf(err), "Table '%s' (HBase table '%s'): %v", t.definition.Label, t.remote.Name, err)
}

func codeOf(err error) sqlerr.Code {
	code := sqlerr.CodeOf(err)
	if _, unreachable := errors.AsType[*client.UnreachableError](err); unreachable {
		code = sqlerr.ForeignSource
	} else if errors.Is(err, client.ErrNoTable) {
		code = sqlerr.NoSuchTable
	} else if code == sqlerr.Unknown {
		code = sqlerr.ForeignQuery
	}
	return code
}

// SharesRows reports whether two tables are kept in the same table of HBase.
func (t *Table) SharesRows(other *Table) bool {
	return t.remote.Cluster == other.remote.Cluster && t.remote.Name == other.remote.Name
}
