package value

import (
	"fmt"
	"slices"
)

// kindNames are stored in the catalog, so they never change.
var kindNames = []string{
	Null: "null", Bool: "bool", Int: "int", Decimal: "decimal", Float: "float", Double: "double", Text: "text",
	Binary: "binary", Date: "date", DateTime: "datetime", Timestamp: "timestamp", Time: "time", Year: "year",
	JSON: "json", Enum: "enum", Set: "set", Bit: "bit",
}

func (k Kind) String() string { return kindNames[k] }

// MarshalText stores a kind by name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (k *Kind) UnmarshalText(text []byte) error {
	i := slices.Index(kindNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown type %q", text)
	}
	*k = Kind(i)
	return nil
}
