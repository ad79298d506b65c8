package builtin

import (
	"crypto/md5"
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"hash/crc32"
	"io"

	"bourse/plan"
	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/sqlerr"
)

var sha2Hashes = map[int64]func() hash.Hash{0: sha256.New, 224: sha256.New224, 256: sha256.New, 384: sha512.New384, 512: sha512.New}

func init() {
	defineDigest("md5", md5.New)
	defineDigest("sha1 sha", sha1.New)
	define("sha2", 2, 2, buildSHA2)
	define("crc32", 1, 1, func(b *builder) plan.Expr {
		return b.scalar(spec{result: value.BigUnsigned, kernel: givesInt(func(args []value.Value) int64 {
			return int64(crc32.ChecksumIEEE([]byte(args[0].Text)))
		})}, b.take(asEncoded)...)
	})
	define("to_base64", 1, 1, func(b *builder) plan.Expr {
		text := asEncoded(b, b.args[0])
		length := (encodedLength(text) + 2) / 3 * 4
		return b.scalar(spec{result: b.stringType(length + (length-1)/76), kernel: changesText(texts.ToBase64)}, text)
	})
	defineDecoder("from_base64", 1, func(n int64) int64 { return n * 3 / 4 }, func(_ *builder, args []value.Value) (value.Value, error) {
		return textOrNull(texts.FromBase64(args[0].Text))
	})
	defineDecoder("unhex", 1, func(n int64) int64 { return (n + 1) / 2 }, func(b *builder, args []value.Value) (value.Value, error) {
		if decoded, valid := texts.Unhex(args[0].Text); valid {
			return value.OfText(decoded), nil
		}
		return b.wrongValue(args[0].Text)
	})
	defineDecoder("compress", 1, func(n int64) int64 { return n + n/100 + 32 }, func(_ *builder, args []value.Value) (value.Value, error) {
		return value.OfText(texts.Compress(args[0].Text)), nil
	})
	defineDecoder("uncompress", 1, func(int64) int64 { return maxResultBytes }, func(b *builder, args []value.Value) (value.Value, error) {
		if plain, valid := texts.Uncompress(args[0].Text, maxResultBytes); valid {
			return value.OfText(plain), nil
		}
		return value.NullValue, b.warn(sqlerr.New(sqlerr.CorruptCompressedData, "The compressed data is corrupt or too large"))
	})
	simple("uncompressed_length", value.BigInt, "", givesInt(func(args []value.Value) int64 { return texts.UncompressedLength(args[0].Text) }), asEncoded)
	defineDecoder("aes_encrypt", 2, func(n int64) int64 { return n/16*16 + 16 }, func(_ *builder, args []value.Value) (value.Value, error) {
		return value.OfText(texts.Encrypt(args[0].Text, args[1].Text)), nil
	})
	defineDecoder("aes_decrypt", 2, func(n int64) int64 { return n }, func(_ *builder, args []value.Value) (value.Value, error) {
		return textOrNull(texts.Decrypt(args[0].Text, args[1].Text))
	})
	define("random_bytes", 1, 1, buildRandomBytes)
}

func hexDigest(digest hash.Hash, text string) string {
	_, _ = io.WriteString(digest, text) // A hash takes every write.
	return hex.EncodeToString(digest.Sum(nil))
}

func defineDigest(names string, start func() hash.Hash) {
	define(names, 1, 1, func(b *builder) plan.Expr {
		return b.scalar(spec{result: value.VarChar(2 * int64(start().Size())), form: b.name + "($1)", kernel: givesText(func(args []value.Value) string {
			return hexDigest(start(), args[0].Text)
		})}, b.take(asEncoded)...)
	})
}

func buildSHA2(b *builder) plan.Expr {
	taken := b.take(asEncoded, asInt)
	s := spec{result: value.VarChar(2 * sha512.Size), nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		if start, known := sha2Hashes[args[1].Int]; known {
			return value.OfText(hexDigest(start(), args[0].Text)), nil
		}
		return value.NullValue, b.warn(sqlerr.New(sqlerr.WrongParameters, "SHA2 takes a length of 224, 256, 384, 512 or 0"))
	}}
	if bits, known := constant(taken[1]); known && sha2Hashes[bits.Int] != nil {
		size := sha2Hashes[bits.Int]().Size()
		if s.result = value.VarChar(2 * int64(size)); size == sha256.Size {
			s.form = "sha256($1)"
		}
	}
	return b.scalar(s, taken...)
}

// defineDecoder registers a function from count strings to bytes, whose length depends on that of the first.
func defineDecoder(name string, count int, length func(int64) int64, compute func(*builder, []value.Value) (value.Value, error)) {
	define(name, count, count, func(b *builder) plan.Expr {
		taken := b.take(asEncoded)
		return b.scalar(spec{result: bytesType(length(encodedLength(taken[0]))), nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
			return compute(b, args)
		}}, taken...)
	})
}

func buildRandomBytes(b *builder) plan.Expr {
	const most = 1024
	return b.scalar(spec{result: bytesType(most), varies: plan.ByRow, kernel: func(args []value.Value) (value.Value, error) {
		if args[0].Int < 1 || args[0].Int > most {
			return value.NullValue, sqlerr.New(sqlerr.OutOfRange, "RANDOM_BYTES takes a length from 1 to %d", most)
		}
		random := make([]byte, args[0].Int)
		_, err := rand.Read(random)
		return value.OfText(string(random)), err
	}}, b.take(asInt)...)
}
