package collation

import (
	"bytes"
	"slices"
)

// Prefix returns the characters before the pattern's first wildcard.
func (p *Pattern) Prefix() string {
	if end := slices.IndexFunc(p.characters, func(c rune) bool { return c == anyOne || c == anyRun }); end >= 0 {
		return string(p.characters[:end])
	}
	return string(p.characters)
}

// KeyPrefix returns bytes that start the key of every text that is LIKE prefix and then %.
func (n Name) KeyPrefix(prefix string) []byte {
	r := n.rules()
	key := []byte(prefix)
	if len(r.levels) > 0 {
		key = r.levels[0].Append(nil, prefix)
	}
	if !r.padded {
		return key
	}
	// How a space is written depends on what follows it.
	space := r.appendWeights(nil, " ")
	for i := 0; i < len(key); i += len(space) {
		if bytes.HasPrefix(key[i:], space) {
			return key[:i]
		}
	}
	return key
}
