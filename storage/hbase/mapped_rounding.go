package hbase

import (
	"errors"
	"slices"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage/hbase/client"
	"bourse/storage/hbase/foreign"
)

// decodeCell warns of the first cell of a field that is rounded, since all of them may be.
func (r *rowReader) decodeCell(row client.Cells, field int, data []byte) (value.Value, error) {
	v, err := r.columns[field].codec.Decode(data)
	if err == nil || !errors.Is(err, foreign.ErrRounded) {
		return v, err
	}
	if d := &r.definition; d.Warn != nil && !slices.Contains(r.rounded, field) {
		r.rounded = append(r.rounded, field)
		d.Warn(field, sqlerr.New(sqlerr.DataTruncated, "Table '%s' (HBase table '%s'): row %.200q, and perhaps others: the cell is rounded for column '%s', which is %s",
			d.Label, r.table, row.Row(), d.Fields[field].Name, d.Fields[field].Type))
	}
	return v, nil
}
