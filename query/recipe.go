package query

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/secret"
	"bourse/txn"
)

// recipe returns what SHOW CREATE must add to MySQL's DDL for a table to be made again, as far as the account may see
// it. It is empty if there is nothing to add.
func (x *execution) recipe(table *catalog.Table) (string, error) {
	may := func(privilege system.Privilege, database, name string) bool {
		return x.engine.system.Require(x.login.Account, privilege, database, name) == nil
	}
	unlessOwn := func(database string) string {
		if strings.EqualFold(database, table.Database) {
			return ""
		}
		return database
	}
	var r catalog.Recipe
	if d := table.Definition; d != nil && may(system.Select|system.ShowView, table.Database, table.Name) &&
		(table.IsMaintained() || x.dependsOnContext(table)) {
		r = catalog.Recipe{
			Kind: table.Kind, Text: d.Text, Labels: d.Labels, Known: d.Known,
			Database: unlessOwn(d.Database), SQLMode: d.SQLMode, TimeZone: d.TimeZone, Every: d.Every,
		}
	}
	for _, feed := range x.statement.Catalog().Feeds() {
		if feed.Into != table.ID || !may(system.Event, feed.Database, "") {
			continue
		}
		position, err := x.statement.State(x.ctx, txn.PositionState(feed.ID))
		if err != nil {
			return "", err
		}
		r.Sources = append(r.Sources, catalog.FeedRecipe{
			Database: unlessOwn(feed.Database), Name: feed.Name, Kind: feed.Kind, Options: secret.MaskAll(feed.Options),
			Paused: feed.Paused, Position: position,
		})
	}
	if r.Kind == "" && r.Sources == nil {
		return "", nil
	}
	return r.Encode()
}

// dependsOnContext reports whether a view's text would mean something else if it were run today, in the view's own
// database and the default SQL mode.
func (x *execution) dependsOnContext(view *catalog.Table) bool {
	d := view.Definition
	if syntax.ModeOf(d.SQLMode) != (syntax.Mode{}) {
		return true
	}
	query, err := syntax.ParseQuery(d.Text, syntax.Mode{})
	if err != nil {
		return false
	}
	bindIn := func(database string) (width int, read []*catalog.Table) {
		binder := x.binder().ForDefinition(d)
		binder.Database, binder.Unchecked, binder.Trace = database, true, &bind.Trace{}
		relation, err := binder.Query(query)
		if err != nil {
			return 0, nil
		}
		return len(relation.Columns), binder.Trace.Tables
	}
	width, read := bindIn(d.Database)
	if width == 0 {
		return d.Database != "" && !strings.EqualFold(d.Database, view.Database)
	}
	_, readAtHome := bindIn(view.Database)
	return width != len(d.Labels) || slices.ContainsFunc(read, d.IsBehind) ||
		!slices.EqualFunc(read, readAtHome, func(a, b *catalog.Table) bool { return a.Label() == b.Label() })
}
