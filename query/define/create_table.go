package define

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/catalog"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/query/write"
	"bourse/sqlerr"
	"bourse/storage/hbase"
)

const maxTableComment = 2048

// engines has the names that dumps from MySQL use for an ordinary table.
var engines = map[string]catalog.Kind{
	"": catalog.Columnar, "innodb": catalog.Columnar, "myisam": catalog.Columnar, "memory": catalog.Columnar, "heap": catalog.Columnar,
	"archive": catalog.Columnar, "csv": catalog.Columnar, "columnar": catalog.Columnar, "hbase": catalog.HBase,
}

func kindOf(engine string) (catalog.Kind, error) {
	kind, known := engines[strings.ToLower(engine)]
	if !known {
		return kind, sqlerr.New(sqlerr.UnknownEngine, "Unknown storage engine '%s'", engine)
	}
	return kind, nil
}

func (d *Definer) createTable(ctx context.Context, s *syntax.CreateTable) (write.Result, error) {
	if s.OrReplace {
		if err := d.makeWayForTable(ctx, s); err != nil {
			return write.Result{}, err
		}
	}
	table, err := d.reserve(ctx, s)
	if err != nil {
		return write.Result{}, d.excuse(err, sqlerr.TableExists, s.IfNotExists)
	}
	var relation *bind.Relation
	if s.Query != nil {
		if !s.Ignore {
			d = d.writing()
		}
		if relation, err = d.Binder.Query(s.Query); err != nil {
			return write.Result{}, err
		}
	}
	if s.Like != nil {
		err = d.copyLayout(table, *s.Like)
	} else {
		err = d.layOut(table, s, relation)
	}
	if err != nil {
		return write.Result{}, err
	}
	if err := d.claim(ctx, table); err != nil {
		return write.Result{}, d.excuse(err, sqlerr.TableExists, s.IfNotExists)
	}
	result, err := d.build(ctx, table, s, relation)
	if err != nil {
		d.dropFromHBase(context.WithoutCancel(ctx), table)
		d.disclaim(ctx, table)
	}
	return result, err
}

// build gives a new table its storage and its rows.
func (d *Definer) build(ctx context.Context, table *catalog.Table, s *syntax.CreateTable, relation *bind.Relation) (_ write.Result, err error) {
	if table.Kind == catalog.HBase {
		table.Owned, err = d.Clusters.Create(ctx, HBaseDefinition(table))
		// A dump may make the table that this one reads in place later on.
		err = d.excuse(err, sqlerr.NoSuchTable, !d.Settings.ForeignKeyChecks && hbase.ReadsInPlace(table.Connection))
	} else {
		err = d.Statement.CreateStorage(ctx, table)
	}
	if err != nil {
		return write.Result{}, err
	}
	return d.fill(ctx, table, s, relation)
}

// reserve returns the new table, with no columns yet.
func (d *Definer) reserve(ctx context.Context, s *syntax.CreateTable) (*catalog.Table, error) {
	privilege := system.Create
	if s.Query != nil {
		privilege |= system.Insert
	}
	kind, err := kindOf(s.Options.Engine)
	switch {
	case err != nil:
		return nil, err
	case d.isNamespace(s.Name.Database) && !s.Temporary && (kind == catalog.HBase || s.Options.Engine == ""):
		return d.reserveInNamespace(ctx, s, privilege)
	case (kind == catalog.HBase) != (s.Options.Connection != ""):
		return nil, sqlerr.New(sqlerr.BadConnectionString, "ENGINE=HBASE and CONNECTION='hbase://host:port/table' go together")
	case kind == catalog.HBase && s.Temporary:
		return nil, sqlerr.Unsupported("a temporary table in HBase")
	case kind == catalog.HBase:
		if err := d.Binder.Require(system.File, "", ""); err != nil {
			return nil, err
		}
	case s.Temporary:
		return d.newTemporary(s.Name)
	}
	return d.NewTable(ctx, s.Name, kind, privilege)
}

