package duck

import (
	"fmt"
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/apache/arrow-go/v18/arrow/decimal128"
	"github.com/apache/arrow-go/v18/arrow/memory"
	capi "github.com/duckdb/duckdb-go-bindings"

	"bourse/plan/ducksql"
	"bourse/sqlerr"
	"bourse/storage"
)

type integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

// resultReader copies DuckDB's chunks into Arrow batches in Go's memory.
type resultReader struct {
	schema  *arrow.Schema
	layouts []layout
}

func newResultReader(prepared capi.PreparedStatement, fields []storage.Field) (*resultReader, error) {
	if count := int(capi.PreparedStatementColumnCount(prepared)); len(fields) > 0 && count != len(fields) {
		return nil, internalError(fmt.Errorf("the query has %d columns instead of %d", count, len(fields)))
	}
	r := &resultReader{schema: storage.Schema(fields), layouts: make([]layout, len(fields))}
	for i, field := range fields {
		actual := takeLayout(capi.PreparedStatementColumnLogicalType(prepared, capi.IdxT(i)))
		wanted := layoutOf(field.Type)
		if sameKind := actual.id == wanted.id || actual.isInteger() && wanted.isInteger(); !sameKind || actual.scale != wanted.scale {
			return nil, internalError(fmt.Errorf("column %d (%s) is %s instead of %s", i+1, field.Name, actual, ducksql.TypeName(field.Type)))
		}
		r.layouts[i] = actual
	}
	return r, nil
}

func (r *resultReader) read(chunk capi.DataChunk) (arrow.RecordBatch, error) {
	columns := make([]arrow.Array, len(r.layouts))
	for i, l := range r.layouts {
		v, t := columnOf(chunk, i), r.schema.Field(i).Type
		contents, err := readContents(v, l, t)
		if err != nil {
			return nil, err
		}
		buffers, nulls := make([]*memory.Buffer, 1, 3), 0
		if v.validity != nil {
			nulls = v.rows - bitutil.CountSetBits(v.validity, 0, v.rows)
			buffers[0] = memory.NewBufferBytes(slices.Clone(v.validity))
		}
		for _, content := range contents {
			buffers = append(buffers, memory.NewBufferBytes(content))
		}
		columns[i] = array.MakeFromData(array.NewData(t, v.rows, buffers, nil, nulls, 0))
	}
	return array.NewRecordBatch(r.schema, columns, int64(capi.DataChunkGetSize(chunk))), nil
}

// readContents returns the Arrow buffers of a column, but for its validity.
func readContents(v *vector, l layout, t arrow.DataType) ([][]byte, error) {
	var content []byte
	switch t.ID() {
	case arrow.STRING, arrow.BINARY:
		return readTexts(v)
	case arrow.DECIMAL128:
		content = arrow.GetBytes(readDecimals(v, l))
	case arrow.INT64, arrow.UINT64:
		integers := readIntegers(v, l)
		if signsDiffer := (l.id == capi.TypeUBigInt) != (t.ID() == arrow.UINT64); signsDiffer && anyNegative(integers, v) {
			return nil, errOutOfRange
		}
		content = arrow.GetBytes(integers)
	case arrow.FLOAT32, arrow.DATE32:
		content = arrow.GetBytes(slices.Clone(slots[int32](v)))
	default:
		content = arrow.GetBytes(slices.Clone(slots[int64](v)))
	}
	return [][]byte{content}, nil
}

func anyNegative(integers []int64, v *vector) bool {
	for row, n := range integers {
		if n < 0 && !v.isNull(row) {
			return true
		}
	}
	return false
}

// readIntegers returns a copy of any vector of integers of up to 64 bits, a UBIGINT as its bits.
func readIntegers(v *vector, l layout) []int64 {
	switch l.physical() {
	case capi.TypeTinyInt:
		return widen[int8](v)
	case capi.TypeSmallInt:
		return widen[int16](v)
	case capi.TypeInteger:
		return widen[int32](v)
	case capi.TypeUTinyInt:
		return widen[uint8](v)
	case capi.TypeUSmallInt:
		return widen[uint16](v)
	case capi.TypeUInteger:
		return widen[uint32](v)
	default:
		return slices.Clone(slots[int64](v))
	}
}

func widen[T integer](v *vector) []int64 {
	wide := make([]int64, v.rows)
	for row, n := range slots[T](v) {
		wide[row] = int64(n)
	}
	return wide
}

func readDecimals(v *vector, l layout) []decimal128.Num {
	switch l.physical() {
	case capi.TypeSmallInt:
		return widenDecimals[int16](v)
	case capi.TypeInteger:
		return widenDecimals[int32](v)
	case capi.TypeBigInt:
		return widenDecimals[int64](v)
	default:
		return slices.Clone(slots[decimal128.Num](v))
	}
}

func widenDecimals[T integer](v *vector) []decimal128.Num {
	wide := make([]decimal128.Num, v.rows)
	for row, n := range slots[T](v) {
		wide[row] = decimal128.New(int64(n)>>63, uint64(n))
	}
	return wide
}

func readTexts(v *vector) ([][]byte, error) {
	texts, offsets, total := slots[textSlot](v), make([]int32, v.rows+1), 0
	for row := range texts {
		if !v.isNull(row) {
			total += int(texts[row].length)
		}
		offsets[row+1] = int32(total)
	}
	if total > math.MaxInt32 {
		return nil, sqlerr.New(sqlerr.PacketTooLarge, "A column holds more than 2 GB within %d rows", v.rows)
	}
	// The spare bytes let every short text be copied as a whole slot, without a call.
	bytes := make([]byte, total+inlineBytes)
	for row := range texts {
		if at := offsets[row]; offsets[row+1]-at <= inlineBytes {
			*(*[inlineBytes]byte)(bytes[at:]) = *texts[row].inline()
		} else {
			copy(bytes[at:], texts[row].text())
		}
	}
	return [][]byte{arrow.GetBytes(offsets), bytes[:total]}, nil
}
