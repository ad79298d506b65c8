package foreign

import (
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
)

// FirstColumnNumber is the first that Phoenix gives out. Those below it are reserved.
const FirstColumnNumber = 11

const (
	reservedBytes = 4
	saltFactor    = 31
)

// newPhoenix returns the codec of the type that is named, or, for the name phoenix, of the one that suits the column.
func newPhoenix(name string, c Column) (Codec, error) {
	t, s := c.Type, flipped
	base, isUnsigned := strings.CutPrefix(name, "unsigned_")
	if isUnsigned || t.Unsigned {
		s = positive
	}
	plain := name == Phoenix
	switch {
	case plain && c.isBoolean():
		return &boolean{Column: c, phoenix: true}, nil
	case plain && t.Kind == value.Int:
		return newInteger(c, s, "a Phoenix"), nil
	case plain && t.IsFloat(), base == "float" && t.Kind == value.Float, base == "double" && t.Kind == value.Double:
		return newFloat(c, s), nil
	case (plain || name == "decimal") && t.Kind == value.Decimal:
		return &centesimal{c}, nil
	case name == "decimal" && t.Kind == value.Text:
		return &numeral{spelled{c}}, nil
	case plain && t.IsTemporal():
		nanos := t.Kind == value.Timestamp || t.Kind == value.DateTime && t.Scale > 3
		return &moment{Column: c, millis: word{dateBytes, s}, nanos: nanos, phoenix: true}, nil
	case (base == "date" || base == "time") && t.IsTemporal(), base == "timestamp" && (t.IsTemporal() || t.Equal(value.BigInt)):
		return &moment{Column: c, millis: word{dateBytes, s}, nanos: base == "timestamp", phoenix: true}, nil
	case plain && (t.Kind == value.Text || t.Kind == value.Binary):
		return &characters{Column: c, phoenix: true}, nil
	case plain && (t.Kind == value.Enum || t.Kind == value.Set):
		return &spelled{c}, nil
	case plain && t.Kind == value.JSON:
		return nil, sqlerr.Unsupported("Phoenix's ARRAY, JSON and BSON types, for column '%s'", c.Name)
	default:
		return nil, sqlerr.Unsupported("the HBase encoding '%.80s' for column '%s', which is %s", name, c.Name, t)
	}
}

// Salt returns the byte that Phoenix puts before a key.
func Salt(key []byte, buckets int) byte {
	hash := int32(1)
	for _, b := range key {
		hash = saltFactor*hash + int32(int8(b))
	}
	bucket := hash % int32(buckets)
	return byte(max(bucket, -bucket))
}

// Qualifier returns the name of a column's cell under COLUMN_ENCODED_BYTES from 1 to 4.
func Qualifier(number, encodedBytes int) string {
	switch {
	case number < FirstColumnNumber:
		return string(appendBits(nil, uint64(number), reservedBytes))
	case encodedBytes <= 2:
		return string(word{encodedBytes, flipped}.append(nil, int64(number)))
	default:
		return string(appendBits(nil, uint64(number), encodedBytes))
	}
}
