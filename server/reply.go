package server

import (
	"github.com/apache/arrow-go/v18/arrow"

	"bourse/query"
	"bourse/server/wire"
)

// reply sends one statement's answer to the client as it is produced.
type reply struct {
	*connection
	binary bool
	// format has columns once a result set has begun.
	format wire.RowFormat
	upload *upload
}

// execute runs the first statement of request. Its rows go to client, which is r or wraps it.
func (r *reply) execute(request query.Request, client query.Client) (query.Outcome, string, error) {
	r.startWatch()
	defer r.stopWatch()
	defer r.endUpload()
	return r.session.Execute(r.ctx, request, client)
}

// Columns starts a result set.
func (r *reply) Columns(columns []query.Column) error {
	if r.format.Columns != nil {
		if err := r.writeEnd(wire.MoreResults, 0); err != nil {
			return err
		}
	}
	if err := r.describe(columns); err != nil {
		return err
	}
	if err := r.writeHeader(r.format); err != nil {
		return err
	}
	return r.endDefinitions()
}

func (r *reply) describe(columns []query.Column) (err error) {
	r.format, err = r.rowFormat(columns)
	r.format.Binary = r.binary
	return err
}

// Rows sends a batch.
func (r *reply) Rows(batch arrow.RecordBatch) error {
	return r.wire.WriteRows(r.format, batch, 0, int(batch.NumRows()))
}

// finish ends the answer of a statement that succeeded.
func (r *reply) finish(outcome query.Outcome, extra wire.Status) error {
	if r.format.Columns != nil {
		return r.writeEnd(extra, outcome.Warnings)
	}
	if r.capabilities.Has(wire.FoundRows) {
		outcome.Affected = outcome.Matched
	}
	return r.writeOK(wire.OK{
		Affected: outcome.Affected, InsertID: outcome.InsertID, Status: extra, Warnings: outcome.Warnings,
		Info: r.encode(outcome.Info),
	})
}

func (c *connection) rowFormat(columns []query.Column) (wire.RowFormat, error) {
	charset, err := wire.CharsetNamed(c.session.Status().ResultsCharset)
	format := wire.RowFormat{Charset: charset}
	for _, column := range columns {
		origin := column.Origin
		format.Columns = append(format.Columns, wire.Column{
			Field: column.Field, Database: origin.Database, Table: origin.Table, Alias: origin.Alias, Column: origin.Column,
			PrimaryKey: origin.PrimaryKey, AutoIncrement: origin.AutoIncrement,
		})
	}
	return format, err
}

// writeHeader queues the number of columns and their definitions.
func (c *connection) writeHeader(format wire.RowFormat) error {
	if err := c.wire.End(wire.AppendLength(c.wire.Begin(), uint64(len(format.Columns)))); err != nil {
		return err
	}
	return c.writeDefinitions(format)
}

func (c *connection) writeDefinitions(format wire.RowFormat) error {
	for _, column := range format.Columns {
		if err := c.wire.End(column.Append(c.wire.Begin(), format.Charset)); err != nil {
			return err
		}
	}
	return nil
}

// endDefinitions marks the end of column definitions, for the clients that do not count them.
func (c *connection) endDefinitions() error {
	if c.capabilities.Has(wire.DeprecateEOF) {
		return nil
	}
	return c.writeEnd(0, 0)
}
