package profile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/zeebo/xxh3"

	"bourse/plan/value"
	"bourse/storage"
)

const (
	// maxTextBytes is as much of a text as is kept.
	maxTextBytes = 200
	// golden is odd and has no pattern in its bits, so its multiples differ widely.
	golden = 0x9e3779b97f4a7c15
)

// mix is SplitMix64's finalizer, which maps distinct words to distinct words.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// hashValue hashes a value's own bytes.
func hashValue(v value.Value) uint64 {
	switch {
	case v.Null:
		return golden
	case v.Text != "":
		return xxh3.HashString(v.Text)
	case v.Float != 0:
		return mix(math.Float64bits(v.Float))
	default:
		return mix(uint64(v.Int) + v.Decimal.LowBits() + mix(uint64(v.Decimal.HighBits())+golden))
	}
}

// hashRows returns a hash of each row, and shows those of each column's values to inspect.
func hashRows(batch arrow.RecordBatch, inspect func(column int, hashes []uint64)) []uint64 {
	rows, values := make([]uint64, batch.NumRows()), make([]uint64, batch.NumRows())
	for c, column := range batch.Columns() {
		for r := range rows {
			values[r] = hashValue(storage.ValueAt(column, r))
			rows[r] = mix(rows[r] + values[r])
		}
		if inspect != nil {
			inspect(c, values)
		}
	}
	return rows
}

// cell is a value that outlives its batch.
type cell struct {
	value value.Value
	// identity is the same for values that compare as equal, and covers all of a text that was clipped.
	identity uint64
}

// sortKey appends the bytes by which a text is ordered. Other values have none.
func sortKey(dst []byte, v value.Value, t *value.Type) []byte {
	if t.IsText() {
		return t.Collation.AppendKey(dst, v.Text)
	}
	return append(dst, v.Text...)
}

func isTextual(t *value.Type) bool { return t.IsString() || t.IsText() || t.Kind == value.JSON }

func newCell(v value.Value, t *value.Type) cell {
	if v.Null || !isTextual(t) {
		return cell{v, hashValue(v)}
	}
	return cell{clip(v), xxh3.Hash(sortKey(nil, v, t))}
}

func clip(v value.Value) value.Value {
	if len(v.Text) > maxTextBytes {
		return value.OfText(strings.ToValidUTF8(v.Text[:maxTextBytes], "") + "…")
	}
	v.Text = strings.Clone(v.Text)
	return v
}

// tally is the rows that have a cell.
type tally struct {
	cell
	rows int64
}

// merge adds up the tallies of equal values, each under its least spelling, and sorts them.
func merge(tallies []tally, t *value.Type) (merged []Frequency, positions map[uint64]int) {
	type group struct {
		tally
		key string
	}
	var groups []*group
	found := map[uint64]*group{}
	for _, one := range tallies {
		g := found[one.identity]
		if g == nil {
			g = &group{tally: tally{cell: one.cell}}
			groups, found[one.identity] = append(groups, g), g
		}
		g.rows, g.value.Text = g.rows+one.rows, min(g.value.Text, one.value.Text)
	}
	compare := func(a, b *group) int { return value.Compare(a.value, b.value, *t) }
	if isTextual(t) {
		for _, g := range groups {
			g.key = string(sortKey(nil, g.value, t))
		}
		compare = func(a, b *group) int {
			return cmp.Or(strings.Compare(a.key, b.key), cmp.Compare(a.identity, b.identity))
		}
	}
	slices.SortFunc(groups, compare)
	merged, positions = make([]Frequency, len(groups)), make(map[uint64]int, len(groups))
	for i, g := range groups {
		merged[i], positions[g.identity] = Frequency{g.value, g.rows}, i
	}
	return merged, positions
}
