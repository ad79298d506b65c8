package poll

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/ingest/upstream"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// result is a query's rows on their way from the server.
type result struct {
	transaction *sql.Tx
	rows        *sql.Rows
	table       *catalog.Table
	types       []*sql.ColumnType
	// columns are those of the table that are filled, and cellOf has the cell for each.
	columns, cellOf []int
	cells           []sql.NullString
	// targets point at cells, as Scan wants them.
	targets []any
}

// ask runs a query in a transaction that can change nothing.
func ask(ctx context.Context, server *sql.DB, query string, table *catalog.Table) (r *result, err error) {
	r = &result{table: table}
	if r.transaction, err = server.BeginTx(ctx, &sql.TxOptions{ReadOnly: true}); err != nil {
		return nil, err
	}
	if r.rows, err = r.transaction.QueryContext(ctx, query); err == nil {
		r.types, err = r.rows.ColumnTypes()
	}
	if err == nil {
		err = r.match()
	}
	if err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *result) close() { _ = r.transaction.Rollback() } // It wrote nothing.

func (r *result) match() error {
	names, spare := make([]string, len(r.types)), ""
	r.cells = make([]sql.NullString, len(names))
	for i, t := range r.types {
		if slices.Contains(names[:i], t.Name()) {
			return sqlerr.New(sqlerr.ColumnSpecifiedTwice, "The query gives two columns named '%s'", t.Name())
		}
		names[i], r.targets = t.Name(), append(r.targets, &r.cells[i])
	}
	for cell, column := range upstream.Match(r.table, names) {
		if column >= 0 {
			r.columns, r.cellOf = append(r.columns, column), append(r.cellOf, cell)
		} else {
			spare = names[cell]
		}
	}
	for column, c := range r.table.Visible() {
		needed := c.NotNull && c.Default == "" && !c.AutoIncrement && c.Generated == ""
		if needed && !slices.Contains(r.columns, column) {
			return sqlerr.New(sqlerr.NoDefault, "The query gives no column '%s', which has no default: name one so with AS", c.Name)
		}
	}
	if r.columns == nil {
		return sqlerr.New(sqlerr.UnknownColumn, "The query gives no column of '%s': rename those like '%s' with AS", r.table.Label(), spare)
	}
	return nil
}

// next reads a row into cells.
func (r *result) next() (bool, error) {
	if !r.rows.Next() {
		return false, r.rows.Err()
	}
	return true, r.rows.Scan(r.targets...)
}

// text returns the cells that fill columns as a line of CSV, in which no two rows look alike.
func (r *result) text() string {
	texts := make([]string, len(r.cellOf))
	for i, at := range r.cellOf {
		switch cell := r.cells[at]; {
		case !cell.Valid:
			texts[i] = "NULL"
		case cell.String == "NULL" || strings.ContainsAny(cell.String, ",\"\r\n"):
			texts[i] = `"` + strings.ReplaceAll(cell.String, `"`, `""`) + `"`
		default:
			texts[i] = cell.String
		}
	}
	return strings.Join(texts, ",")
}

func (r *result) record(place, text string) record {
	row, faults := make([]value.Value, len(r.columns)), make([]error, len(r.columns))
	for i, cell := range r.cellOf {
		row[i], faults[i] = r.read(cell, &r.table.Columns[r.columns[i]])
	}
	read := record{place: place, text: text, row: row, fault: cmp.Or(faults...)}
	if read.fault == nil {
		return read
	}
	for _, at := range upstream.KeyIn(r.table, r.columns) {
		if read.key = append(read.key, row[at]); faults[at] != nil {
			read.key = nil
			break
		}
	}
	return read
}

func (r *result) read(cell int, column *catalog.Column) (value.Value, error) {
	text := r.cells[cell].String
	if !r.cells[cell].Valid {
		return value.NullValue, nil
	}
	if r.types[cell].DatabaseTypeName() == "BIT" && column.Type.Kind != value.Binary {
		text = fmt.Sprint(new(big.Int).SetBytes([]byte(text)))
	}
	return upstream.Read(text, column, time.UTC)
}
