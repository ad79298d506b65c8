package query

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/plan/value"
	"bourse/query/define"
	"bourse/query/syntax"
)

// schemaChange is what one statement did to one object.
type schemaChange struct{ database, name, kind, action, detail string }

// changeSchema runs DDL, and logs what it has done to the catalog in the same transaction.
func (x *execution) changeSchema(statement syntax.Statement, work func() error) error {
	return x.inStore(func() error {
		x.sharedChanges = nil
		if err := work(); err != nil {
			return err
		}
		return x.logSchemaChanges(statement)
	})
}

func (x *execution) logSchemaChanges(statement syntax.Statement) error {
	_, truncates := statement.(*syntax.Truncate)
	changes, after := x.sharedChanges, x.statement.Catalog()
	ids, before := x.statement.Edited()
	for _, id := range ids {
		change := cmp.Or(changeOfTable(before.TableByID(id), after.TableByID(id)), changeOfOther(before, after, id))
		if table := after.TableByID(id); truncates && table != nil && !table.IsMaintained() {
			change = schemaChange{table.Database, table.Name, define.NounOf(table), "truncate", ""}
		}
		changes = append(changes, change)
	}
	var rows [][]value.Value
	for _, c := range changes {
		if c.action == "" {
			continue
		}
		text := x.text
		if slices.Contains([]string{"source", "sink", "event"}, c.kind) {
			text = "" // Their definitions take EVENT to read.
		}
		rows = append(rows, []value.Value{
			value.OfText(c.database), value.OfText(c.name), value.OfText(c.kind), value.OfText(c.action), textOrNull(c.detail),
			momentOrNull(x.started), textOrNull(x.login.Account.User), textOrNull(text),
		})
	}
	if rows == nil {
		return nil
	}
	return x.appendToLog(schemaChangesTable.Name, rows)
}

// noteShared takes a change to a definition that an HBase namespace holds, which is no edit of the statement's.
func (x *execution) noteShared(old, table *catalog.Table) {
	x.sharedChanges = append(x.sharedChanges, changeOfTable(old, table))
}

func actionOn[T any](old, current *T) string {
	switch {
	case old == nil:
		return "create"
	case current == nil:
		return "drop"
	case reflect.DeepEqual(old, current):
		return ""
	default:
		return "alter"
	}
}

func changeOfOther(before, after *catalog.Snapshot, id int64) schemaChange {
	if old, feed := before.FeedByID(id), after.FeedByID(id); old != nil || feed != nil {
		known := cmp.Or(feed, old)
		return schemaChange{known.Database, known.Name, "source", actionOn(old, feed), ""}
	}
	if old, event := before.EventByID(id), after.EventByID(id); old != nil || event != nil {
		known := cmp.Or(event, old)
		return schemaChange{known.Database, known.Name, "event", actionOn(old, event), ""}
	}
	if old, o := before.OntologyByID(id), after.OntologyByID(id); old != nil || o != nil {
		return schemaChange{ontology.Database, cmp.Or(o, old).Name, "ontology", actionOn(old, o), ""}
	}
	if old, database := databaseByID(before, id), databaseByID(after, id); old != nil || database != nil {
		known := cmp.Or(database, old)
		return cmp.Or(changeOfEndpoint(old, database), schemaChange{known.Name, known.Name, "database", actionOn(old, database), ""})
	}
	return schemaChange{}
}

func databaseByID(snapshot *catalog.Snapshot, id int64) *catalog.Database {
	for _, database := range snapshot.Databases() {
		if database.ID == id {
			return database
		}
	}
	return nil
}

func changeOfTable(old, table *catalog.Table) schemaChange {
	known := cmp.Or(table, old)
	if known == nil || known.IsHidden() && known.Outlet == nil {
		return schemaChange{}
	}
	change := schemaChange{known.Database, known.Name, define.NounOf(known), actionOn(declared(old), declared(table)), ""}
	if change.action != "alter" {
		return change
	}
	details := columnChanges(old, table)
	if old.Label() != table.Label() {
		change.action, details = "rename", append([]string{"renamed from " + old.Label()}, details...)
	}
	change.detail = strings.Join(details, "; ")
	return change
}

// declared leaves out how a table is stored, which a rebuild changes.
func declared(table *catalog.Table) *catalog.Table {
	if table == nil {
		return nil
	}
	return &catalog.Table{
		Database: table.Database, Name: table.Name, Comment: table.Comment, Collation: table.Collation, Columns: table.Visible(),
		Keys: table.Keys, Checks: table.Checks, Connection: table.Connection, Definition: table.Definition, Retention: table.Retention,
		Outlet: table.Outlet,
	}
}

func columnChanges(old, table *catalog.Table) (details []string) {
	typeOf := func(c catalog.Column) string {
		if c.NotNull {
			return c.Type.String() + " NOT NULL"
		}
		return c.Type.String()
	}
	for _, c := range old.Visible() {
		if position := table.ColumnNamed(c.Name); position < 0 {
			details = append(details, "dropped column "+c.Name)
		} else if now := typeOf(table.Columns[position]); now != typeOf(c) {
			details = append(details, fmt.Sprintf("changed column %s from %s to %s", c.Name, typeOf(c), now))
		}
	}
	for _, c := range table.Visible() {
		if old.ColumnNamed(c.Name) < 0 {
			details = append(details, fmt.Sprintf("added column %s %s", c.Name, typeOf(c)))
		}
	}
	return details
}
