package hbase

import (
	"slices"

	"bourse/storage"
)

// Written tells of one of this server's writes, once HBase has answered and before the statement ends.
type Written struct {
	// Table is the definition that was written through. Others may show the same rows: see SharesRows.
	Table *Table
	// Stored and Deleted have all of Table's fields. They can be read until the watcher returns.
	Stored, Deleted storage.Source
	// Emptied says that the table was truncated or dropped.
	Emptied bool
	// Failed says that any part of the write, or none, may have happened.
	Failed bool
}

// Watch has watcher told of every later write, on the writer's goroutine.
func (c *Clusters) Watch(watcher func(Written)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watchers = append(c.watchers, watcher)
}

// SharesRows reports whether two tables are kept in the same table of HBase.
func (t *Table) SharesRows(other *Table) bool {
	return t.remote.Cluster == other.remote.Cluster && t.remote.Name == other.remote.Name
}

// Label returns the table's SQL name.
func (t *Table) Label() string { return t.definition.Label }

// announce tells the watchers of a write that ended in err, and returns err.
func (t *Table) announce(written Written, err error) error {
	t.clusters.mu.Lock()
	watchers := slices.Clone(t.clusters.watchers)
	t.clusters.mu.Unlock()
	written.Table, written.Failed = t, err != nil
	for _, watcher := range watchers {
		watcher(written)
	}
	return err
}
