package plan

import (
	"hash/maphash"
	"slices"
)

// Equal reports whether two expressions are known to compute the same.
func Equal(a, b Expr) bool {
	if a == b {
		return true
	}
	var same bool
	switch a := a.(type) {
	case *Literal:
		b, ok := b.(*Literal)
		same = ok && a.Value == b.Value
	case *Call:
		b, ok := b.(*Call)
		same = ok && a.Name == b.Name && a.Form == b.Form && a.Collation == b.Collation && a.Varies != ByRow
	case *Aggregate:
		b, ok := b.(*Aggregate)
		same = ok && a.Name == b.Name && a.Form == b.Form && a.Finish == b.Finish
	}
	return same && a.Type().Equal(b.Type()) && slices.EqualFunc(Operands(a), Operands(b), Equal)
}

var hashSeed = maphash.MakeSeed()

// Hash returns a number that Equal expressions share, and others seldom do.
func Hash(e Expr) uint64 {
	var hash maphash.Hash
	hash.SetSeed(hashSeed)
	left := 256 // Shared operands can make a small expression a vast tree.
	Contains(e, func(e Expr) bool {
		switch e := e.(type) {
		case *Literal:
			maphash.WriteComparable(&hash, e.Value)
		case *Call:
			hash.WriteString(e.Name)
		case *Aggregate:
			hash.WriteString(e.Name)
		default:
			maphash.WriteComparable(&hash, e)
		}
		left--
		return left == 0
	})
	return hash.Sum64()
}
