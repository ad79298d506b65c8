package namespace

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/plan/collation"
	"bourse/storage/hbase"
	"bourse/txn"
)

// follow makes the catalog say what HBase does. A table that this server has just defined keeps its ID.
func (m *Mirror) follow(ctx context.Context, defined *catalog.Table) error {
	// Tables first: a definition is stored before its table is made, so a new table is never seen without it.
	found, err := m.Tables(ctx)
	if err != nil {
		return err
	}
	definitions, err := m.Definitions(ctx)
	if err != nil {
		return err
	}
	var tables []*catalog.Table
	for _, name := range slices.Sorted(maps.Keys(definitions.ByName)) {
		table, err := m.decode(name, definitions.ByName[name])
		if err != nil {
			return err
		}
		tables = append(tables, table)
	}
	if tables, err = m.withDiscovered(tables, found); err != nil {
		return err
	}
	if err := m.remember(ctx, tables, defined); err != nil {
		return err
	}
	m.revision.Store(&definitions.Revision)
	return nil
}

// withDiscovered adds the tables that no definition stands for.
func (m *Mirror) withDiscovered(tables []*catalog.Table, found []hbase.Found) ([]*catalog.Table, error) {
	taken, covered := map[string]bool{}, map[string]bool{}
	for _, table := range tables {
		taken[keyOf(table.Name)] = true
		// Another writer's table may have many mappings, so only one of its own name takes the place of its cells.
		if behind := m.TableOf(table.Connection); !hbase.ReadsInPlace(table.Connection) || strings.EqualFold(behind, table.Name) {
			covered[behind] = true
		}
	}
	found = slices.DeleteFunc(found, func(f hbase.Found) bool { return covered[f.Name] })
	// HBase tells names apart by letter case. None of such twins gets the plain name, or a new one could take it over.
	seen := map[string]bool{}
	for _, f := range found {
		key := keyOf(f.Name)
		taken[key], seen[key] = taken[key] || seen[key], true
	}
	for _, f := range found {
		name := f.Name
		for n := 1; taken[keyOf(name)]; n++ {
			name = fmt.Sprint(f.Name, "#", n)
		}
		taken[keyOf(name)] = true
		table, err := m.discovered(name, f)
		if err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}

func (m *Mirror) discovered(name string, found hbase.Found) (*catalog.Table, error) {
	table := &catalog.Table{
		Database: m.database.Name, Name: name, Kind: catalog.HBase, Collation: collation.Default, Connection: found.Connection,
		Keys: []catalog.Key{{Name: catalog.PrimaryKeyName, Unique: true}},
	}
	for _, field := range found.Fields {
		table.Columns = append(table.Columns, catalog.Column{Name: field.Name, Type: field.Type, NotNull: field.NotNull})
	}
	for _, part := range found.Key {
		table.Keys[0].Parts = append(table.Keys[0].Parts, catalog.KeyPart{Column: part.Field, Descending: part.Descending})
	}
	shown, err := json.Marshal(table)
	table.Created, table.Shared = time.Now().UTC(), &catalog.Shared{Identity: fmt.Sprintf("%x", sha256.Sum256(shown)), Discovered: true}
	return table, err
}

// remember makes tables, which have no IDs yet, all that the database holds.
func (m *Mirror) remember(ctx context.Context, tables []*catalog.Table, defined *catalog.Table) error {
	store := m.set.store
	ids, outdated := map[string]int64{}, map[catalog.Shared]*catalog.Table{}
	for _, old := range store.Catalog().TablesIn(m.database.Name) {
		if old.Shared == nil {
			continue
		}
		if outdated[*old.Shared] = old; defined == nil || old.ID != defined.ID {
			ids[old.Shared.Identity] = old.ID
		}
	}
	if defined != nil {
		ids[defined.Shared.Identity] = defined.ID
	}
	var changed []*catalog.Table
	for _, table := range tables {
		if outdated[*table.Shared] != nil && ids[table.Shared.Identity] != 0 {
			delete(outdated, *table.Shared)
			continue
		}
		if table.ID = ids[table.Shared.Identity]; table.ID == 0 {
			table.ID = store.NewID()
		}
		changed = append(changed, table)
	}
	if len(outdated)+len(changed) == 0 {
		return nil
	}
	return store.Do(ctx, txn.Options{}, func(statement *txn.Statement) error {
		if !m.isIn(statement.Catalog()) {
			return nil
		}
		for _, old := range outdated {
			if err := statement.RemoveTable(ctx, old); err != nil {
				return err
			}
		}
		for _, table := range changed {
			if err := statement.PutTable(ctx, table); err != nil {
				return err
			}
		}
		return dropOrphanedFeeds(ctx, statement)
	})
}

// dropOrphanedFeeds ends the sources of tables that others have dropped, as no server can refuse that for another.
func dropOrphanedFeeds(ctx context.Context, statement *txn.Statement) error {
	for _, feed := range statement.Catalog().Feeds() {
		if slices.Contains(statement.Catalog().FedBy(feed), nil) {
			if err := statement.DropFeed(ctx, feed); err != nil {
				return err
			}
		}
	}
	return nil
}
