package client

import (
	"encoding/binary"
	"iter"
	"math"
)

// Cells is a run of cells in HBase's KeyValue codec. Each is, big-endian: its length (4), the key's length (4), the
// value's length (4), the row's length (2), row, the family's length (1), family, qualifier, timestamp (8), type (1)
// and value. The key is everything from the row's length to the type.
type Cells []byte

// Cell is a view of one of them.
type Cell struct {
	Family, Qualifier, Value []byte
	// Timestamp is the cell's version: milliseconds since 1970, unless its writer chose otherwise.
	Timestamp int64
	// Deletion marks a tombstone, of a version, a column or a family. Only a raw scan returns them.
	Deletion bool
}

const (
	keyStart = 12
	rowStart = keyStart + 2
	// keyTail is the timestamp and the type.
	keyTail = 9
	// serverTime asks the region server for its clock.
	serverTime = math.MaxInt64
	putType    = 4
)

// Append adds a cell to be written.
func (c Cells) Append(row, family, qualifier string, value []byte) Cells {
	key := 2 + len(row) + 1 + len(family) + len(qualifier) + keyTail
	c = binary.BigEndian.AppendUint32(c, uint32(8+key+len(value)))
	c = binary.BigEndian.AppendUint32(c, uint32(key))
	c = binary.BigEndian.AppendUint32(c, uint32(len(value)))
	c = append(binary.BigEndian.AppendUint16(c, uint16(len(row))), row...)
	c = append(append(c, byte(len(family))), family...)
	c = binary.BigEndian.AppendUint64(append(c, qualifier...), serverTime)
	return append(append(c, putType), value...)
}

// Row returns the row key of the first cell.
func (c Cells) Row() []byte { return c[rowStart : rowStart+int(binary.BigEndian.Uint16(c[keyStart:]))] }

// All yields the cells in order.
func (c Cells) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for rest := c; len(rest) > 0; {
			end, value := 4+int(binary.BigEndian.Uint32(rest)), keyStart+int(binary.BigEndian.Uint32(rest[4:]))
			family := rowStart + len(rest.Row()) + 1
			qualifier := family + int(rest[family-1])
			cell := Cell{
				Family: rest[family:qualifier], Qualifier: rest[qualifier : value-keyTail], Value: rest[value:end],
				Timestamp: int64(binary.BigEndian.Uint64(rest[value-keyTail:])), Deletion: rest[value-1] != putType,
			}
			if !yield(cell) {
				return
			}
			rest = rest[end:]
		}
	}
}

// cutCells takes count cells off a block from the network, and checks every length that Row and All rely on.
func cutCells(block []byte, count int) (cells Cells, rest []byte, err error) {
	rest = block
	for range count {
		if len(rest) < rowStart {
			return nil, nil, errBadAnswer
		}
		end, value := 4+int(binary.BigEndian.Uint32(rest)), keyStart+int(binary.BigEndian.Uint32(rest[4:]))
		family := rowStart + int(binary.BigEndian.Uint16(rest[keyStart:])) + 1
		if end > len(rest) || value > end || family > value || family+int(rest[family-1])+keyTail > value {
			return nil, nil, errBadAnswer
		}
		rest = rest[end:]
	}
	return block[:len(block)-len(rest)], rest, nil
}
