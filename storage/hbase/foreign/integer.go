package foreign

import (
	"fmt"

	"bourse/plan"
	"bourse/plan/value"
)

// sign is how a whole number's sign is written.
type sign int

const (
	// complement is Java's two's complement, and flipped is that with its top bit flipped.
	complement sign = iota
	flipped
	// unsigned uses every bit, and positive leaves the top one clear.
	unsigned
	positive
)

// word is a big-endian whole number.
type word struct {
	width int
	sign  sign
}

func (w word) top() uint64 { return 1 << (8*w.width - 1) }

func readBits(data []byte) (bits uint64) {
	for _, b := range data {
		bits = bits<<8 | uint64(b)
	}
	return bits
}

func appendBits(dst []byte, bits uint64, width int) []byte {
	for i := width - 1; i >= 0; i-- {
		dst = append(dst, byte(bits>>(8*i)))
	}
	return dst
}

func (w word) read(data []byte) (int64, bool) {
	bits, unused := readBits(data), 64-8*w.width
	switch w.sign {
	case unsigned, positive:
		return int64(bits), len(data) == w.width && (w.sign == unsigned || bits < w.top())
	case flipped:
		bits ^= w.top()
	}
	return int64(bits<<unused) >> unused, len(data) == w.width
}

func (w word) append(dst []byte, n int64) []byte {
	if w.sign == flipped {
		n ^= int64(w.top())
	}
	return appendBits(dst, uint64(n), w.width)
}

func (w word) holds(n int64) bool {
	var room [8]byte
	back, ok := w.read(w.append(room[:0], n))
	return ok && back == n
}

// sortable returns bytes that sort as the numbers do. place turns extents of them into those of the word's own bytes.
func (w word) sortable(n int64) string {
	if w.sign == complement {
		w.sign = flipped
	}
	return string(w.append(nil, n))
}

func (w word) place(extents []Extent) []Extent {
	if w.sign == complement {
		return negativesLast(extents, w.width)
	}
	return extents
}

type integer struct {
	Column
	word
	writer string
}

func newInteger(c Column, s sign, writer string) *integer {
	width := c.Type.Size
	if width == 3 {
		width = 4
	}
	return &integer{c, word{width, s}, writer}
}

func (n *integer) Width() int { return n.width }

func (n *integer) Order() Order {
	if n.sign == complement {
		return Searchable
	}
	return Sorted
}

func (n *integer) Decode(data []byte) (value.Value, error) {
	number, ok := n.read(data)
	if !ok {
		return n.undecodable(data, fmt.Sprintf("%s integer of %d bytes", n.writer, n.width))
	}
	if n.width == n.Type.Size {
		return value.OfInt(number), nil
	}
	return n.store(value.OfInt(number), value.BigInt)
}

func (n *integer) Append(dst []byte, v value.Value) ([]byte, error) {
	if !n.holds(v.Int) {
		return n.unwritable(v, "Phoenix's unsigned types end where its signed ones do")
	}
	return n.append(dst, v.Int), nil
}

func (n *integer) Match(op string, v value.Value) ([]Extent, bool) {
	return n.place(around(op, n.sortable(v.Int), n.sortable(v.Int))), n.holds(v.Int)
}

// boolean is one byte. Java writes FF for true and reads any but 0 so. Phoenix writes 1.
type boolean struct {
	Column
	phoenix bool
}

// Under DESC, Phoenix may swap 0 and 1 where it should invert them. These are what inverting that gives.
const swappedTrue, swappedFalse = 0xFF, 0xFE

func (*boolean) Width() int { return 1 }

func (*boolean) Order() Order { return Searchable }

func (b *boolean) Decode(data []byte) (value.Value, error) {
	switch {
	case len(data) != 1 || b.phoenix && data[0] > 1 && (!b.InKey || data[0] < swappedFalse):
		return b.undecodable(data, "a boolean")
	case b.phoenix:
		return value.OfBool(data[0] == 1 || data[0] == swappedTrue), nil
	default:
		return value.OfBool(data[0] != 0), nil
	}
}

func (b *boolean) Append(dst []byte, v value.Value) ([]byte, error) {
	switch {
	case v.Int != 0 && v.Int != 1:
		return b.unwritable(v, "a boolean is 0 or 1")
	case b.phoenix:
		return append(dst, byte(v.Int)), nil
	default:
		return append(dst, -byte(v.Int)), nil
	}
}

func (b *boolean) Match(op string, v value.Value) ([]Extent, bool) {
	switch {
	case op != plan.OpEqual:
		return nil, false
	case b.phoenix && v.Int == 0:
		return points("\x00", "\xFE"), true
	case b.phoenix:
		return points("\x01", "\xFF"), true
	case v.Int == 0:
		return points("\x00"), true
	default:
		return []Extent{{Low: open("\x00")}}, true
	}
}
