package value

import (
	"math"
	"strconv"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// Exact returns an exact number, or a date, time, ENUM or SET read as a number, as unscaled digits at t.Scale.
func Exact(v Value, t Type) decimal128.Num {
	switch t.Kind {
	case Decimal:
		return v.Decimal
	case Date:
		return decimal128.FromI64(dateNumber(v.Int))
	case DateTime, Timestamp:
		days, clock := SplitDay(v.Int)
		return decimal128.FromI64(dateNumber(days)).IncreaseScaleBy(int32(6 + t.Scale)).Add(clockNumber(clock, t.Scale))
	case Time:
		return clockNumber(v.Int, t.Scale)
	case Enum, Set:
		return decimal128.FromU64(Position(v, t))
	default:
		if t.IsUint64() {
			return decimal128.FromU64(uint64(v.Int))
		}
		return decimal128.FromI64(v.Int)
	}
}

func dateNumber(days int64) int64 {
	year, month, day := Civil(days)
	return int64(year*10000 + month*100 + day)
}

func clockNumber(micros int64, scale int) decimal128.Num {
	seconds := micros / MicrosPerSecond
	whole := seconds/3600*10000 + seconds/60%60*100 + seconds%60
	return decimal128.FromI64((whole*MicrosPerSecond + micros%MicrosPerSecond) / powersOfTen[MaxTimeScale-scale])
}

// asInt64 reports whether n fits an int64.
func asInt64(n decimal128.Num) (int64, bool) {
	low := int64(n.LowBits())
	return low, n.HighBits() == low>>63
}

// Rescale moves unscaled digits from one scale to another, rounding half away from zero.
func Rescale(n decimal128.Num, from, to int) (decimal128.Num, Loss) {
	if to >= from {
		if shift := to - from; !fitsDigits(n, MaxPrecision-shift) {
			return greatestDecimal(MaxPrecision, n.Sign() < 0), OutOfRange
		}
		return n.IncreaseScaleBy(int32(to - from)), None
	}
	if from-to > MaxPrecision {
		return decimal128.Num{}, lossIf(n.Sign() != 0, Rounded)
	}
	unit := decimal128.GetScaleMultiplier(from - to)
	var quotient, rest decimal128.Num
	if small, ok := asInt64(n); ok && from-to < len(powersOfTen) {
		quotient, rest = decimal128.FromI64(small/powersOfTen[from-to]), decimal128.FromI64(small%powersOfTen[from-to])
	} else {
		quotient, _ = n.Abs().Div(unit)
		quotient = quotient.Mul(decimal128.FromI64(int64(n.Sign())))
		rest = n.Sub(quotient.Mul(unit))
	}
	if size := rest.Abs(); !size.Less(unit.Sub(size)) {
		quotient = quotient.Add(decimal128.FromI64(int64(n.Sign())))
	}
	return quotient, lossIf(rest.Sign() != 0, Rounded)
}

func fitsDigits(n decimal128.Num, digits int) bool {
	return n.Abs().Less(decimal128.GetScaleMultiplier(max(digits, 0)))
}

func clampDecimal(n decimal128.Num, to Type) (Value, Loss) {
	switch {
	case to.Unsigned && n.Sign() < 0:
		return Value{}, OutOfRange
	case !fitsDigits(n, int(to.Length)):
		return OfDecimal(greatestDecimal(int(to.Length), n.Sign() < 0)), OutOfRange
	default:
		return OfDecimal(n), None
	}
}

func clampInt(n decimal128.Num, to Type) (Value, Loss) {
	least, greatest := to.IntRange()
	switch {
	case n.Less(decimal128.FromI64(least)):
		return OfInt(least), OutOfRange
	case n.Greater(decimal128.FromU64(greatest)):
		return OfInt(int64(greatest)), OutOfRange
	default:
		return OfInt(int64(n.LowBits())), None
	}
}

// exactToDouble returns the DOUBLE nearest to a decimal.
func exactToDouble(n decimal128.Num, scale int) float64 {
	// Both operands are exact as doubles, so the one division rounds correctly.
	if small, ok := asInt64(n); ok && scale <= 22 && small > -1<<53 && small < 1<<53 {
		return float64(small) / math.Pow10(scale)
	}
	var buffer [48]byte
	f, _ := strconv.ParseFloat(string(AppendDecimal(buffer[:0], n, scale)), 64)
	return f
}

// toScaled returns any value as a number with scale digits after the point.
func toScaled(v Value, from Type, scale int) (decimal128.Num, Loss) {
	switch from.Kind {
	case Float, Double:
		if math.IsNaN(v.Float) || math.IsInf(v.Float, 0) {
			return greatestDecimal(MaxPrecision, v.Float < 0), OutOfRange
		}
		// MySQL takes a double's shortest digits, not its binary value.
		n, _ := scanNumeral(strconv.FormatFloat(v.Float, 'e', -1, 64))
		return n.scaled(scale)
	case Text, Binary:
		n, syntax := scanNumeral(v.Text)
		scaled, rounding := n.scaled(scale)
		return scaled, max(syntax, rounding)
	default:
		return Rescale(Exact(v, from), from.Scale, scale)
	}
}

// toWhole returns any value rounded to an integer.
func toWhole(v Value, from Type) (decimal128.Num, Loss) {
	switch {
	case from.IsFloat() && math.Abs(v.Float) < 1<<63:
		whole := math.RoundToEven(v.Float)
		return decimal128.FromI64(int64(whole)), lossIf(whole != v.Float, Rounded)
	case from.IsFloat() && v.Float > 0 && v.Float < 1<<64:
		return decimal128.FromU64(uint64(v.Float)), None
	case from.Kind == Time:
		return Exact(OfInt(roundTime(v.Int, 0)), Type{Kind: Time}), None
	case from.HasDate() && from.Scale > 0:
		return Exact(OfInt(RoundMicros(v.Int, 0)), DateTimeType(0)), None
	default:
		return toScaled(v, from, 0)
	}
}

func toFloat(v Value, from, to Type) (Value, Loss) {
	f, loss := v.Float, None
	switch from.Kind {
	case Float, Double:
	case Text, Binary:
		f, loss = ParseDouble(v.Text)
	default:
		f = exactToDouble(Exact(v, from), from.Scale)
	}
	greatest := math.MaxFloat64
	if to.Kind == Float {
		greatest = math.MaxFloat32
	}
	switch {
	case math.IsNaN(f) || to.Unsigned && f < 0:
		return Value{}, OutOfRange
	case math.Abs(f) > greatest:
		return OfFloat(math.Copysign(greatest, f)), OutOfRange
	case to.Kind == Float:
		return OfFloat(float64(float32(f))), loss
	default:
		return OfFloat(f), loss
	}
}
