package outlet

import (
	"slices"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// Delivery is what some changes come to in a table: the rows to delete, and then those to add or overwrite. Both have a
// field for each of the mapping's Columns.
type Delivery struct {
	*Mapping
	Deleted, Added storage.Source
}

// Mapping ties the columns that a sink follows to those of the same name in its table.
type Mapping struct {
	// Columns are the positions in the table that the sink writes.
	Columns []int
	// Unmatched are the followed columns that the table does not take.
	Unmatched []string
	// Logs is set if the table has a column _op, and so takes each change as a new row.
	Logs bool

	// followed ends with _op and _id. From has a position in it for each of Columns, and written is those columns.
	followed, written []catalog.Column
	from              []int
	// key has the positions in written that tell rows apart: those of the primary key if keyed, or else all.
	key   []int
	keyed bool
}

// NewMapping says what is wrong with a sink into a table, if anything.
func NewMapping(sink, table *catalog.Table) (*Mapping, error) {
	if table == nil {
		return nil, sqlerr.New(sqlerr.NoSuchTable, "The table that sink '%s' writes does not exist", sink.Label())
	}
	if table.Kind != catalog.Columnar && table.Kind != catalog.HBase || table.Temporary || table.Outlet != nil || table.Dataset != "" {
		return nil, sqlerr.New(sqlerr.WrongObjectKind, "A sink writes a lasting base table, and '%s' is not one", table.Label())
	}
	own := followedColumns(sink)
	m := &Mapping{followed: append(slices.Clone(own), catalog.Column{Name: opName, Type: opType}, catalog.Column{Name: idName, Type: value.LongText})}
	for i, column := range own {
		if !m.match(i, table) {
			m.Unmatched = append(m.Unmatched, column.Name)
		}
	}
	if m.Columns == nil {
		return nil, sqlerr.New(sqlerr.WrongArguments, "A sink matches columns by name, and '%s' has none of its columns", table.Label())
	}
	if m.Logs = m.match(len(own), table); m.Logs {
		m.match(len(own)+1, table)
	}
	for position, column := range table.Columns {
		if column.NotNull && column.Default+column.Generated == "" && !column.AutoIncrement && !slices.Contains(m.Columns, position) {
			return nil, sqlerr.New(sqlerr.WrongArguments, "The sink has no value for the column '%s' of '%s'", column.Name, table.Label())
		}
	}
	m.findKey(table.PrimaryKey())
	return m, checkOptions(sink.Outlet.Options, snapshotOption)
}

func (m *Mapping) match(followed int, table *catalog.Table) bool {
	position := table.ColumnNamed(m.followed[followed].Name)
	if position < 0 || table.Columns[position].Generated != "" || slices.Contains(m.Columns, position) {
		return false
	}
	m.from, m.Columns, m.written = append(m.from, followed), append(m.Columns, position), append(m.written, table.Columns[position])
	return true
}

func (m *Mapping) findKey(primary *catalog.Key) {
	m.keyed = primary != nil && !slices.ContainsFunc(primary.Parts, func(p catalog.KeyPart) bool { return !slices.Contains(m.Columns, p.Column) })
	for i, position := range m.Columns {
		if !m.keyed || slices.ContainsFunc(primary.Parts, func(p catalog.KeyPart) bool { return p.Column == position }) {
			m.key = append(m.key, i)
		}
	}
}

// deliver sums changes up, so that an update overwrites its row and keeps the columns that the sink does not write.
func (m *Mapping) deliver(changes []change) (Delivery, error) {
	deleted, added := rowList{byKey: map[string][]int{}}, rowList{byKey: map[string][]int{}}
	for _, c := range changes {
		row, err := m.convert(c)
		if err != nil {
			return Delivery{}, err
		}
		switch key := string(keyOf(m.written, row, m.key)); {
		case m.Logs:
			added.add(key, row)
		case m.keyed:
			deleted.cancel(key)
			if added.cancel(key); c.op == opInsert {
				added.add(key, row)
			} else {
				deleted.add(key, row)
			}
		case c.op == opInsert:
			added.add(key, row)
		case !added.cancel(key):
			deleted.add(key, row)
		}
	}
	fields := (&catalog.Table{Columns: m.written}).Fields()
	for i := range fields {
		fields[i].NotNull = false // The table says so itself if it takes no NULL.
	}
	return Delivery{Mapping: m, Deleted: deleted.source(fields), Added: added.source(fields)}, nil
}

func (m *Mapping) convert(c change) (row []value.Value, err error) {
	whole := append(slices.Clip(c.row), value.OfText(c.op), value.OfText(c.id))
	row = make([]value.Value, len(m.from))
	for i, from := range m.from {
		if row[i], err = value.Store(whole[from], m.followed[from].Type, m.written[i].Type, m.written[i].Name); err != nil {
			return nil, err
		}
	}
	return row, nil
}

// rowList is rows in order, of which the cancelled are nil.
type rowList struct {
	rows  [][]value.Value
	byKey map[string][]int
}

func (l *rowList) add(key string, row []value.Value) {
	l.byKey[key], l.rows = append(l.byKey[key], len(l.rows)), append(l.rows, row)
}

// cancel takes out the last row with a key, and reports whether there was one.
func (l *rowList) cancel(key string) bool {
	positions := l.byKey[key]
	if len(positions) == 0 {
		return false
	}
	l.rows[positions[len(positions)-1]], l.byKey[key] = nil, positions[:len(positions)-1]
	return true
}

func (l *rowList) source(fields []storage.Field) storage.Source {
	return storage.FromRows(fields, slices.DeleteFunc(l.rows, func(row []value.Value) bool { return row == nil }))
}
