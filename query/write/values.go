package write

import (
	"cmp"
	"context"
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/storage"
)

// valueRows computes the rows of a VALUES clause in Go. They have all the table's columns, in the session's zone.
type valueRows struct {
	*target
	insert *syntax.Insert
	listed []int
	// frame is the row so far, which a value may refer to through own.
	frame *frame
	own   *bind.Source
	scope *bind.Scope
	// start is a row before its first value: constant defaults, and what MySQL has for want of one.
	start []value.Value
	// late has, by column, the defaults of unlisted columns that are computed after the row's values.
	late []plan.Expr
}

func (t *target) newValueRows(s *syntax.Insert, listed []int) *valueRows {
	fields := t.table.Fields()
	for i := range fields {
		fields[i].NotNull = false
	}
	v := &valueRows{target: t, insert: s, listed: listed, frame: t.newFrame(newColumns(fields))}
	v.own = bind.NewSource(t.table, plan.Exprs(v.frame.columns))
	v.scope = t.binder.NewScope(v.own)
	v.start, v.late = make([]value.Value, len(fields)), make([]plan.Expr, len(fields))
	for i := range fields {
		column := &t.table.Columns[i]
		if v.start[i] = value.NullValue; column.NotNull {
			v.start[i] = nearestToNull(column.Type)
		}
		if column.Generated != "" || lacksDefault(column) && slices.Contains(listed, i) {
			continue
		}
		e := t.converted(i, t.defaultOf(i, v.own))
		if constant, ok, err := builtin.Fold(e); ok && err == nil && !column.AutoIncrement {
			v.start[i] = constant
		} else if !slices.Contains(listed, i) {
			v.late[i] = e
		}
	}
	return v
}

// each visits the rows, and checks those that were left as text when the statement was bound.
func (v *valueRows) each(visit func(row []syntax.Expr) error) error {
	number := 0
	for row, err := range v.insert.EachRow() {
		if number++; err == nil && number > len(v.insert.Rows) {
			err = v.checkRow(number, row, v.listed)
		}
		if err == nil {
			err = visit(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (v *valueRows) stream(ctx context.Context, emit storage.Emit) error {
	builder := storage.NewBuilder(storage.FieldsOf(v.frame.columns))
	err := v.each(func(row []syntax.Expr) error {
		if err := v.compute(ctx, row); err != nil {
			return err
		}
		if builder.Append(v.frame.values...); builder.Len() < storage.BatchRows {
			return nil
		}
		return cmp.Or(context.Cause(ctx), builder.Flush(emit))
	})
	if err != nil {
		return err
	}
	return builder.Flush(emit)
}

func (v *valueRows) compute(ctx context.Context, row []syntax.Expr) (err error) {
	values := v.frame.values
	copy(values, v.start)
	for i, position := range v.listed {
		column := &v.table.Columns[position]
		if plain, ok := plainValue(row[i], column.Type); ok {
			values[position] = plain
		} else if column.Generated == "" {
			e := v.bound(position, row[i])
			if v.Err != nil {
				return v.Err
			}
			if values[position], err = v.frame.evaluate(ctx, e); err != nil {
				return err
			}
		}
	}
	for position, e := range v.late {
		if e != nil {
			if values[position], err = v.frame.evaluate(ctx, e); err != nil {
				return err
			}
		}
	}
	return nil
}

// plainValue converts a literal that needs no binding: one that fits, where no time zone plays a part.
func plainValue(e syntax.Expr, to value.Type) (value.Value, bool) {
	literal, ok := e.(*syntax.Literal)
	if !ok || literal.Bits || literal.Value.Null || to.HasDate() || to.Kind == value.JSON {
		return value.NullValue, false
	}
	converted, loss := value.Convert(literal.Value, literal.Type, to)
	return converted, loss == value.None
}

func (v *valueRows) bound(position int, e syntax.Expr) plan.Expr {
	if isDefault(e) {
		return v.converted(position, v.defaultOf(position, v.own))
	}
	return v.converted(position, v.Keep(v.scope.Expr(e)))
}

// plan binds every value and computes none. It does not keep the rows that were left as text, which only PREPARE binds.
func (v *valueRows) plan() (plan.Node, error) {
	node := &plan.Values{Columns: pick(v.frame.columns, v.listed)}
	err := v.each(func(row []syntax.Expr) error {
		bound := make([]plan.Expr, len(row))
		for i, position := range v.listed {
			if bound[i] = plan.NewLiteral(v.start[position], node.Columns[i].Result); !isDefault(row[i]) {
				bound[i] = v.bound(position, row[i])
			}
		}
		if len(node.Rows) < len(v.insert.Rows) {
			node.Rows = append(node.Rows, bound)
		}
		return nil
	})
	return node, cmp.Or(err, v.Err)
}
