package hbase

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/value"
)

// The encodings of single values in Bourse's own tables. They are stored, so a change needs a new formatVersion.

const (
	signBit = 1 << 63
	// narrowDigits is the most digits of a DECIMAL that takes 8 bytes.
	narrowDigits = 18
	// textMark starts a cell of text, so that the empty text differs from NULL, which is an empty cell.
	textMark = 1
)

var negativeZero = math.Copysign(0, -1)

// fixedWidth returns the bytes of a value of type t, or 0 for text.
func fixedWidth(t *value.Type) int {
	switch t.Kind {
	case value.Text, value.Binary, value.JSON, value.Enum, value.Set:
		return 0
	case value.Decimal:
		if t.Length > narrowDigits {
			return 16
		}
	}
	return 8
}

func isUnsigned(t *value.Type) bool { return t.Kind == value.Bit || t.Kind == value.Int && t.Unsigned }

// appendFixed appends bytes that sort as the values do.
func appendFixed(dst []byte, v value.Value, t *value.Type) []byte {
	bits := uint64(v.Int) ^ signBit
	switch {
	case isUnsigned(t):
		bits = uint64(v.Int)
	case t.Kind == value.Float || t.Kind == value.Double:
		if bits = math.Float64bits(v.Float) ^ signBit; bits&signBit == 0 {
			bits ^= signBit - 1
		}
	case t.Kind == value.Decimal && t.Length > narrowDigits:
		dst, bits = binary.BigEndian.AppendUint64(dst, uint64(v.Decimal.HighBits())^signBit), v.Decimal.LowBits()
	case t.Kind == value.Decimal:
		bits = v.Decimal.LowBits() ^ signBit
	}
	return binary.BigEndian.AppendUint64(dst, bits)
}

// readFixed reads what appendFixed wrote, after each word has been XORed with mask.
func readFixed(data []byte, t *value.Type, mask uint64) value.Value {
	bits := binary.BigEndian.Uint64(data) ^ mask
	switch {
	case isUnsigned(t):
		return value.OfInt(int64(bits))
	case t.Kind == value.Float || t.Kind == value.Double:
		if bits&signBit == 0 {
			bits ^= signBit - 1
		}
		return value.OfFloat(math.Float64frombits(bits ^ signBit))
	case t.Kind == value.Decimal && t.Length > narrowDigits:
		return value.OfDecimal(decimal128.New(int64(bits^signBit), binary.BigEndian.Uint64(data[8:])^mask))
	case t.Kind == value.Decimal:
		return value.OfDecimal(decimal128.FromI64(int64(bits ^ signBit)))
	default:
		return value.OfInt(int64(bits ^ signBit))
	}
}

func appendCell(dst []byte, v value.Value, t *value.Type) []byte {
	switch {
	case v.Null:
		return dst
	case fixedWidth(t) == 0:
		return append(append(dst, textMark), v.Text...)
	default:
		return appendFixed(dst, v, t)
	}
}

func readCell(data []byte, t *value.Type) (v value.Value, ok bool) {
	switch width := fixedWidth(t); {
	case len(data) == 0:
		return value.NullValue, true
	case width == 0:
		return value.OfText(viewAsText(data[1:])), data[0] == textMark
	case width == len(data):
		return readFixed(data, t, 0), true
	default:
		return value.NullValue, false
	}
}

// viewAsText saves a copy of every text that is scanned: the batch builder makes its own at once.
func viewAsText(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
