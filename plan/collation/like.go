package collation

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf8"
	"unsafe"

	"bourse/plan/collation/weights"
)

// The wildcards among a pattern's characters.
const (
	anyOne rune = -1
	anyRun rune = -2
)

const stepsBetweenLooks = 1 << 12

// NoEscape is the escape character of a pattern that has none.
const NoEscape rune = -1

// Pattern is a LIKE pattern, made ready for many texts. It is not for two goroutines at once.
type Pattern struct {
	// Done, once closed, makes a long match give up. What Match then returns means nothing.
	Done <-chan struct{}

	rules      *rules
	characters []rune
	// pieces are the folded texts between the %s of a pattern that is printable ASCII without any _. Else nil.
	pieces [][]byte
	folded []byte
}

// Pattern reads a LIKE pattern.
func (n Name) Pattern(pattern string, escape rune) *Pattern {
	p := &Pattern{rules: n.rules(), characters: make([]rune, 0, len(pattern))}
	escaped := false
	for i, c := range pattern {
		switch {
		case escaped:
			escaped = false
		case c == escape:
			if escaped = i+utf8.RuneLen(c) < len(pattern); escaped {
				continue
			}
		case c == '_':
			c = anyOne
		case c == '%':
			c = anyRun
		}
		p.characters = append(p.characters, c)
	}
	p.pieces = p.plainPieces()
	return p
}

func (p *Pattern) plainPieces() [][]byte {
	plain := make([]byte, len(p.characters))
	for i, c := range p.characters {
		switch {
		case c == anyRun:
			plain[i] = 0
		case c < ' ' || c > '~':
			return nil
		default:
			plain[i] = byte(c)
		}
	}
	folded, _ := p.rules.foldASCII(nil, string(plain))
	return bytes.Split(folded, []byte{0})
}

// Match reports whether s is like the pattern. As in MySQL, it goes character by character, so ß is not like ss, and
// trailing spaces count.
func (p *Pattern) Match(s string) bool {
	switch {
	case p.pieces == nil:
		return p.matchCharacters(s)
	case len(p.rules.levels) == 0:
		return p.matchPieces(bytesOf(s))
	}
	var ascii bool
	if p.folded, ascii = p.rules.foldASCII(p.folded, s); ascii {
		return p.matchPieces(p.folded)
	}
	return p.matchCharacters(s)
}

// GaveUp reports whether Done is closed.
func (p *Pattern) GaveUp() bool {
	select {
	case <-p.Done:
		return true
	default:
		return false
	}
}

func (p *Pattern) matchPieces(text []byte) bool {
	last := len(p.pieces) - 1
	text, found := bytes.CutPrefix(text, p.pieces[0])
	if !found || last == 0 {
		return found && len(text) == 0
	}
	if text, found = bytes.CutSuffix(text, p.pieces[last]); !found {
		return false
	}
	for _, piece := range p.pieces[1:last] {
		at := bytes.Index(text, piece)
		if at < 0 {
			return false
		}
		text = text[at+len(piece):]
	}
	return true
}

// matchCharacters backtracks only to the latest %, so its time is at most the product of the two lengths.
func (p *Pattern) matchCharacters(s string) bool {
	next, afterRun, retry := 0, -1, ""
	for steps := 1; s != ""; steps++ {
		if steps%stepsBetweenLooks == 0 && p.GaveUp() {
			return false
		}
		c, size := utf8.DecodeRuneInString(s)
		switch more := next < len(p.characters); {
		case more && p.characters[next] == anyRun:
			next++
			afterRun, retry = next, s
		case more && (p.characters[next] == anyOne || p.rules.sameCharacter(c, p.characters[next])):
			next, s = next+1, s[size:]
		case afterRun >= 0:
			_, size = utf8.DecodeRuneInString(retry)
			retry = retry[size:]
			next, s = afterRun, retry
		default:
			return false
		}
	}
	return !slices.ContainsFunc(p.characters[next:], func(c rune) bool { return c != anyRun })
}

func (r *rules) sameCharacter(a, b rune) bool {
	// Unicode 4 gives all supplementary characters one weight, but LIKE still tells them apart.
	if a == b || len(r.levels) == 0 || r.levels[0] == weights.Unicode4 && max(a, b) > 0xFFFF {
		return a == b
	}
	for _, level := range r.levels {
		if !level.Same(a, b) {
			return false
		}
	}
	return true
}

// foldASCII copies s into room, in lower case unless case counts, and reports whether s is ASCII. If so, the bytes of
// its printable characters are equal exactly when the characters are.
func (r *rules) foldASCII(room []byte, s string) ([]byte, bool) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	caseBits := uint64(highs)
	if r.caseSensitive {
		caseBits = 0
	}
	lower := func(word uint64) uint64 {
		capitals := (word + ones*(0x80-'A')) &^ (word + ones*(0x7F-'Z')) & caseBits
		return word | capitals>>2
	}
	text, folded := bytesOf(s), slices.Grow(room[:0], len(s)+1)[:len(s)]
	var seen uint64
	if len(text) < 8 {
		for i, c := range text {
			seen |= uint64(c)
			folded[i] = byte(lower(uint64(c)))
		}
		return folded, seen&highs == 0
	}
	for i := 0; i < len(text); i += 8 {
		at := min(i, len(text)-8)
		word := binary.LittleEndian.Uint64(text[at : at+8])
		seen |= word
		binary.LittleEndian.PutUint64(folded[at:at+8], lower(word))
	}
	return folded, seen&highs == 0
}

func isPrintable(s string) bool {
	return !slices.ContainsFunc(bytesOf(s), func(c byte) bool { return c < ' ' || c > '~' })
}

// bytesOf returns the bytes of s, to be read only.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
