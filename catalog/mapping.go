package catalog

import (
	"slices"
	"strings"
)

// MappingRole is the Role of a mapping. Its own table holds the number of every key that it has seen.
const MappingRole = "mapping"

// Mapping says how an outlet's view becomes rows of the dataset that is its Into. Its parts are SQL text.
type Mapping struct {
	System  string         `json:"system"`
	From    string         `json:"from"`
	Where   string         `json:"where,omitempty"`
	Columns []MappedColumn `json:"columns"`
	// Refusal is set in the mapping that carries out posting rules. It says why a row is a reject, or is NULL.
	Refusal string `json:"refusal,omitempty"`
	// Keys tell rows apart. With none, rows are told apart by their values.
	Keys []string `json:"keys,omitempty"`
	// Implied keys were not written, so rows may share one. Unique says that no two can.
	Implied bool `json:"implied,omitempty"`
	Unique  bool `json:"unique,omitempty"`
}

// MappedColumn gives a column of a dataset its expression.
type MappedColumn struct {
	Name string `json:"name"`
	Expr string `json:"expr"`
}

// IsMapping reports whether the table is that of a mapping. It may be nil.
func (t *Table) IsMapping() bool { return t != nil && t.Outlet != nil && t.Outlet.Mapping != nil }

// Datasets returns the warehouse's tables, oldest first.
func (s *Snapshot) Datasets() []*Table {
	return s.tablesWhere(func(t *Table) bool { return t.Dataset != "" })
}

// Dataset returns the table of a dataset such as AR-INV, or nil.
func (s *Snapshot) Dataset(key string) *Table {
	return firstOf(s.tablesWhere(func(t *Table) bool { return t.Dataset != "" && strings.EqualFold(t.Dataset, key) }))
}

// Mappings returns every mapping, oldest first.
func (s *Snapshot) Mappings() []*Table { return s.tablesWhere((*Table).IsMapping) }

// MappingsIn returns the mappings of one database, oldest first.
func (s *Snapshot) MappingsIn(database string) []*Table {
	return s.tablesWhere(func(t *Table) bool { return t.IsMapping() && strings.EqualFold(t.Database, database) })
}

// MappingsInto returns the mappings that write a dataset, oldest first.
func (s *Snapshot) MappingsInto(id int64) []*Table {
	return s.tablesWhere(func(t *Table) bool { return t.IsMapping() && t.Outlet.Into == id })
}

// Mapping returns the mapping of that name, or nil.
func (s *Snapshot) Mapping(database, name string) *Table {
	return firstOf(slices.DeleteFunc(s.MappingsIn(database), func(t *Table) bool { return !strings.EqualFold(t.Name, name) }))
}

// mappedWith returns the dataset of a mapping, or the mappings of a dataset.
func (s *Snapshot) mappedWith(t *Table) (ids []int64) {
	if t.IsMapping() {
		return []int64{t.Outlet.Into}
	}
	if t != nil && t.Dataset != "" {
		for _, mapping := range s.MappingsInto(t.ID) {
			ids = append(ids, mapping.ID)
		}
	}
	return ids
}

func firstOf(tables []*Table) *Table {
	if len(tables) == 0 {
		return nil
	}
	return tables[0]
}
