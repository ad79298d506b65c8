package wire

import (
	"math"
	"strings"
	"unicode/utf8"

	"bourse/plan/value"
	"bourse/storage"
)

// Column is one column of a result, with the table's column that it shows, if any.
type Column struct {
	storage.Field
	Database, Table, Alias, Column string
	PrimaryKey, AutoIncrement      bool
}

const (
	flagNotNull       = 1 << 0
	flagPrimaryKey    = 1 << 1
	flagBlob          = 1 << 4
	flagUnsigned      = 1 << 5
	flagZeroFill      = 1 << 6
	flagBinary        = 1 << 7
	flagEnum          = 1 << 8
	flagAutoIncrement = 1 << 9
	flagSet           = 1 << 11
	flagPartOfKey     = 1 << 14

	// anyDecimals stands for a number of decimals that is not fixed.
	anyDecimals = 31
)

// description is what a column definition says of a type.
type description struct {
	code     FieldType
	length   int64
	decimals int
	flags    uint16
	// text says that length counts characters, and that values are converted to the client's character set.
	text bool
}

// Append appends the column's definition.
func (c Column) Append(dst []byte, charset Charset) []byte {
	for _, name := range [...]string{"def", c.Database, c.Alias, c.Table, c.Name, c.Column} {
		dst = AppendString(dst, charset.Encode(name))
	}
	d := c.describe()
	collation := uint16(binaryCollation)
	if d.text {
		collation = c.collation(charset)
		// The length of a TEXT column is in bytes already. MySQL allows for more only if it converts them.
		if c.Type.Layout != value.Large || c.computed() || charset.collation != 0 {
			d.length *= charset.width
		}
	}
	const fixedFields = 12
	dst = little.AppendUint16(append(dst, fixedFields), collation)
	dst = little.AppendUint32(dst, uint32(min(d.length, math.MaxUint32)))
	dst = little.AppendUint16(append(dst, byte(d.code)), d.flags|c.flags())
	return append(dst, byte(d.decimals), 0, 0)
}

func (c Column) collation(charset Charset) uint16 {
	switch {
	case charset.collation != 0:
		return charset.collation
	case strings.HasPrefix(string(c.Type.Collation), "utf8mb4"):
		return c.Type.Collation.ID()
	default:
		// Text is held as UTF-8 whatever its column declares.
		return defaultCollation
	}
}

func (c Column) computed() bool { return c.Column == "" }

func (c Column) flags() uint16 {
	return bitsIf(c.NotNull, flagNotNull) |
		bitsIf(c.PrimaryKey, flagPrimaryKey|flagPartOfKey) |
		bitsIf(c.AutoIncrement, flagAutoIncrement) |
		bitsIf(c.Type.Unsigned, flagUnsigned) |
		bitsIf(c.computed() && !c.Type.IsText(), flagBinary) |
		bitsIf(strings.HasSuffix(string(c.Type.Collation), "_bin"), flagBinary)
}

func bitsIf(condition bool, bits uint16) uint16 {
	if condition {
		return bits
	}
	return 0
}

func (c Column) describe() description {
	switch t := c.Type; t.Kind {
	case value.Null:
		return description{code: TypeNull}
	case value.Bool:
		return description{code: TypeLongLong, length: 1}
	case value.Int:
		return describeInt(t)
	case value.Decimal:
		sign := int64(1 - bitsIf(t.Unsigned, 1))
		return description{code: TypeDecimal, length: t.Length + int64(min(t.Scale, 1)) + sign, decimals: t.Scale}
	case value.Float:
		return description{code: TypeFloat, length: 12, decimals: anyDecimals}
	case value.Double:
		return description{code: TypeDouble, length: 22, decimals: anyDecimals}
	case value.Date:
		return describeTemporal(TypeDate, 10, 0)
	case value.DateTime:
		return describeTemporal(TypeDateTime, 19, t.Scale)
	case value.Timestamp:
		return describeTemporal(TypeTimestamp, 19, t.Scale)
	case value.Time:
		return describeTemporal(TypeTime, 10, t.Scale)
	case value.Year:
		return description{code: TypeYear, length: 4, flags: flagUnsigned | flagZeroFill}
	case value.Bit:
		return description{code: TypeBit, length: t.Length, flags: flagUnsigned}
	case value.JSON:
		return description{code: TypeJSON, length: math.MaxUint32, flags: flagBlob | flagBinary, text: c.computed()}
	case value.Enum, value.Set:
		return describeMembers(t)
	default:
		return c.describeString()
	}
}

// intTypes gives, by size, an integer's type and its display widths.
var intTypes = map[int]struct {
	code             FieldType
	signed, unsigned int64
}{1: {TypeTiny, 4, 3}, 2: {TypeShort, 6, 5}, 3: {TypeInt24, 9, 8}, 4: {TypeLong, 11, 10}, 8: {TypeLongLong, 20, 20}}

func describeInt(t value.Type) description {
	switch sized := intTypes[t.Size]; {
	case t.Length > 0:
		return description{code: sized.code, length: t.Length}
	case t.Unsigned:
		return description{code: sized.code, length: sized.unsigned}
	default:
		return description{code: sized.code, length: sized.signed}
	}
}

func describeTemporal(code FieldType, length int64, scale int) description {
	return description{code: code, length: length + int64(scale+min(scale, 1)), decimals: scale, flags: flagBinary}
}

func describeMembers(t value.Type) description {
	var longest, joined int64
	for _, member := range t.Members {
		length := int64(utf8.RuneCountInString(member))
		longest, joined = max(longest, length), joined+length+1
	}
	if t.Kind == value.Enum {
		return description{code: TypeString, length: longest, flags: flagEnum, text: true}
	}
	return description{code: TypeString, length: max(joined-1, 0), flags: flagSet, text: true}
}

func (c Column) describeString() description {
	d := description{code: TypeVarString, length: c.Type.Length, text: c.Type.Kind == value.Text}
	d.flags = bitsIf(!d.text, flagBinary)
	switch {
	case c.Type.Layout == value.Large:
		d.code, d.flags = TypeBlob, d.flags|flagBlob
	case c.computed():
		d.decimals = anyDecimals
	case c.Type.Layout == value.Fixed:
		d.code = TypeString
	}
	return d
}
