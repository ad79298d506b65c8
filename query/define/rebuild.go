package define

import (
	"context"
	"math"
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/write"
	"bourse/sqlerr"
	"bourse/txn"
)

// rebuild copies the rows into new storage, through the checks of any other write.
func (a *alteration) rebuild(ctx context.Context) (write.Result, error) {
	a.Definer = a.writing()
	if err := a.checkFillable(ctx); err != nil {
		return write.Result{}, err
	}
	rows, err := a.convertedRows()
	if err != nil {
		return write.Result{}, err
	}
	counter, err := a.Statement.AutoIncrement(ctx, a.old)
	if err != nil {
		return write.Result{}, err
	}
	if counter != nil && a.s.Options.AutoIncrement == nil {
		a.table.AutoIncrement = min(counter.Load(), math.MaxUint64-1) + 1
	}
	if err := a.Statement.CreateStorage(ctx, a.table); err != nil {
		return write.Result{}, err
	}
	// The rows come complete, and an old AUTO_INCREMENT column keeps even a 0.
	plain := *a.table
	plain.Columns = slices.Clone(plain.Columns)
	positions := make([]int, len(plain.Columns))
	for i := range plain.Columns {
		c := &plain.Columns[i]
		positions[i], c.Generated = i, ""
		c.AutoIncrement = c.AutoIncrement && (a.origins[i] == added || !a.old.Columns[a.origins[i]].AutoIncrement)
	}
	result, err := a.copier().Add(ctx, &plain, positions, rows, write.Fail)
	if sqlerr.CodeOf(err) == sqlerr.NullInRequired {
		err = sqlerr.New(sqlerr.InvalidNull, "Invalid use of NULL value: %v", err)
	}
	if err != nil {
		return write.Result{}, err
	}
	if !a.copiesInMySQL() {
		result.Affected = 0
	}
	return copied(result.Affected), a.replaceStorage(ctx, a.old, a.table)
}

// copiesInMySQL reports whether MySQL would copy the table, which is when it counts the rows as affected.
func (a *alteration) copiesInMySQL() bool {
	for i, column := range a.table.Columns {
		if a.origins[i] != added && !column.Type.Equal(a.old.Columns[a.origins[i]].Type) {
			return true
		}
	}
	return len(a.table.Checks) > len(a.old.Checks)
}

// checkFillable refuses a new column for which the rows, if there are any, would need a zero date.
func (a *alteration) checkFillable(ctx context.Context) error {
	for i, c := range a.table.Columns {
		if a.origins[i] != added || !c.NotNull || !c.Type.HasDate() || c.Default != "" || c.Generated != "" {
			continue
		}
		first, err := a.Statement.Rows(ctx, &plan.Limit{Input: a.old.Scan(), Count: 1})
		if len(first) > 0 {
			return sqlerr.New(sqlerr.WrongTemporal, "The rows have no value for the new column '%s'; give it a DEFAULT, or allow NULL", c.Name)
		}
		return err
	}
	return nil
}

// copier returns a writer that takes TIMESTAMPs in UTC, and tells no view: they are refreshed afterwards.
func (a *alteration) copier() *write.Writer {
	writer, binder, builtins := *a.Writer, *a.Binder, *a.Binder.Builtins
	builtins.Zone, binder.Builtins, writer.Binder = nil, &builtins, &binder
	writer.Maintain = func(context.Context, ...txn.Change) error { return nil }
	return &writer
}

// convertedRows returns the old rows with the new table's columns, and TIMESTAMPs in UTC.
func (a *alteration) convertedRows() (plan.Node, error) {
	node, source, err := a.Binder.Read(a.old)
	if err != nil {
		return nil, err
	}
	columns := a.table.Columns
	values := make([]plan.Expr, len(columns))
	for i, c := range columns {
		values[i] = blankValue(c)
	}
	// Formulas come second, since one may read a later column that has none.
	var computed []int
	for i, c := range columns {
		if c.Generated != "" || a.origins[i] == added && isExpression(c.Default) {
			computed = append(computed, i)
		} else if values[i], err = a.newValue(i, source, values); err != nil {
			return nil, err
		}
	}
	for _, i := range computed {
		e, err := a.newValue(i, source, values)
		if err != nil {
			return nil, err
		}
		item := plan.Name(columns[i].Name, e)
		node, values[i] = plan.Extend(node, item), item.Column
	}
	items := make([]plan.Named, len(columns))
	for i, c := range columns {
		stored, err := a.Binder.Builtins.ToUTC(values[i])
		if origin := a.origins[i]; origin != added && c.Generated == "" && isInstant(c) && isInstant(a.old.Columns[origin]) {
			// A wall clock shows one hour twice each autumn, so an instant must not pass through it.
			stored = source.Scan.Columns[origin]
		}
		if err != nil {
			return nil, err
		}
		items[i] = plan.Name(c.Name, stored)
	}
	return &plan.Project{Input: node, Items: items}, nil
}

func isInstant(c catalog.Column) bool { return c.Type.Kind == value.Timestamp }

// newValue returns one column of a new row, in the session's zone.
func (a *alteration) newValue(position int, old *bind.Source, values []plan.Expr) (e plan.Expr, err error) {
	c := a.table.Columns[position]
	switch origin := a.origins[position]; {
	case c.Generated != "":
		e, err = a.bindStored(a.table, values, c.Generated, nil)
	case origin != added:
		e = old.Fields[origin].Value
	case c.Default != "":
		e, err = a.bindStored(a.table, values, c.Default, nil)
	default:
		e = blankValue(c)
	}
	if err != nil {
		return nil, err
	}
	return a.Binder.Builtins.Assign(e, c.Type, c.Name, !a.isStrict())
}
