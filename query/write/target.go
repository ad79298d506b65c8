package write

import (
	"context"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// stateDatabase holds the server's own state.
const stateDatabase = "bourse"

// target is a table that a run writes.
type target struct {
	*run
	table *catalog.Table
	keys  []*key
	// renews has a row written even if it stays the same, which starts its time to live again.
	renews bool
}

func (r *run) target(table *catalog.Table) *target {
	return &target{run: r, table: table, keys: uniqueKeys(table)}
}

// find returns a table that the account may write.
func (r *run) find(name syntax.ObjectName, privilege system.Privilege, verb string) (*catalog.Table, error) {
	table, err := r.binder.Find(name, privilege)
	if err != nil {
		return nil, err
	}
	if trace := r.binder.Trace; trace != nil && !slices.Contains(trace.Tables, table) {
		trace.Tables = append(trace.Tables, table)
	}
	return table, checkWritable(table, table.Name, verb)
}

func checkWritable(table *catalog.Table, alias, verb string) error {
	if table != nil && table.Dataset != "" {
		return sqlerr.New(sqlerr.NotUpdatable, "The target table %s of the %s is not updatable: mappings write it, so change their sources", alias, verb)
	}
	if table == nil || table.Kind != catalog.Columnar && table.Kind != catalog.HBase ||
		strings.EqualFold(table.Database, stateDatabase) && verb != "DELETE" && table.Name != catalog.Dashboards || // rejects may be cleared
		system.IsSystemDatabase(table.Database) {
		return sqlerr.New(sqlerr.NotUpdatable, "The target table %s of the %s is not updatable", alias, verb)
	}
	return nil
}

// lock takes the locks of the tables that find gives. A name may mean another table once the wait is over, so it
// looks again until it holds them all.
func (w *Writer) lock(ctx context.Context, find func(r *run) ([]*catalog.Table, error)) error {
	var held []int64
	for {
		r := w.rehearse()
		r.binder.Trace = nil
		tables, err := find(r)
		if err != nil {
			return err
		}
		before, seen := len(held), w.Statement.Catalog()
		for _, table := range tables {
			if !table.Temporary && !slices.Contains(held, table.ID) {
				held = append(held, table.ID)
			}
		}
		if len(held) == before {
			return nil
		}
		if err := w.Statement.Lock(ctx, held...); err != nil || w.Statement.Catalog() == seen {
			return err
		}
	}
}

func (w *Writer) lockNamed(ctx context.Context, name syntax.ObjectName, privilege system.Privilege, verb string) error {
	return w.lock(ctx, func(r *run) ([]*catalog.Table, error) {
		table, err := r.find(name, privilege, verb)
		return []*catalog.Table{table}, err
	})
}

// positions finds a list of columns. A nil list is all of them.
func (t *target) positions(names []string) ([]int, error) {
	if names == nil {
		return sequence(len(t.table.Visible())), nil
	}
	positions := make([]int, len(names))
	for i, name := range names {
		if positions[i] = t.table.ColumnNamed(name); positions[i] < 0 {
			return nil, unknownColumn(name)
		}
		if slices.Contains(positions[:i], positions[i]) {
			return nil, sqlerr.New(sqlerr.ColumnSpecifiedTwice, "Column '%s' specified twice", name)
		}
	}
	return positions, nil
}

// checkAssignable refuses any value but DEFAULT for a generated column.
func (t *target) checkAssignable(position int, e syntax.Expr) error {
	if column := t.table.Columns[position]; column.Generated != "" && !isDefault(e) {
		return sqlerr.New(sqlerr.GeneratedColumnValue,
			"The value specified for generated column '%s' in table '%s' is not allowed.", column.Name, t.table.Name)
	}
	return nil
}

func isDefault(e syntax.Expr) bool {
	d, ok := e.(*syntax.Default)
	return ok && d.Column == nil
}

// identity returns the positions, among RowFields, of what tells one row from another.
func (t *target) identity() []int {
	if t.table.IsStored() {
		return []int{len(t.table.Columns)}
	}
	return t.keys[0].columns()
}

// identityOf returns the identity of a row. In another writer's table, keys that a collation calls equal are two rows.
func (t *target) identityOf(row []plan.Expr) []plan.Expr {
	parts := pick(row, t.identity())
	for i, part := range parts {
		if part.Type().Kind == value.Text && t.isInPlace() {
			parts[i] = t.Convert(part, value.LongBlob)
		}
	}
	return parts
}

// shown returns a stored value as expressions see it.
func (t *target) shown(e plan.Expr) plan.Expr { return t.Keep(t.Builtins.FromUTC(e)) }

// converted returns e as a value of a column, still in the session's zone.
func (t *target) converted(position int, e plan.Expr) plan.Expr {
	column := &t.table.Columns[position]
	return t.Keep(t.Builtins.Assign(e, column.Type, column.Name, t.lenient))
}

// nearestToNull is what MySQL stores for want of a value. A date has none, since Bourse has no zero date.
func nearestToNull(t value.Type) value.Value {
	if t.Kind == value.JSON {
		return value.OfText("null")
	}
	v, _ := value.Convert(value.OfText(""), value.LongText, t)
	if t.Kind == value.Time || t.Kind == value.Year {
		v = value.OfInt(0)
	}
	return v
}

func unknownColumn(name string) error {
	return sqlerr.New(sqlerr.UnknownColumn, "Unknown column '%s' in 'field list'", name)
}

func nullInRequired(column *catalog.Column) error {
	return sqlerr.New(sqlerr.NullInRequired, "Column '%s' cannot be null", column.Name)
}

// sequence returns 0 to count-1.
func sequence(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}

func pick[T any](all []T, positions []int) []T {
	picked := make([]T, len(positions))
	for i, position := range positions {
		picked[i] = all[position]
	}
	return picked
}