func (d *Definer) layOut(table *catalog.Table, s *syntax.CreateTable, relation *bind.Relation) error {
	table.Connection = cmp.Or(s.Options.Connection, table.Connection)
	if err := cmp.Or(applyOptions(table, s.Options), d.passForeignKeys(s.ForeignKeys)); err != nil {
		return err
	}
	for _, written := range s.Columns {
		column, err := d.column(written, table.Collation)
		if err != nil {
			return err
		}
		table.Columns = append(table.Columns, column)
	}
	if relation != nil {
		if err := addSelected(table, relation); err != nil {
			return err
		}
	}
	if err := cmp.Or(d.complete(table, s.Elements), d.setRetention(table, s.Options.Retention)); err != nil {
		return err
	}
	if table.Kind == catalog.HBase {
		orderKeyByBytes(table, s.Columns)
	}
	return nil
}

func applyOptions(table *catalog.Table, o syntax.TableOptions) (err error) {
	if o.Comment != nil {
		if table.Comment = *o.Comment; utf8.RuneCountInString(table.Comment) > maxTableComment {
			return sqlerr.New(sqlerr.TableCommentTooLong, "Comment for table '%s' is too long (max = %d)", table.Name, maxTableComment)
		}
	}
	if o.AutoIncrement != nil {
		table.AutoIncrement = *o.AutoIncrement
	}
	table.Collation, err = o.Charset.Resolve(table.Collation)
	return err
}

// passForeignKeys leaves foreign keys out only where the user has said that nothing need check them.
func (d *Definer) passForeignKeys(keys []syntax.ForeignKey) error {
	for _, key := range keys {
		checks, err := d.variable("foreign_key_checks")
		if err != nil {
			return err
		}
		if checks.Int != 0 && !key.NotEnforced {
			return sqlerr.Unsupported("FOREIGN KEY constraints. Mark the one to '%s' NOT ENFORCED, or SET foreign_key_checks = 0, "+
				"to leave it out", key.Parent.Name)
		}
		d.warn(sqlerr.Unsupported("FOREIGN KEY constraints; the one to '%s' was left out", key.Parent.Name))
	}
	return nil
}

// addSelected puts a query's columns after those that were only declared. A declaration replaces the query's own.
func addSelected(table *catalog.Table, relation *bind.Relation) error {
	selected, err := ColumnsOf(relation, nil)
	for _, column := range selected {
		if declared := table.ColumnNamed(column.Name); declared >= 0 {
			column = table.Columns[declared]
			table.Columns = slices.Delete(table.Columns, declared, declared+1)
		}
		table.Columns = append(table.Columns, column)
	}
	return err
}

func (d *Definer) copyLayout(table *catalog.Table, name syntax.ObjectName) error {
	model, err := d.Binder.Find(name, system.Select)
	if err != nil {
		return err
	}
	if model.Kind == catalog.View {
		return requireNoun(model, "TABLE")
	}
	table.Comment, table.Collation = model.Comment, cmp.Or(model.Collation, table.Collation)
	table.Columns = slices.Clone(model.Visible())
	var elements syntax.Elements
	if !model.IsMaintained() {
		elements.Keys = writtenKeys(model)
	}
	for _, check := range model.Checks {
		elements.Checks = append(elements.Checks, syntax.CheckDefinition{Text: check.Expr, NotEnforced: check.NotEnforced})
	}
	return d.complete(table, elements)
}

// fill publishes a new table, with the rows of its query if it has one.
func (d *Definer) fill(ctx context.Context, table *catalog.Table, s *syntax.CreateTable, relation *bind.Relation) (write.Result, error) {
	if err := d.put(ctx, table); err != nil || relation == nil {
		return write.Result{}, err
	}
	var columns []int
	for position := len(table.Columns) - len(relation.Columns); position < len(table.Columns); position++ {
		if column := table.Columns[position]; column.Generated != "" {
			return write.Result{}, sqlerr.New(sqlerr.GeneratedColumnValue,
				"The value specified for generated column '%s' in table '%s' is not allowed.", column.Name, table.Name)
		}
		columns = append(columns, position)
	}
	conflict := write.Fail
	if s.Ignore {
		conflict = write.Ignore
	} else if s.Replace {
		conflict = write.Replace
	}
	return d.Writer.Add(ctx, table, columns, relation.Node, conflict)
}
