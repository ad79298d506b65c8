package outlet

import (
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/txn"
)

// Net is how a reader of a table sees it change. No row is in both sources, and each has an exact count.
type Net struct{ Gained, Lost storage.Source }

// shown returns what SQL sees of a plan of a table's RowFields, or nil if that is nil.
func shown(table *catalog.Table, rows plan.Node) plan.Node {
	if rows == nil {
		return nil
	}
	columns := rows.Output()
	if i := slices.IndexFunc(table.Columns, func(c catalog.Column) bool { return c.Hidden && c.Name == catalog.ShownColumn }); i >= 0 {
		rows = &plan.Filter{Input: rows, Predicate: columns[i]}
	}
	return &plan.Project{Input: rows, Items: plan.Keep(columns[:len(table.Visible())]...)}
}

// NetChange cancels the rows that were both added and removed, byte for byte. One of the plans may be nil.
func NetChange(ctx context.Context, statement *txn.Statement, added, removed plan.Node) (net Net, err error) {
	switch {
	case added == nil && removed == nil:
		return net, nil
	case removed == nil:
		net.Gained, err = statement.Evaluate(ctx, added)
		return net, err
	case added == nil:
		net.Lost, err = statement.Evaluate(ctx, removed)
		return net, err
	}
	balances, err := balancesOf(added, removed)
	if err != nil {
		return net, err
	}
	fields := storage.FieldsOf(added.Output())
	gained, lost := newRowSpool(statement, fields), newRowSpool(statement, fields)
	err = statement.Each(ctx, balances, func(batch arrow.RecordBatch) error {
		for _, row := range storage.CopyRows(nil, batch) {
			to, copies := gained, row[len(fields)].Int
			if copies < 0 {
				to, copies = lost, -copies
			}
			for range copies {
				if err := to.add(row[:len(fields)]); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err == nil {
		net.Gained, err = gained.finish()
	}
	if err == nil {
		net.Lost, err = lost.finish()
	}
	return net, err
}

// balancesOf gives each distinct row with how many more times it was added than removed, unless that is 0.
func balancesOf(added, removed plan.Node) (plan.Node, error) {
	e := newExprs()
	one, none := plan.Integer(1), plan.Null(value.BigInt)
	both := union(plan.Extend(added, named(one, none)...), plan.Extend(removed, named(none, one)...))
	width := len(added.Output())
	group := &plan.Group{Input: both, Keys: named(plan.Exprs(both.Output()[:width])...)}
	for _, column := range both.Output()[:width] {
		if builtin.Key(column) != plan.Expr(column) {
			group.Keys = append(group.Keys, named(e.Keep(builtin.Defaults().Cast(column, value.Type{Kind: value.Binary, Length: -1})))...)
		}
	}
	for _, mark := range both.Output()[width:] {
		group.Aggregates = append(group.Aggregates, named(e.Keep(builtin.Defaults().Aggregate("count", builtin.AggregateOptions{}, mark)))...)
	}
	gains, losses := group.Aggregates[0].Column, group.Aggregates[1].Column
	return &plan.Project{
		Input: &plan.Filter{Input: group, Predicate: e.Call(plan.OpNotEqual, gains, losses)},
		Items: append(plan.Keep(group.Output()[:width]...), named(e.Call("-", gains, losses))...),
	}, e.Err
}

// rowSpool keeps rows that are made in Go, on disk if they are many.
type rowSpool struct {
	builder *storage.Builder
	spool   *storage.Spool
}

func newRowSpool(statement *txn.Statement, fields []storage.Field) rowSpool {
	return rowSpool{storage.NewBuilder(fields), statement.NewSpool(fields)}
}

func (r rowSpool) add(row []value.Value) error {
	const batchRows = 2048
	if r.builder.Append(row...); r.builder.Len() < batchRows {
		return nil
	}
	return r.builder.Flush(r.spool.Append)
}

func (r rowSpool) finish() (storage.Source, error) {
	err := r.builder.Flush(r.spool.Append)
	return r.spool.Source(), err
}
