package query

import (
	"cmp"
	"context"
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
)

func (x *execution) query(q *syntax.Query) error {
	if timeout := cmp.Or(q.Timeout, x.system.Settings().MaxExecutionTime); timeout > 0 {
		late := sqlerr.New(sqlerr.QueryTimeout, "Query execution was interrupted, maximum statement execution time exceeded")
		var cancel context.CancelFunc
		x.ctx, cancel = context.WithTimeoutCause(x.ctx, timeout, late)
		defer cancel()
	}
	err := x.inStore(func() error {
		var cached caching
		defer cached.close()
		relation, err := x.bindUnlessAnswered(q, func(relation *bind.Relation) (bool, error) {
			err := x.mayAnswer(q)
			if err == nil && q.Into == nil {
				x.limitRows(q, relation)
				cached, err = x.findAnswer(q, relation)
			}
			return cached.answer != nil, err
		})
		switch {
		case err != nil:
			return err
		case q.Into != nil:
			return x.selectInto(relation, q.Into)
		default:
			return x.answer(relation, cached)
		}
	})
	if err != nil && x.ctx.Err() != nil {
		return context.Cause(x.ctx)
	}
	return err
}

// limitRows applies sql_select_limit, and the most rows that the client takes.
func (x *execution) limitRows(q *syntax.Query, relation *bind.Relation) {
	if limit := x.system.Settings().SelectLimit; q.Limit == nil && limit >= 0 {
		relation.Node = &plan.Limit{Input: relation.Node, Count: limit}
	}
	if x.maxRows > 0 && x.maxRows < math.MaxInt64 {
		relation.Node = &plan.Limit{Input: relation.Node, Count: x.maxRows + 1}
	}
}

// bindQuery binds a query that is about to run.
func (x *execution) bindQuery(q *syntax.Query) (*bind.Relation, error) {
	return x.bindUnlessAnswered(q, func(*bind.Relation) (bool, error) { return false, nil })
}

// bindUnlessAnswered shows isAnswered the plan as it was written, and then puts roll-ups in it unless it need not run.
func (x *execution) bindUnlessAnswered(q *syntax.Query, isAnswered func(*bind.Relation) (bool, error)) (*bind.Relation, error) {
	binder := x.queryBinder()
	relation, err := binder.Query(q)
	var locked []*catalog.Table
	if err == nil && len(binder.Trace.Tables) > 0 {
		if x.touchTables(); q.Locking {
			locked = binder.Trace.Tables
		} else if x.conn.InTransaction() { // Otherwise a subquery's lock would end at once.
			locked = binder.Trace.Locked
		}
	}
	if locked != nil {
		relation, err = x.bindLocked(binder, q, locked)
	}
	if err != nil {
		return nil, err
	}
	written := relation.Node
	if answered, err := isAnswered(relation); err != nil || answered || locked != nil {
		return relation, err
	}
	return relation, x.useRollups(binder, written)
}

// bindLocked locks tables that a binder has met, and binds their query again.
func (x *execution) bindLocked(binder *bind.Binder, q *syntax.Query, tables []*catalog.Table) (*bind.Relation, error) {
	for _, table := range tables {
		if err := x.requireLocking(binder, table); err != nil {
			return nil, err
		}
	}
	if err := x.lock(tables); err != nil {
		return nil, err
	}
	return x.binder().Query(q)
}

// requireLocking keeps a user who may only read a table from holding up its writers.
func (x *execution) requireLocking(binder *bind.Binder, table *catalog.Table) (err error) {
	for _, privilege := range []system.Privilege{system.LockTables, system.Delete, system.Update} {
		if err = binder.Require(privilege, table.Database, table.Name); err == nil || table.Temporary {
			return nil
		}
	}
	return err
}

func (x *execution) lock(tables []*catalog.Table) error {
	var ids []int64
	for _, table := range tables {
		if !table.Temporary && table.Kind != catalog.Computed && !isLog(table) {
			ids = append(ids, table.ID)
		}
	}
	return x.statement.Lock(x.ctx, ids...)
}

// stream runs a statement's last plan. One row of constants, which drivers ask for all the time, needs no DuckDB.
func (x *execution) stream(node plan.Node, emit storage.Emit) error {
	row, err := constantRow(node)
	switch {
	case err != nil:
		return err
	case row == nil && x.rewriting.restsOnData():
		return x.statement.Each(x.ctx, node, emit)
	case row == nil:
		return x.statement.Stream(x.ctx, node, emit)
	default:
		return storage.FromRows(storage.FieldsOf(node.Output()), [][]value.Value{row}).Each(x.ctx, emit)
	}
}

func constantRow(node plan.Node) ([]value.Value, error) {
	project, ok := node.(*plan.Project)
	if !ok {
		return nil, nil
	}
	if dual, ok := project.Input.(*plan.Values); !ok || len(dual.Rows) != 1 || len(dual.Columns) > 0 {
		return nil, nil
	}
	row := make([]value.Value, len(project.Items))
	for i, item := range project.Items {
		var err error
		if row[i], ok, err = builtin.Fold(item.Expr); err != nil || !ok {
			return nil, err
		}
	}
	return row, nil
}

func (x *execution) assignFrom(relation *bind.Relation, batch arrow.RecordBatch) {
	for i, column := range relation.Columns {
		if column.Assigns != "" && batch.NumRows() > 0 {
			last := storage.CopyRows(nil, batch.NewSlice(batch.NumRows()-1, batch.NumRows()))[0]
			x.assign(column.Assigns, value.Typed{Value: last[i], Type: column.Value.Result})
		}
	}
}

// evaluate returns the one row of a SELECT with no FROM.
func (x *execution) evaluate(q *syntax.Query) (row []value.Typed, err error) {
	err = x.inStore(func() error {
		relation, err := x.bindQuery(q)
		if err == nil {
			row, err = x.onlyRow(relation)
		}
		return err
	})
	return row, err
}

// onlyRow returns a relation's row, or nil if it has none.
func (x *execution) onlyRow(relation *bind.Relation) (row []value.Typed, err error) {
	err = x.stream(relation.Node, func(batch arrow.RecordBatch) error {
		for _, values := range storage.CopyRows(nil, batch) {
			if row != nil {
				return sqlerr.New(sqlerr.TooManyRows, "Result consisted of more than one row")
			}
			for i, column := range relation.Columns {
				row = append(row, value.Typed{Value: values[i], Type: column.Value.Result})
			}
		}
		x.assignFrom(relation, batch)
		return nil
	})
	return row, err
}
