package duck

import (
	"github.com/apache/arrow-go/v18/arrow/decimal128"
	capi "github.com/duckdb/duckdb-go-bindings"

	"bourse/plan/value"
)

// valueReader reads a vector a row at a time. One of its slices is set.
type valueReader struct {
	vector   *vector
	integers []int64
	texts    []textSlot
	decimals []decimal128.Num
	doubles  []float64
	floats   []float32
}

func newValueReader(v *vector, l layout) valueReader {
	r := valueReader{vector: v}
	switch l.id {
	case capi.TypeVarchar, capi.TypeBlob:
		r.texts = slots[textSlot](v)
	case capi.TypeDecimal:
		r.decimals = readDecimals(v, l)
	case capi.TypeDouble:
		r.doubles = slots[float64](v)
	case capi.TypeFloat:
		r.floats = slots[float32](v)
	default:
		r.integers = readIntegers(v, l)
	}
	return r
}

func (r *valueReader) read(row int, into *value.Value) {
	switch {
	case r.vector.isNull(row):
		*into = value.NullValue
	case r.integers != nil:
		*into = value.OfInt(r.integers[row])
	case r.texts != nil:
		*into = value.OfText(r.texts[row].text())
	case r.decimals != nil:
		*into = value.OfDecimal(r.decimals[row])
	case r.doubles != nil:
		*into = value.OfFloat(r.doubles[row])
	default:
		*into = value.OfFloat(float64(r.floats[row]))
	}
}

// valueWriter fills a vector of a type's carrier a row at a time.
type valueWriter struct {
	vector *vector
	layout layout
	texts  *textWriter
	// integers and decimals wait for finish to narrow them.
	integers []int64
	decimals []decimal128.Num
}

func newValueWriter(v *vector, l layout) *valueWriter {
	w := &valueWriter{vector: v, layout: l}
	switch l.id {
	case capi.TypeVarchar, capi.TypeBlob:
		w.texts = newTextWriter(v)
	case capi.TypeDecimal:
		w.decimals = make([]decimal128.Num, v.rows)
	case capi.TypeDouble, capi.TypeFloat:
	default:
		w.integers = make([]int64, v.rows)
	}
	return w
}

func (w *valueWriter) write(row int, v *value.Value) error {
	switch {
	case v.Null:
		w.vector.setNull(row)
	case w.integers != nil:
		w.integers[row] = v.Int
	case w.texts != nil:
		return w.texts.setChecked(row, v.Text, w.layout)
	case w.decimals != nil:
		w.decimals[row] = v.Decimal
	case w.layout.id == capi.TypeDouble:
		slots[float64](w.vector)[row] = v.Float
	default:
		slots[float32](w.vector)[row] = float32(v.Float)
	}
	return nil
}

func (w *valueWriter) finish() error {
	switch {
	case w.integers != nil:
		return writeIntegers(w.vector, w.layout, w.integers)
	case w.decimals != nil:
		return writeDecimals(w.vector, w.layout.carrier(), w.decimals)
	default:
		return nil
	}
}

func (w *valueWriter) close() {
	if w.texts != nil {
		w.texts.close()
	}
}
