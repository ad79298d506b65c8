package define

import (
	"bourse/catalog"
	"bourse/storage/hbase"
)

// hasRowsAt reports whether a connection is the table's own, but for the options of its columnar copy.
func hasRowsAt(table *catalog.Table, connection string) bool {
	return table.Kind == catalog.HBase && hbase.WithoutCaching(connection) == hbase.WithoutCaching(table.Connection)
}

// setCaching takes the statement's CONNECTION, for which hasRowsAt holds.
func (a *alteration) setCaching() error {
	if a.s.Options.Connection == "" {
		return nil
	}
	a.table.Connection = a.s.Options.Connection
	_, err := a.Clusters.Table(HBaseDefinition(a.table))
	return err
}
