package hbase

import (
	"math"
	"math/rand/v2"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage"
)

func textIn(name collation.Name) value.Type {
	return value.Type{Kind: value.Text, Length: 20, Collation: name}
}

var keyTypes = []value.Type{
	value.IntType, value.BigInt, value.BigUnsigned, value.DecimalType(6, 2), value.DecimalType(38, 4), value.DoubleType,
	value.DateType, value.DateTimeType(3), {Kind: value.Time, Scale: 6}, {Kind: value.Binary, Length: 20},
	textIn(collation.Default), textIn(collation.Bytes), textIn("utf8mb4_general_ci"), textIn("utf8mb4_0900_as_cs"),
}

// dice draws from few values, so that they often meet, and from the ends of each type.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) value(t value.Type) value.Value {
	small := d.Int64N(9) - 4
	switch t.Kind {
	case value.Int:
		least, greatest := t.IntRange()
		return value.OfInt(pick(d, max(small, least), max(small, least), 255, 256, least, int64(greatest)))
	case value.Decimal:
		greatest, one := decimal128.GetMaxValue(int32(t.Length)), decimal128.GetScaleMultiplier(t.Scale)
		whole := one.Mul(decimal128.FromI64(small))
		return value.OfDecimal(pick(d, whole, whole.Add(decimal128.FromI64(pick[int64](d, -1, 1, 50))), greatest, greatest.Negate()))
	case value.Double:
		return value.OfFloat(pick(d, float64(small), float64(small)/2, math.Copysign(0, -1), 5e-324, 1<<63, -math.MaxFloat64))
	case value.DateTime:
		unit := int64(math.Pow10(value.MaxTimeScale - t.Scale))
		return value.OfInt(small*value.MicrosPerDay + pick(d, 0, 0, unit, -unit))
	case value.Text, value.Binary:
		var text strings.Builder
		for range d.IntN(3) {
			if t.Kind == value.Text {
				text.WriteString(pick(d, "a", "A", "á", "b", " ", "\t", "\x00", "ß", "s", "😀"))
			} else {
				text.WriteString(pick(d, "\x00", "\x01", "a", "\xfe", "\xff"))
			}
		}
		return value.OfText(text.String())
	default:
		return value.OfInt(small)
	}
}

// definition has a key of one to three parts, and then some other columns.
func (d dice) definition(connection string, others int) Definition {
	def := Definition{Label: "test.t", Connection: connection}
	parts := 1 + d.IntN(3)
	for i := range parts + others {
		def.Fields = append(def.Fields, storage.Field{Name: string(rune('a' + i)), Type: pick(d, keyTypes...), NotNull: i < parts})
	}
	for _, field := range d.Perm(parts) {
		def.Key = append(def.Key, KeyPart{Field: field, Descending: d.IntN(2) == 0})
	}
	return def
}

func (d dice) row(fields []storage.Field) []value.Value {
	row := make([]value.Value, len(fields))
	for i, f := range fields {
		if row[i] = d.value(f.Type); !f.NotNull && d.IntN(3) == 0 {
			row[i] = value.NullValue
		}
	}
	return row
}
