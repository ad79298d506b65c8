package query

import (
	"cmp"
	"context"

	"bourse/catalog"
	"bourse/changelog"
	"bourse/query/define"
	"bourse/txn"
	"bourse/view"
)

func (x *execution) maintainer() *view.Maintainer {
	m := &view.Maintainer{Statement: x.statement, Bind: x.bindMaintained, Activity: &x.engine.views}
	m.Observers = append(m.Observers, keeperOf(m), x.keeperOfMappings())
	m.Observers = append(m.Observers, changelog.Recorder{Statement: x.statement, Maintain: m.Maintain})
	return m
}

func (x *execution) bindMaintained(table *catalog.Table) (view.Query, error) {
	x.maintaining = true
	defer func() { x.maintaining = false }()
	binder := x.binder().ForMaintained(table.Definition)
	relation, err := binder.Maintained(table)
	if err != nil {
		return view.Query{}, err
	}
	var names []string
	for _, column := range table.Visible() {
		names = append(names, column.Name)
	}
	columns, err := define.ColumnsOf(relation, names)
	for i, column := range columns {
		// Nothing is inserted into a view, so its columns have no defaults.
		columns[i] = catalog.Column{Name: column.Name, Type: column.Type, NotNull: column.NotNull, Comment: column.Comment}
	}
	return view.Query{
		Node: relation.Node, Columns: columns, Builtins: binder.Builtins, Windows: relation.Windows, Watermark: relation.Watermark,
		Late: func(rows int64) { x.warnOfLate(table, rows) },
	}, err
}

// strategyOf says how a view took its last batch or, before it has had one, how it will take an append.
func (x *execution) strategyOf(table *catalog.Table) string {
	if table.IsPeriodic() {
		return view.Periodic
	}
	if last, known := x.engine.views.Last(table.ID); known && last.Strategy != view.Rebuild {
		return last.Strategy
	}
	shape, err := x.maintainer().Shape(table)
	if err != nil {
		return ""
	}
	return string(shape.Strategy())
}

// maintainWritten carries what SQL has written into views. No view reads the dashboards, which are checked instead.
func (x *execution) maintainWritten(ctx context.Context, changes ...txn.Change) error {
	for _, change := range changes {
		if catalog.IsDashboards(change.Table.Database, change.Table.Name) {
			return cmp.Or(x.checkDashboards(change.Inserted, true), x.checkDashboards(change.After, true),
				x.checkDashboards(change.Deleted, false), x.checkDashboards(change.Before, false))
		}
	}
	return x.maintainer().Maintain(ctx, changes...)
}
