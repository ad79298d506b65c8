package duck

import (
	"encoding/binary"
	"unicode/utf8"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/apache/arrow-go/v18/arrow/decimal128"
	capi "github.com/duckdb/duckdb-go-bindings"

	"bourse/sqlerr"
)

var errNotUTF8 = sqlerr.New(sqlerr.WrongColumnValue, "A text is not valid UTF-8")

// writeColumn fills v from the rows of column that start at from. A value that l cannot hold is an error.
func writeColumn(v *vector, l layout, column arrow.Array, from int) error {
	if column.NullN() > 0 {
		bitutil.CopyBitmap(column.NullBitmapBytes(), column.Data().Offset()+from, v.rows, v.writableValidity(), 0)
	}
	to := from + v.rows
	switch c := column.(type) {
	case *array.String:
		return writeTexts(v, l, c.ValueBytes(), c.ValueOffsets(), from)
	case *array.Binary:
		return writeTexts(v, l, c.ValueBytes(), c.ValueOffsets(), from)
	case *array.Decimal128:
		return writeDecimals(v, l, c.Values()[from:to])
	case *array.Int64, *array.Uint64, *array.Timestamp:
		return writeIntegers(v, l, arrow.GetValues[int64](c.Data(), 1)[from:to])
	case *array.Float64:
		copy(slots[float64](v), c.Float64Values()[from:to])
	default:
		copy(slots[int32](v), arrow.GetValues[int32](c.Data(), 1)[from:to])
	}
	return nil
}

// writeTexts takes the bytes that lie between the first of offsets and the last.
func writeTexts(v *vector, l layout, bytes []byte, offsets []int32, from int) error {
	w := newTextWriter(v)
	defer w.close()
	all, first := unsafe.String(unsafe.SliceData(bytes), len(bytes)), offsets[0]
	offsets = offsets[from:][:v.rows+1]
	checked := l.id != capi.TypeVarchar || isASCII(bytes[offsets[0]-first:offsets[v.rows]-first])
	for row := range v.rows {
		start, length := int(offsets[row]-first), int(offsets[row+1]-offsets[row])
		switch {
		case v.isNull(row):
		case !checked && !utf8.ValidString(all[start:start+length]):
			return errNotUTF8
		case length <= inlineBytes && start+inlineBytes <= len(bytes):
			w.slots[row].setShort((*[inlineBytes]byte)(bytes[start:]), length)
		default:
			w.set(row, all[start:start+length])
		}
	}
	return nil
}

func isASCII(bytes []byte) bool {
	var union uint64
	for ; len(bytes) >= 8; bytes = bytes[8:] {
		union |= binary.LittleEndian.Uint64(bytes)
	}
	for _, b := range bytes {
		union |= uint64(b)
	}
	return union&0x8080808080808080 == 0
}

// setChecked keeps out of a VARCHAR the bytes that DuckDB's functions would misread.
func (w *textWriter) setChecked(row int, text string, l layout) error {
	if l.id == capi.TypeVarchar && !utf8.ValidString(text) {
		return errNotUTF8
	}
	w.set(row, text)
	return nil
}

// writeIntegers fills any vector of integers of up to 64 bits, a UBIGINT from its bits.
func writeIntegers(v *vector, l layout, integers []int64) error {
	switch l.physical() {
	case capi.TypeTinyInt:
		return narrow[int8](v, integers)
	case capi.TypeSmallInt:
		return narrow[int16](v, integers)
	case capi.TypeInteger:
		return narrow[int32](v, integers)
	case capi.TypeUSmallInt:
		return narrow[uint16](v, integers)
	case capi.TypeUInteger:
		return narrow[uint32](v, integers)
	case capi.TypeUTinyInt:
		if l.id == capi.TypeBoolean {
			truths := slots[bool](v)
			for row, n := range integers {
				truths[row] = n != 0
			}
			return nil
		}
		return narrow[uint8](v, integers)
	default:
		copy(slots[int64](v), integers)
		return nil
	}
}

func narrow[T integer](v *vector, integers []int64) error {
	narrowed := slots[T](v)
	for row, n := range integers {
		if narrowed[row] = T(n); int64(T(n)) != n && !v.isNull(row) {
			return errOutOfRange
		}
	}
	return nil
}

func writeDecimals(v *vector, l layout, decimals []decimal128.Num) error {
	limit := decimal128.GetScaleMultiplier(int(l.width))
	negativeLimit := limit.Negate()
	for row, n := range decimals {
		if (!n.Less(limit) || !negativeLimit.Less(n)) && !v.isNull(row) {
			return errOutOfRange
		}
	}
	switch l.physical() {
	case capi.TypeSmallInt:
		narrowDecimals[int16](v, decimals)
	case capi.TypeInteger:
		narrowDecimals[int32](v, decimals)
	case capi.TypeBigInt:
		narrowDecimals[int64](v, decimals)
	default:
		copy(slots[decimal128.Num](v), decimals)
	}
	return nil
}

func narrowDecimals[T integer](v *vector, decimals []decimal128.Num) {
	narrowed := slots[T](v)
	for row, n := range decimals {
		narrowed[row] = T(n.LowBits())
	}
}
