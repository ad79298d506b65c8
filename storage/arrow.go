package storage

import (
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/plan/value"
)

var (
	wallClock = &arrow.TimestampType{Unit: arrow.Microsecond}
)

// ArrowType returns the one Arrow type in which values of t travel. Integers of every size, and Bool, are 64 bits.
func ArrowType(t value.Type) arrow.DataType {
	switch t.Kind {
	case value.Decimal:
		return &arrow.Decimal128Type{Precision: int32(t.Length), Scale: int32(t.Scale)}
	case value.Float:
		return arrow.PrimitiveTypes.Float32
	case value.Double:
		return arrow.PrimitiveTypes.Float64
	case value.Text, value.JSON, value.Enum, value.Set:
		return arrow.BinaryTypes.String
	case value.Binary:
		return arrow.BinaryTypes.Binary
	case value.Date:
		return arrow.FixedWidthTypes.Date32
	case value.DateTime, value.Timestamp:
		return wallClock
	case value.Bit:
		return arrow.PrimitiveTypes.Uint64
	default:
		if t.Unsigned {
			return arrow.PrimitiveTypes.Uint64
		}
		return arrow.PrimitiveTypes.Int64
	}
}

// Schema returns the Arrow schema of batches with these fields.
func Schema(fields []Field) *arrow.Schema {
	columns := make([]arrow.Field, len(fields))
	for i, f := range fields {
		columns[i] = arrow.Field{Name: f.Name, Type: ArrowType(f.Type), Nullable: true}
	}
	return arrow.NewSchema(columns, nil)
}

// ValueAt returns one value of a column. Its text points into the batch: clone it to keep it longer.
func ValueAt(column arrow.Array, row int) value.Value {
	if column.IsNull(row) {
		return value.NullValue
	}
	switch c := column.(type) {
	case *array.Int64:
		return value.OfInt(c.Value(row))
	case *array.Uint64:
		return value.OfInt(int64(c.Value(row)))
	case *array.Decimal128:
		return value.OfDecimal(c.Value(row))
	case *array.Float32:
		return value.OfFloat(float64(c.Value(row)))
	case *array.Float64:
		return value.OfFloat(c.Value(row))
	case *array.String:
		return value.OfText(c.Value(row))
	case *array.Binary:
		bytes := c.Value(row)
		return value.OfText(unsafe.String(unsafe.SliceData(bytes), len(bytes)))
	case *array.Date32:
		return value.OfInt(int64(c.Value(row)))
	case *array.Timestamp:
		return value.OfInt(int64(c.Value(row)))
	default:
		panic("storage: no SQL type travels as " + column.DataType().String())
	}
}
