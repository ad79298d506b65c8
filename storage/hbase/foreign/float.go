package foreign

import (
	"fmt"
	"math"

	"bourse/plan"
	"bourse/plan/value"
)

// float is an IEEE number: as it is, or, if its sign is flipped, in Phoenix's sorting form.
type float struct {
	Column
	word
}

func newFloat(c Column, s sign) *float {
	if c.Type.Kind == value.Float {
		return &float{c, word{4, s}}
	}
	return &float{c, word{8, s}}
}

func (f *float) Width() int { return f.width }

// Order is not Sorted, as 0 and -0 are equal.
func (*float) Order() Order { return Searchable }

func (f *float) number(data []byte) float64 {
	bits := readBits(data)
	if f.sign == flipped {
		if bits--; bits&f.top() == 0 {
			bits = ^bits
		} else {
			bits ^= f.top()
		}
	}
	if f.width == 4 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

func (f *float) bytes(dst []byte, number float64) []byte {
	bits := math.Float64bits(number)
	if f.width == 4 {
		bits = uint64(math.Float32bits(float32(number)))
	}
	switch {
	case f.sign == flipped && math.Signbit(number):
		bits = ^bits + 1
	case f.sign == flipped:
		bits = bits ^ f.top() + 1
	}
	return appendBits(dst, bits, f.width)
}

func (f *float) Decode(data []byte) (value.Value, error) {
	number := f.number(data)
	switch {
	case len(data) != f.width || f.sign == positive && number < 0:
		return f.undecodable(data, fmt.Sprintf("a floating-point number of %d bytes", f.width))
	case math.IsNaN(number) || math.IsInf(number, 0):
		return f.undecodable(data, fmt.Sprintf("a finite number but %v", number))
	}
	return value.OfFloat(number), nil
}

func (f *float) Append(dst []byte, v value.Value) ([]byte, error) {
	if f.sign == positive && v.Float < 0 {
		return f.unwritable(v, "it is unsigned")
	}
	if v.Float == 0 && f.InKey {
		v.Float = 0 // -0 is the same key.
	}
	return f.bytes(dst, v.Float), nil
}

func (f *float) Match(op string, v value.Value) ([]Extent, bool) {
	if f.width == 4 && float64(float32(v.Float)) != v.Float {
		op, v.Float = orEqual(op), float64(float32(v.Float))
	}
	first := string(f.bytes(nil, v.Float))
	last := first
	if v.Float == 0 {
		first, last = string(f.bytes(nil, math.Copysign(0, -1))), string(f.bytes(nil, 0))
	}
	switch {
	case op != plan.OpEqual:
		return around(op, first, last), f.sign == flipped
	case first == last:
		return points(first), true
	default:
		return points(first, last), true
	}
}
