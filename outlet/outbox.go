package outlet

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/txn"
)

// A sink's table is its outbox: the changes that are not yet delivered, in the order of their RowIDs, since one writer at
// a time appends. They leave from the front, in the transaction that counts them as delivered. So a change's number,
// which is that count plus its place in the queue, is the same at every attempt.

// The names under which a change's ID and kind are delivered, and the kinds.
const (
	idName   = "_id"
	opName   = "_op"
	opInsert = "insert"
	opDelete = "delete"
)

var opType = value.VarChar(6)

// OutboxColumns returns the columns of a sink's table, given those of what it follows.
func OutboxColumns(followed []catalog.Column) []catalog.Column {
	return append(slices.Clone(followed), catalog.Column{Name: opName, Type: opType}, catalog.Column{Name: "_at", Type: momentType})
}

func followedColumns(sink *catalog.Table) []catalog.Column { return sink.Columns[:len(sink.Columns)-2] }

// DeliveredState names the stored count of a sink's delivered changes.
func DeliveredState(sink *catalog.Table) string { return fmt.Sprint("delivered/", sink.ID) }

// enqueue puts the rows that left before those that came, so that a receiver with a key ends with the new row.
func (k Keeper) enqueue(ctx context.Context, sink *catalog.Table, net Net) error {
	add := func(rows storage.Source, op string) error {
		return k.write(ctx, sink, extended(rows, plan.NewLiteral(value.OfText(op), opType), moment(time.Now())), storage.Source{})
	}
	if err := add(net.Lost, opDelete); err != nil {
		return err
	}
	return add(net.Gained, opInsert)
}

// change is a row that came or left.
type change struct {
	id, op string
	row    []value.Value
}

// front is the oldest changes of an outbox.
type front struct {
	sink      *catalog.Table
	delivered int64
	// stored has the outbox's RowFields for each change.
	stored  [][]value.Value
	changes []change
	// isFull is set if more may follow.
	isFull bool
}

func (f front) textBytes() (bytes int64) {
	for _, row := range f.stored {
		for _, v := range row {
			bytes += int64(len(v.Text))
		}
	}
	return bytes
}

func deliveredBy(ctx context.Context, statement *txn.Statement, sink *catalog.Table) (int64, error) {
	state, err := statement.State(ctx, DeliveredState(sink))
	if state == nil {
		return 0, err
	}
	return strconv.ParseInt(string(state), 10, 64)
}

func readFront(ctx context.Context, statement *txn.Statement, sink *catalog.Table, limit int64) (f front, err error) {
	f.sink = sink
	if f.delivered, err = deliveredBy(ctx, statement, sink); err != nil {
		return f, err
	}
	scan, width := sink.Scan(), len(followedColumns(sink))
	sorted := &plan.Sort{Input: scan, Keys: []plan.SortKey{{Expr: scan.Columns[len(sink.Columns)]}}}
	f.stored, err = statement.Rows(ctx, &plan.Limit{Input: sorted, Count: limit})
	f.isFull = int64(len(f.stored)) == limit
	for i, row := range f.stored {
		id := changeID(sink.Outlet, f.delivered+int64(i)+1)
		f.changes = append(f.changes, change{id: id, op: row[width].Text, row: row[:width]})
	}
	return f, err
}

// remove counts the first changes as delivered.
func (f front) remove(ctx context.Context, statement *txn.Statement, count int) error {
	if err := statement.Lock(ctx, f.sink.DeliveryLock()); err != nil {
		return err
	}
	if statement.Catalog().TableByID(f.sink.ID) == nil {
		return sqlerr.New(sqlerr.Interrupted, "Sink %s has been dropped", f.sink.Label())
	}
	if err := statement.Apply(ctx, txn.Change{Table: f.sink, Deleted: storage.FromRows(f.sink.RowFields(), f.stored[:count])}); err != nil {
		return err
	}
	return statement.SetState(ctx, DeliveredState(f.sink), strconv.AppendInt(nil, f.delivered+int64(count), 10))
}

// Progress is how far a sink has come.
type Progress struct {
	Delivered, Pending int64
	// Lag is the age of the oldest change that is pending.
	Lag time.Duration
}

// ProgressOf reads a sink's progress.
func ProgressOf(ctx context.Context, statement *txn.Statement, sink *catalog.Table) (p Progress, err error) {
	pending, oldest, err := countAndEarliest(ctx, statement, sink)
	if err != nil {
		return p, err
	}
	if p.Pending = pending; pending > 0 {
		p.Lag = time.Since(oldest)
	}
	p.Delivered, err = deliveredBy(ctx, statement, sink)
	return p, err
}

// countAndEarliest counts a table's rows, and finds the least time in its last column.
func countAndEarliest(ctx context.Context, statement *txn.Statement, table *catalog.Table) (int64, time.Time, error) {
	e := newExprs()
	scan := table.Scan()
	group := &plan.Group{Input: scan}
	for _, name := range []string{"count", "min"} {
		aggregate := e.Keep(builtin.Defaults().Aggregate(name, builtin.AggregateOptions{}, scan.Columns[len(table.Columns)-1]))
		group.Aggregates = append(group.Aggregates, named(aggregate)...)
	}
	if e.Err != nil {
		return 0, time.Time{}, e.Err
	}
	rows, err := statement.Rows(ctx, group)
	if err != nil {
		return 0, time.Time{}, err
	}
	return rows[0][0].Int, time.UnixMicro(rows[0][1].Int), nil
}
