package query

import (
	"cmp"
	"context"
	"math"
	"slices"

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
	settings := x.system.Settings()
	if timeout := cmp.Or(q.Timeout, settings.MaxExecutionTime); timeout > 0 {
		late := sqlerr.New(sqlerr.QueryTimeout, "Query execution was interrupted, maximum statement execution time exceeded")
		var cancel context.CancelFunc
		x.ctx, cancel = context.WithTimeoutCause(x.ctx, timeout, late)
		defer cancel()
	}
	err := x.inStore(func() error {
		relation, tune, err := x.bindUntuned(q)
		if err == nil {
			err = x.mayAnswer(q)
		}
		switch {
		case err != nil:
			return err
		case q.Into != nil:
			if err := tune(); err != nil {
				return err
			}
			return x.selectInto(relation, q.Into)
		case q.Limit == nil && settings.SelectLimit >= 0:
			relation.Node = &plan.Limit{Input: relation.Node, Count: settings.SelectLimit}
		}
		if x.maxRows > 0 && x.maxRows < math.MaxInt64 {
			relation.Node = &plan.Limit{Input: relation.Node, Count: x.maxRows + 1}
		}
		return x.answer(q, relation, tune)
	})
	if err != nil && x.ctx.Err() != nil {
		return context.Cause(x.ctx)
	}
	return err
}

// bindQuery binds a query that is about to run.
func (x *execution) bindQuery(q *syntax.Query) (*bind.Relation, error) {
	relation, tune, err := x.bindUntuned(q)
	if err != nil {
		return nil, err
	}
	return relation, tune()
}

// bindUntuned leaves it to tune to put roll-ups in the plan.
func (x *execution) bindUntuned(q *syntax.Query) (relation *bind.Relation, tune func() error, err error) {
	binder := x.queryBinder()
	tune = func() error { return nil }
	if relation, err = binder.Query(q); err != nil || len(binder.Trace.Tables) == 0 {
		return relation, tune, err
	}
	x.touchTables()
	if q.Locking {
		relation, err = x.bindLocked(binder, q)
		return relation, tune, err
	}
	node := relation.Node
	return relation, func() error { return x.useRollups(binder, node) }, nil
}

// bindLocked locks the tables that a binder has met, and binds their query again.
func (x *execution) bindLocked(binder *bind.Binder, q *syntax.Query) (*bind.Relation, error) {
	for _, table := range binder.Trace.Tables {
		if err := x.requireLocking(binder, table); err != nil {
			return nil, err
		}
	}
	if err := x.lock(binder.Trace.Tables); err != nil {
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

// send streams a relation to the client.
func (x *execution) send(relation *bind.Relation) error {
	return x.sendFrom(relation, func(emit storage.Emit) error { return x.stream(relation.Node, emit) })
}

// sendFrom sends a relation's columns with its first rows, so that an early error stands alone.
func (x *execution) sendFrom(relation *bind.Relation, produce func(storage.Emit) error) (err error) {
	found := int64(-1)
	if relation.Unlimited != nil {
		if found, err = x.count(relation.Unlimited); err != nil {
			return err
		}
	}
	start := func() error {
		if x.sentRows {
			return nil
		}
		x.sentRows = true
		return x.client.Columns(resultColumns(relation))
	}
	err = produce(func(batch arrow.RecordBatch) error {
		rows := x.rowsWanted(batch.NumRows())
		if err := x.maySend(rows); err != nil {
			return err
		}
		x.rowsSent += rows
		x.assignFrom(relation, batch)
		if err := start(); err != nil {
			return err
		}
		return x.client.Rows(batch)
	})
	if err != nil {
		return err
	}
	if x.foundRows = found; found < 0 {
		x.foundRows = x.rowsSent
	}
	return start()
}

// rowsWanted returns how many of some further rows the client will keep.
func (x *execution) rowsWanted(rows int64) int64 {
	if x.maxRows > 0 {
		return min(rows, x.maxRows-x.rowsSent)
	}
	return rows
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

func resultColumns(relation *bind.Relation) []Column {
	columns := make([]Column, len(relation.Columns))
	for i, c := range relation.Columns {
		columns[i].Field = storage.Field{Name: c.Label, Type: c.Value.Result, NotNull: c.Value.NotNull}
		columns[i].Origin.Alias = c.Origin.Alias
		if table := c.Origin.Table; table != nil {
			stored, key := table.Columns[c.Origin.Position], table.PrimaryKey()
			columns[i].Origin = Origin{
				Database: table.Database, Table: table.Name, Alias: c.Origin.Alias, Column: stored.Name, AutoIncrement: stored.AutoIncrement,
				PrimaryKey: key != nil && slices.ContainsFunc(key.Parts, func(p catalog.KeyPart) bool { return p.Column == c.Origin.Position }),
			}
		}
	}
	return columns
}

// sendRows sends a result that was made in Go.
func (x *execution) sendRows(fields []storage.Field, rows [][]value.Value) error {
	columns := make([]Column, len(fields))
	for i, field := range fields {
		columns[i].Field = field
	}
	x.sentRows, x.rowsSent, x.foundRows = true, x.rowsWanted(int64(len(rows))), int64(len(rows))
	if err := x.client.Columns(columns); err != nil {
		return err
	}
	return storage.FromRows(fields, rows).Each(x.ctx, x.client.Rows)
}
