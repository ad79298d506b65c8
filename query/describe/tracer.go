package describe

import (
	"slices"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/currency"
	"bourse/plan"
	"bourse/plan/lineage"
	"bourse/query/bind"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/view"
)

// tableColumn is a column of a table, or its rows if position is lineage.Rows.
type tableColumn struct {
	table    *catalog.Table
	position int
}

func (c tableColumn) name() string {
	if c.position == lineage.Rows || c.table.Columns[c.position].Hidden {
		return ""
	}
	return c.table.Columns[c.position].Name
}

// tracer binds each definition once, to see what it reads.
type tracer struct {
	Reader
	visible []mapping
	scanned map[*plan.Scan]*catalog.Table
	bound   map[int64]*boundQuery
	sources map[tableColumn][]source
}

type boundQuery struct {
	graph *lineage.Graph
	node  plan.Node
	// cells say what a cube's hidden columns hold, from which MEASURE() is combined.
	cells view.Cells
}

func (q *boundQuery) origins(position int) []lineage.Origin {
	if position == lineage.Rows {
		return q.graph.Rows(q.node)
	}
	if columns := q.node.Output(); position < len(columns) {
		return q.graph.Value(columns[position])
	}
	for _, key := range q.cells.Keys {
		if key.Column == position {
			return q.graph.Value(key.Expr)
		}
	}
	for _, state := range q.cells.States {
		if state.Column == position {
			return q.graph.Aggregate(state.Aggregate, q.cells.Input)
		}
	}
	return nil
}

func newTracer(r Reader) *tracer {
	return &tracer{r, r.visibleMappings(), map[*plan.Scan]*catalog.Table{}, map[int64]*boundQuery{}, map[tableColumn][]source{}}
}

// recorder notes the table behind each scan.
type recorder struct {
	bind.Environment
	scanned map[*plan.Scan]*catalog.Table
}

func (r recorder) Scan(table *catalog.Table) (scan *plan.Scan, err error) {
	if table.Kind == catalog.Computed && table.Database == ontology.Database {
		// Binding may run a subquery, and this one could trace the same view again.
		scan = storage.FromRows(table.Fields(), nil).Scan()
	} else if scan, err = r.Environment.Scan(table); err != nil {
		return nil, err
	}
	r.scanned[scan] = table
	return scan, nil
}

func functionInputs(s plan.Source) []plan.Node {
	switch s := s.(type) {
	case *bind.FunctionCall:
		return s.Inputs
	case *currency.Sheets:
		return []plan.Node{s.Rates}
	default:
		return nil
	}
}

func (t *tracer) bindQuery(table *catalog.Table) (*boundQuery, error) {
	binder, builtins := *t.Binder, *t.Binder.Builtins
	binder.Environment, binder.Builtins, builtins.Warn = recorder{binder.Environment, t.scanned}, &builtins, func(error) {}
	q := &boundQuery{}
	if table.Kind == catalog.View {
		node, source, err := binder.Read(table)
		if err != nil {
			return nil, err
		}
		project := &plan.Project{Input: node}
		for _, field := range source.Fields {
			project.Items = append(project.Items, plan.Name(field.Name, field.Value))
		}
		q.node = project
	} else {
		inner := binder.ForMaintained(table.Definition)
		if table.IsPeriodic() {
			inner = binder.ForDefinition(table.Definition)
		}
		relation, err := inner.Maintained(table)
		if err != nil {
			return nil, err
		}
		if q.node = relation.Node; table.Kind == catalog.Cube {
			shape, err := view.NewShape(view.Query{Node: q.node, Columns: table.Visible(), Builtins: inner.Builtins})
			if err != nil {
				return nil, err
			}
			q.cells, _ = shape.Cells()
		}
	}
	q.graph = lineage.Of(q.node, functionInputs)
	return q, nil
}

// inputs returns what a column of a view or cube reads directly, or through plain views, where the reader may see it.
func (t *tracer) inputs(table *catalog.Table, position int) (inputs []tableColumn) {
	q, known := t.bound[table.ID]
	if !known {
		var err error
		if q, err = t.bindQuery(table); err != nil {
			// Its own error could name what the reader may not see.
			t.Binder.Builtins.Warn(sqlerr.New(sqlerr.InvalidView, "'%s' has no lineage, since its query no longer runs", table.Label()))
		}
		t.bound[table.ID] = q
	}
	if q == nil {
		return nil
	}
	for _, origin := range q.origins(position) {
		read := tableColumn{t.scanned[origin.Scan], origin.Field}
		if stored, ok := origin.Scan.Source.(*plan.Stored); ok && read.table == nil {
			read.table = t.Catalog.TableByID(stored.TableID)
		}
		if read.table != nil && read.position < len(read.table.Columns) && t.SeesTable(read.table) && !slices.Contains(inputs, read) {
			inputs = append(inputs, read)
		}
	}
	return inputs
}
