package describe

import (
	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/catalog"
	"bourse/plan/lineage"
	"bourse/plan/value"
)

// covered counts the columns on both sides of some mappings.
type covered struct {
	datasets, mappings, columns, mapped, tied int
	// sources are the tables that they read, and used the columns of those that feed a mapped one.
	sources map[*catalog.Table]bool
	used    map[tableColumn]bool
}

func (t *tracer) cover(mappings []mapping) covered {
	c := covered{mappings: len(mappings), sources: map[*catalog.Table]bool{}, used: map[tableColumn]bool{}}
	for _, d := range t.Catalog.HFO().Datasets {
		into := ofDataset(mappings, d)
		if len(into) == 0 {
			continue
		}
		c.datasets, c.columns = c.datasets+1, c.columns+len(d.Columns)
		for _, column := range d.Columns {
			if isMapped(into, column.Name) {
				if c.mapped++; column.FIBO != "" {
					c.tied++
				}
			}
		}
	}
	for _, m := range mappings {
		view := t.Catalog.TableByID(m.table.Outlet.View)
		for _, read := range t.inputs(view, lineage.Rows) {
			c.sources[read.table] = true
		}
		for _, column := range m.Columns {
			for _, read := range t.inputs(view, view.ColumnNamed(column.Name)) {
				if c.sources[read.table] && read.position != lineage.Rows {
					c.used[read] = true
				}
			}
		}
	}
	return c
}

func (c covered) row() row {
	sourceColumns := 0
	for table := range c.sources {
		sourceColumns += len(table.Visible())
	}
	return row{
		count(c.mappings), count(c.columns), count(c.mapped), share(c.mapped, c.columns), count(c.tied), share(c.tied, c.mapped),
		count(sourceColumns), count(len(c.used)), share(len(c.used), sourceColumns),
	}
}

// share has four decimals, rounded half up. A share of nothing is 0.
func share(part, whole int) value.Value {
	whole = max(whole, 1)
	return value.OfDecimal(decimal128.FromI64(int64((part*20_000 + whole) / (2 * whole))))
}

func (r Reader) coverage() (rows []row, _ error) {
	t := newTracer(r)
	for _, s := range r.allSystems() {
		c := t.cover(ofSystem(t.visible, s.Name))
		rows = append(rows, append(append(texts(s.Name), count(c.datasets)), c.row()...))
	}
	return rows, nil
}

func (r Reader) datasetCoverage() (rows []row, _ error) {
	t := newTracer(r)
	for _, s := range r.allSystems() {
		for _, d := range r.Catalog.HFO().Datasets {
			if into := ofDataset(ofSystem(t.visible, s.Name), d); len(into) > 0 {
				rows = append(rows, append(texts(s.Name, d.Key()), t.cover(into).row()...))
			}
		}
	}
	return rows, nil
}
