package describe

import (
	"slices"
	"strings"

	"bourse/plan/lineage"
)

// source is where a chain of views and mappings starts, as far back as the reader may see.
type source struct {
	// Its table is nil if a mapping gives a constant.
	tableColumn
	// These describe the mapping nearest to it, if there is one.
	system, key, mapping, expression string
	// via has the stored columns on the way to it.
	via []string
}

func (r Reader) lineage() (rows []row, _ error) {
	t := newTracer(r)
	for _, table := range r.Catalog.Tables() {
		if table.Definition == nil && table.Dataset == "" || !r.SeesTable(table) {
			continue
		}
		for position, column := range table.Visible() {
			sources := t.sourcesOf(tableColumn{table, position})
			if sources == nil {
				sources = []source{{}}
			}
			for _, s := range sources {
				from := texts("", "", "")
				if s.table != nil {
					from = texts(s.table.Database, s.table.Name, s.name())
				}
				rows = append(rows, slices.Concat(texts(table.Database, table.Name, column.Name), from,
					texts(s.system, s.key, s.mapping, s.expression, strings.Join(s.via, " <- "))))
			}
		}
	}
	return rows, nil
}

// sourcesOf returns nil for a column that is itself a source, or a constant.
func (t *tracer) sourcesOf(c tableColumn) []source {
	sources, known := t.sources[c]
	if known {
		return sources
	}
	t.sources[c] = nil
	if c.table.Definition != nil {
		sources = t.behind(t.inputs(c.table, c.position))
	}
	for _, m := range t.visible {
		if m.table.Outlet.Into == c.table.ID {
			sources = append(sources, t.throughMapping(m, c)...)
		}
	}
	t.sources[c] = sources
	return sources
}

// behind returns the sources of some columns, each by the first way that reaches it.
func (t *tracer) behind(inputs []tableColumn) (all []source) {
	for _, input := range inputs {
		sources := t.sourcesOf(input)
		if sources == nil {
			all = withSource(all, source{tableColumn: input})
		}
		for _, s := range sources {
			s.via = append([]string{strings.TrimSuffix(input.table.Label()+"."+input.name(), ".")}, s.via...)
			all = withSource(all, s)
		}
	}
	return all
}

func withSource(all []source, s source) []source {
	if slices.ContainsFunc(all, func(o source) bool { return o.tableColumn == s.tableColumn && o.mapping == s.mapping && o.key == s.key }) {
		return all
	}
	return append(all, s)
}

// describesRow names the columns of a dataset that every mapping fills.
var describesRow = []string{"", "source_system", "row_id", "mapping"}

func (t *tracer) throughMapping(m mapping, c tableColumn) []source {
	view := t.Catalog.TableByID(m.table.Outlet.View)
	key, expression, position := m.key(), m.expression(c.name()), lineage.Rows
	switch {
	case expression != "":
		key, position = key+"-"+strings.ToUpper(c.name()), view.ColumnNamed(c.name())
	case !slices.Contains(describesRow, c.name()):
		return nil
	}
	sources := t.behind(t.inputs(view, position))
	if sources == nil {
		sources = []source{{}}
	}
	for i := range sources {
		if s := &sources[i]; s.mapping == "" {
			s.system, s.key, s.mapping, s.expression = m.System, key, m.table.Label(), expression
		}
	}
	return sources
}
