package write

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/storage"
)

// reserve says how many numbers a statement takes at a time. A positive one is its count of rows. What is taken and
// not used is lost, as in InnoDB.
type reserve int

const (
	// bulk takes one, then two, then four, up to maxReserve.
	bulk reserve = 0
	// gapless takes one at a time.
	gapless reserve = -1

	maxReserve = 1<<16 - 1
)

// numbering hands out one statement's AUTO_INCREMENT values.
type numbering struct {
	counter     *atomic.Uint64
	position    int
	field       storage.Field
	greatest    uint64
	zeroIsValue bool
	reserve     reserve

	// next to end are reserved, for the rows that are left of the latest of reservations.
	next, end, left uint64
	reservations    int
	// before is next as it was before the latest row, whose number generated is, or 0 if it brought its own.
	before, generated uint64
	// highest is the greatest number in a row that was stored, and first the first such that was generated.
	highest, first uint64
	// latest is the number of the latest row.
	latest uint64
	// mayRepeat is set once a generated number may be one that a row already has.
	mayRepeat bool
}

// numbering returns nil if the table has no AUTO_INCREMENT column.
func (t *target) numbering(ctx context.Context, r reserve) (*numbering, error) {
	counter, err := t.Statement.AutoIncrement(ctx, t.table)
	if counter == nil {
		return nil, err
	}
	n := &numbering{counter: counter, position: t.table.AutoIncrementColumn(), reserve: r}
	n.field, n.zeroIsValue = t.table.Fields()[n.position], t.Builtins.Mode.Has(builtin.NoAutoValueOnZero)
	_, n.greatest = n.field.Type.IntRange()
	return n, nil
}

func (n *numbering) isAskedBy(v value.Value) bool { return v.Null || v.Int == 0 && !n.zeroIsValue }

func (n *numbering) isPositive(v value.Value) bool {
	return !v.Null && (v.Int > 0 || v.Int < 0 && n.field.Type.Unsigned)
}

// number returns the number of a row that brought v. Either accept or reject must follow.
func (n *numbering) number(v value.Value) value.Value {
	n.before, n.generated = n.next, 0
	switch {
	case n.isAskedBy(v):
		if n.next == 0 || n.next > n.end {
			n.take()
		}
		// At the end of its type's range MySQL gives the last number again, and the key refuses it.
		n.generated = min(n.next, n.greatest)
		n.mayRepeat = n.mayRepeat || n.generated == n.greatest
		n.next, v = plus(n.next, 1), value.OfInt(int64(n.generated))
	case n.next > 0 && n.isPositive(v):
		n.next = max(n.next, plus(uint64(v.Int), 1))
	}
	n.left, n.latest = max(n.left, 1)-1, uint64(v.Int)
	return v
}

func (n *numbering) take() {
	switch {
	case n.left > 0:
	case n.reserve == gapless:
		n.left = 1
	case n.reserve > 0 && n.reservations == 0:
		n.left = uint64(n.reserve)
	default:
		n.left = min(uint64(1)<<min(n.reservations, 16), maxReserve)
	}
	n.reservations++
	n.next = max(n.next, plus(max(n.counter.Load(), n.highest), 1))
	n.end = plus(n.next, n.left-1)
	n.counter.Store(min(n.end, n.greatest))
}

// accept notes that a row with the number v is to be stored.
func (n *numbering) accept(v value.Value) {
	if n.isPositive(v) {
		n.highest = max(n.highest, uint64(v.Int))
	}
	if n.first == 0 {
		n.first = n.generated
	}
}

// reject leaves the latest row's number to the next row.
func (n *numbering) reject() {
	if n.next = n.before; n.before == 0 {
		n.next = n.generated
	}
	n.generated = 0
}

// commit moves the counter past the numbers that rows brought, once they are sure to be written.
func (n *numbering) commit() {
	if n != nil {
		n.counter.Store(max(n.counter.Load(), n.highest))
	}
}

// fill numbers and accepts every row of a batch.
func (n *numbering) fill(batch arrow.RecordBatch) (arrow.RecordBatch, error) {
	columns := slices.Clone(batch.Columns())
	given := columns[n.position]
	columns[n.position] = newArray(n.field, given.Len(), func(row int) value.Value {
		v := n.number(storage.ValueAt(given, row))
		n.accept(v)
		n.mayRepeat = n.mayRepeat || n.generated == 0
		return v
	})
	return array.NewRecordBatch(batch.Schema(), columns, batch.NumRows()), nil
}

// plus adds, and stops at the greatest number.
func plus(a, b uint64) uint64 {
	if sum, carry := bits.Add64(a, b, 0); carry == 0 {
		return sum
	}
	return math.MaxUint64
}
