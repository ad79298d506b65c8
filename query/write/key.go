package write

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// key is a primary or unique key.
type key struct {
	catalog.Key
	table *catalog.Table
}

// uniqueKeys returns them in the order in which MySQL looks for a conflict.
func uniqueKeys(table *catalog.Table) (keys []*key) {
	for _, k := range table.Keys {
		if k.Unique || k.Name == catalog.PrimaryKeyName {
			keys = append(keys, &key{k, table})
		}
	}
	slices.SortStableFunc(keys, func(a, b *key) int { return a.rank() - b.rank() })
	return keys
}

func (k *key) rank() (rank int) {
	if k.Name == catalog.PrimaryKeyName {
		return -1
	}
	for _, part := range k.Parts {
		if !k.table.Columns[part.Column].NotNull {
			rank |= 2
		}
		if part.Prefix > 0 {
			rank |= 1
		}
	}
	return rank
}

func (k *key) columns() []int {
	columns := make([]int, len(k.Parts))
	for i, part := range k.Parts {
		columns[i] = part.Column
	}
	return columns
}

func (k *key) hasAny(columns ...int) bool {
	return slices.ContainsFunc(k.Parts, func(part catalog.KeyPart) bool { return slices.Contains(columns, part.Column) })
}

// of returns bytes that are equal for rows with equal keys. A key with a NULL equals no other, and has none.
func (k *key) of(row []value.Value) (string, bool) {
	encoded, known := k.appendOf(nil, row)
	return string(encoded), known
}

func (k *key) appendOf(encoded []byte, row []value.Value) ([]byte, bool) {
	for _, part := range k.Parts {
		v, t := row[part.Column], &k.table.Columns[part.Column].Type
		start := len(encoded)
		switch {
		case v.Null && k.table.IsStored():
			return encoded[:0], false
		case v.Null:
			// In a row key of Phoenix's a NULL is a value, the same as the empty text.
		case t.Kind == value.Text:
			encoded = cmp.Or(t.Collation, collation.Default).AppendKey(encoded, prefixOf(v.Text, part.Prefix, t.Kind))
		default:
			v.Text = prefixOf(v.Text, part.Prefix, t.Kind)
			encoded = appendExact(encoded, v, t)
		}
		encoded = binary.BigEndian.AppendUint32(encoded, uint32(len(encoded)-start))
	}
	return encoded, true
}

func appendExact(encoded []byte, v value.Value, t *value.Type) []byte {
	switch {
	case t.IsFloat():
		return binary.BigEndian.AppendUint64(encoded, math.Float64bits(v.Float+0)) // -0 + 0 is 0
	case t.Kind == value.Decimal:
		return binary.BigEndian.AppendUint64(binary.AppendVarint(encoded, v.Decimal.HighBits()), v.Decimal.LowBits())
	case t.IsText() || t.IsString():
		return append(encoded, v.Text...)
	default:
		return binary.BigEndian.AppendUint64(encoded, uint64(v.Int))
	}
}

func prefixOf(text string, length int, kind value.Kind) string {
	if length == 0 || len(text) <= length {
		return text
	}
	if kind == value.Binary {
		return text[:length]
	}
	for offset := range text {
		if length--; length < 0 {
			return text[:offset]
		}
	}
	return text
}

// parts returns what k compares of a row.
func (t *target) parts(k *key, row []plan.Expr) []plan.Expr {
	parts := pick(row, k.columns())
	for i, part := range k.Parts {
		if part.Prefix > 0 {
			parts[i] = t.Call("left", parts[i], plan.Integer(int64(part.Prefix)))
		}
	}
	return parts
}

// duplicate is the error for a key whose columns have the given values.
func (k *key) duplicate(values []value.Value) error {
	texts := make([]string, len(values))
	for i, part := range k.Parts {
		t := k.table.Columns[part.Column].Type
		values[i].Text = prefixOf(values[i].Text, part.Prefix, t.Kind)
		texts[i] = value.Excerpt(values[i], t)
	}
	return sqlerr.New(sqlerr.DuplicateKey, "Duplicate entry '%s' for key '%s.%s'", strings.Join(texts, "-"), k.table.Name, k.Name)
}
