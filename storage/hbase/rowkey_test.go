package hbase

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// offline is for tables that are never connected to.
const offline = "hbase://127.0.0.1/t"

func mustTable(t *testing.T, clusters *Clusters, d Definition) *Table {
	t.Helper()
	table, err := clusters.Table(d)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func nativeOf(t *testing.T, d Definition) *native {
	t.Helper()
	return mustTable(t, NewClusters(), d).layout.(*native)
}

func mustKey(t *testing.T, n *native, row []value.Value) string {
	t.Helper()
	key, err := n.key.encode(row)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

// The weights are MySQL's WEIGHT_STRING('Ab1'), and the salt is zlib's CRC-32 of the first part, modulo 8.
func TestStoredFormat(t *testing.T) {
	n := nativeOf(t, Definition{
		Connection: offline,
		Fields: []storage.Field{
			{Name: "Account", Type: value.VarChar(20), NotNull: true}, {Name: "ts", Type: value.DateTimeType(3), NotNull: true},
		},
		Key: []KeyPart{{Field: 0}, {Field: 1, Descending: true}},
	})
	key := mustKey(t, n, []value.Value{value.OfText("Ab1"), value.OfInt(1000)})
	if got, want := hex.EncodeToString([]byte(key)), "04"+"1c471c601c3e0001"+"7ffffffffffffc17"; got != want {
		t.Errorf("key %s, want %s", got, want)
	}
	const want = `{"salt":8,"columns":[{"name":"account","type":{"kind":"text","length":20},"not_null":true},` +
		`{"name":"ts","type":{"kind":"datetime","scale":3},"not_null":true}],"key":[{"column":0},{"column":1,"descending":true}]}`
	if n.description != want {
		t.Errorf("layout %s, want %s", n.description, want)
	}
	newer := n.schema()
	newer.Attributes[formatAttribute] = "2"
	if err := n.check(newer); sqlerr.CodeOf(err) != sqlerr.NotSupported {
		t.Errorf("a newer format gave %v", err)
	}
}

func TestKeysSortAsRowsDo(t *testing.T) {
	for seed := range uint64(500) {
		d := newDice(seed)
		def := d.definition(offline, 0)
		n := nativeOf(t, def)
		for range 200 {
			a, b := d.row(def.Fields), d.row(def.Fields)
			want := 0
			for _, part := range slices.Backward(def.Key) {
				if order := value.Compare(a[part.Field], b[part.Field], def.Fields[part.Field].Type); order != 0 {
					if want = order; part.Descending {
						want = -order
					}
				}
			}
			left, right := mustKey(t, n, a), mustKey(t, n, b)
			if got := strings.Compare(left[1:], right[1:]); got != want || want == 0 && left != right {
				t.Fatalf("seed %d: %v and %v have keys %x and %x, want order %d", seed, a, b, left, right, want)
			}
		}
	}
}

func TestRowsComeBackFromTheirCells(t *testing.T) {
	for seed := range uint64(500) {
		d := newDice(seed)
		def := d.definition(offline, d.IntN(12))
		n, row := nativeOf(t, def), d.row(def.Fields)
		written, err := n.encode(row)
		if err != nil {
			t.Fatal(err)
		}
		var stored client.Cells
		byQualifier := func(a, b client.Cell) int { return slices.Compare(a.Qualifier, b.Qualifier) }
		for _, cell := range slices.SortedFunc(written.All(), byQualifier) {
			stored = stored.Append(string(written.Row()), string(cell.Family), string(cell.Qualifier), cell.Value)
		}
		fields := d.Perm(len(row))[:d.IntN(len(row)+1)]
		_, decode := n.reader(fields)
		got := make([]value.Value, len(fields))
		if err := decode(stored, got); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for i, field := range fields {
			if got[i] != row[field] {
				t.Fatalf("seed %d: %s %v came back as %v", seed, def.Fields[field].Type, row[field], got[i])
			}
		}
	}
}

func TestDamagedRowsAreErrors(t *testing.T) {
	n := nativeOf(t, Definition{
		Connection: offline, Key: []KeyPart{{Field: 0}},
		Fields: []storage.Field{{Name: "id", Type: value.BigInt}, {Name: "amount", Type: value.DecimalType(9, 2)}},
	})
	key := mustKey(t, n, []value.Value{value.OfInt(1), {}})
	_, decode := n.reader([]int{0, 1})
	for name, cells := range map[string]client.Cells{
		"short key":    client.Cells{}.Append(key[:5], family, "1", nil),
		"long key":     client.Cells{}.Append(key+"x", family, "1", nil),
		"short cell":   client.Cells{}.Append(key, family, "1", []byte("12.50")),
		"missing cell": client.Cells{}.Append(key, family, "2", nil),
	} {
		if decode(cells, make([]value.Value, 2)) == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestSaltSpreadsKeys(t *testing.T) {
	n := nativeOf(t, Definition{Connection: offline, Fields: []storage.Field{{Type: value.VarChar(20)}}, Key: []KeyPart{{}}})
	var counts [defaultBuckets]int
	for i := range 8000 {
		counts[mustKey(t, n, []value.Value{value.OfText(fmt.Sprint("acct", i))})[0]]++
	}
	if slices.Min(counts[:]) < 800 || slices.Max(counts[:]) > 1200 {
		t.Errorf("8000 keys fell into buckets of %v", counts)
	}
}

func TestRowsPastTheLimitsAreRefused(t *testing.T) {
	n := nativeOf(t, Definition{
		Connection: offline, Fields: []storage.Field{{Type: value.LongBlob}, {Type: value.LongBlob}}, Key: []KeyPart{{}},
	})
	long := value.OfText(strings.Repeat("x", maxRowBytes))
	for code, row := range map[sqlerr.Code][]value.Value{
		sqlerr.KeyTooLong: {long, {}}, sqlerr.DataTooLong: {{}, long}, sqlerr.NullInRequired: {value.NullValue, {}},
	} {
		if _, err := n.encode(row); sqlerr.CodeOf(err) != code {
			t.Errorf("got %v, want error %d", err, code)
		}
	}
}
