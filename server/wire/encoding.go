package wire

import (
	"bytes"
	"encoding/binary"

	"bourse/sqlerr"
)

var little = binary.LittleEndian

// maxShortLength is the greatest length that is encoded in one byte.
const maxShortLength = 250

// AppendLength appends a length-encoded integer.
func AppendLength(dst []byte, n uint64) []byte {
	switch {
	case n <= maxShortLength:
		return append(dst, byte(n))
	case n < 1<<16:
		return append(dst, 0xfc, byte(n), byte(n>>8))
	case n < 1<<24:
		return append(dst, 0xfd, byte(n), byte(n>>8), byte(n>>16))
	default:
		return little.AppendUint64(append(dst, 0xfe), n)
	}
}

// AppendString appends a length-encoded string.
func AppendString[Text string | []byte](dst []byte, text Text) []byte {
	return append(AppendLength(dst, uint64(len(text))), text...)
}

func appendTerminated[Text string | []byte](dst []byte, text Text) []byte {
	return append(append(dst, text...), 0)
}

// Reader takes fields off the front of a packet. Past its end it gives zeros, and Err reports it.
type Reader struct {
	data  []byte
	short bool
}

// NewReader returns a reader at the start of packet.
func NewReader(packet []byte) *Reader { return &Reader{data: packet} }

// Err returns an error if the packet ended inside a field.
func (r *Reader) Err() error {
	if r.short {
		return sqlerr.New(sqlerr.MalformedPacket, "The packet is malformed")
	}
	return nil
}

// More reports whether anything is left.
func (r *Reader) More() bool { return len(r.data) > 0 }

// Bytes takes n bytes.
func (r *Reader) Bytes(n uint64) []byte {
	if n > uint64(len(r.data)) {
		r.data, r.short = nil, true
		return nil
	}
	field := r.data[:n:n]
	r.data = r.data[n:]
	return field
}

// Rest takes all that is left.
func (r *Reader) Rest() []byte { return r.Bytes(uint64(len(r.data))) }

// Uint takes an integer of size bytes.
func (r *Reader) Uint(size int) uint64 {
	var n uint64
	for i, b := range r.Bytes(uint64(size)) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

// Length takes a length-encoded integer.
func (r *Reader) Length() uint64 {
	switch first := r.Uint(1); first {
	case 0xfc:
		return r.Uint(2)
	case 0xfd:
		return r.Uint(3)
	case 0xfe:
		return r.Uint(8)
	default:
		return first
	}
}

// Counted takes a length-encoded string.
func (r *Reader) Counted() []byte { return r.Bytes(r.Length()) }

// Terminated takes a string up to a zero byte or the end.
func (r *Reader) Terminated() []byte {
	field, rest, _ := bytes.Cut(r.data, []byte{0})
	r.data = rest
	return field
}
