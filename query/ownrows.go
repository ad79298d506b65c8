package query

import (
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/system"
)

func (x *execution) scanOwn(table *catalog.Table) (*plan.Scan, error) {
	if system.IsUsageTable(table.Database, table.Name) {
		return computedScan(table, func() ([][]value.Value, error) { return x.readUsage(table.Name) }), nil
	}
	for _, own := range computedOwnTables() {
		if own.name == table.Name {
			return computedScan(table, func() ([][]value.Value, error) { return own.rows(x), nil }), nil
		}
	}
	if table.Name == catalog.Dashboards {
		return x.scanDashboards(table)
	}
	if isLog(table) {
		return x.scanLog(table)
	}
	if x.may(system.Select, "", "") {
		return table.Scan(), nil
	}
	return x.readableRejects(table)
}

func (x *execution) may(privilege system.Privilege, database, table string) bool {
	return x.engine.system.Require(x.login.Account, privilege, database, table) == nil
}

// readableRejects shows a record only to those who could have read it in its table.
func (x *execution) readableRejects(rejects *catalog.Table) (*plan.Scan, error) {
	scan := rejects.Scan()
	args := []plan.Expr{scan.Columns[rejects.ColumnNamed("table_id")], plan.Null(value.BigInt)}
	for _, table := range x.statement.Catalog().Tables() {
		if x.may(system.Select, table.Database, table.Name) {
			args = append(args, plan.Integer(table.ID))
		}
	}
	for _, mapping := range x.statement.Catalog().Mappings() {
		if x.maySeeMapping(mapping) {
			args = append(args, plan.Integer(mapping.ID))
		}
	}
	return rowsAmong(rejects, scan, args)
}

func textOrNull(s string) value.Value {
	return value.Value{Text: strings.ToValidUTF8(s, "\uFFFD"), Null: s == ""}
}

func momentOrNull(t time.Time) value.Value {
	if t.IsZero() {
		return value.NullValue
	}
	return value.OfInt(t.UnixMicro())
}

func (x *execution) sourceRows() (rows [][]value.Value) {
	snapshot := x.statement.Catalog()
	for _, feed := range snapshot.Feeds() {
		table := snapshot.TableByID(feed.Into)
		if table == nil || !x.may(system.Select, table.Database, table.Name) {
			continue
		}
		status := x.engine.feeds.Status(feed.ID)
		if writer := x.engine.store.Writer(table.ID); strings.HasPrefix(writer, connectionPrefix) && status.LagBytes+status.LagRecords > 0 {
			status.Waiting = "the open transaction of " + writer
		}
		rows = append(rows, []value.Value{
			value.OfText(feed.Database), value.OfText(feed.Name), value.OfText(feed.Kind), value.OfText(table.Label()),
			value.OfText(string(status.State)), value.OfInt(status.Rows), value.OfInt(status.Rejects), textOrNull(status.Position),
			value.OfInt(status.LagBytes), momentOrNull(status.LastCommit), textOrNull(status.Waiting), textOrNull(status.LastError),
			momentOrNull(status.LastErrorAt), value.OfInt(status.LagRecords), value.OfFloat(status.Behind.Round(time.Millisecond).Seconds()),
			value.OfFloat(status.Rate),
		})
	}
	return rows
}

func (x *execution) maintainedRows(kind catalog.Kind) (rows [][]value.Value) {
	for _, table := range x.statement.Catalog().Tables() {
		if table.Kind != kind || !x.may(system.Select, table.Database, table.Name) {
			continue
		}
		last, known := x.engine.views.Last(table.ID)
		definition := value.NullValue
		if x.may(system.ShowView, table.Database, table.Name) {
			definition = textOrNull(table.Definition.Text)
		}
		rows = append(rows, append([]value.Value{
			value.OfText(table.Database), value.OfText(table.Name), textOrNull(x.strategyOf(table)), momentOrNull(last.At),
			{Int: last.RowsRead, Null: !known}, {Int: last.RowsChanged, Null: !known}, definition,
		}, append(lagOf(x.statusBehind(table)), x.watermarkOf(table)...)...))
	}
	return rows
}

func (x *execution) queryRows() (rows [][]value.Value) {
	for _, q := range x.visibleQueries() {
		rows = append(rows, []value.Value{
			value.OfInt(q.id), value.OfText(q.text), value.OfDecimal(decimal128.FromI64(q.took.Microseconds())), value.OfInt(q.rowsRead),
			value.OfInt(q.rowsSent), momentOrNull(q.started), value.OfInt(int64(q.connection)), value.OfText(q.account.User),
			textOrNull(q.database), {Int: int64(q.failure), Null: q.failure == 0}, value.OfBool(q.cached),
		})
	}
	return rows
}
