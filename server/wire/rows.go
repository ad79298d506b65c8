package wire

import (
	"math"
	"strconv"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/plan/value"
	"bourse/storage"
)

// RowFormat says how the rows of one result are encoded.
type RowFormat struct {
	Columns []Column
	Charset Charset
	// Binary is for prepared statements.
	Binary bool
}

// appender appends one value of a column, which is not NULL.
type appender func(dst []byte, row int) []byte

type columnEncoder struct {
	append appender
	// nulls is the column, if it has any.
	nulls arrow.Array
}

func (e *columnEncoder) isNull(row int) bool { return e.nulls != nil && e.nulls.IsNull(row) }

// WriteRows queues the rows of batch from first up to end.
func (c *Conn) WriteRows(format RowFormat, batch arrow.RecordBatch, first, end int) error {
	encoders := make([]columnEncoder, len(format.Columns))
	for i, column := range format.Columns {
		values := batch.Column(i)
		if values.NullN() > 0 {
			encoders[i].nulls = values
		}
		if format.Binary {
			encoders[i].append = binaryAppender(column, values, format.Charset)
		} else {
			encoders[i].append = textAppender(column, values, format.Charset)
		}
	}
	appendRow := appendTextRow
	if format.Binary {
		appendRow = appendBinaryRow
	}
	for row := first; row < end; row++ {
		if err := c.End(appendRow(c.Begin(), encoders, row)); err != nil {
			return err
		}
	}
	return nil
}

func appendTextRow(dst []byte, encoders []columnEncoder, row int) []byte {
	const null = 0xfb
	for i := range encoders {
		if e := &encoders[i]; e.isNull(row) {
			dst = append(dst, null)
		} else {
			dst = e.append(dst, row)
		}
	}
	return dst
}

func appendBinaryRow(dst []byte, encoders []columnEncoder, row int) []byte {
	const reservedBits = 2
	bitmap := len(dst) + 1
	dst = append(dst, make([]byte, 1+(len(encoders)+reservedBits+7)/8)...)
	for i := range encoders {
		if e := &encoders[i]; e.isNull(row) {
			dst[bitmap+(i+reservedBits)/8] |= 1 << ((i + reservedBits) % 8)
		} else {
			dst = e.append(dst, row)
		}
	}
	return dst
}

func textAppender(column Column, values arrow.Array, charset Charset) appender {
	switch typed := values.(type) {
	case *array.String:
		if charset.converts() && column.describe().text {
			return func(dst []byte, row int) []byte { return AppendString(dst, charset.Encode(typed.Value(row))) }
		}
		return func(dst []byte, row int) []byte { return AppendString(dst, typed.Value(row)) }
	case *array.Binary:
		return func(dst []byte, row int) []byte { return AppendString(dst, typed.Value(row)) }
	case *array.Decimal128:
		numbers, scale := typed.Values(), column.Type.Scale
		return func(dst []byte, row int) []byte {
			return fillLength(value.AppendDecimal(append(dst, 0), numbers[row], scale), len(dst))
		}
	case *array.Date32:
		return temporalAppender(typed.Date32Values(), column.Type)
	case *array.Timestamp:
		return temporalAppender(typed.TimestampValues(), column.Type)
	case *array.Int64:
		if column.Type.Kind == value.Int {
			return func(dst []byte, row int) []byte {
				return fillLength(strconv.AppendInt(append(dst, 0), typed.Value(row), 10), len(dst))
			}
		}
	}
	return func(dst []byte, row int) []byte {
		return fillLength(value.AppendText(append(dst, 0), storage.ValueAt(values, row), column.Type), len(dst))
	}
}

func temporalAppender[Moment arrow.Date32 | arrow.Timestamp](moments []Moment, t value.Type) appender {
	return func(dst []byte, row int) []byte {
		return fillLength(value.AppendText(append(dst, 0), value.OfInt(int64(moments[row])), t), len(dst))
	}
}

// fillLength puts the length of what follows it into dst[at]. The text of a number or a time is never long enough
// to need more than that byte.
func fillLength(dst []byte, at int) []byte {
	dst[at] = byte(len(dst) - at - 1)
	return dst
}

func binaryAppender(column Column, values arrow.Array, charset Charset) appender {
	size := column.describe().code.intSize()
	switch typed := values.(type) {
	case *array.Int64:
		if column.Type.Kind == value.Time {
			return func(dst []byte, row int) []byte { return appendTime(dst, typed.Value(row)) }
		}
		return intAppender(typed.Int64Values(), size)
	case *array.Uint64:
		if size > 0 {
			return intAppender(typed.Uint64Values(), size)
		}
	case *array.Float32:
		return func(dst []byte, row int) []byte { return little.AppendUint32(dst, math.Float32bits(typed.Value(row))) }
	case *array.Float64:
		return func(dst []byte, row int) []byte { return little.AppendUint64(dst, math.Float64bits(typed.Value(row))) }
	case *array.Date32:
		return func(dst []byte, row int) []byte {
			return appendDateTime(dst, int64(typed.Value(row))*value.MicrosPerDay)
		}
	case *array.Timestamp:
		return func(dst []byte, row int) []byte { return appendDateTime(dst, int64(typed.Value(row))) }
	}
	return textAppender(column, values, charset)
}

func intAppender[Int int64 | uint64](values []Int, size int) appender {
	return func(dst []byte, row int) []byte { return little.AppendUint64(dst, uint64(values[row]))[:len(dst)+size] }
}

func appendDateTime(dst []byte, micros int64) []byte {
	at := len(dst)
	days, clock := value.SplitDay(micros)
	year, month, day := value.Civil(days)
	dst = append(little.AppendUint16(append(dst, 0), uint16(year)), byte(month), byte(day))
	if clock != 0 {
		dst = appendClock(dst, clock)
	}
	return fillLength(dst, at)
}

func appendTime(dst []byte, micros int64) []byte {
	at := len(dst)
	var negative byte
	if micros < 0 {
		negative, micros = 1, -micros
	}
	dst = little.AppendUint32(append(dst, 0, negative), uint32(micros/value.MicrosPerDay))
	return fillLength(appendClock(dst, micros%value.MicrosPerDay), at)
}

func appendClock(dst []byte, micros int64) []byte {
	seconds, fraction := micros/1e6, micros%1e6
	dst = append(dst, byte(seconds/3600), byte(seconds/60%60), byte(seconds%60))
	if fraction == 0 {
		return dst
	}
	return little.AppendUint32(dst, uint32(fraction))
}
