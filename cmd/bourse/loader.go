package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/go-sql-driver/mysql"

	"bourse/ingest/loaddata"
	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/server/client"
	"bourse/server/script"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular"
)

// staging is a temporary table. Rows go through it because LOAD DATA LOCAL skips duplicates and adjusts bad values,
// while the one statement that moves them on is strict and atomic.
const staging = "`bourse load`"

// loader sends a file's rows to a server.
type loader struct {
	conn     *client.Conn
	source   storage.Source
	progress func(sent int64)
}

func (l loader) columnDefinitions() string {
	definitions := make([]string, len(l.source.Fields))
	for i, f := range l.source.Fields {
		definitions[i] = texts.QuoteName(f.Name) + " " + f.Type.String()
	}
	return strings.Join(definitions, ", ")
}

// stage fills the staging table.
func (l loader) stage(ctx context.Context, database string) error {
	use := "USE " + texts.QuoteName(database)
	steps := []string{
		"SET time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES', autocommit = ON",
		fmt.Sprintf("CREATE TEMPORARY TABLE %s (%s)", staging, l.columnDefinitions()),
	}
	if _, err := l.conn.Exec(ctx, use); sqlerr.CodeOf(err) == sqlerr.UnknownDatabase {
		steps = append([]string{"CREATE DATABASE IF NOT EXISTS " + texts.QuoteName(database), use}, steps...)
	} else if err != nil {
		return err
	}
	for _, step := range steps {
		if _, err := l.conn.Exec(ctx, step); err != nil {
			return err
		}
	}

	rows, sink := io.Pipe()
	defer rows.Close()
	go func() { sink.CloseWithError(l.write(ctx, sink)) }()
	mysql.RegisterReaderHandler("rows", func() io.Reader { return rows })
	stored, err := l.conn.Exec(ctx, "LOAD DATA LOCAL INFILE 'Reader::rows' INTO TABLE "+staging+" CHARACTER SET utf8mb4")
	if err != nil {
		return err
	}
	warnings, err := l.conn.Table(ctx, "SHOW WARNINGS LIMIT 1")
	switch {
	case len(warnings.Rows) > 0:
		return fmt.Errorf("a value cannot be stored as it is: %s", warnings.Rows[0][2])
	case stored != l.source.Rows:
		return fmt.Errorf("the file has %d rows, and the server received %d", l.source.Rows, stored)
	default:
		return err
	}
}

func (l loader) write(ctx context.Context, sink io.Writer) error {
	fields := slices.Clone(l.source.Fields)
	for i, f := range fields {
		if f.Type.Kind == value.Float {
			fields[i].Type = value.DoubleType // The text of a FLOAT has only six digits.
		}
	}
	var sent int64
	return l.source.Each(ctx, func(batch arrow.RecordBatch) error {
		sent += batch.NumRows()
		l.progress(sent)
		return loaddata.Write(sink, loaddata.DefaultFormat(), batch, fields)
	})
}

// refuseFractions keeps INSERT from rounding a value for an integer column, which it would do without a warning.
func (l loader) refuseFractions(ctx context.Context, into tabular.Destination) error {
	for i, f := range l.source.Fields {
		if column := into.ColumnFor(l.source.Fields, i); column == nil || column.Type.Kind != value.Int ||
			!slices.Contains([]value.Kind{value.Decimal, value.Float, value.Double}, f.Type.Kind) {
			continue
		}
		found, err := l.conn.Table(ctx, fmt.Sprintf("SELECT %[1]s FROM %[2]s WHERE %[1]s <> FLOOR(%[1]s) LIMIT 1", texts.QuoteName(f.Name), staging))
		if err != nil {
			return err
		}
		if len(found.Rows) > 0 {
			return fmt.Errorf("%s in column '%s' has a fraction, and the table has an integer there: make that column a DECIMAL", found.Rows[0][0], f.Name)
		}
	}
	return nil
}

// publish moves the staged rows to a table of the same database.
func (l loader) publish(ctx context.Context, table string) (created bool, err error) {
	rows := " SELECT * FROM " + staging
	_, err = l.conn.Exec(ctx, "INSERT INTO "+texts.QuoteName(table)+script.ColumnList(tabular.NamesOf(l.source.Fields))+rows)
	if created = sqlerr.CodeOf(err) == sqlerr.NoSuchTable; created {
		_, err = l.conn.Exec(ctx, "CREATE TABLE "+texts.QuoteName(table)+" AS"+rows)
	}
	return created, err
}
