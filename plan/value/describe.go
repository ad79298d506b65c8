package value

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bourse/plan/collation"
)

var intNames = map[int]string{1: "tinyint", 2: "smallint", 3: "mediumint", 4: "int", 8: "bigint"}

// String returns the type as SHOW CREATE TABLE spells it, without its collation.
func (t Type) String() string {
	switch t.Kind {
	case Null:
		return "binary(0)"
	case Bool:
		return "int"
	case Int:
		if t.Size == 1 && t.Length == 1 && !t.Unsigned {
			return "tinyint(1)"
		}
		return intNames[t.Size] + t.signSuffix()
	case Decimal:
		return fmt.Sprintf("decimal(%d,%d)%s", t.Length, t.Scale, t.signSuffix())
	case Float, Double:
		return t.Kind.String() + t.signSuffix()
	case Text:
		return t.stringName("char", "text")
	case Binary:
		return t.stringName("binary", "blob")
	case Enum, Set:
		quote := strings.NewReplacer("'", "''", `\`, `\\`)
		members := make([]string, len(t.Members))
		for i, member := range t.Members {
			members[i] = "'" + quote.Replace(member) + "'"
		}
		return t.Kind.String() + "(" + strings.Join(members, ",") + ")"
	case Bit:
		return fmt.Sprintf("bit(%d)", t.Length)
	default:
		if t.Scale > 0 {
			return fmt.Sprintf("%s(%d)", t.Kind, t.Scale)
		}
		return t.Kind.String()
	}
}

func (t Type) signSuffix() string {
	if t.Unsigned {
		return " unsigned"
	}
	return ""
}

func (t Type) stringName(short, large string) string {
	switch {
	case t.Layout == Fixed:
		return fmt.Sprintf("%s(%d)", short, t.Length)
	case t.Layout == Varying:
		return fmt.Sprintf("var%s(%d)", short, t.Length)
	case t.Length < 1<<8:
		return "tiny" + large
	case t.Length < 1<<16:
		return large
	case t.Length < 1<<24:
		return "medium" + large
	default:
		return "long" + large
	}
}

// Equal reports whether the types are the same in every respect.
func (t Type) Equal(other Type) bool {
	return t.Kind == other.Kind && t.Size == other.Size && t.Unsigned == other.Unsigned && t.Length == other.Length &&
		t.Scale == other.Scale && t.Layout == other.Layout && slices.Equal(t.Members, other.Members) &&
		cmp.Or(t.Collation, collation.Default) == cmp.Or(other.Collation, collation.Default)
}

// IsTemporal reports whether the type has a date or is TIME.
func (t Type) IsTemporal() bool { return t.HasDate() || t.Kind == Time }

// IsExact reports whether t is an integer type or a DECIMAL.
func (t Type) IsExact() bool { return t.Kind == Int || t.Kind == Decimal }

// IsFloat reports whether the type is FLOAT or DOUBLE.
func (t Type) IsFloat() bool { return t.Kind == Float || t.Kind == Double }

// IsString reports whether the type is text or bytes.
func (t Type) IsString() bool { return t.IsText() || t.Kind == Binary }

// IsUint64 reports whether Value.Int holds the bits of a uint64.
func (t Type) IsUint64() bool { return t.Kind == Bit || t.Kind == Int && t.Unsigned }

func (t Type) heldInText() bool { return t.IsString() || t.Kind == JSON }

// IntRange returns the least and the greatest value of an Int.
func (t Type) IntRange() (least int64, greatest uint64) {
	if t.Unsigned {
		return 0, ^uint64(0) >> (64 - 8*t.Size)
	}
	return -1 << (8*t.Size - 1), 1<<(8*t.Size-1) - 1
}

var intDigits = map[int]int{1: 3, 2: 5, 3: 8, 4: 10, 8: 19}

// Digits returns the most digits that an exact number, or a date or time read as a number, has in all.
func (t Type) Digits() int {
	switch t.Kind {
	case Int:
		if t.Size == 8 && t.Unsigned {
			return 20
		}
		return intDigits[t.Size]
	case Decimal:
		return int(t.Length)
	case Year:
		return 4
	case Date:
		return 8
	case DateTime, Timestamp:
		return 14 + t.Scale
	case Time:
		return 7 + t.Scale
	case Null, Bool:
		return 1
	default:
		return 20
	}
}

// TextLength returns the most characters that Format gives for a value of the type.
func (t Type) TextLength() int64 {
	fraction := int64(t.Scale + min(t.Scale, 1))
	switch t.Kind {
	case Null:
		return 0
	case Bool, Year:
		return int64(t.Digits())
	case Int:
		if t.Unsigned {
			return int64(t.Digits())
		}
		return int64(t.Digits()) + 1
	case Decimal:
		return max(t.Length-int64(t.Scale), 1) + fraction + 1
	case Float, Double:
		return 34
	case Date:
		return 10
	case DateTime, Timestamp:
		return 19 + fraction
	case Time:
		return 10 + fraction
	case JSON:
		return LongText.Length
	case Bit:
		return (t.Length + 7) / 8
	case Set:
		return int64(len(strings.Join(t.Members, ",")))
	case Enum:
		longest := 0
		for _, member := range t.Members {
			longest = max(longest, len(member))
		}
		return int64(longest)
	default:
		return t.Length
	}
}
