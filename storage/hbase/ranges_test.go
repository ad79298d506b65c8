package hbase

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

func covers(t *testing.T, ranges []client.Range, key string) bool {
	t.Helper()
	for i, r := range ranges {
		if !r.Contains(r.Start) || i > 0 && (ranges[i-1].Stop == "" || ranges[i-1].Stop > r.Start) {
			t.Fatalf("ranges %q are empty, overlap or are out of order", ranges)
		}
	}
	return slices.ContainsFunc(ranges, func(r client.Range) bool { return r.Contains(key) })
}

func TestPushdownKeepsEveryMatchingRow(t *testing.T) {
	kept, skipped := 0, 0
	for seed := range uint64(3000) {
		d := newDice(seed)
		def := d.definition(fmt.Sprint(offline, "?salt=", pick(d, 1, 3, 3, 8, 8, 256)), d.IntN(2))
		if seed%10 == 0 {
			def.Connection, def.Key = offline+"?columns=:key", []KeyPart{{Descending: d.IntN(2) == 0}}
			def.Fields = []storage.Field{{Name: "k", Type: pick(d, keyTypes[9:]...), NotNull: true}}
		}
		table := mustTable(t, NewClusters(), def)
		scan := storage.NewScan(table, def.Fields)
		slices.Reverse(scan.Columns)
		slices.Reverse(scan.Fields)
		for range 1 + d.IntN(2) {
			scan.Hints = append(scan.Hints, d.predicate(scan.Columns, d.IntN(3)))
		}
		ranges := table.pushDown(scan).ranges
		for range 60 {
			row := d.row(def.Fields)
			key := row[0].Text
			if n, ok := table.layout.(*native); ok {
				key = mustKey(t, n, row)
			}
			switch read := covers(t, ranges, key); {
			case keeps(scan, row) && !read:
				t.Fatalf("seed %d: %v is lost by %s", seed, row, table.Describe(scan))
			case !read:
				skipped++
			case keeps(scan, row):
				kept++
			}
		}
	}
	if kept < 20_000 || skipped < 20_000 {
		t.Errorf("%d rows matched and %d were skipped: too few to show anything", kept, skipped)
	}
}

// Conditions that follow the key read no row in vain.
func TestPushdownAlongTheKeyIsExact(t *testing.T) {
	for seed := range uint64(1000) {
		d := newDice(seed)
		def := d.definition(offline, 0)
		table := mustTable(t, NewClusters(), def)
		scan, model := storage.NewScan(table, def.Fields), d.row(def.Fields)
		parts := def.Key[:1+d.IntN(len(def.Key))]
		for i, part := range parts {
			column, op := scan.Columns[part.Field], plan.OpEqual
			if i == len(parts)-1 {
				op = pick(d, plan.OpEqual, plan.OpLess, plan.OpLessEqual, plan.OpGreater, plan.OpGreaterEqual)
			}
			hint := call(op, column, plan.NewLiteral(model[part.Field], column.Result))
			hint.Collation = column.Result.Collation
			scan.Hints = append(scan.Hints, hint)
		}
		ranges := table.pushDown(scan).ranges
		for range 50 {
			row := slices.Clone(model)
			field := d.IntN(len(row))
			row[field] = d.value(def.Fields[field].Type)
			if covers(t, ranges, mustKey(t, table.layout.(*native), row)) != keeps(scan, row) {
				t.Fatalf("seed %d: %s is wrong about %v", seed, table.Describe(scan), row)
			}
		}
	}
}

func TestDescribe(t *testing.T) {
	def := Definition{
		Label: "bank.flows", Connection: offline, Key: []KeyPart{{Field: 0}, {Field: 1, Descending: true}},
		Fields: []storage.Field{{Name: "account", Type: value.VarChar(20)}, {Name: "id", Type: value.IntType}},
	}
	table := mustTable(t, NewClusters(), def)
	scan := storage.NewScan(table, def.Fields)
	account, id := scan.Columns[0], scan.Columns[1]
	text := func(s string) plan.Expr { return plan.NewLiteral(value.OfText(s), value.LongText) }
	is := func(s string) plan.Expr { return call(plan.OpEqual, account, text(s)) }
	exactly := call(plan.OpEqual, account, text("a"))
	exactly.Collation = collation.Bytes
	above := call(plan.OpGreater, cast(id, value.DoubleType), plan.NewLiteral(value.OfFloat(2.75), value.DoubleType))
	for _, c := range []struct {
		hint plan.Expr
		want string
	}{
		{is("ab1"), "1 key range (account = 'ab1')"},
		{call(plan.OpAnd, above, is("ab1")), "1 key range (account = 'ab1' AND id >= 3)"},
		{call(plan.OpIn, account, text("a"), text("Á"), text("z")), "2 key ranges (account = 'a' OR account = 'Á' OR account = 'z')"},
		{call(plan.OpLess, text("m"), account), "8 key ranges (account > 'm')"},
		{call(plan.OpAnd, is("a"), is("b")), "no rows"},
		{above, "skip scan (id >= 3)"},
		{exactly, "all rows"},
	} {
		scan.Hints = []plan.Expr{c.hint}
		if got, want := table.Describe(scan), "HBase table bank.flows, "+c.want+", columns account, id"; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	scan.Hints = []plan.Expr{is(strings.Repeat("x", client.MaxKeyBytes))}
	if r := table.pushDown(scan).ranges[0]; max(len(r.Start), len(r.Stop)) > client.MaxKeyBytes {
		t.Error("a bound is longer than HBase takes")
	}
}
