package write

import (
	"context"
	"encoding/binary"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
)

// twins finds a ledger's rows by the exact values of some columns.
type twins struct {
	*ledger
	columns []int
	byValue map[string][]*entry
	// noted is how many of the ledger's entries have been indexed.
	noted int
}

// twinsOf loads the stored rows that may equal one of rows in columns.
func (l *ledger) twinsOf(ctx context.Context, columns []int, rows [][]value.Value) (*twins, error) {
	stored, err := l.everything()
	if err != nil {
		return nil, err
	}
	fields := l.table.Fields()
	for i := range fields {
		fields[i].NotNull = false
	}
	sought := storage.FromRows(fields, rows).Scan()
	pairs := make([]plan.Expr, len(columns))
	for i, position := range columns {
		pairs[i] = l.Call(plan.OpNullSafe, stored.Output()[position], sought.Columns[position])
	}
	node := &plan.Join{Kind: plan.SemiJoin, Left: stored, Right: sought, On: l.all(pairs)}
	if l.Err != nil {
		return nil, l.Err
	}
	found, err := l.Statement.Rows(ctx, node)
	for _, row := range found {
		l.load(row)
	}
	return &twins{ledger: l, columns: columns, byValue: map[string][]*entry{}}, err
}

// note indexes an entry under its present values. Twins may be nil.
func (t *twins) note(e *entry) {
	if t != nil && e.current != nil {
		values := t.exact(e.current, t.columns)
		t.byValue[values] = append(t.byValue[values], e)
	}
}

// take returns an entry that equals row, or nil, and forgets it.
func (t *twins) take(row []value.Value) *entry {
	for ; t.noted < len(t.entries); t.noted++ {
		t.note(t.entries[t.noted])
	}
	values := t.exact(row, t.columns)
	for len(t.byValue[values]) > 0 {
		e := t.byValue[values][0]
		if t.byValue[values] = t.byValue[values][1:]; e.current != nil && t.exact(e.current, t.columns) == values {
			return e
		}
	}
	return nil
}

// exact returns bytes that are equal only for rows with the very same values in columns.
func (t *target) exact(row []value.Value, columns []int) string {
	var encoded []byte
	for _, position := range columns {
		if row[position].Null {
			encoded = append(encoded, 0)
			continue
		}
		encoded = appendExact(append(encoded, 1), row[position], &t.table.Columns[position].Type)
		encoded = binary.BigEndian.AppendUint32(encoded, uint32(len(encoded)))
	}
	return string(encoded)
}

// everything returns a plan of the RowFields of all the table's rows. In HBase their RowID means nothing.
func (t *target) everything() (plan.Node, error) {
	if t.table.IsStored() {
		return t.table.Scan(), nil
	}
	remote, err := t.HBase(t.table)
	if err != nil {
		return nil, err
	}
	return plan.Extend(storage.NewScan(remote.Scanner(), t.table.Fields()), plan.Name("id", one())), nil
}
