package foreign

import (
	"strings"

	"bourse/plan"
)

// Bound is one end of an extent. The zero Bound is no limit.
type Bound struct {
	Bytes string
	// Limits says that there is a limit, and Open that Bytes itself lies beyond it.
	Limits, Open bool
}

// Extent is a range of encoded values, in the order of their bytes.
type Extent struct{ Low, High Bound }

// IsPoint reports whether Low.Bytes is all that the extent holds.
func (e Extent) IsPoint() bool { return e.Low == e.High && e.Low.Limits && !e.Low.Open }

func closed(bytes string) Bound { return Bound{Bytes: bytes, Limits: true} }

func open(bytes string) Bound { return Bound{Bytes: bytes, Limits: true, Open: true} }

func points(spellings ...string) []Extent {
	extents := make([]Extent, len(spellings))
	for i, spelling := range spellings {
		extents[i] = Extent{closed(spelling), closed(spelling)}
	}
	return extents
}

// around returns the bytes that compare by op with a value whose own run from first to last.
func around(op, first, last string) []Extent {
	switch op {
	case plan.OpLess:
		return []Extent{{High: open(first)}}
	case plan.OpLessEqual:
		return []Extent{{High: closed(last)}}
	case plan.OpGreater:
		return []Extent{{Low: open(last)}}
	case plan.OpGreaterEqual:
		return []Extent{{Low: closed(first)}}
	default:
		return []Extent{{closed(first), closed(last)}}
	}
}

// orEqual gives the comparison with an approximate value that keeps all that op does with the exact one.
func orEqual(op string) string {
	switch op {
	case plan.OpLess:
		return plan.OpLessEqual
	case plan.OpGreater:
		return plan.OpGreaterEqual
	default:
		return op
	}
}

// negativesLast moves extents of numbers whose top bit is flipped to two's complement, where negatives follow the others.
func negativesLast(extents []Extent, width int) []Extent {
	middle := "\x80" + strings.Repeat("\x00", width-1)
	negative := func(b Bound) bool { return b.Bytes < middle }
	flip := func(b Bound) Bound {
		b.Bytes = string([]byte{b.Bytes[0] ^ 0x80}) + b.Bytes[1:]
		return b
	}
	var moved []Extent
	for _, e := range extents {
		if !e.High.Limits || !negative(e.High) {
			rest := Extent{High: open(middle)}
			if !negative(e.Low) {
				rest.Low = flip(e.Low)
			}
			if e.High.Limits {
				rest.High = flip(e.High)
			}
			moved = append(moved, rest)
		}
		if negative(e.Low) {
			negatives := Extent{Low: closed(middle)}
			if e.Low.Limits {
				negatives.Low = flip(e.Low)
			}
			if e.High.Limits && negative(e.High) {
				negatives.High = flip(e.High)
			}
			moved = append(moved, negatives)
		}
	}
	return moved
}
