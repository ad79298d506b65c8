//go:build services

package hbase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantCode(t *testing.T, err error, code sqlerr.Code) {
	t.Helper()
	if sqlerr.CodeOf(err) != code {
		t.Errorf("got %v, want error %d", err, code)
	}
}

func newConnection() string {
	return fmt.Sprintf("hbase://%s/test_%x", cmp.Or(os.Getenv("BOURSE_HBASE"), "127.0.0.1:2181"), rand.Uint64())
}

func newClusters(t *testing.T) *Clusters {
	clusters := NewClusters()
	t.Cleanup(clusters.Close)
	return clusters
}

// create makes a table that lasts until the test ends.
func create(t *testing.T, d Definition) *Table {
	t.Helper()
	clusters := newClusters(t)
	var err error
	d.Owned, err = clusters.Create(t.Context(), d)
	must(t, err)
	table := mustTable(t, clusters, d)
	t.Cleanup(func() { must(t, table.Drop(context.Background())) })
	return table
}

func scanAll(table *Table) *plan.Scan { return storage.NewScan(table, table.definition.Fields) }

func read(ctx context.Context, table *Table, scan *plan.Scan) ([][]value.Value, error) {
	source, err := table.Open(ctx, scan, nil)
	if err != nil {
		return nil, err
	}
	return storage.ReadRows(ctx, source)
}

func mustRead(t *testing.T, table *Table, scan *plan.Scan) [][]value.Value {
	t.Helper()
	rows, err := read(t.Context(), table, scan)
	must(t, err)
	return rows
}

func sameRows(t *testing.T, got, want [][]value.Value) {
	t.Helper()
	spelled := func(rows [][]value.Value) (lines []string) {
		for _, row := range rows {
			line := ""
			for _, v := range row {
				v.Float += 0 // A key holds -0 as 0.
				line += fmt.Sprintf("%#v", v)
			}
			lines = append(lines, line)
		}
		slices.Sort(lines)
		return lines
	}
	if !slices.Equal(spelled(got), spelled(want)) {
		t.Fatalf("got %d rows, want %d: %.500s\nwant %.500s", len(got), len(want), fmt.Sprint(got), fmt.Sprint(want))
	}
}

func TestRandomWritesAndScansAgreeWithAMap(t *testing.T) {
	for seed := range uint64(6) {
		d := newDice(seed)
		def := d.definition(newConnection()+"?salt=3", pick(d, 0, 2, 11))
		table := create(t, def)
		model := map[string][]value.Value{}
		for _, deletes := range []bool{false, true, false} {
			var rows [][]value.Value
			for range 150 {
				row := d.row(def.Fields)
				key := mustKey(t, table.layout.(*native), row)
				if rows, model[key] = append(rows, row), row; deletes {
					delete(model, key)
				}
			}
			if deletes {
				must(t, table.Delete(t.Context(), storage.FromRows(def.Fields, rows)))
			} else {
				must(t, table.Put(t.Context(), storage.FromRows(def.Fields, rows)))
			}
			sameRows(t, mustRead(t, table, scanAll(table)), slices.Collect(maps.Values(model)))
		}
		for range 60 {
			scan := scanAll(table)
			scan.Hints = []plan.Expr{d.predicate(scan.Columns, d.IntN(3))}
			unwanted := func(row []value.Value) bool { return !keeps(scan, row) }
			sameRows(t, slices.DeleteFunc(mustRead(t, table, scan), unwanted), slices.DeleteFunc(slices.Collect(maps.Values(model)), unwanted))
		}
		for _, fields := range [][]int{nil, {len(def.Fields) - 1}} {
			if got := len(mustRead(t, table, &plan.Scan{Fields: fields})); got != len(model) {
				t.Errorf("seed %d: fields %v have %d rows, want %d", seed, fields, got, len(model))
			}
		}
	}
}

func numbered(from, to int64) (rows [][]value.Value) {
	for id := from; id < to; id++ {
		rows = append(rows, []value.Value{value.OfInt(id), value.OfText(fmt.Sprint("n", id))})
	}
	return rows
}

func TestManyRows(t *testing.T) {
	def, ctx := twoColumns(newConnection()), t.Context()
	table := create(t, def)
	must(t, table.Put(ctx, storage.FromRows(def.Fields, numbered(-20_000, 20_000))))
	sameRows(t, mustRead(t, table, scanAll(table)), numbered(-20_000, 20_000))

	var found [][]value.Value
	must(t, table.Get(ctx, storage.FromRows(def.Fields, numbered(0, 30_000)), func(batch arrow.RecordBatch) error {
		found = storage.CopyRows(found, batch)
		return nil
	}))
	if !slices.EqualFunc(found, numbered(0, 20_000), slices.Equal) {
		t.Errorf("Get gave %d rows, or the wrong ones", len(found))
	}

	scan := scanAll(table)
	source, err := table.Open(ctx, scan, nil)
	must(t, err)
	if len(source.Splits) != defaultBuckets {
		t.Errorf("%d splits", len(source.Splits))
	}
	enough := errors.New("enough")
	if err := source.Each(ctx, func(arrow.RecordBatch) error { return enough }); !errors.Is(err, enough) {
		t.Errorf("the consumer's error became %v", err)
	}
	scan.Hints = []plan.Expr{call(plan.OpEqual, scan.Columns[0], plan.NewLiteral(value.OfInt(-7), value.BigInt))}
	sameRows(t, mustRead(t, table, scan), numbered(-7, -6))

	one := storage.FromRows(def.Fields, numbered(-7, -6))
	for range 200 {
		must(t, table.Delete(ctx, one))
		must(t, table.Put(ctx, one))
		sameRows(t, mustRead(t, table, scan), numbered(-7, -6))
	}

	must(t, table.Truncate(ctx))
	must(t, table.Put(ctx, one))
	sameRows(t, mustRead(t, table, scanAll(table)), numbered(-7, -6))
}

