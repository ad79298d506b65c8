package define

import (
	"context"
	"slices"

	"bourse/catalog"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
	"bourse/storage/hbase"
)

// HBaseDefinition returns what package hbase needs to know of a table.
func HBaseDefinition(table *catalog.Table) hbase.Definition {
	definition := hbase.Definition{Label: table.Label(), Connection: table.Connection, Fields: table.Fields(), Owned: table.Owned}
	if key := table.PrimaryKey(); key != nil {
		for _, part := range key.Parts {
			definition.Key = append(definition.Key, hbase.KeyPart{Field: part.Column, Descending: part.Descending})
		}
	}
	return definition
}

// checkForHBase refuses what HBase could not enforce.
func checkForHBase(table *catalog.Table) error {
	for _, key := range table.Keys {
		switch {
		case key.Unique && key.Name != catalog.PrimaryKeyName:
			return sqlerr.Unsupported("a UNIQUE key in an HBase table, other than its primary key")
		case key.Unique && slices.ContainsFunc(key.Parts, func(p catalog.KeyPart) bool { return p.Prefix > 0 }):
			return sqlerr.Unsupported("a prefix in the primary key of an HBase table")
		}
	}
	if table.AutoIncrementColumn() >= 0 {
		return sqlerr.Unsupported("AUTO_INCREMENT in an HBase table")
	}
	hasDefault := func(c catalog.Column) bool { return c.Default != "" && c.Default != "NULL" }
	if i := slices.IndexFunc(table.Columns, hasDefault); i >= 0 && hbase.IsPhoenix(table.Connection) {
		return sqlerr.Unsupported("a DEFAULT in a table of Phoenix's, for which a missing cell stands; read column '%s' with COALESCE", table.Columns[i].Name)
	}
	return nil
}

// mayBeNullInKey follows Phoenix, in whose keys a part of varying length may be NULL, and any other if it is declared so.
func mayBeNullInKey(table *catalog.Table, column *catalog.Column, declared bool) bool {
	varies := column.Type.Kind == value.Decimal || column.Type.IsString() && column.Type.Layout != value.Fixed
	return (varies || declared) && hbase.IsPhoenix(table.Connection)
}

// orderKeyByBytes gives the text key of a table that is read in place HBase's own order, unless it names a collation.
func orderKeyByBytes(table *catalog.Table, written []syntax.ColumnDefinition) {
	if !hbase.ReadsInPlace(table.Connection) {
		return
	}
	for _, part := range HBaseDefinition(table).Key {
		column := &table.Columns[part.Field]
		unsaid := func(c syntax.ColumnDefinition) bool {
			return c.Name == column.Name && c.Type.Charset == syntax.Charset{}
		}
		if column.Type.IsText() && slices.ContainsFunc(written, unsaid) {
			column.Type.Collation = collation.Bytes
		}
	}
}

// dropFromHBase only warns if it fails, so that a table whose cluster is gone for good can still be dropped.
func (d *Definer) dropFromHBase(ctx context.Context, table *catalog.Table) {
	if !table.Owned {
		return
	}
	remote, err := d.Clusters.Table(HBaseDefinition(table))
	if err == nil {
		err = remote.Drop(ctx)
	}
	if err != nil {
		d.warn(sqlerr.New(sqlerr.CodeOf(err), "The rows of '%s' are still in HBase: %v", table.Label(), err))
	}
}

func (d *Definer) truncateInHBase(ctx context.Context, table *catalog.Table) error {
	remote, err := d.Clusters.Table(HBaseDefinition(table))
	if err != nil {
		return err
	}
	if err := remote.Truncate(ctx); err != nil {
		return err
	}
	return d.Refresh(ctx, table)
}

// layoutInHBase returns the part of a definition that the rows in HBase depend on.
func layoutInHBase(table *catalog.Table) hbase.Definition {
	definition := HBaseDefinition(table)
	definition.Label, definition.Connection = "", hbase.WithoutCaching(definition.Connection)
	return definition
}
