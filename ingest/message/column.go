package message

import (
	"encoding/binary"
	"math"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"bourse/plan/value"
	"bourse/storage"
)

// column fills the buffers of an Arrow array. Unlike Arrow's builders, it can take rows back, and costs one append
// for a value.
type column struct {
	field storage.Field
	arrow arrow.DataType
	// slots has width bytes for each row. For a string, they follow a zero and say where it ends in text.
	slots    []byte
	width    int
	isString bool
	text     []byte
	nulls    []int
	plain    plainReader
}

func newColumn(field storage.Field, pointIsDecimal bool) *column {
	c := &column{field: field, arrow: storage.ArrowType(field.Type), width: arrow.Int32SizeBytes, isString: true}
	if fixed, ok := c.arrow.(arrow.FixedWidthDataType); ok {
		c.width, c.isString = fixed.Bytes(), false
	}
	c.plain = plainReaderOf(field.Type, pointIsDecimal)
	c.reset()
	return c
}

// reset starts new buffers, as large as the last, with room for texts that are a little longer.
func (c *column) reset() {
	c.slots, c.text, c.nulls = make([]byte, 0, len(c.slots)), make([]byte, 0, len(c.text)+len(c.text)/8), c.nulls[:0]
	if c.isString {
		c.add32(0)
	}
}

func (c *column) add32(bits uint32) { c.slots = binary.LittleEndian.AppendUint32(c.slots, bits) }

func (c *column) add64(bits uint64) { c.slots = binary.LittleEndian.AppendUint64(c.slots, bits) }

func (c *column) addText(text string) {
	c.text = append(c.text, text...)
	c.add32(uint32(len(c.text)))
}

func (c *column) add(row int, v value.Value) {
	if v.Null {
		c.nulls = append(c.nulls, row)
	}
	switch c.arrow.ID() {
	case arrow.STRING, arrow.BINARY:
		c.addText(v.Text)
	case arrow.DECIMAL128:
		c.add64(v.Decimal.LowBits())
		c.add64(uint64(v.Decimal.HighBits()))
	case arrow.FLOAT32:
		c.add32(math.Float32bits(float32(v.Float)))
	case arrow.FLOAT64:
		c.add64(math.Float64bits(v.Float))
	case arrow.DATE32:
		c.add32(uint32(v.Int))
	default:
		c.add64(uint64(v.Int))
	}
}

// truncate keeps the first rows.
func (c *column) truncate(rows int) {
	for len(c.nulls) > 0 && c.nulls[len(c.nulls)-1] >= rows {
		c.nulls = c.nulls[:len(c.nulls)-1]
	}
	end := rows * c.width
	if c.isString {
		c.text, end = c.text[:binary.LittleEndian.Uint32(c.slots[end:])], end+c.width
	}
	c.slots = c.slots[:end]
}

// take returns the rows, and empties the column.
func (c *column) take(rows int) arrow.Array {
	buffers := []*memory.Buffer{nil, memory.NewBufferBytes(c.slots)}
	if c.isString {
		buffers = append(buffers, memory.NewBufferBytes(c.text))
	}
	if len(c.nulls) > 0 {
		valid := make([]byte, bitutil.BytesForBits(int64(rows)))
		bitutil.SetBitsTo(valid, 0, int64(rows), true)
		for _, row := range c.nulls {
			bitutil.ClearBit(valid, row)
		}
		buffers[0] = memory.NewBufferBytes(valid)
	}
	defer c.reset()
	return array.MakeFromData(array.NewData(c.arrow, rows, buffers, nil, len(c.nulls), 0))
}
