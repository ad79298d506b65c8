package changelog

import (
	"context"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/txn"
)

// The columns of a warehouse table that say where a row came from.
const (
	SystemColumn  = "source_system"
	RowColumn     = "row_id"
	mappingColumn = "mapping"
)

// Layout says which columns of some rows make keys, and which hold values.
type Layout struct {
	// Names are those of the columns that hold values, as keys spell them.
	Names   []string
	columns []catalog.Column
	values  []int
	// system and mapping are -1 if there is no such column.
	row, system, mapping int
	snapshot             *catalog.Snapshot
}

// NewLayout is for rows that start with a table's visible columns, of which one is their number.
func NewLayout(snapshot *catalog.Snapshot, table *catalog.Table, number int) *Layout {
	l := &Layout{columns: table.Visible(), row: number, system: table.ColumnNamed(SystemColumn), mapping: -1, snapshot: snapshot}
	if l.system >= 0 {
		l.mapping = table.ColumnNamed(mappingColumn)
	}
	for i, column := range l.columns {
		if i != l.system && i != l.mapping && !strings.EqualFold(column.Name, RowColumn) {
			l.Names, l.values = append(l.Names, strings.ToUpper(column.Name)), append(l.values, i)
		}
	}
	return l
}

// Row is what happened to one row. It is valid until the function that is given it returns.
type Row struct {
	Action, System string
	Number         int64
	// Told says for each of the layout's Names whether there is a pair.
	Told   []bool
	layout *Layout
	arrays []arrow.Array
	index  int
}

// AppendValue appends the value of a pair as SQL shows it, and reports false for NULL.
func (r *Row) AppendValue(dst []byte, name int) ([]byte, bool) {
	position := r.layout.values[name]
	if r.Action == Delete || r.arrays[position].IsNull(r.index) {
		return dst, false
	}
	return value.AppendText(dst, storage.ValueAt(r.arrays[position], r.index), r.layout.columns[position].Type), true
}

// comparison walks over the rows that came and went.
type comparison struct {
	*Layout
	visit   func(*Row) error
	current Row
	// mapped is what the mapping of that label fills.
	label  string
	mapped []bool
}

// Compare tells how rows have changed. One that is among both the lost and the gained has changed in the columns that differ.
func (l *Layout) Compare(ctx context.Context, statement *txn.Statement, lost, gained storage.Source, visit func(*Row) error) error {
	c := &comparison{Layout: l, visit: visit, current: Row{layout: l, Told: make([]bool, len(l.values))}}
	if lost.Rows == 0 || gained.Rows == 0 {
		action, rows := Insert, gained
		if lost.Rows > 0 {
			action, rows = Delete, lost
		}
		return rows.Each(ctx, eachRow(func(arrays []arrow.Array, i int) error { return c.whole(action, arrays, i) }))
	}
	before, after := lost.Scan(), gained.Scan()
	same, err := builtin.Defaults().Call(plan.OpEqual, before.Columns[l.row], after.Columns[l.row])
	if err != nil {
		return err
	}
	for _, column := range slices.Concat(before.Columns, after.Columns) {
		column.NotNull = false
	}
	both := &plan.Sort{
		Input: &plan.Join{Kind: plan.FullJoin, Left: before, Right: after, On: same},
		Keys:  []plan.SortKey{{Expr: after.Columns[l.row]}, {Expr: before.Columns[l.row]}},
	}
	width := len(before.Columns)
	return statement.Each(ctx, both, eachRow(func(arrays []arrow.Array, i int) error { return c.pair(arrays[:width], arrays[width:], i) }))
}

func eachRow(visit func(arrays []arrow.Array, i int) error) storage.Emit {
	return func(batch arrow.RecordBatch) error {
		for i := range int(batch.NumRows()) {
			if err := visit(batch.Columns(), i); err != nil {
				return err
			}
		}
		return nil
	}
}

func textAt(arrays []arrow.Array, column, i int) string {
	if column < 0 {
		return ""
	}
	return storage.ValueAt(arrays[column], i).Text
}

func (c *comparison) tell(action string, arrays []arrow.Array, i int) error {
	r := &c.current
	r.Action, r.System, r.Number = action, strings.ToUpper(textAt(arrays, c.system, i)), storage.ValueAt(arrays[c.row], i).Int
	if r.arrays, r.index = arrays, i; !slices.Contains(r.Told, true) {
		return nil
	}
	return c.visit(r)
}

// whole tells each column that is mapped or has a value.
func (c *comparison) whole(action string, arrays []arrow.Array, i int) error {
	if arrays[c.row].IsNull(i) {
		return nil
	}
	if label := textAt(arrays, c.mapping, i); c.mapped == nil || label != c.label {
		c.label, c.mapped = strings.Clone(label), c.filledBy(label)
	}
	for name, position := range c.values {
		c.current.Told[name] = c.mapped[name] || !arrays[position].IsNull(i)
	}
	return c.tell(action, arrays, i)
}

// filledBy has every column for a table that is not the warehouse's.
func (l *Layout) filledBy(label string) []bool {
	filled := slices.Repeat([]bool{l.mapping < 0}, len(l.values))
	for _, mapping := range l.snapshot.Mappings() {
		if mapping.Label() != label {
			continue
		}
		for _, column := range mapping.Outlet.Mapping.Columns {
			if name := slices.Index(l.Names, strings.ToUpper(column.Name)); name >= 0 {
				filled[name] = true
			}
		}
	}
	return filled
}

func (c *comparison) pair(before, after []arrow.Array, i int) error {
	if before[c.row].IsNull(i) || after[c.row].IsNull(i) || textAt(before, c.system, i) != textAt(after, c.system, i) {
		if err := c.whole(Delete, before, i); err != nil {
			return err
		}
		return c.whole(Insert, after, i)
	}
	for name, position := range c.values {
		c.current.Told[name] = storage.ValueAt(before[position], i) != storage.ValueAt(after[position], i)
	}
	return c.tell(Change, after, i)
}
