package warehouse

import (
	"fmt"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/value"
)

// Query returns the text of a mapping's view: a column for each mapped one, one for each key, and the first fault.
// Quote quotes a name.
func Query(m *catalog.Mapping, quote func(string) string) string {
	var items, faults []string
	var where string
	if m.Where != "" {
		where = fmt.Sprintf(" WHERE %s((%s), 'where')", ConditionFunction, m.Where)
		faults = append(faults, fmt.Sprintf("%s((%s), 'where')", ConditionFaultFunction, m.Where))
	}
	if m.Refusal != "" {
		faults = append(faults, m.Refusal)
	}
	add := func(expr, name, label string) {
		items = append(items, fmt.Sprintf("%s((%s), '%s') AS %s", AttemptFunction, expr, name, quote(name)))
		faults = append(faults, fmt.Sprintf("%s((%s), '%s')", FaultFunction, expr, label))
	}
	for _, column := range m.Columns {
		add(column.Expr, column.Name, column.Name)
	}
	for i, key := range m.Keys {
		add(key, fmt.Sprint("_key", i), fmt.Sprint("key ", i+1))
	}
	return fmt.Sprintf("SELECT %s, COALESCE(%s) AS _fault FROM %s%s", strings.Join(items, ", "), strings.Join(faults, ", "), m.From, where)
}

// Columns checks a new mapping against its view and its dataset, and returns the columns of its own table: the keys,
// which of the rows with those keys is meant, and that row's number. They are part of the stored format.
func Columns(mapping, view, dataset *catalog.Table) (columns []catalog.Column, _ error) {
	r := &round{algebra: newAlgebra(nil), mapping: mapping, Mapping: mapping.Outlet.Mapping, view: view, dataset: dataset}
	rows := view.Scan()
	r.fitted(rows)
	for i, key := range r.keysOf(rows) {
		columns = append(columns, catalog.Column{Name: fmt.Sprint("key", i), Type: key.Type()})
	}
	return append(columns, catalog.Column{Name: "ordinal", Type: value.BigInt}, catalog.Column{Name: NumberColumn, Type: value.BigInt}), r.Err
}

// keysOf returns what tells apart rows that start with the view's columns.
func (r *round) keysOf(rows plan.Node) []plan.Expr {
	columns := plan.Exprs(rows.Output())
	if len(r.Keys) > 0 {
		return columns[len(r.Columns):][:len(r.Keys)]
	}
	keys := columns[:len(r.Columns)]
	for i, key := range keys {
		keys[i] = r.Exactly(key)
	}
	return keys
}

// keyCount is how many columns of the mapping's own table are keys.
func (r *round) keyCount() int { return len(r.mapping.Columns) - 2 }
