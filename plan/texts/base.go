package texts

import (
	"math"
	"strconv"
	"strings"
)

// IsBase reports whether CONV takes a base. A negative one stands for signed numbers.
func IsBase(base int64) bool { return base >= 2 && base <= 36 || base <= -2 && base >= -36 }

// ReadInBase returns the 64 bits of the number that s starts with, clamped to their range.
func ReadInBase(s string, base int64) uint64 {
	s, negative := strings.CutPrefix(strings.TrimLeft(s, " \t\n\v\f\r"), "-")
	if !negative {
		s = strings.TrimPrefix(s, "+")
	}
	radix := int(max(base, -base))
	const lower, upper = "0123456789abcdefghijklmnopqrstuvwxyz", "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits := s[:len(s)-len(strings.TrimLeft(s, lower[:radix]+upper[:radix]))]
	size, err := strconv.ParseUint("0"+digits, radix, 64)
	switch {
	case base < 0 && negative:
		return -min(size, 1<<63)
	case base < 0:
		return min(size, math.MaxInt64)
	case negative && err == nil:
		return -size
	default:
		return size
	}
}

// WriteInBase spells 64 bits, as a signed number if the base is negative.
func WriteInBase(bits uint64, base int64) string {
	if base < 0 {
		return strings.ToUpper(strconv.FormatInt(int64(bits), int(-base)))
	}
	return strings.ToUpper(strconv.FormatUint(bits, int(base)))
}
