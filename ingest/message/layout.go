package message

import (
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/ingest/decode"
	"bourse/storage"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/spelling"
)

// A batch ends with the message that brings it to this size.
const batchRows = 8 * storage.BatchRows

// layout gathers the rows of CSV lines that have one number of fields.
type layout struct {
	names   []string
	mapping *decode.Mapping
	style   *spelling.Style
	// byCell has nil for a field that is passed over.
	byCell []*column

	// rows counts those in the columns. records has an entry for each of them, and for each row of batches.
	rows    int
	batches []arrow.RecordBatch
	records []int
}

func newLayout(table *catalog.Table, names []string, style *spelling.Style) (*layout, error) {
	m, err := decode.Listed(table, names)
	if err != nil {
		return nil, err
	}
	l := &layout{names: names, mapping: m, style: style, byCell: make([]*column, len(names))}
	for i, cell := range m.Cells {
		l.byCell[cell] = newColumn(m.Fields[i], style.Mark == spelling.Point || style.Mark == 0 && style.PlainPoint)
	}
	return l, nil
}

// addPlain adds a line in one pass, if every cell is plain.
func (l *layout) addPlain(line string, separator byte) bool {
	for i, c := range l.byCell {
		end := strings.IndexByte(line, separator)
		if (end < 0) != (i == len(l.byCell)-1) {
			return false
		}
		cell := line
		if end >= 0 {
			cell, line = line[:end], line[end+1:]
		}
		if c == nil && !isPlainText(cell) || c != nil && !l.addPlainCell(c, cell) {
			return false
		}
	}
	l.rows++
	return true
}

func (l *layout) addPlainCell(c *column, cell string) bool {
	return (l.style.Null == nil || cell != *l.style.Null) && c.plain(c, cell)
}

func (l *layout) add(cells []string) error {
	for i, c := range l.byCell {
		if c == nil || l.addPlainCell(c, cells[i]) {
			continue
		}
		v, err := decode.Cell(cells[i], &c.field, l.style)
		if err != nil {
			return err
		}
		c.add(l.rows, v)
	}
	l.rows++
	return nil
}

func (l *layout) isHeader(cells []string) bool {
	return slices.EqualFunc(cells, l.names, func(cell, name string) bool {
		return name == "" || delimited.NameKey(cell) == delimited.NameKey(name)
	})
}

// truncate keeps the first rows, and takes back any cells that were added after them.
func (l *layout) truncate(rows int) {
	for _, cell := range l.mapping.Cells {
		l.byCell[cell].truncate(rows)
	}
	l.rows = rows
}

// accept gives the rows from first on to a record.
func (l *layout) accept(first, record int) {
	for range l.rows - first {
		l.records = append(l.records, record)
	}
	if l.rows >= batchRows {
		l.endBatch()
	}
}

func (l *layout) endBatch() {
	arrays := make([]arrow.Array, len(l.mapping.Cells))
	for i, cell := range l.mapping.Cells {
		arrays[i] = l.byCell[cell].take(l.rows)
	}
	l.batches, l.rows = append(l.batches, array.NewRecordBatch(storage.Schema(l.mapping.Fields), arrays, int64(l.rows))), 0
}

// take appends the rows so far to changes, and starts afresh.
func (l *layout) take(changes []ingest.Change) []ingest.Change {
	if len(l.records) == 0 {
		return changes
	}
	l.endBatch()
	change := ingest.Change{Columns: l.mapping.Columns, Rows: ingest.RowsOf(l.mapping.Fields, l.batches...), Records: l.records}
	l.batches, l.records = nil, make([]int, 0, len(l.records)+len(l.records)/4)
	return append(changes, change)
}
