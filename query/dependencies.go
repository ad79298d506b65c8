package query

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
)

var dependencyColumns = []catalog.Column{
	{Name: "from_database", Type: nameType}, {Name: "from_name", Type: nameType}, {Name: "from_kind", Type: nameType},
	{Name: "to_database", Type: nameType}, {Name: "to_name", Type: nameType}, {Name: "to_kind", Type: nameType},
}

// flowEnd is something that rows come from or go to.
type flowEnd struct {
	database, name, kind string
	visible              bool
}

// dependencyRows has a row for each step that rows take, if the reader may see both of its ends.
func (x *execution) dependencyRows() (rows [][]value.Value) {
	add := func(from, to flowEnd) {
		if from.visible && to.visible {
			rows = append(rows, []value.Value{
				value.OfText(from.database), value.OfText(from.name), value.OfText(from.kind),
				value.OfText(to.database), value.OfText(to.name), value.OfText(to.kind),
			})
		}
	}
	snapshot := x.statement.Catalog()
	for _, feed := range snapshot.Feeds() {
		source := flowEnd{feed.Database, feed.Name, "source", x.flowEndOf(snapshot.TableByID(feed.Into)).visible}
		for _, id := range slices.Compact(slices.Sorted(slices.Values(feed.Targets()))) {
			add(source, x.flowEndOf(snapshot.TableByID(id)))
		}
	}
	for _, table := range slices.Concat(snapshot.Tables(), snapshot.Mappings(), snapshot.Outlets(catalog.Sink)) {
		end := x.flowEndOf(table)
		for _, upstream := range snapshot.Upstream(table, namesTable) {
			add(x.flowEndOf(upstream), end)
		}
		if table.Outlet != nil {
			add(end, x.flowEndOf(snapshot.TableByID(table.Outlet.Into)))
		}
	}
	return rows
}

// namesTable may take a column for a table of the same name. That only draws directly a step that rows take through a view.
func namesTable(definition *catalog.Definition, table *catalog.Table) bool {
	return slices.ContainsFunc(syntax.Scan(definition.Text, syntax.ModeOf(definition.SQLMode)), func(token syntax.Token) bool {
		return token.IsName() && strings.EqualFold(token.Text, table.Name)
	})
}

// flowEndOf shows sinks and mappings to the same readers as their own lists do.
func (x *execution) flowEndOf(table *catalog.Table) flowEnd {
	if table == nil {
		return flowEnd{}
	}
	end := flowEnd{database: table.Database, name: table.Name, kind: flowKind(table)}
	switch {
	case table.IsMapping():
		end.visible = x.maySeeMapping(table)
	case table.Role == catalog.Sink:
		end.visible = x.flowEndOf(x.statement.Catalog().TableByID(table.Outlet.From)).visible
	default:
		end.visible = x.may(system.Select, table.Database, table.Name)
	}
	return end
}

func flowKind(table *catalog.Table) string {
	switch {
	case table.Role != "":
		return table.Role
	case table.Dataset != "":
		return "dataset"
	case table.Kind == catalog.Materialized:
		return "materialized view"
	case table.Kind == catalog.View || table.Kind == catalog.Cube:
		return string(table.Kind)
	default:
		return "table"
	}
}
