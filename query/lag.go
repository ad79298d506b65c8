package query

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/cache"
	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/system"
	"bourse/sqlerr"
)

var errCutOff = sqlerr.New(sqlerr.NoSuchTable,
	"Another server has dropped, renamed or replaced what this view or cube reads; drop it and create it again")

// statusBehind returns the status of a view's copies, taken together: the worst of each thing.
func (x *execution) statusBehind(view *catalog.Table) (worst cache.Status) {
	if view.IsPeriodic() {
		return x.periodicStatus(view)
	}
	tables, lost := x.statement.Catalog().CopiesBehind(view)
	if lost {
		return cache.Status{Failure: errCutOff}
	}
	for _, table := range tables {
		status := x.statusOf(table)
		if worst.At.IsZero() || status.At.Before(worst.At) {
			worst.At = status.At
		}
		worst.Made, worst.Overdue, worst.Failure = true, worst.Overdue || status.Overdue, cmp.Or(worst.Failure, status.Failure)
	}
	return worst
}

func (x *execution) statusOf(table *catalog.Table) cache.Status {
	status, err := x.engine.copies.Status(x.ctx, x.statement, table)
	status.Failure = x.discreet(table, cmp.Or(err, status.Failure))
	return status
}

// discreet hides the cause of a copy's failure, which may quote a row, from those who may not read the table.
func (x *execution) discreet(table *catalog.Table, failure error) error {
	if failure == nil || x.may(system.Select, table.Database, table.Name) {
		return failure
	}
	return sqlerr.New(sqlerr.ForeignQuery, "An HBase table cannot be followed")
}

// warnIfBehind keeps the rows of a view that has lost touch with HBase from passing for fresh.
func (x *execution) warnIfBehind(view *catalog.Table) {
	if x.maintaining || slices.Contains(x.behind, view.ID) {
		return
	}
	status := x.statusBehind(view)
	if !status.Overdue && status.Failure == nil {
		return
	}
	x.behind = append(x.behind, view.ID)
	lag, cause := "", "it is catching up"
	if status.Made {
		lag = fmt.Sprintf("%.1f seconds ", time.Since(status.At).Seconds())
	}
	if status.Failure != nil {
		cause = status.Failure.Error()
	}
	x.warned.warn(sqlerr.New(sqlerr.ForeignQuery, "'%s' is %sbehind HBase: %s", view.Label(), lag, cause))
}

// lagColumns end the system tables of views, cubes and copies.
var lagColumns = []catalog.Column{{Name: "lag_seconds", Type: value.DecimalType(14, 3)}, {Name: "last_error", Type: value.LongText}}

// lagOf returns the lagColumns. What does not follow HBase has no lag.
func lagOf(status cache.Status) []value.Value {
	lag, failure := value.OfDecimal(decimal128.Num{}), value.NullValue
	if status.Made {
		lag.Decimal = decimal128.FromI64(max(time.Since(status.At).Milliseconds(), 0))
	}
	if status.Failure != nil {
		lag.Null, failure = !status.Made, textOrNull(status.Failure.Error())
	}
	return []value.Value{lag, failure}
}

var cacheColumns = slices.Concat([]catalog.Column{
	{Name: "database_name", Type: nameType}, {Name: "name", Type: nameType}, {Name: "rows_copied", Type: value.BigInt},
	{Name: "reconciled_at", Type: momentType},
}, lagColumns)

func (x *execution) cacheRows() (rows [][]value.Value) {
	for _, table := range x.engine.copies.Kept(x.statement.Catalog()) {
		if !x.may(system.Select, table.Database, table.Name) {
			continue
		}
		status := x.statusOf(table)
		lag := lagOf(status)
		lag[0].Null = !status.Made
		rows = append(rows, append([]value.Value{
			value.OfText(table.Database), value.OfText(table.Name), {Int: status.Rows, Null: !status.Made}, momentOrNull(status.Reconciled),
		}, lag...))
	}
	return rows
}
