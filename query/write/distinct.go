package write

import (
	"context"
	"hash/maphash"
	"math/bits"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
)

// mostHashedRows keeps the table of hashes within 32 MB.
const mostHashedRows = 1<<21 - 1

// mayRepeat reports false if the keys of rows all have different hashes, which is far quicker to see than grouping them.
func (k *key) mayRepeat(ctx context.Context, rows storage.Source) (repeats bool, _ error) {
	if rows.Rows > mostHashedRows {
		return true, nil
	}
	seen, seed := make(hashSet, 2<<bits.Len64(uint64(rows.Rows))), maphash.MakeSeed()
	row := make([]value.Value, len(k.table.Columns))
	var encoded []byte
	var hashes []uint64
	err := rows.Each(ctx, func(batch arrow.RecordBatch) error {
		hashes = hashes[:0]
		for i := 0; i < int(batch.NumRows()) && !repeats; i++ {
			for _, part := range k.Parts {
				row[part.Column] = storage.ValueAt(batch.Column(part.Column), i)
			}
			var known bool
			if encoded, known = k.appendOf(encoded[:0], row); known {
				hashes = append(hashes, maphash.Bytes(seed, encoded))
			}
		}
		// In a loop of their own, the look-ups wait for memory together.
		for _, hash := range hashes {
			repeats = !seen.add(hash) || repeats
		}
		return nil
	})
	return repeats, err
}

// hashSet has a power of two of places, more than it is given hashes. A free one holds 0.
type hashSet []uint64

// add reports whether hash is new.
func (s hashSet) add(hash uint64) bool {
	hash |= 1 << 63
	for at, last := hash, uint64(len(s)-1); ; at++ {
		switch s[at&last] {
		case hash:
			return false
		case 0:
			s[at&last] = hash
			return true
		}
	}
}
