package hbase

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/guess"
)

// usualKeyLength is the least length that a text or binary key part is given.
const usualKeyLength = 255

// addKey proposes the key. A text key stays text even if it is all digits, as only then do its values sort as its bytes.
func (p *proposer) addKey() {
	keys := make([][]byte, len(p.rows))
	for i, row := range p.rows {
		keys[i] = row.Row()
	}
	if p.fromPhoenix {
		p.addPhoenixKey(keys)
		return
	}
	if !slices.ContainsFunc(keys, isBinary) {
		p.addKeyPart(keyType(value.Text, keys), "")
	} else if reading := p.guess("key", keys); reading.Type.Kind == value.Int && reading.Type.Size >= 4 && reading.Encoding == guess.Java {
		p.addKeyPart(reading.Type, reading.Encoding)
		p.doubt("The type of the key is a guess from binary bytes")
	} else {
		p.addKeyPart(keyType(value.Binary, keys), "")
	}
}

func (p *proposer) addKeyPart(t value.Type, encoding guess.Encoding) {
	p.Key = append(p.Key, KeyPart{Field: len(p.Fields)})
	p.add(t, ":key"+string(encoding), "row_key", fmt.Sprint("row_key_", len(p.Key)))
	p.Fields[len(p.Fields)-1].NotNull = true
}

func keyType(kind value.Kind, parts [][]byte) value.Type {
	t := value.Type{Kind: kind, Length: usualKeyLength}
	for _, part := range parts {
		t.Length = max(t.Length, int64(len(part)+len(part)/2))
	}
	if kind == value.Text {
		t.Collation = collation.Bytes
	}
	return t
}

// addPhoenixKey takes off the salt and each leading text, and guesses at the rest as one part.
func (p *proposer) addPhoenixKey(keys [][]byte) {
	if buckets := p.phoenixBuckets(); buckets > 0 {
		p.options = append(p.options, fmt.Sprint("salt=", buckets))
		for i := range keys {
			keys[i] = keys[i][1:]
		}
	}
	for {
		texts, rests := make([][]byte, len(keys)), make([][]byte, len(keys))
		for i, key := range keys {
			texts[i], rests[i], _ = bytes.Cut(key, []byte{0})
		}
		isEmpty := func(part []byte) bool { return len(part) == 0 }
		if slices.ContainsFunc(texts, isBinary) || slices.ContainsFunc(texts, isEmpty) || slices.ContainsFunc(rests, isEmpty) {
			break
		}
		p.addKeyPart(keyType(value.Text, texts), "")
		keys = rests
	}
	switch reading := p.guess("", keys); {
	case !slices.ContainsFunc(keys, isBinary):
		p.addKeyPart(keyType(value.Text, keys), "")
	case reading.Encoding == guess.Phoenix && (reading.Type.Kind == value.Int && reading.Type.Size >= 4 || reading.Type.Scale == 3 && reading.Type.HasDate()):
		p.addKeyPart(reading.Type, "")
	default:
		p.addKeyPart(keyType(value.Binary, keys), "")
	}
}

// phoenixBuckets returns the least SALT_BUCKETS that gives every sampled key its first byte, or 0.
func (p *proposer) phoenixBuckets() int {
	for buckets := 2; buckets <= maxBuckets; buckets++ {
		connection := p.namespace.Connection(p.Name, "encoding=phoenix", "columns=:key", fmt.Sprint("salt=", buckets))
		table, err := p.clusters.Table(Definition{Connection: connection, Fields: []storage.Field{cellFields[cellRow]}, Key: cellKey[:1]})
		// A few keys may fit a few buckets by chance.
		const leastOdds = 100
		salted := err == nil && math.Pow(float64(buckets), float64(len(p.rows))) >= leastOdds
		for i := 0; salted && i < len(p.rows); i++ {
			key, err := table.layout.encodeKey([]value.Value{value.OfText(string(p.rows[i].Row()[1:]))})
			salted = err == nil && key == string(p.rows[i].Row())
		}
		if salted {
			return buckets
		}
	}
	return 0
}
