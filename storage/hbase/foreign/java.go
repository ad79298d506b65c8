package foreign

import (
	"encoding/binary"
	"math/big"
	"strconv"

	"bourse/plan/value"
	"bourse/sqlerr"
)

const (
	scaleBytes = 4
	// longestUnscaled is far more than a DECIMAL holds, and bounds the work on a cell.
	longestUnscaled = 512
)

// newJava returns the codec of Bytes.toBytes. A date or a time is a long of milliseconds.
func newJava(c Column) (Codec, error) {
	switch t := c.Type; {
	case c.isBoolean():
		return &boolean{Column: c}, nil
	case t.Kind == value.Int && t.Unsigned:
		return newInteger(c, unsigned, "an unsigned"), nil
	case t.Kind == value.Int:
		return newInteger(c, complement, "a Java"), nil
	case t.IsFloat():
		return newFloat(c, complement), nil
	case t.Kind == value.Decimal:
		return &bigDecimal{spelled{c}}, nil
	case t.IsTemporal():
		return &moment{Column: c, millis: word{dateBytes, complement}}, nil
	case t.Kind == value.Year || t.Kind == value.Bit:
		return nil, sqlerr.Unsupported("the type %s in the HBase encoding binary, for column '%s'", t, c.Name)
	default:
		return newText(c), nil
	}
}

// bigDecimal is a scale, and then the unscaled digits in as few bytes of two's complement as they need.
type bigDecimal struct{ spelled }

func (d *bigDecimal) Decode(data []byte) (value.Value, error) {
	if len(data) <= scaleBytes || len(data) > longestUnscaled {
		return d.undecodable(data, "a Java BigDecimal")
	}
	scale, unscaled := int32(binary.BigEndian.Uint32(data)), data[scaleBytes:]
	// Text, or a number of another kind, would otherwise be read as 0.
	if scale > longestUnscaled*3 || scale < -longestUnscaled*3 {
		return d.undecodable(data, "a Java BigDecimal")
	}
	text := make([]byte, 0, 32)
	if len(unscaled) <= 8 {
		number, _ := word{len(unscaled), complement}.read(unscaled)
		text = strconv.AppendInt(text, number, 10)
	} else {
		number := new(big.Int).SetBytes(unscaled)
		if unscaled[0] >= 0x80 {
			number.Sub(number, new(big.Int).Lsh(big.NewInt(1), uint(8*len(unscaled))))
		}
		text = number.Append(text, 10)
	}
	return d.spelled.Decode(strconv.AppendInt(append(text, 'e'), -int64(scale), 10))
}

func (d *bigDecimal) Append(dst []byte, v value.Value) ([]byte, error) {
	unscaled := appendBits(appendBits(make([]byte, 0, 16), uint64(v.Decimal.HighBits()), 8), v.Decimal.LowBits(), 8)
	for len(unscaled) > 1 && int8(unscaled[0]) == int8(unscaled[1])>>7 {
		unscaled = unscaled[1:]
	}
	return append(appendBits(dst, uint64(d.Type.Scale), scaleBytes), unscaled...), nil
}
