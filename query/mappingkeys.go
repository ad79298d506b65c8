package query

import (
	"cmp"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
)

// keyedTable is a table in FROM, with the columns of its primary key as SQL names them there.
type keyedTable struct {
	table *catalog.Table
	keys  []string
}

// findKeys gives a mapping with no KEY the primary key of its source, and finds out whether its keys can repeat.
func (x *execution) findKeys(m *catalog.Mapping) error {
	from, err := syntax.ParseTables(m.From, x.mode())
	if err != nil {
		return err
	}
	tables := x.keyedTables(from)
	if m.Implied = m.Keys == nil; m.Implied {
		m.Keys = x.primaryKeyOf(m, tables)
	}
	if len(tables) != 1 || tables[0].keys == nil || tables[0].table.Kind != catalog.Columnar {
		return nil
	}
	keys, err := x.bindText("SELECT " + strings.Join(m.Keys, ", ") + " FROM " + m.From)
	if err != nil {
		return err
	}
	m.Unique = !slices.ContainsFunc(tables[0].table.PrimaryKey().Parts, func(part catalog.KeyPart) bool {
		return !slices.ContainsFunc(keys.Columns, func(c bind.Column) bool {
			// Two instants may look alike on a zone's clocks.
			return c.Origin.Table != nil && c.Origin.Position == part.Column && c.Value.Type().Kind != value.Timestamp
		})
	})
	return nil
}

// primaryKeyOf prefers the table whose key settles all the others', as that of invoices does when they are joined to
// their customers. Failing that it takes all the keys or, if a table has none, the first table's.
func (x *execution) primaryKeyOf(m *catalog.Mapping, tables []keyedTable) (all []string) {
	for _, t := range tables {
		if t.keys == nil {
			return tables[0].keys
		}
		all = append(all, t.keys...)
	}
	for _, t := range tables {
		grouped := "SELECT " + strings.Join(all, ", ") + " FROM " + m.From + " WHERE " + cmp.Or(m.Where, "TRUE") + " GROUP BY " + strings.Join(t.keys, ", ")
		if _, err := x.bindText(grouped); err == nil {
			return t.keys
		}
	}
	return all
}

func (x *execution) keyedTables(from syntax.Table) []keyedTable {
	switch from := from.(type) {
	case *syntax.Join:
		return append(x.keyedTables(from.Left), x.keyedTables(from.Right)...)
	case *syntax.TableName:
		table, err := x.binder().Find(from.ObjectName, system.Select)
		if err != nil || table.PrimaryKey() == nil {
			break // Binding the view reports the error.
		}
		keyed := keyedTable{table: table}
		for _, part := range table.PrimaryKey().Parts {
			keyed.keys = append(keyed.keys, system.QuoteName(cmp.Or(from.Alias, from.Name))+"."+system.QuoteName(table.Columns[part.Column].Name))
		}
		return []keyedTable{keyed}
	}
	return []keyedTable{{}}
}

// bindText binds a query under ONLY_FULL_GROUP_BY.
func (x *execution) bindText(text string) (*bind.Relation, error) {
	query, err := syntax.ParseQuery(text, x.mode())
	if err != nil {
		return nil, err
	}
	binder := x.binder()
	binder.Builtins.Mode |= builtin.OnlyFullGroupBy
	return binder.Query(query)
}
