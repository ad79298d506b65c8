package value

import (
	"bytes"
	"math/bits"
	"strconv"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// Format returns v as MySQL sends it to a client, and "NULL" for NULL.
func Format(v Value, t Type) string {
	if !v.Null && t.heldInText() {
		return v.Text
	}
	var buffer [48]byte
	return string(AppendText(buffer[:0], v, t))
}

// AppendText appends what Format returns, allocating nothing if dst has room.
func AppendText(dst []byte, v Value, t Type) []byte {
	if v.Null {
		return append(dst, "NULL"...)
	}
	switch t.Kind {
	case Bool, Int:
		if t.Unsigned {
			return strconv.AppendUint(dst, uint64(v.Int), 10)
		}
		return strconv.AppendInt(dst, v.Int, 10)
	case Decimal:
		return AppendDecimal(dst, v.Decimal, t.Scale)
	case Float:
		return appendFloat(dst, v.Float, floatDigits)
	case Double:
		return appendFloat(dst, v.Float, shortest)
	case Date:
		return appendDate(dst, v.Int)
	case DateTime, Timestamp:
		days, clock := SplitDay(v.Int)
		return appendClock(append(appendDate(dst, days), ' '), clock, t.Scale)
	case Time:
		if v.Int < 0 {
			return appendClock(append(dst, '-'), -v.Int, t.Scale)
		}
		return appendClock(dst, v.Int, t.Scale)
	case Year:
		return appendPadded(dst, uint64(v.Int), 4)
	case Bit:
		for shift := (max(t.Length, 1) - 1) / 8 * 8; shift >= 0; shift -= 8 {
			dst = append(dst, byte(v.Int>>shift))
		}
		return dst
	default:
		return append(dst, v.Text...)
	}
}

// AppendDecimal appends unscaled with scale digits after the point.
func AppendDecimal(dst []byte, unscaled decimal128.Num, scale int) []byte {
	if unscaled.HighBits() < 0 {
		dst, unscaled = append(dst, '-'), unscaled.Negate()
	}
	const chunkDigits, chunk = 19, 1e19
	var buffer [40]byte
	digits := buffer[:0]
	if high, low := uint64(unscaled.HighBits()), unscaled.LowBits(); high == 0 {
		digits = strconv.AppendUint(digits, low, 10)
	} else {
		upper, lower := bits.Div64(high, low, chunk)
		digits = appendPadded(strconv.AppendUint(digits, upper, 10), lower, chunkDigits)
	}
	return appendPoint(dst, digits, len(digits)-scale)
}

// appendPoint appends digits with a point after the first whole of them, adding the zeros that this takes.
func appendPoint(dst, digits []byte, whole int) []byte {
	switch {
	case whole <= 0:
		return append(appendZeros(append(dst, '0', '.'), -whole), digits...)
	case whole >= len(digits):
		return appendZeros(append(dst, digits...), whole-len(digits))
	default:
		return append(append(append(dst, digits[:whole]...), '.'), digits[whole:]...)
	}
}

func appendZeros(dst []byte, count int) []byte {
	for range count {
		dst = append(dst, '0')
	}
	return dst
}

const (
	// floatDigits is how many digits MySQL shows of a FLOAT.
	floatDigits = 6
	// shortest asks for the fewest digits that read back as the same DOUBLE.
	shortest = 0
	// plainDigits is how far from the point a number may start before it is shown with an exponent.
	plainDigits = 15
)

func appendFloat(dst []byte, f float64, significant int) []byte {
	if size := max(f, -f); significant == shortest && (size == 0 || size >= 1e-15 && size < 1e15) {
		return strconv.AppendFloat(dst, f, 'f', -1, 64)
	}
	var buffer [32]byte
	text := strconv.AppendFloat(buffer[:0], f, 'e', significant-1, 64)
	mark := bytes.IndexByte(text, 'e')
	if mark < 0 {
		return append(dst, text...)
	}
	exponent, _ := strconv.Atoi(string(text[mark+1:]))
	digits := text[:mark]
	if digits[0] == '-' {
		dst, digits = append(dst, '-'), digits[1:]
	}
	if len(digits) > 1 {
		digits = append(digits[:1], bytes.TrimRight(digits[2:], "0")...)
	}
	if whole := exponent + 1; whole > -plainDigits && (whole <= plainDigits || len(digits) > whole) {
		return appendPoint(dst, digits, whole)
	}
	return strconv.AppendInt(append(appendPoint(dst, digits, 1), 'e'), int64(exponent), 10)
}

func appendDate(dst []byte, days int64) []byte {
	year, month, day := Civil(days)
	dst = appendPair(appendPair(dst, year/100), year%100)
	return appendPair(append(appendPair(append(dst, '-'), month), '-'), day)
}

func appendClock(dst []byte, micros int64, scale int) []byte {
	seconds := int(micros / MicrosPerSecond)
	hours := seconds / 3600
	if hours >= 100 {
		dst = strconv.AppendInt(dst, int64(hours/100), 10)
	}
	dst = append(appendPair(dst, hours%100), ':')
	dst = appendPair(append(appendPair(dst, seconds/60%60), ':'), seconds%60)
	if scale == 0 {
		return dst
	}
	dst = appendPadded(append(dst, '.'), uint64(micros%MicrosPerSecond), MaxTimeScale)
	return dst[:len(dst)-(MaxTimeScale-scale)]
}

func appendPair(dst []byte, n int) []byte { return append(dst, byte('0'+n/10), byte('0'+n%10)) }

func appendPadded(dst []byte, n uint64, width int) []byte {
	dst = appendZeros(dst, width)
	for i := len(dst) - 1; n > 0 && i >= len(dst)-width; i, n = i-1, n/10 {
		dst[i] = byte('0' + n%10)
	}
	return dst
}
