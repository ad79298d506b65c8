package write

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// draft is a row of a table as a program builds it up.
type draft struct {
	*target
	*program
	// cells are the columns' values so far, as they would be stored.
	cells []plan.Expr
	// own shows the cells to expressions.
	own *bind.Source
	// isNew is set for a row that is to be added, whose AUTO_INCREMENT column is filled in later.
	isNew    bool
	assigned []int
}

func (t *target) draft(inputs []*plan.Column, cells []plan.Expr) *draft {
	shown := make([]plan.Expr, len(cells))
	for i, cell := range cells {
		shown[i] = t.shown(cell)
	}
	return &draft{target: t, program: &program{inputs: inputs}, cells: cells, own: bind.NewSource(t.table, shown)}
}

// blank returns the draft of a new row.
func (t *target) blank(inputs []*plan.Column) *draft {
	cells := make([]plan.Expr, len(t.table.Columns))
	for i, column := range t.table.Columns {
		cells[i] = plan.Null(column.Type)
	}
	d := t.draft(inputs, cells)
	d.isNew = true
	return d
}

// set gives a column the value of e, which is in the session's zone.
func (d *draft) set(position int, e plan.Expr) {
	column := &d.table.Columns[position]
	cell := d.let(column.Name, d.inUTC(d.converted(position, e)))
	if column.NotNull && d.fillsNull && cell.Nullable() && (!d.isNew || !column.AutoIncrement) {
		cell = d.let(column.Name, d.filled(cell, column))
	}
	d.store(position, cell)
}

func (d *draft) store(position int, cell plan.Expr) {
	d.cells[position] = cell
	if position < len(d.own.Fields) {
		d.own.Fields[position].Value = d.shown(cell)
	}
	if !slices.Contains(d.assigned, position) {
		d.assigned = append(d.assigned, position)
	}
}

// assign makes one assignment of a SET clause.
func (d *draft) assign(position int, e syntax.Expr, scope *bind.Scope) {
	switch column := &d.table.Columns[position]; {
	case column.Generated != "":
		d.Keep(nil, d.checkAssignable(position, e))
	case !isDefault(e):
		d.set(position, d.Keep(scope.Expr(e)))
	case column.AutoIncrement && !d.isNew:
		d.set(position, plan.Integer(0))
	default:
		d.set(position, d.defaultOf(position, d.own))
	}
}

// fill gives their defaults to the columns that have no value yet. Expressions come last, since they may read the others.
// It returns the columns that lack a default, which is a fault only if there is a row.
func (d *draft) fill() (lacking []int) {
	for _, expressions := range []bool{false, true} {
		for i := range d.table.Columns {
			column := &d.table.Columns[i]
			switch {
			case column.Generated != "" || hasDefaultExpression(column) != expressions || slices.Contains(d.assigned, i):
			case lacksDefault(column):
				d.store(i, plan.NewLiteral(nearestToNull(column.Type), column.Type))
				lacking = append(lacking, i)
			default:
				d.set(i, d.defaultOf(i, d.own))
			}
		}
	}
	return lacking
}

// touch applies ON UPDATE CURRENT_TIMESTAMP where the row is no longer as it was.
func (d *draft) touch(before []plan.Expr) {
	assigned := slices.Clone(d.assigned)
	for i, column := range d.table.Columns {
		if column.OnUpdateNow && len(assigned) > 0 && !slices.Contains(assigned, i) {
			changed := differs(pick(before, assigned), pick(d.cells, assigned))
			d.store(i, d.let(column.Name, either(changed, d.now(column.Type), before[i])))
		}
	}
}

// now returns the statement's time as a column stores it.
func (d *draft) now(t value.Type) plan.Expr {
	if t.Kind != value.Timestamp {
		scale := plan.Integer(int64(t.Scale))
		return d.let("now", d.Call("now", scale))
	}
	micros, unit := d.Builtins.Now.UnixMicro(), int64(1)
	for range value.MaxTimeScale - t.Scale {
		unit *= 10
	}
	return plan.NewLiteral(value.OfInt(micros-micros%unit), t)
}

// generate computes the generated columns.
func (d *draft) generate() {
	for i, column := range d.table.Columns {
		if column.Generated != "" {
			d.set(i, d.definition(column.Generated, d.own))
		}
	}
}

// verdicts returns, for each of enforcedChecks, what it says of the row.
func (d *draft) verdicts() []plan.Expr {
	var verdicts []plan.Expr
	for _, check := range d.enforcedChecks() {
		verdicts = append(verdicts, d.let(check.Name, d.Keep(d.Builtins.Truth(d.definition(check.Expr, d.own)))))
	}
	return verdicts
}

func hasDefaultExpression(column *catalog.Column) bool { return strings.HasPrefix(column.Default, "(") }

func lacksDefault(column *catalog.Column) bool {
	return column.NotNull && column.Default == "" && !column.AutoIncrement && column.Type.Kind != value.Enum
}

// defaultOf returns a column's default, over a row's other columns.
func (t *target) defaultOf(position int, row *bind.Source) plan.Expr {
	switch column := &t.table.Columns[position]; {
	case column.Default != "":
		return t.definition(column.Default, row)
	case lacksDefault(column):
		return t.Keep(plan.NewLiteral(nearestToNull(column.Type), column.Type), t.omit(column))
	case column.NotNull && column.Type.Kind == value.Enum:
		return plan.NewLiteral(value.OfText(column.Type.Members[0]), column.Type)
	default:
		return plan.Null(column.Type)
	}
}

// omit reports that a column with no default was given no value.
func (t *target) omit(column *catalog.Column) error {
	fault := sqlerr.New(sqlerr.NoDefault, "Field '%s' doesn't have a default value", column.Name)
	return t.tolerate(t.lenient && !nearestToNull(column.Type).Null, fault)
}

// definition binds an expression that the catalog keeps.
func (t *target) definition(text string, row *bind.Source) plan.Expr {
	e, err := syntax.ParseExpr(text, syntax.Mode{})
	if err != nil {
		return t.Keep(nil, err)
	}
	binder := *t.binder
	binder.Unchecked, binder.Trace, binder.Collation = true, nil, collation.Default
	return t.Keep(binder.NewScope(row).Expr(e))
}

// inUTC returns a value as it is stored. One that was read from a table goes back as it was, even from an hour that
// the session's clocks show twice.
func (t *target) inUTC(e plan.Expr) plan.Expr {
	if call, ok := e.(*plan.Call); ok && len(call.Args) == 1 && e.Type().Kind == value.Timestamp && plan.Equal(e, t.shown(call.Args[0])) {
		return call.Args[0]
	}
	return t.Keep(t.Builtins.ToUTC(e))
}
