package system

import (
	"cmp"
	"slices"

	"bourse/catalog"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage/hbase"
)

func (s *Session) schemaRows(w World) []row {
	return mapped(s.databases(w), func(d *catalog.Database) row {
		c := orDefault(d.Collation)
		return row{catalogName, text(d.Name), text(c.Charset()), text(string(c)), null, text("NO")}
	})
}

func (s *Session) schemaExtensionRows(w World) []row {
	return mapped(s.databases(w), func(d *catalog.Database) row { return row{catalogName, text(d.Name), text("")} })
}

func orDefault(c collation.Name) collation.Name { return cmp.Or(c, collation.Default) }

// row returns a row that starts with the table's catalog, database and name.
func (t subject) row(rest ...value.Value) row {
	return append(row{catalogName, text(t.Database), text(t.Name)}, rest...)
}

// tableType calls all that holds rows a BASE TABLE, since tools list no other kind.
func tableType(t *catalog.Table) string {
	switch {
	case t.Kind == catalog.View:
		return "VIEW"
	case t.Database == informationSchema:
		return "SYSTEM VIEW"
	default:
		return "BASE TABLE"
	}
}

func engineOf(t *catalog.Table) string { return pick(t.Kind == catalog.HBase, "HBASE", "InnoDB") }

// listedEngine has MySQL's name for a table whose rows are someone else's, which mysqldump therefore leaves out.
func listedEngine(t *catalog.Table) string {
	return pick(t.Kind == catalog.HBase && hbase.ReadsInPlace(t.Connection), "FEDERATED", engineOf(t))
}

func (t subject) created() value.Value {
	at := pick(t.Created.IsZero(), t.session.system.started, t.Created)
	wall := value.OfWallClock(at.In(t.session.Settings().Zone)).Int
	return value.OfInt(wall - wall%value.MicrosPerSecond)
}

func (t subject) hasAutoIncrement() bool {
	return slices.ContainsFunc(t.Columns, func(c catalog.Column) bool { return c.AutoIncrement })
}

func tableRows(t subject) []row {
	kind, zero := text(tableType(t.Table)), number(0)
	switch kind.Text {
	case "VIEW":
		return []row{t.row(kind, null, null, null, null, null, null, null, null, null, null, t.created(), null, null, null, null, null, kind)}
	case "SYSTEM VIEW":
		return []row{t.row(kind, null, number(10), null, zero, zero, zero, zero, zero, zero, null, t.created(), null, null, null, null, text(""), text(""))}
	}
	rows, next := t.world.statistics(t.Table)
	return []row{t.row(
		kind, text(listedEngine(t.Table)), number(10), text("Dynamic"), number(max(rows, 0)), zero, zero, zero, zero, zero,
		pick(t.hasAutoIncrement(), number(max(next, 1)), null), t.created(), null, null,
		text(string(orDefault(t.Collation))), null, text(""), text(t.Comment),
	)}
}

func tableExtensionRows(t subject) []row { return []row{t.row(null, null)} }

// partitionRows gives the one row that MySQL has for a table without partitions.
func partitionRows(t subject) []row {
	rows, _ := t.world.statistics(t.Table)
	zero := number(0)
	return []row{t.row(
		null, null, null, null, null, null, null, null, null, number(max(rows, 0)), zero, zero, zero, zero, zero,
		t.created(), null, null, null, text(""), text(""), null,
	)}
}

func viewRows(t subject) []row {
	if t.Kind != catalog.View {
		return nil
	}
	d := t.Definition
	return []row{t.row(
		text(pick(t.mayShowDefinition() == nil, d.Text, "")), text("NONE"), text("NO"), text(d.Definer.User+"@"+d.Definer.Host),
		text(security(d)), text(collation.Default.Charset()), text(string(collation.Default)),
	)}
}

func (t subject) mayShowDefinition() error {
	return t.session.require(Select|ShowView, t.Database, t.Name)
}

func security(d *catalog.Definition) string { return pick(d.Invoker, "INVOKER", "DEFINER") }

// keys returns the table's keys in MySQL's order: primary, unique without NULLs, unique, plain.
func (t subject) keys() []catalog.Key {
	rank := func(k catalog.Key) int {
		switch {
		case k.Name == catalog.PrimaryKeyName:
			return 0
		case t.identifies(k):
			return 1
		default:
			return pick(k.Unique, 2, 3)
		}
	}
	visible := len(t.Visible())
	keys := slices.DeleteFunc(slices.Clone(t.Keys), func(k catalog.Key) bool {
		return len(k.Parts) == 0 || slices.ContainsFunc(k.Parts, func(p catalog.KeyPart) bool { return p.Column >= visible })
	})
	slices.SortStableFunc(keys, func(a, b catalog.Key) int { return rank(a) - rank(b) })
	return keys
}

func isUnique(k catalog.Key) bool { return k.Unique || k.Name == catalog.PrimaryKeyName }

// identifies reports whether a key could stand in for a missing primary key.
func (t subject) identifies(k catalog.Key) bool {
	return k.Name == catalog.PrimaryKeyName || k.Unique && !slices.ContainsFunc(k.Parts, func(p catalog.KeyPart) bool {
		return !t.Columns[p.Column].NotNull || p.Prefix != 0
	})
}

func indexRows(t subject) []row {
	var rows []row
	for _, k := range t.keys() {
		for i, part := range k.Parts {
			column := t.Columns[part.Column]
			rows = append(rows, t.row(
				value.OfBool(!isUnique(k)), text(t.Database), text(k.Name), number(i+1), text(column.Name),
				text(pick(part.Descending, "D", "A")), number(0), pick(part.Prefix != 0, number(part.Prefix), null), null,
				text(pick(column.NotNull, "", "YES")), text("BTREE"), text(""), text(""), text("YES"), null,
			))
		}
	}
	return rows
}

// constraint returns a row that starts with a constraint's catalog, database and name.
func (t subject) constraint(name string, rest ...value.Value) row {
	return append(row{catalogName, text(t.Database), text(name)}, rest...)
}

func keyColumnRows(t subject) []row {
	var rows []row
	for _, k := range t.keys() {
		for i, part := range pick(isUnique(k), k.Parts, nil) {
			rows = append(rows, t.constraint(k.Name, t.row(text(t.Columns[part.Column].Name), number(i+1), null, null, null, null)...))
		}
	}
	return rows
}

func constraintRows(t subject) []row {
	var rows []row
	for _, k := range t.keys() {
		if isUnique(k) {
			kind := pick(k.Name == catalog.PrimaryKeyName, "PRIMARY KEY", "UNIQUE")
			rows = append(rows, t.constraint(k.Name, texts(t.Database, t.Name, kind, "YES")...))
		}
	}
	for _, c := range t.Checks {
		rows = append(rows, t.constraint(c.Name, text(t.Database), text(t.Name), text("CHECK"), yesNo(!c.NotEnforced)))
	}
	return rows
}

func checkRows(t subject) []row {
	return mapped(t.Checks, func(c catalog.Check) row { return t.constraint(c.Name, text(c.Expr)) })
}
