package duck

import (
	"fmt"

	capi "github.com/duckdb/duckdb-go-bindings"

	"bourse/plan/ducksql"
	"bourse/plan/value"
)

// The most digits that DuckDB keeps in 16, 32 and 64 bits.
const (
	digitsIn16 = 4
	digitsIn32 = 9
	digitsIn64 = 18
)

// layout is a DuckDB type.
type layout struct {
	id           capi.Type
	width, scale uint8
}

var typeIDs = map[string]capi.Type{
	"BOOLEAN": capi.TypeBoolean, "FLOAT": capi.TypeFloat, "DOUBLE": capi.TypeDouble,
	"TINYINT": capi.TypeTinyInt, "SMALLINT": capi.TypeSmallInt, "INTEGER": capi.TypeInteger, "BIGINT": capi.TypeBigInt,
	"UTINYINT": capi.TypeUTinyInt, "USMALLINT": capi.TypeUSmallInt, "UINTEGER": capi.TypeUInteger, "UBIGINT": capi.TypeUBigInt,
	"VARCHAR": capi.TypeVarchar, "BLOB": capi.TypeBlob, "DATE": capi.TypeDate, "TIMESTAMP": capi.TypeTimestamp,
}

func layoutOf(t value.Type) layout {
	if t.Kind == value.Decimal {
		return layout{id: capi.TypeDecimal, width: uint8(t.Length), scale: uint8(t.Scale)}
	}
	return layout{id: typeIDs[ducksql.TypeName(t)]}
}

// takeLayout describes t, and frees it.
func takeLayout(t capi.LogicalType) layout {
	defer capi.DestroyLogicalType(&t)
	l := layout{id: capi.GetTypeId(t)}
	if l.id == capi.TypeDecimal {
		l.width, l.scale = capi.DecimalWidth(t), capi.DecimalScale(t)
	}
	return l
}

// with lends use the type as DuckDB describes it.
func (l layout) with(use func(capi.LogicalType)) {
	var t capi.LogicalType
	if l.id == capi.TypeDecimal {
		t = capi.CreateDecimalType(l.width, l.scale)
	} else {
		t = capi.CreateLogicalType(l.id)
	}
	defer capi.DestroyLogicalType(&t)
	use(t)
}

// physical returns the plain type whose slots the type's vectors have.
func (l layout) physical() capi.Type {
	switch l.id {
	case capi.TypeBoolean:
		return capi.TypeUTinyInt
	case capi.TypeDate:
		return capi.TypeInteger
	case capi.TypeTimestamp:
		return capi.TypeBigInt
	case capi.TypeBlob:
		return capi.TypeVarchar
	case capi.TypeDecimal:
		return decimalSlots(l.width)
	default:
		return l.id
	}
}

func decimalSlots(width uint8) capi.Type {
	switch {
	case width <= digitsIn16:
		return capi.TypeSmallInt
	case width <= digitsIn32:
		return capi.TypeInteger
	case width <= digitsIn64:
		return capi.TypeBigInt
	default:
		return capi.TypeHugeInt
	}
}

func (l layout) isInteger() bool {
	switch l.id {
	case capi.TypeBoolean, capi.TypeTinyInt, capi.TypeSmallInt, capi.TypeInteger, capi.TypeBigInt,
		capi.TypeUTinyInt, capi.TypeUSmallInt, capi.TypeUInteger, capi.TypeUBigInt:
		return true
	default:
		return false
	}
}

func (l layout) String() string {
	if l.id == capi.TypeDecimal {
		return ducksql.TypeName(value.DecimalType(int(l.width), int(l.scale)))
	}
	for name, id := range typeIDs {
		if id == l.id {
			return name
		}
	}
	if l.id == capi.TypeHugeInt {
		return "HUGEINT"
	}
	return fmt.Sprintf("DuckDB's type %d", l.id)
}
