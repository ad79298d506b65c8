package system

import (
	"bytes"
	"crypto/sha256"
)

// shaCrypt is Drepper's SHA-256 crypt, which caching_sha2_password uses with a longer salt than crypt(3) allows.
func shaCrypt(plain, salt []byte, rounds int) []byte {
	alternate := digestOf(plain, salt, plain)
	parts := [][]byte{plain, salt, cycled(alternate, len(plain))}
	for bits := len(plain); bits > 0; bits >>= 1 {
		parts = append(parts, pick(bits&1 == 1, alternate, plain))
	}
	digest := digestOf(parts...)
	key := cycled(digestOf(bytes.Repeat(plain, len(plain))), len(plain))
	spice := cycled(digestOf(bytes.Repeat(salt, 16+int(digest[0]))), len(salt))
	for round := range rounds {
		odd := round%2 == 1
		digest = digestOf(pick(odd, key, digest), pick(round%3 != 0, spice, nil), pick(round%7 != 0, key, nil), pick(odd, digest, key))
	}
	return cryptText(digest)
}

func digestOf(parts ...[]byte) []byte {
	sum := sha256.Sum256(bytes.Join(parts, nil))
	return sum[:]
}

func cycled(digest []byte, length int) []byte {
	return bytes.Repeat(digest, length/len(digest)+1)[:length]
}

// cryptText spells a digest in crypt's own base 64, which shuffles the bytes and puts the low bits first.
func cryptText(digest []byte) []byte {
	const alphabet = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	var text []byte
	spell := func(bits, count int) {
		for i := range count {
			text = append(text, alphabet[bits>>(6*i)&63])
		}
	}
	for group := range 10 {
		first := group * 21
		spell(int(digest[first%30])<<16|int(digest[(first+10)%30])<<8|int(digest[(first+20)%30]), 4)
	}
	spell(int(digest[31])<<8|int(digest[30]), 3)
	return text
}
