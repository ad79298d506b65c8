package describe

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/catalog/ontology"
)

// mapping is one that the reader may see.
type mapping struct {
	*catalog.Mapping
	table   *catalog.Table
	dataset string
}

func (r Reader) visibleMappings() (all []mapping) {
	for _, t := range r.Catalog.Mappings() {
		if r.SeesMapping(t) {
			all = append(all, mapping{t.Outlet.Mapping, t, r.Catalog.TableByID(t.Outlet.Into).Dataset})
		}
	}
	return all
}

func (m mapping) key() string { return m.System + "-" + m.dataset }

// expression returns the SQL of a column, or "" if it is not mapped.
func (m mapping) expression(column string) string {
	for _, c := range m.Columns {
		if strings.EqualFold(c.Name, column) {
			return c.Expr
		}
	}
	return ""
}

// ofSystem keeps every mapping for the warehouse.
func ofSystem(mappings []mapping, system string) []mapping {
	return slices.DeleteFunc(slices.Clone(mappings), func(m mapping) bool { return system != ontology.Warehouse && m.System != system })
}

func ofDataset(mappings []mapping, d *ontology.Dataset) []mapping {
	return slices.DeleteFunc(slices.Clone(mappings), func(m mapping) bool { return m.dataset != d.Key() })
}

func isMapped(mappings []mapping, column string) bool {
	return slices.ContainsFunc(mappings, func(m mapping) bool { return m.expression(column) != "" })
}

func (r Reader) mappings() (rows []row, _ error) {
	for _, m := range r.visibleMappings() {
		var expressions []string
		for _, c := range m.Columns {
			expressions = append(expressions, strings.ToUpper(c.Name)+" = "+c.Expr)
		}
		rows = append(rows, texts(m.table.Database, m.table.Name, m.key(), m.System, m.dataset, m.From, m.Where,
			strings.Join(m.Keys, ", "), strings.Join(expressions, ", ")))
	}
	return rows, nil
}

func (r Reader) mappingColumns() (rows []row, _ error) {
	for _, m := range r.visibleMappings() {
		for _, c := range m.Columns {
			name := strings.ToUpper(c.Name)
			rows = append(rows, texts(m.table.Database, m.table.Name, m.key()+"-"+name, m.System, m.dataset, name, c.Expr))
		}
	}
	return rows, nil
}
