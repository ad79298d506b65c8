package namespace

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
)

// Put stores a new definition, or the next revision of old. It fails if another server has taken the name, or changed old.
func (m *Mirror) Put(ctx context.Context, old, table *catalog.Table) error {
	table.Shared = &catalog.Shared{Identity: rand.Text(), Revision: rand.Text()}
	if old != nil && (old.Kind == catalog.View || keyOf(old.Name) != keyOf(table.Name)) {
		table.Shared.Meaning = rand.Text()
	} else if old != nil {
		table.Shared.Meaning = old.Shared.Meaning
	}
	changes := map[string][]byte{}
	if old != nil && old.IsDiscovered() {
		old = nil
	} else if old != nil {
		table.Shared.Identity, changes[keyOf(old.Name)] = old.Shared.Identity, nil
	}
	var err error
	if changes[keyOf(table.Name)], err = m.encode(*table); err != nil {
		return err
	}
	if err := m.PrepareToDefine(ctx); err != nil {
		return err
	}
	return m.change(ctx, old, table, changes)
}

// Remove drops a definition. It fails if another server has changed it.
func (m *Mirror) Remove(ctx context.Context, old *catalog.Table) error {
	return m.change(ctx, old, nil, map[string][]byte{keyOf(old.Name): nil})
}

// change is not cancelled once it has its turn: its caller could not tell whether it had happened.
func (m *Mirror) change(ctx context.Context, old, table *catalog.Table, changes map[string][]byte) error {
	return m.inTurn(ctx, func() error {
		ctx := context.WithoutCancel(ctx)
		for sent, written := false, false; !written; sent = true {
			stored, err := m.Definitions(ctx)
			if err != nil {
				return err
			}
			if sent && holds(stored.ByName, changes) {
				break
			}
			if err := m.checkUnchanged(stored.ByName, old, table); err != nil {
				return err
			}
			if written, err = m.Define(ctx, stored.Revision, changes); err != nil {
				return err
			}
		}
		return m.follow(ctx, table)
	})
}

func holds(stored, changes map[string][]byte) bool {
	for name, body := range changes {
		if !bytes.Equal(stored[name], body) {
			return false
		}
	}
	return true
}

func (m *Mirror) checkUnchanged(stored map[string][]byte, old, table *catalog.Table) error {
	if old != nil {
		if now, err := m.decode(keyOf(old.Name), stored[keyOf(old.Name)]); err != nil || *now.Shared != *old.Shared {
			return sqlerr.New(sqlerr.DefinitionChanged, "Another server has just changed '%s'; try again", old.Label())
		}
	}
	if table != nil && stored[keyOf(table.Name)] != nil && (old == nil || keyOf(old.Name) != keyOf(table.Name)) {
		return sqlerr.New(sqlerr.TableExists, "Table '%s' already exists", table.Name)
	}
	return nil
}

func keyOf(name string) string { return strings.ToLower(name) }

// encode leaves out what differs between servers: IDs, the database's name and ZooKeeper's address.
func (m *Mirror) encode(table catalog.Table) ([]byte, error) {
	table.ID, table.Database, table.Connection = 0, "", m.Portable(table.Connection)
	if table.Definition != nil && strings.EqualFold(table.Definition.Database, m.database.Name) {
		table.Definition = new(*table.Definition)
		table.Definition.Database = ""
	}
	return json.Marshal(table)
}

func (m *Mirror) decode(key string, body []byte) (*catalog.Table, error) {
	table := &catalog.Table{}
	if json.Unmarshal(body, table) != nil || keyOf(table.Name) != key || !isWhole(table) {
		return nil, sqlerr.New(sqlerr.ForeignQuery, "The definition of '%s.%.200s' in HBase is damaged", m.database.Name, key)
	}
	table.Database, table.Connection, table.Storage = m.database.Name, m.Local(table.Connection), 0
	if table.Definition != nil {
		table.Definition.Database = cmp.Or(table.Definition.Database, m.database.Name)
	}
	return table, nil
}

// isWhole reports whether a table has all that the rest of the server takes for granted.
func isWhole(table *catalog.Table) bool {
	outside := func(part catalog.KeyPart) bool { return part.Column < 0 || part.Column >= len(table.Columns) }
	if table.Shared == nil || slices.ContainsFunc(table.Keys, func(key catalog.Key) bool { return slices.ContainsFunc(key.Parts, outside) }) {
		return false
	}
	return table.Kind == catalog.HBase && table.PrimaryKey() != nil || table.Kind == catalog.View && table.Definition != nil
}
