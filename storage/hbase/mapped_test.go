package hbase

import (
	"iter"
	"slices"
	"strings"
	"testing"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

var (
	mappedTypes = []value.Type{
		value.IntType, value.BigInt, value.BigUnsigned, value.DecimalType(6, 2), value.DecimalType(38, 3), value.DoubleType,
		value.DateType, value.DateTimeType(0), value.DateTimeType(3), value.DateTimeType(6), {Kind: value.Binary, Length: 20},
		textIn(collation.Bytes), textIn(collation.Bytes), {Kind: value.Text, Layout: value.Fixed, Length: 3, Collation: collation.Bytes},
	}
	mappedOptions = []string{
		"encoding=phoenix", "encoding=phoenix&salt=3", "encoding=binary&columns=f:q", "encoding=binary&columns=f:q&separator=b",
		"columns=f:q", "columns=f:q&separator=|", "columns=f:q&separator=\\x00", "columns=f:q&separator=aa",
	}
	comparisons = map[string][]int{
		plan.OpEqual: {0}, plan.OpLess: {-1}, plan.OpLessEqual: {-1, 0}, plan.OpGreater: {1}, plan.OpGreaterEqual: {0, 1},
	}
)

// mappedDefinition has a key of one to three parts, and then one column.
func (d dice) mappedDefinition() Definition {
	def := Definition{Label: "test.t", Connection: offline + "?" + pick(d, mappedOptions...)}
	for i := range 2 + d.IntN(3) {
		def.Fields = append(def.Fields, storage.Field{Name: string(rune('a' + i)), Type: pick(d, mappedTypes...), NotNull: d.IntN(2) == 0})
		def.Key = append(def.Key, KeyPart{Field: i, Descending: d.IntN(2) == 0})
	}
	def.Key = def.Key[:len(def.Key)-1]
	return def
}

// storedRow writes a random row, and returns it as it is read, which may differ only as an empty text does from NULL.
func (d dice) storedRow(t *testing.T, m *mapped) ([]value.Value, client.Cells) {
	t.Helper()
	fields := m.definition.Fields
	written, all := d.row(fields), make([]int, len(fields))
	for i, f := range fields {
		if all[i] = i; f.Type.IsString() && !written[i].Null {
			written[i], _ = value.Convert(written[i], value.LongText, f.Type)
		}
		if f.Type.Kind == value.Binary {
			written[i] = d.value(f.Type)
		}
	}
	encoded, err := m.encodeRow(written)
	if err != nil || len(encoded.cells) == 0 {
		return nil, nil
	}
	_, decode := m.reader(all)
	row := make([]value.Value, len(fields))
	if err := decode(encoded.cells, row); err != nil {
		t.Fatalf("%+v: %v does not read back: %v", m.definition, written, err)
	}
	for i, f := range fields {
		if value.Compare(row[i], written[i], f.Type) != 0 && (m.phoenix == nil || !row[i].Null || written[i] != value.OfText("")) {
			t.Fatalf("%+v: %v reads back as %v", m.definition, written, row)
		}
	}
	return row, encoded.cells
}

func TestMappedSpansHoldEveryMatchingRow(t *testing.T) {
	var kept, skipped int
	for seed := range uint64(2500) {
		d := newDice(seed)
		table, err := NewClusters().Table(d.mappedDefinition())
		if err != nil {
			continue
		}
		m := table.layout.(*mapped)
		for range 12 {
			row, cells := d.storedRow(t, m)
			if row == nil {
				continue
			}
			for field, bytes := range m.searchedBytes(cells) {
				of := m.definition.Fields[field].Type
				v := d.value(of)
				if d.IntN(3) == 0 && !row[field].Null {
					v = row[field]
				}
				for op, signs := range comparisons {
					ranges, ok := m.cellSpans(field, op, v)
					if field < len(m.key.all) {
						var spans []keySpan
						spans, ok = m.key.spans(field, op, v)
						ranges = rangesOf(spans)
					}
					read := slices.ContainsFunc(ranges, func(r client.Range) bool { return r.Contains(bytes) })
					switch matches := !row[field].Null && slices.Contains(signs, max(-1, min(1, value.Compare(row[field], v, of)))); {
					case !ok:
					case matches && !read:
						t.Fatalf("seed %d, %+v: field %d of %v, at %q, is lost by %s %v: %q", seed, m.definition, field, row, bytes, op, v, ranges)
					case matches:
						kept++
					case !read:
						skipped++
					}
				}
			}
		}
	}
	if kept < 20_000 || skipped < 20_000 {
		t.Errorf("%d rows matched and %d were skipped: too few to show anything", kept, skipped)
	}
}

// searchedBytes yields, by field, the key from each searchable part on, and the value of the last field's cell.
func (m *mapped) searchedBytes(cells client.Cells) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		rest := cells.Row()[min(m.key.buckets, 1):]
		for part := range m.key.parts() {
			yield(part, string(rest))
			_, taken, _ := m.key.cut(&m.key.all[part], rest)
			rest = rest[taken:]
		}
		for cell := range cells.All() {
			if string(cell.Qualifier) != encodedMarker {
				yield(len(m.key.all), string(cell.Value))
			}
		}
	}
}

func TestTextIntegerKeysAreFoundInEverySpelling(t *testing.T) {
	m := mustTable(t, NewClusters(), twoColumns(offline+"?columns=f:q")).layout.(*mapped)
	_, decode := m.reader([]int{0})
	refused := 0
	for _, key := range []string{"7", "007", "+7", "-07", "0", "-0", "+0", "000", strings.Repeat("0", 19) + "7", "+07", "7.0", " 7", "6.5", "7e0", "-"} {
		row := make([]value.Value, 2)
		if decode(client.Cells{}.Append(key, "f", "q", nil), row) != nil {
			refused++
			continue
		}
		if own, _ := m.encodeKey(row); own != key && !slices.Contains(m.otherKeys(row), key) {
			t.Errorf("%q reads as %d, and is not looked for", key, row[0].Int)
		}
	}
	if refused != 6 {
		t.Errorf("%d spellings were refused", refused)
	}
}