func TestASecondServerSharesATable(t *testing.T) {
	def, ctx := twoColumns(newConnection()+"?salt=2"), t.Context()
	first := create(t, def)
	must(t, first.Put(ctx, storage.FromRows(def.Fields, numbered(0, 9))))
	second := create(t, def)
	if !first.definition.Owned || second.definition.Owned {
		t.Fatal("only the creator owns a table")
	}
	must(t, second.Drop(ctx))
	sameRows(t, mustRead(t, second, scanAll(second)), numbered(0, 9))

	other := twoColumns(def.Connection)
	other.Fields[0].Type = value.DecimalType(18, 2)
	_, err := newClusters(t).Create(ctx, other)
	wantCode(t, err, sqlerr.DefinitionChanged)

	// The second server must not read the new table's decimals as its integers.
	must(t, first.Drop(ctx))
	replaced := create(t, other)
	_, err = read(ctx, second, scanAll(second))
	wantCode(t, err, sqlerr.DefinitionChanged)
	must(t, first.Drop(ctx))
	sameRows(t, mustRead(t, replaced, scanAll(replaced)), nil)

	must(t, replaced.Drop(ctx))
	_, err = read(ctx, second, scanAll(second))
	wantCode(t, err, sqlerr.NoSuchTable)
}

func TestReadInPlace(t *testing.T) {
	url, ctx, clusters := newConnection(), t.Context(), newClusters(t)
	def := Definition{
		Label: "test.prices", Connection: url + "?encoding=text&columns=:key,p:ticker,q:price", Key: []KeyPart{{}},
		Fields: []storage.Field{
			{Name: "id", Type: textIn(collation.Bytes)}, {Name: "ticker", Type: value.VarChar(8)}, {Name: "price", Type: value.DecimalType(9, 2)},
		},
	}
	_, err := clusters.Create(ctx, def)
	wantCode(t, err, sqlerr.NoSuchTable)

	remote := mustTable(t, clusters, def).remote
	must(t, remote.Create(ctx, &client.Schema{Families: map[string]map[string]string{"p": {"VERSIONS": "3"}, "q": {"VERSIONS": "3"}}}, []string{"b"}))
	t.Cleanup(func() { must(t, remote.Drop(context.Background())) })
	put := func(row, family, qualifier, text string) {
		must(t, remote.Put(ctx, []client.Cells{client.Cells{}.Append(row, family, qualifier, []byte(text))}))
	}
	put("a", "p", "ticker", "old")
	put("a", "q", "price", "1")
	put("b", "p", "ticker", "")
	put("b", "q", "price", "")
	put("c", "q", "price", "-3")
	put("d", "p", "unmapped", "x")
	put("a", "p", "ticker", "IBM")
	put("a", "q", "price", "12.5")

	table, text, null := create(t, def), value.OfText, value.NullValue
	price := func(s string) value.Value {
		v, _ := value.ParseDecimal(s, def.Fields[2].Type)
		return v
	}
	want := [][]value.Value{{text("a"), text("IBM"), price("12.50")}, {text("b"), text(""), null}, {text("c"), null, price("-3")}}
	scan := scanAll(table)
	sameRows(t, mustRead(t, table, scan), want)
	sameRows(t, mustRead(t, table, &plan.Scan{Fields: []int{1}}), [][]value.Value{want[0][1:2], want[1][1:2], want[2][1:2]})
	sameRows(t, mustRead(t, table, &plan.Scan{Fields: []int{2}}), [][]value.Value{want[0][2:], want[1][2:], want[2][2:]})
	sameRows(t, mustRead(t, table, &plan.Scan{}), make([][]value.Value, 3))
	after := call(plan.OpGreater, scan.Columns[0], plan.NewLiteral(text("a"), def.Fields[0].Type))
	after.Collation, scan.Hints = collation.Bytes, []plan.Expr{after}
	sameRows(t, mustRead(t, table, scan), want[1:])

	put("e", "q", "price", "n/a")
	_, err = read(ctx, table, scan)
	for _, named := range []string{"test.prices", `"e"`, "price", "n/a"} {
		if err == nil || !strings.Contains(err.Error(), named) {
			t.Errorf("%v does not name %s", err, named)
		}
	}
	wantCode(t, table.Truncate(ctx), sqlerr.NotSupported)
	_, err = clusters.Create(ctx, twoColumns(url))
	wantCode(t, err, sqlerr.TableExists)
	_, err = clusters.Create(ctx, twoColumns(url+"?columns=z:note"))
	wantCode(t, err, sqlerr.UnknownColumn)
}
