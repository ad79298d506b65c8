package query

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/txn"
)

const maxTiles = 50

// dashboardsTable is a stored table of ownDatabase that every user may write. Its columns are part of the stored format.
var dashboardsTable = catalog.Table{Name: catalog.Dashboards, Kind: catalog.Columnar, Comment: "The portal's dashboards", Columns: []catalog.Column{
	{Name: "owner", Type: value.Type{Kind: value.Text, Length: 288, Collation: "utf8mb4_0900_bin"}, NotNull: true, Default: "(CURRENT_USER())"},
	{Name: "name", Type: value.VarChar(128), NotNull: true},
	{Name: "shared", Type: value.Type{Kind: value.Int, Size: 1, Length: 1}, NotNull: true, Default: "'0'"},
	{Name: "database_name", Type: nameType},
	{Name: "tiles", Type: value.JSONType, NotNull: true, Default: "(JSON_ARRAY())"},
	{Name: "updated_at", Type: momentType, NotNull: true, Default: "CURRENT_TIMESTAMP(6)", OnUpdateNow: true},
}, Keys: []catalog.Key{{Name: catalog.PrimaryKeyName, Unique: true, Parts: []catalog.KeyPart{{Column: 0}, {Column: 1}}}}}

func ownerName(account catalog.Account) string { return account.User + "@" + account.Host }

func (x *execution) managesDashboards() bool {
	return x.may(system.Select|system.Insert|system.Update|system.Delete, "", "")
}

// scanDashboards shows a user's own dashboards and, unless the statement may change them, the shared ones.
func (x *execution) scanDashboards(table *catalog.Table) (*plan.Scan, error) {
	scan := table.Scan()
	if x.managesDashboards() {
		return scan, nil
	}
	owner := scan.Columns[table.ColumnNamed("owner")]
	visible, err := builtin.Defaults().Call(plan.OpEqual, owner, plan.NewLiteral(value.OfText(ownerName(x.login.Account)), owner.Result))
	if err == nil && !slices.ContainsFunc(x.rewritten, func(name [2]string) bool { return catalog.IsDashboards(name[0], name[1]) }) {
		visible, err = builtin.Defaults().Call(plan.OpOr, visible, scan.Columns[table.ColumnNamed("shared")])
	}
	return rowsWhere(table, scan, visible), err
}

// checkUpsert keeps ON DUPLICATE KEY UPDATE from reading another's dashboard, which it does without a scan.
func (x *execution) checkUpsert(s *syntax.Insert) error {
	namesOwner := s.Columns == nil || slices.ContainsFunc(s.Columns, func(name string) bool { return strings.EqualFold(name, "owner") })
	if len(s.OnDuplicate) > 0 && namesOwner && catalog.IsDashboards(cmp.Or(s.Table.Database, x.database), s.Table.Name) && !x.managesDashboards() {
		return sqlerr.New(sqlerr.TableAccessDenied, "With ON DUPLICATE KEY UPDATE, list a dashboard's columns and leave out its owner")
	}
	return nil
}

func (x *execution) checkDashboards(source storage.Source, added bool) error {
	rows, err := storage.ReadRows(x.ctx, source)
	for _, row := range rows {
		if row[dashboardsTable.ColumnNamed("owner")].Text != ownerName(x.login.Account) && !x.managesDashboards() {
			return sqlerr.New(sqlerr.TableAccessDenied, "Only its owner may write a dashboard")
		}
		if added && err == nil {
			err = checkTiles(row[dashboardsTable.ColumnNamed("tiles")].Text)
		}
	}
	return err
}

func checkTiles(document string) error {
	var tiles []struct {
		SQL string `json:"sql"`
	}
	if err := json.Unmarshal([]byte(document), &tiles); err != nil || tiles == nil || len(tiles) > maxTiles {
		return sqlerr.New(sqlerr.WrongArguments, `A dashboard's tiles are an array of at most %d objects such as {"title": "Ticks", "sql": "SELECT …"}`, maxTiles)
	}
	for i, tile := range tiles {
		if _, err := syntax.ParseReadOnly(tile.SQL, syntax.Mode{}); err != nil {
			return sqlerr.New(sqlerr.CodeOf(err), "Tile %d: %v", i+1, err)
		}
	}
	return nil
}

// passDashboards gives an account's dashboards to its new name or, if it has none, deletes them.
func (x *execution) passDashboards(from, to catalog.Account) error {
	table := x.statement.Catalog().Table(ownDatabase, catalog.Dashboards)
	if err := x.statement.Lock(x.ctx, table.ID); err != nil {
		return err
	}
	scan := table.Scan()
	owner := scan.Columns[0]
	owned, err := builtin.Defaults().Call(plan.OpEqual, owner, plan.NewLiteral(value.OfText(ownerName(from)), owner.Result))
	if err != nil {
		return err
	}
	rows, err := x.statement.Rows(x.ctx, &plan.Filter{Input: scan, Predicate: owned})
	if err != nil {
		return err
	}
	old := storage.FromRows(table.RowFields(), rows)
	if to == (catalog.Account{}) {
		return x.statement.Apply(x.ctx, txn.Change{Table: table, Deleted: old})
	}
	for _, row := range rows {
		row[0] = value.OfText(ownerName(to))
	}
	return x.statement.Apply(x.ctx, txn.Change{Table: table, Before: old, After: storage.FromRows(table.RowFields(), rows), Updated: []int{0}})
}
