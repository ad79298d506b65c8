package query

import (
	"time"

	"bourse/catalog"
	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
)

// mostExpiredAtOnce bounds one transaction, so that a backlog of old rows does not hold up the table's writers.
const mostExpiredAtOnce = 1_000_000

// sweepInterval is short where zone maps show at once that no row has expired, and longer where it takes a scan
// or nobody waits for it.
func sweepInterval(table *catalog.Table) time.Duration {
	if table.Kind != catalog.HBase && !isLog(table) {
		return time.Second
	}
	period := catalog.Period(table.Retention.Period)
	micros := min((period.Micros+period.Months*30*calendar.Day)/10, calendar.Hour)
	return max(time.Duration(micros)*time.Microsecond, time.Second)
}

// expire deletes the rows that are older than a table's retention period, as DELETE does.
func (x *execution) expire(table *catalog.Table) error {
	r := table.Retention
	if r == nil {
		return nil
	}
	zone, _ := calendar.Zone(r.TimeZone)
	cutoff, exists := expiry(table, x.started.UnixMicro(), zone)
	if !exists {
		return nil
	}
	x.maintaining = true
	binder := x.binder()
	binder.Unchecked, binder.Builtins.Zone = true, zone
	if table.Columns[table.ColumnNamed(r.Column)].Type.Kind == value.Timestamp {
		binder.Builtins.Zone, cutoff = time.UTC, calendar.ToUTC(cutoff, zone)
	}
	before := &syntax.Literal{Typed: value.Typed{Value: value.OfInt(cutoff), Type: value.DateTimeType(6)}}
	name := syntax.ObjectName{Database: table.Database, Name: table.Name}
	old := syntax.Selection{
		From: &syntax.TableName{ObjectName: name}, Where: syntax.NewCall("<", &syntax.Name{Column: r.Column}, before),
		Limit: &syntax.Limit{Count: syntax.Integer(mostExpiredAtOnce)},
	}
	// Most sweeps find nothing, and so need no lock.
	probe, err := binder.Query(&syntax.Query{
		Body:  &syntax.Select{Items: []syntax.Item{{Expr: syntax.Null()}}, From: old.From, Where: old.Where},
		Limit: &syntax.Limit{Count: syntax.Integer(1)},
	})
	if err != nil {
		return err
	}
	if found, err := x.statement.Rows(x.ctx, probe.Node); err != nil || len(found) == 0 {
		return err
	}
	if err := x.statement.Lock(x.ctx, table.ID); err != nil {
		return err
	}
	if x.statement.Catalog().TableByID(table.ID) != table {
		return errRedefined
	}
	x.revises = true
	_, err = x.writer(binder).Delete(x.ctx, &syntax.Delete{Selection: old, Targets: []syntax.ObjectName{name}})
	return err
}

// expiry returns the reading of a zone's clocks before which a table's rows have expired. A DATE lasts all its day.
func expiry(table *catalog.Table, now int64, zone *time.Location) (wall int64, exists bool) {
	back := catalog.Period(table.Retention.Period).Negated()
	if back.Micros%calendar.Day == 0 {
		wall, exists = back.AddTo(calendar.FromUTC(now, zone))
	} else {
		wall, exists = back.AddTo(now)
		wall = calendar.FromUTC(wall, zone)
	}
	if table.Columns[table.ColumnNamed(table.Retention.Column)].Type.Kind == value.Date {
		wall -= calendar.TimeOfDay(wall)
	}
	return wall, exists
}

var retentionColumns = []catalog.Column{
	{Name: "database_name", Type: nameType}, {Name: "name", Type: nameType}, {Name: "period", Type: labelType},
	{Name: "column_name", Type: nameType}, {Name: "time_zone", Type: nameType}, {Name: "last_sweep_at", Type: momentType},
	{Name: "last_error", Type: value.LongText},
}

func (x *execution) retentionRows() (rows [][]value.Value) {
	for _, table := range x.statement.Catalog().Tables() {
		if r := table.Retention; r != nil && x.may(system.Select, table.Database, table.Name) {
			last := x.engine.timed.last(table.ID)
			rows = append(rows, []value.Value{
				value.OfText(table.Database), value.OfText(table.Name), value.OfText(r.Period), value.OfText(r.Column),
				value.OfText(r.TimeZone), momentOrNull(last.succeeded), textOrNull(failureText(last.failure)),
			})
		}
	}
	return rows
}

func failureText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
