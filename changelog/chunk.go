package changelog

import (
	"errors"
	"strconv"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/catalog"
	"bourse/plan/value"
)

var (
	nameType   = value.VarChar(64)
	momentType = value.Type{Kind: value.Timestamp, Scale: 6}
)

// Table is the log. Its columns are part of the stored format. A row of it is a chunk: changes that follow each other and have
// the same dataset, system and action. For each changed row, body has its number and a space, and then for each of columns
// "." if there is no pair, "-" for NULL, or the value's length in bytes, ":" and the value.
var Table = catalog.Table{Name: catalog.ChangeLog, Kind: catalog.Columnar, Comment: "What hfo_changes() reads", Columns: []catalog.Column{
	{Name: "database_name", Type: nameType}, {Name: "dataset", Type: value.LongText}, {Name: "source_system", Type: value.LongText},
	{Name: "action", Type: nameType}, {Name: "first_seq", Type: value.BigInt}, {Name: "last_seq", Type: value.BigInt},
	{Name: "changed_at", Type: momentType}, {Name: "columns", Type: value.LongText}, {Name: "body", Type: value.LongText},
}, Retention: &catalog.Retention{Period: "30d", Column: "changed_at", TimeZone: "+00:00"}}

// The positions of the log's columns.
const (
	_ = iota
	datasetField
	systemField
	actionField
	firstSeqField
	lastSeqField
	changedAtField
	columnsField
	bodyField
)

const (
	noPair    = '.'
	nullValue = '-'
)

// body gathers the rows of a chunk.
type body struct {
	bytes, scratch []byte
}

// add returns how many pairs the row has.
func (b *body) add(r *Row) (pairs int64) {
	b.bytes = append(strconv.AppendInt(b.bytes, r.Number, 10), ' ')
	for name, told := range r.Told {
		if !told {
			b.bytes = append(b.bytes, noPair)
			continue
		}
		pairs++
		if texts, ok := r.arrays[r.layout.values[name]].(*array.String); ok && r.Action != Delete && texts.IsValid(r.index) {
			b.bytes = appendCounted(b.bytes, texts.Value(r.index))
			continue
		}
		var present bool
		if b.scratch, present = r.AppendValue(b.scratch[:0], name); !present {
			b.bytes = append(b.bytes, nullValue)
			continue
		}
		b.bytes = appendCounted(b.bytes, b.scratch)
	}
	return pairs
}

func appendCounted[T string | []byte](dst []byte, text T) []byte {
	if len(text) < 10 {
		return append(append(dst, '0'+byte(len(text)), ':'), text...)
	}
	return append(append(strconv.AppendInt(dst, int64(len(text)), 10), ':'), text...)
}

var errDamaged = errors.New("the log of the warehouse's changes is damaged")

// eachPair reads a body.
func eachPair(text string, columns []string, visit func(row int64, column string, v value.Value) error) error {
	for text != "" {
		number, rest, _ := strings.Cut(text, " ")
		row, err := strconv.ParseInt(number, 10, 64)
		if text = rest; err != nil {
			return errDamaged
		}
		for _, column := range columns {
			v := value.NullValue
			switch {
			case text == "":
				return errDamaged
			case text[0] == noPair:
				text = text[1:]
				continue
			case text[0] == nullValue:
				text = text[1:]
			default:
				digits, rest, _ := strings.Cut(text, ":")
				length, err := strconv.ParseUint(digits, 10, 31)
				if err != nil || int(length) > len(rest) {
					return errDamaged
				}
				v, text = value.OfText(rest[:length]), rest[length:]
			}
			if err := visit(row, column, v); err != nil {
				return err
			}
		}
	}
	return nil
}
