package hbase

import (
	"bytes"
	"hash/crc32"
	"math"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// A text part ends in textEnd, and a zero byte within it becomes escapedZero. So no part is the start of another,
// and keys sort part by part.
var (
	textEnd     = []byte{0x00, 0x01}
	escapedZero = []byte{0x00, 0xFF}
)

// rowKey makes the keys of Bourse's own tables: a salt byte, then each part, inverted if it descends. The salt comes
// from the first part alone, so that the rows of one account are one range.
type rowKey struct {
	fields  []storage.Field
	key     []KeyPart
	buckets int
}

func (k *rowKey) parts() []KeyPart { return k.key }

func (k *rowKey) prefixes(first string, known bool) []string {
	if known {
		return []string{string([]byte{k.salt([]byte(first))})}
	}
	return append([]string{"\x00"}, k.splits()...)
}

// splits returns the start of every bucket but the first.
func (k *rowKey) splits() []string {
	var starts []string
	for bucket := 1; bucket < k.buckets; bucket++ {
		starts = append(starts, string([]byte{byte(bucket)}))
	}
	return starts
}

func (k *rowKey) salt(first []byte) byte { return byte(crc32.ChecksumIEEE(first) % uint32(k.buckets)) }

// encode returns the key of a row of all the fields.
func (k *rowKey) encode(row []value.Value) (string, error) {
	key, err := k.append(nil, row)
	return string(key), err
}

func (k *rowKey) append(dst []byte, row []value.Value) ([]byte, error) {
	start := len(dst)
	dst = append(dst, 0)
	for i, part := range k.key {
		if row[part.Field].Null {
			return nil, sqlerr.New(sqlerr.NullInRequired, "Column '%s' cannot be null", k.fields[part.Field].Name)
		}
		if dst = k.appendPart(dst, part, row[part.Field]); i == 0 {
			dst[start] = k.salt(dst[start+1:])
		}
	}
	return dst, checkKeyLength(len(dst) - start)
}

func checkKeyLength(length int) error {
	if length > client.MaxKeyBytes {
		return sqlerr.New(sqlerr.KeyTooLong, "The row key takes %d bytes, and the most is %d", length, client.MaxKeyBytes)
	}
	return nil
}

func (k *rowKey) appendPart(dst []byte, part KeyPart, v value.Value) []byte {
	start, t := len(dst), &k.fields[part.Field].Type
	switch {
	case t.Kind == value.Binary:
		dst = appendTerminated(dst, []byte(v.Text))
	case t.IsText():
		// The escaped weights are built behind the plain ones, and moved over them.
		weights := t.Collation.AppendKey(dst, v.Text)
		dst = appendTerminated(weights, weights[start:])
		dst = append(dst[:start], dst[len(weights):]...)
	case v.Float == 0:
		v.Float = 0 // -0 is the same key as 0.
		fallthrough
	default:
		dst = appendFixed(dst, v, t)
	}
	if part.Descending {
		for i := start; i < len(dst); i++ {
			dst[i] = ^dst[i]
		}
	}
	return dst
}

func appendTerminated(dst, text []byte) []byte {
	for _, b := range text {
		if b == 0 {
			dst = append(dst, escapedZero...)
		} else {
			dst = append(dst, b)
		}
	}
	return append(dst, textEnd...)
}

var invertedTextEnd = []byte{^textEnd[0], ^textEnd[1]}

// decode sets the key's fields in a row of all the fields, except for texts, which only their cells hold.
func (k *rowKey) decode(key []byte, row []value.Value) (ok bool) {
	rest := key[min(1, len(key)):]
	for _, part := range k.key {
		t, end, mask := &k.fields[part.Field].Type, textEnd, uint64(0)
		if part.Descending {
			end, mask = invertedTextEnd, math.MaxUint64
		}
		if width := fixedWidth(t); width == 0 {
			if _, rest, ok = bytes.Cut(rest, end); !ok {
				return false
			}
		} else if len(rest) >= width {
			row[part.Field], rest = readFixed(rest, t, mask), rest[width:]
		} else {
			return false
		}
	}
	return len(rest) == 0
}
