package collation

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/plan/collation/weights"
)

// shortKey is how many bytes of a passing key stay on the stack.
const shortKey = 128

// AppendKey appends the key of s to dst. Keys are equal when their texts are, and their bytes sort as the texts do.
// For Default the key is MySQL's WEIGHT_STRING. Keys are stored in HBase row keys, so they never change.
func (n Name) AppendKey(dst []byte, s string) []byte { return n.rules().appendKey(dst, s) }

// Compare returns -1, 0 or 1 as a sorts before, with or after b.
func (n Name) Compare(a, b string) int {
	if a == b || n.EqualIsBytes() {
		return strings.Compare(a, b)
	}
	r := n.rules()
	var left, right [shortKey]byte
	return bytes.Compare(r.appendKey(left[:0], a), r.appendKey(right[:0], b))
}

// Index returns the byte offset in s at which LOCATE finds sub, or -1. As MySQL does, it tries only stretches of s
// that take as many bytes as sub in the collation's character set: ß finds ss, yet e does not find é in UTF-8.
func (n Name) Index(s, sub string) int {
	r := n.rules()
	if len(r.levels) == 0 || sub == "" {
		return strings.Index(s, sub)
	}
	var room, subRoom [shortKey]byte
	if foldedSub, ok := r.foldASCII(subRoom[:0], sub); ok && isPrintable(sub) {
		if folded, ok := r.foldASCII(room[:0], s); ok {
			return bytes.Index(folded, foldedSub)
		}
	}
	wanted, key := r.appendWeights(subRoom[:0], sub), room[:0]
	countsCharacters := !strings.HasPrefix(n.Charset(), "utf8")
	for start := range s {
		end := start + len(sub)
		if countsCharacters {
			end = start + sameCharacters(s[start:], sub)
		}
		if end > len(s) {
			break
		}
		// The Unicode collations overlook a character that the stretch cuts short.
		for r.levels[0] != weights.General && start < end && end < len(s) && !utf8.RuneStart(s[end]) {
			end--
		}
		if key = r.appendWeights(key[:0], s[start:end]); bytes.Equal(key, wanted) {
			return start
		}
	}
	return -1
}

// sameCharacters returns the bytes that s takes for as many characters as model has: more than len(s) if it has fewer.
func sameCharacters(s, model string) int {
	end := 0
	for range model {
		if end == len(s) {
			return end + 1
		}
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	return end
}

func (r *rules) appendKey(dst []byte, s string) []byte {
	start := len(dst)
	dst = r.appendWeights(dst, s)
	if !r.padded {
		return dst
	}
	var room [2]byte
	return pad(dst, start, r.appendWeights(room[:0], " "))
}

func (r *rules) appendWeights(dst []byte, s string) []byte {
	if len(r.levels) == 0 {
		return append(dst, s...)
	}
	dst = r.levels[0].Append(dst, s)
	for _, level := range r.levels[1:] {
		dst = level.Append(append(dst, 0, 0), s)
	}
	return dst
}

// What follows a run of spaces in a PAD SPACE key, in sorting order.
const (
	thenLower byte = iota
	thenEnd
	thenHigher
)

// pad rewrites the weights in key[start:] to sort as if endless spaces followed them. Dropping trailing spaces is not
// enough, because "a\t" sorts before "a". So the key ends in a space, and every space says what its run leads to.
func pad(key []byte, start int, space []byte) []byte {
	size := len(space)
	for len(key) > start && bytes.HasSuffix(key, space) {
		key = key[:len(key)-size]
	}
	spaces := 0
	for i := start; i < len(key); i += size {
		if key[i] == space[0] && key[i+size-1] == space[size-1] {
			spaces++
		}
	}
	from := len(key)
	key = slices.Grow(key, spaces+size+1)[:from+spaces]
	next := thenEnd
	for to := len(key); from > start && to > from; from, to = from-size, to-size {
		weight := key[from-size : from]
		switch bytes.Compare(weight, space) {
		case -1:
			next = thenLower
		case 1:
			next = thenHigher
		default:
			to--
			key[to] = next
		}
		copy(key[to-size:], weight)
	}
	return append(append(key, space...), thenEnd)
}
