package query

import (
	"encoding/binary"
	"math"

	"bourse/plan/value"
)

// netOf cancels the rows that are on both sides, byte for byte.
func netOf(added, removed [][]value.Value) (inserted, deleted [][]value.Value) {
	if len(added) == 0 || len(removed) == 0 {
		return added, removed
	}
	unmatched := map[string]int{}
	for _, row := range removed {
		unmatched[rowKey(row)]++
	}
	for _, row := range added {
		if key := rowKey(row); unmatched[key] > 0 {
			unmatched[key]--
		} else {
			inserted = append(inserted, row)
		}
	}
	for _, row := range removed {
		if key := rowKey(row); unmatched[key] > 0 {
			unmatched[key]--
			deleted = append(deleted, row)
		}
	}
	return inserted, deleted
}

func rowKey(row []value.Value) string {
	var key []byte
	for _, v := range row {
		if v.Null {
			key = append(key, 0)
			continue
		}
		for _, part := range []uint64{1, uint64(v.Int), math.Float64bits(v.Float), v.Decimal.LowBits(), uint64(v.Decimal.HighBits()), uint64(len(v.Text))} {
			key = binary.AppendUvarint(key, part)
		}
		key = append(key, v.Text...)
	}
	return string(key)
}
