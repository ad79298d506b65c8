package texts

import (
	"bytes"
	"compress/zlib"
	"crypto/aes"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// Latin1 returns the bytes of s in MySQL's latin1, which is Windows-1252 with its five gaps filled.
func Latin1(s string) string {
	out := make([]byte, 0, len(s))
	for _, r := range s {
		c, known := charmap.Windows1252.EncodeRune(r)
		switch {
		case known:
		case strings.ContainsRune("\u0081\u008d\u008f\u0090\u009d", r):
			c = byte(r)
		default:
			c = '?'
		}
		out = append(out, c)
	}
	return string(out)
}

// Unhex reads hexadecimal digits, of which there may be an odd number.
func Unhex(s string) (string, bool) {
	decoded, err := hex.DecodeString("0"[:len(s)%2] + s)
	return string(decoded), err == nil
}

// ToBase64 encodes s in lines of 76 characters.
func ToBase64(s string) string {
	return string(bytes.Join(slices.Collect(slices.Chunk(base64.StdEncoding.AppendEncode(nil, []byte(s)), 76)), []byte("\n")))
}

// FromBase64 decodes s, ignoring white space.
func FromBase64(s string) (string, bool) {
	decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(s), ""))
	return string(decoded), err == nil
}

// Compress returns the length of s in four bytes, then its zlib stream.
func Compress(s string) string {
	if s == "" {
		return ""
	}
	out := bytes.NewBuffer(binary.LittleEndian.AppendUint32(nil, uint32(len(s))))
	stream := zlib.NewWriter(out)
	_, _ = io.WriteString(stream, s) // A buffer takes every write.
	stream.Close()
	// A CHAR column would lose a last space.
	if bytes.HasSuffix(out.Bytes(), []byte(" ")) {
		out.WriteByte('.')
	}
	return out.String()
}

// UncompressedLength returns the length that Compress recorded.
func UncompressedLength(s string) int64 {
	if len(s) <= 4 {
		return 0
	}
	return int64(binary.LittleEndian.Uint32([]byte(s[:4])) & (1<<30 - 1))
}

// Uncompress undoes Compress, unless that gives more than limit bytes.
func Uncompress(s string, limit int64) (string, bool) {
	length := UncompressedLength(s)
	stream, err := zlib.NewReader(strings.NewReader(s[min(4, len(s)):]))
	if err != nil || length > limit {
		return "", s == ""
	}
	plain, err := io.ReadAll(io.LimitReader(stream, length+1))
	return string(plain), err == nil && int64(len(plain)) <= length
}

// cryptBlocks applies aes-128-ecb, MySQL's default mode, with the key folded to 16 bytes as MySQL folds it.
func cryptBlocks(data []byte, key string, decrypt bool) []byte {
	var folded [aes.BlockSize]byte
	for i := range len(key) {
		folded[i%len(folded)] ^= key[i]
	}
	cipher, _ := aes.NewCipher(folded[:])
	for block := range slices.Chunk(data, aes.BlockSize) {
		if decrypt {
			cipher.Decrypt(block, block)
		} else {
			cipher.Encrypt(block, block)
		}
	}
	return data
}

// Encrypt is AES_ENCRYPT.
func Encrypt(s, key string) string {
	padding := aes.BlockSize - len(s)%aes.BlockSize
	return string(cryptBlocks(append([]byte(s), bytes.Repeat([]byte{byte(padding)}, padding)...), key, false))
}

// Decrypt is AES_DECRYPT.
func Decrypt(s, key string) (string, bool) {
	if s == "" || len(s)%aes.BlockSize != 0 {
		return "", false
	}
	plain := cryptBlocks([]byte(s), key, true)
	padding := plain[len(plain)-1]
	plain, padded := bytes.CutSuffix(plain, bytes.Repeat([]byte{padding}, int(padding)))
	return string(plain), padded && padding >= 1 && padding <= aes.BlockSize
}
