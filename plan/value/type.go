// Package value holds MySQL's types and single values of them, and converts between them exactly as MySQL does.
package value

import "bourse/plan/collation"

// MaxPrecision is the most digits that a DECIMAL holds.
const MaxPrecision = 38

// Kind is a family of types that share one representation.
type Kind uint8

// The comment on each kind gives the field of Value that holds it, then its DuckDB type.
const (
	Null      Kind = iota // none; INTEGER
	Bool                  // Int, 0 or 1; BOOLEAN. Only predicates have it: clients see an integer, and no column stores it
	Int                   // Int, as the bits of a uint64 if Unsigned; TINYINT to UBIGINT by Size and Unsigned
	Decimal               // Decimal, unscaled; DECIMAL(Length, Scale)
	Float                 // Float; FLOAT
	Double                // Float; DOUBLE
	Text                  // Text, valid UTF-8; VARCHAR
	Binary                // Text, any bytes; BLOB
	Date                  // Int, days since 1970; DATE
	DateTime              // Int, microseconds since 1970; TIMESTAMP
	Timestamp             // as DateTime: UTC in a table, and the session's wall clock in an expression
	Time                  // Int, signed microseconds; BIGINT
	Year                  // Int; SMALLINT
	JSON                  // Text, as MySQL prints it; VARCHAR
	Enum                  // Text, the member as declared; VARCHAR
	Set                   // Text, the members in declared order; VARCHAR
	Bit                   // Int, as the bits of a uint64; UBIGINT
)

// Layout tells CHAR and BINARY from VARCHAR and VARBINARY, and from TEXT and BLOB.
type Layout string

// The layouts of Text and Binary.
const (
	Varying Layout = ""
	Fixed   Layout = "fixed"
	Large   Layout = "large"
)

// Type is a MySQL type. Its JSON form is part of the stored catalog.
type Type struct {
	Kind Kind `json:"kind"`
	// Size is an Int's bytes: 1, 2, 3, 4 or 8.
	Size     int  `json:"size,omitempty"`
	Unsigned bool `json:"unsigned,omitempty"`
	// Length is a Decimal's precision, a Text's characters, a Binary's bytes or a Bit's bits; a Large Text counts
	// bytes. An Int has 1 for TINYINT(1), which drivers read as a boolean.
	Length int64 `json:"length,omitempty"`
	// Scale is the digits after the point of a Decimal, DateTime, Timestamp or Time.
	Scale     int            `json:"scale,omitempty"`
	Layout    Layout         `json:"layout,omitempty"`
	Collation collation.Name `json:"collation,omitempty"`
	// Members are the choices of an Enum or Set.
	Members []string `json:"members,omitempty"`
}

// The types that take no arguments.
var (
	NullType    = Type{Kind: Null}
	BoolType    = Type{Kind: Bool}
	IntType     = Type{Kind: Int, Size: 4}
	BigInt      = Type{Kind: Int, Size: 8}
	BigUnsigned = Type{Kind: Int, Size: 8, Unsigned: true}
	DoubleType  = Type{Kind: Double}
	DateType    = Type{Kind: Date}
	JSONType    = Type{Kind: JSON}
	LongText    = Type{Kind: Text, Layout: Large, Length: 1<<32 - 1, Collation: collation.Default}
	LongBlob    = Type{Kind: Binary, Layout: Large, Length: 1<<32 - 1}
)

// DecimalType returns DECIMAL(precision, scale).
func DecimalType(precision, scale int) Type {
	return Type{Kind: Decimal, Length: int64(precision), Scale: scale}
}

// VarChar returns VARCHAR(length) in the default collation.
func VarChar(length int64) Type {
	return Type{Kind: Text, Length: length, Collation: collation.Default}
}

// DateTimeType returns DATETIME(scale).
func DateTimeType(scale int) Type { return Type{Kind: DateTime, Scale: scale} }

// IsNumber reports whether arithmetic takes the type as it is.
func (t Type) IsNumber() bool {
	switch t.Kind {
	case Bool, Int, Decimal, Float, Double, Year, Bit:
		return true
	default:
		return false
	}
}

// IsText reports whether values of the type are compared under a collation.
func (t Type) IsText() bool { return t.Kind == Text || t.Kind == Enum || t.Kind == Set }

// HasDate reports whether the type is DATE, DATETIME or TIMESTAMP.
func (t Type) HasDate() bool { return t.Kind == Date || t.Kind == DateTime || t.Kind == Timestamp }
