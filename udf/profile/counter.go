package profile

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"strings"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/zeebo/xxh3"

	"bourse/plan/value"
	"bourse/storage"
)

// minSketch is the fewest hashes that a sketch may hold before it halves.
const minSketch = 1024

// counter sees every value of a column.
type counter struct {
	lock           sync.Mutex
	field          storage.Field
	textual        bool
	limit          int
	nulls, present int64
	clipped        bool
	least, most    extreme
	key            []byte

	// tallies has each spelling by its hash, and is nil once there are more than limit.
	tallies map[uint64]*tally
	// sketch has the identities that start with level zero bits, and so one in 2^level of the distinct values.
	sketch map[uint64]struct{}
	level  int
}

type extreme struct {
	value value.Value
	key   []byte
}

func newCounter(field storage.Field, limit int) *counter {
	none := extreme{value: value.NullValue}
	return &counter{
		field: field, textual: isTextual(&field.Type), limit: limit, least: none, most: none,
		tallies: map[uint64]*tally{}, sketch: map[uint64]struct{}{},
	}
}

func (c *counter) add(column arrow.Array, hashes []uint64) {
	c.lock.Lock()
	defer c.lock.Unlock()
	for row, hash := range hashes {
		if column.IsNull(row) {
			c.nulls++
			continue
		}
		c.present++
		if known := c.tallies[hash]; known != nil {
			known.rows++
			continue
		}
		v := storage.ValueAt(column, row)
		identity := c.observe(v, hash)
		if len(c.tallies) == c.limit {
			c.tallies = nil
		} else if c.tallies != nil {
			c.tallies[hash] = &tally{cell{clip(v), identity}, 1}
		}
	}
}

// observe notes what does not change when a value is repeated, and returns the value's identity.
func (c *counter) observe(v value.Value, identity uint64) uint64 {
	if c.textual {
		c.key = sortKey(c.key[:0], v, &c.field.Type)
		identity, c.clipped = xxh3.Hash(c.key), c.clipped || len(v.Text) > maxTextBytes
	}
	c.stretch(&c.least, v, -1)
	c.stretch(&c.most, v, +1)
	if identity <= math.MaxUint64>>c.level {
		c.sketch[identity] = struct{}{}
	}
	for len(c.sketch) > max(c.limit, minSketch) {
		c.level++
		maps.DeleteFunc(c.sketch, func(kept uint64, _ struct{}) bool { return kept > math.MaxUint64>>c.level })
	}
	return identity
}

func (c *counter) stretch(e *extreme, v value.Value, direction int) {
	var beyond int
	if c.textual {
		beyond = cmp.Or(direction*bytes.Compare(c.key, e.key), strings.Compare(e.value.Text, v.Text))
	} else {
		beyond = direction * value.Compare(v, e.value, c.field.Type)
	}
	if beyond > 0 || e.value.Null {
		v.Text = strings.Clone(v.Text)
		e.value, e.key = v, append(e.key[:0], c.key...)
	}
}

// column puts the counts together with the sample, whose rows have this column at the given position.
func (c *counter) column(sample [][]cell, position int) *Column {
	column := &Column{
		Field: c.field, Nulls: c.nulls, Present: c.present, Min: clip(c.least.value), Max: clip(c.most.value), Clipped: c.clipped,
		Exact: c.tallies != nil, Sample: make([]value.Value, len(sample)), GroupOf: make([]int, len(sample)),
	}
	var tallies []tally
	for _, row := range sample {
		if !row[position].value.Null {
			tallies = append(tallies, tally{row[position], 1})
		}
	}
	groups, positions := merge(tallies, &c.field.Type)
	for r, row := range sample {
		column.Sample[r], column.GroupOf[r] = row[position].value, len(groups)
		if !row[position].value.Null {
			column.GroupOf[r] = positions[row[position].identity]
		}
	}
	column.Groups, column.Frequencies = groups, groups
	column.Distinct = min(max(int64(len(c.sketch))<<c.level, int64(len(groups))), c.present)
	if column.Exact {
		tallies = tallies[:0]
		for _, one := range c.tallies {
			tallies = append(tallies, *one)
		}
		column.Frequencies, _ = merge(tallies, &c.field.Type)
		column.Distinct = int64(len(column.Frequencies))
	}
	return column
}
