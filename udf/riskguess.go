package udf

import (
	"slices"

	"bourse/plan/value"
	"bourse/storage"
)

// choose settles a ColumnParameter as if the call had named the column.
func (a Arguments) choose(parameter, column string) {
	*a.slot(parameter) = slot{given: true, accepted: value.OfText(column)}
}

// firstColumn returns the first of the names that a table has, or "".
func firstColumn(fields []storage.Field, names []string) string {
	for _, name := range names {
		if findColumn(fields, name) != absent {
			return name
		}
	}
	return ""
}

// unreadTexts returns the positions of a table's columns of text that no declared column has taken.
func unreadTexts(a Arguments, table *Table) (positions []int) {
	_, fields := a.Table(table.Name)
	for i, f := range fields {
		if f.Type.IsText() && !slices.ContainsFunc(table.Input.Columns[:len(table.fields)], func(c InputColumn) bool { return c.Field == i }) {
			positions = append(positions, i)
		}
	}
	return positions
}

// warnOfOneGroup says so if all rows are taken for one ticker or account, though the table has a column that may name several.
func warnOfOneGroup(call Call, a Arguments, table *Table, column string) {
	if unread := unreadTexts(a, table); table.Position(column) == absent && unread != nil {
		_, fields := a.Table(table.Name)
		call.Warn(a.signature.Errorf("%s has no column %s, so all its rows are taken for one; if there are several, name it, as in %[2]s => '%s'",
			table.Name, column, fields[unread[0]].Name))
	}
}

// twoTables returns the columns of a call's first two arguments, if they are tables that go by position.
func twoTables(call Call) (first, second []storage.Field, ok bool) {
	given := call.Arguments
	if len(given) < 2 || given[0].Name != "" || given[1].Name != "" {
		return nil, nil, false
	}
	return given[0].Table, given[1].Table, given[0].Table != nil && given[1].Table != nil
}

// holdsPositions reports whether, of two tables, the one is plainly the positions and the other the prices.
func holdsPositions(one, other []storage.Field) bool {
	if riskHasColumn(other, riskAccount) || !riskHasColumn(other, riskPrice) {
		return false
	}
	sized := riskHasColumn(one, positionQuantity) || riskHasColumn(one, varWorth)
	return sized && (riskHasColumn(one, riskAccount) || !riskHasColumn(one, riskPrice))
}

// nameTables names a call's first two arguments, which are not in the usual order. They keep their places.
func nameTables(call Call, first, second string) Call {
	call.Arguments = slices.Clone(call.Arguments)
	call.Arguments[0].Name, call.Arguments[1].Name = first, second
	return call
}
