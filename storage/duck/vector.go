package duck

import (
	"encoding/binary"
	"sync"
	"unsafe"

	capi "github.com/duckdb/duckdb-go-bindings"
)

// vectorRows is the most rows that a vector holds.
var vectorRows = int(capi.VectorSize())

// vector is a flat column in DuckDB's memory, which is valid only during one callback or until its chunk is freed.
// The slot of a NULL holds garbage.
type vector struct {
	handle capi.Vector
	rows   int
	data   unsafe.Pointer
	// validity has a set bit for each row that is not NULL, as in Arrow. It is nil if none is NULL.
	validity []byte
}

func openVector(handle capi.Vector, rows int) *vector {
	v := &vector{handle: handle, rows: rows, data: capi.VectorGetData(handle)}
	v.findValidity()
	return v
}

func columnOf(chunk capi.DataChunk, column int) *vector {
	return openVector(capi.DataChunkGetVector(chunk, capi.IdxT(column)), int(capi.DataChunkGetSize(chunk)))
}

func (v *vector) findValidity() {
	if mask := capi.VectorGetValidity(v.handle); mask != nil {
		v.validity = unsafe.Slice((*byte)(mask), (v.rows+7)/8)
	}
}

func (v *vector) isNull(row int) bool {
	return v.validity != nil && v.validity[row>>3]&(1<<(row&7)) == 0
}

func (v *vector) writableValidity() []byte {
	if v.validity == nil {
		capi.VectorEnsureValidityWritable(v.handle)
		v.findValidity()
	}
	return v.validity
}

func (v *vector) setNull(row int) { v.writableValidity()[row>>3] &^= 1 << (row & 7) }

// takeNulls makes v NULL wherever other is.
func (v *vector) takeNulls(other *vector) {
	for at, valid := range other.validity {
		v.writableValidity()[at] &= valid
	}
}

func slots[T any](v *vector) []T { return unsafe.Slice((*T)(v.data), v.rows) }

// inlineBytes is the longest text that lies in its slot, padded with zeros.
const inlineBytes = 12

// textSlot is DuckDB's string_t: a length, then the text or else its first four bytes and its address.
type textSlot struct {
	length  uint32
	prefix  [4]byte
	address uint64
}

func (t *textSlot) inline() *[inlineBytes]byte {
	return (*[inlineBytes]byte)(unsafe.Pointer(&t.prefix))
}

// setShort takes the first length bytes, without a call.
func (t *textSlot) setShort(bytes *[inlineBytes]byte, length int) {
	t.length = uint32(length)
	binary.LittleEndian.PutUint64(t.inline()[:], binary.LittleEndian.Uint64(bytes[:])&(1<<(8*uint(length))-1))
	binary.LittleEndian.PutUint32(t.inline()[8:], binary.LittleEndian.Uint32(bytes[8:])&(1<<(8*uint(max(length-8, 0)))-1))
}

// text points into DuckDB's memory.
func (t *textSlot) text() string {
	if t.length <= inlineBytes {
		return unsafe.String(&t.prefix[0], t.length)
	}
	return unsafe.String(*(**byte)(unsafe.Pointer(&t.address)), t.length)
}

// flushBytes bounds the texts that a textWriter gathers.
const flushBytes = 1 << 20

// textWriter fills a vector of texts. It gathers the long ones, so that one call hands DuckDB all of them.
type textWriter struct {
	vector *vector
	slots  []textSlot
	// gathered holds the long texts of the waiting rows, whose slots have offsets into it for now.
	gathered []byte
	waiting  []int
}

var textWriters = sync.Pool{New: func() any { return new(textWriter) }}

// newTextWriter returns a writer that must be closed before DuckDB reads the vector.
func newTextWriter(v *vector) *textWriter {
	w := textWriters.Get().(*textWriter)
	w.vector, w.slots = v, slots[textSlot](v)
	clear(w.slots)
	return w
}

func (w *textWriter) set(row int, s string) {
	if len(s) <= inlineBytes {
		w.slots[row].length = uint32(len(s))
		copy(w.slots[row].inline()[:], s)
		return
	}
	w.setAppended(row, append(w.gathered, s...))
}

// setAppended sets a row to the text that was appended to w.gathered, giving extended.
func (w *textWriter) setAppended(row int, extended []byte) {
	start, slot := len(w.gathered), &w.slots[row]
	text := extended[start:]
	slot.length = uint32(len(text))
	if len(text) <= inlineBytes {
		copy(slot.inline()[:], text)
		w.gathered = extended[:start]
		return
	}
	slot.prefix, slot.address = [4]byte(text), uint64(start)
	w.gathered, w.waiting = extended, append(w.waiting, row)
	if len(extended) >= flushBytes {
		w.flush()
	}
}

// flush stores all the gathered bytes as one row's text, to learn where DuckDB put them, and points the rows there.
func (w *textWriter) flush() {
	if len(w.waiting) == 0 {
		return
	}
	first := w.waiting[0]
	saved := w.slots[first]
	capi.UnsafeVectorAssignStringElementLen(w.vector.handle, capi.IdxT(first), w.gathered)
	base := w.slots[first].address
	w.slots[first] = saved
	for _, row := range w.waiting {
		w.slots[row].address += base
	}
	w.gathered, w.waiting = w.gathered[:0], w.waiting[:0]
}

func (w *textWriter) close() {
	w.flush()
	w.vector, w.slots = nil, nil
	textWriters.Put(w)
}

// hash mixes a slot's bytes, which are equal for equal short texts and for the rows of one dictionary entry.
func (t *textSlot) hash() uint64 {
	const odd = 0x9E3779B97F4A7C15
	return ((uint64(binary.LittleEndian.Uint32(t.prefix[:]))<<32|uint64(t.length))*odd>>7 ^ t.address) * odd
}
