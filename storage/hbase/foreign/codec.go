// Package foreign reads and writes single values as other writers to HBase do: as text, as Java's Bytes, and as Phoenix.
package foreign

import (
	"errors"
	"unsafe"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// The encodings that a whole table may have. One column may also name a type of Phoenix's.
const (
	Text    = "text"
	Binary  = "binary"
	Phoenix = "phoenix"
)

// Order is what a value's bytes tell of the value.
type Order int

// Each order allows what those before it do.
const (
	// Opaque bytes must be decoded to be compared.
	Opaque Order = iota
	// Searchable bytes can be told for a value, and perhaps for a range.
	Searchable
	// Sorted bytes compare as their values do, and a value has one spelling.
	Sorted
)

// Codec converts between the values of one column and bytes. Values are not NULL, except where Decode says so.
type Codec interface {
	// Width is the bytes of every value in a key, or 0 if they vary.
	Width() int
	Order() Order
	// Decode returns a value whose text points into data.
	Decode(data []byte) (value.Value, error)
	Append(dst []byte, v value.Value) ([]byte, error)
	// Match returns extents that hold the bytes of every x for which "x op v" is true, if they can be told.
	Match(op string, v value.Value) ([]Extent, bool)
}

// Column is a column and its place.
type Column struct {
	storage.Field
	// InKey says that it is a part of the row key, and Padded that nothing but its length ends a CHAR there.
	InKey, Padded bool
}

// New returns the codec of a column in an encoding.
func New(encoding string, c Column) (Codec, error) {
	switch encoding {
	case Text:
		return newText(c), nil
	case Binary:
		return newJava(c)
	default:
		return newPhoenix(encoding, c)
	}
}

// isBoolean is true of BOOLEAN, which is TINYINT(1).
func (c *Column) isBoolean() bool {
	return c.Type.Kind == value.Int && c.Type.Size == 1 && c.Type.Length == 1
}

func (c *Column) store(v value.Value, from value.Type) (value.Value, error) {
	return value.Store(v, from, c.Type, c.Name)
}

// ErrRounded comes with a value that has fewer digits than its cell.
var ErrRounded = errors.New("rounded")

// storeRounding is store for a text, and tells of a cell that it rounds.
func (c *Column) storeRounding(text string) (value.Value, error) {
	if !c.InKey && (c.Type.IsNumber() || c.Type.IsTemporal()) {
		switch v, loss := value.Convert(value.OfText(text), value.LongText, c.Type); loss {
		case value.None:
			return v, nil
		case value.Rounded:
			return v, ErrRounded
		}
	}
	return c.store(value.OfText(text), value.LongText)
}

// storeExactly refuses to round, for a key would then not be found where its value says.
func (c *Column) storeExactly(text string) (value.Value, error) {
	v, loss := value.Convert(value.OfText(text), value.LongText, c.Type)
	switch loss {
	case value.None:
		return v, nil
	case value.Rounded:
		return value.NullValue, sqlerr.New(sqlerr.DataTooLong, "'%.80s' would be cut short in column '%s', which is %s", text, c.Name, c.Type)
	}
	return value.NullValue, value.StoreError(loss, value.OfText(text), value.LongText, c.Type, c.Name)
}

func (c *Column) undecodable(data []byte, what string) (value.Value, error) {
	return value.NullValue, sqlerr.New(sqlerr.WrongColumnValue, "0x%.40X (%d bytes) is not %s, for column '%s'", data, len(data), what, c.Name)
}

func (c *Column) unwritable(v value.Value, why string) ([]byte, error) {
	return nil, sqlerr.New(sqlerr.ColumnOutOfRange, "'%s' cannot be written to column '%s': %s", value.Excerpt(v, c.Type), c.Name, why)
}

func view(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
