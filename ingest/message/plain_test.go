package message

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"bourse/catalog"
	"bourse/ingest/decode"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/tabular/spelling"
)

// mutated returns a sample with a few characters changed, added or removed.
func mutated(random *rand.Rand, samples []string) string {
	const alphabet = `0011223456789999-.:+ TZe"\,`
	cell := samples[random.IntN(len(samples))]
	for range random.IntN(4) {
		at, added := random.IntN(len(cell)+1), random.IntN(len(alphabet))
		cell = cell[:at] + alphabet[added:added+random.IntN(2)] + cell[min(at+random.IntN(2), len(cell)):]
	}
	return cell
}

func TestPlainCellsAgreeWithTheGeneralConversion(t *testing.T) {
	numbers := []string{"0", "-1", "127", "255", "007", "12.5", "-0.25", "99.995", "1234567.1234", "999999999999999999", "0.000000000000001"}
	moments := []string{"2024-02-29", "1971-01-01 00:00:00", "2037-12-31T23:59:59.999Z", "2024-01-02 09:30:00.123456"}
	texts := []string{"AB", "NULL", `\N`, "a b", "N/A", "abcde", "é"}
	random := rand.New(rand.NewPCG(1, 2))
	for _, test := range []struct {
		samples []string
		types   []value.Type
	}{
		{numbers, []value.Type{
			value.BigInt, value.BigUnsigned, {Kind: value.Int, Size: 1}, {Kind: value.Int, Size: 1, Unsigned: true}, {Kind: value.Double},
			value.DecimalType(4, 2), value.DecimalType(12, 4), value.DecimalType(18, 0), value.DecimalType(38, 10),
		}},
		{moments, []value.Type{value.DateType, value.DateTimeType(0), value.DateTimeType(6), {Kind: value.Timestamp, Scale: 3}}},
		{texts, []value.Type{value.VarChar(4), value.LongText, {Kind: value.Text, Length: 4, Layout: value.Fixed}}},
	} {
		for _, kind := range test.types {
			c, plain := newColumn(storage.Field{Name: "c", Type: kind}, true), 0
			for range 20_000 {
				cell := mutated(random, test.samples)
				if !c.plain(c, cell) {
					continue
				}
				plain++
				got := storage.ValueAt(c.take(1), 0)
				want, err := decode.Cell(cell, &c.field, &spelling.Style{PlainPoint: true})
				if err != nil || got != want || math.Signbit(got.Float) != math.Signbit(want.Float) {
					t.Fatalf("%q as %s: got %+v, want %+v, error %v", cell, kind, got, want, err)
				}
			}
			if plain < 500 {
				t.Errorf("only %d cells were plain as %s", plain, kind)
			}
		}
	}
}

var ticks = &catalog.Table{Columns: []catalog.Column{
	{Name: "id", Type: value.BigInt, NotNull: true, AutoIncrement: true}, {Name: "ticker", Type: value.VarChar(8)},
	{Name: "ts", Type: value.DateTimeType(3)}, {Name: "price", Type: value.DecimalType(12, 2)},
}}

func TestCSVOptions(t *testing.T) {
	for _, test := range []struct{ options, messages, want string }{
		{"", "1,A,,1|B,,2|3,,,x|4,D,,4\n5,E,,5|,F,,N/A", "1 A NULL 1.00|B NULL 2.00|4 D NULL 4.00|5 E NULL 5.00|NULL F NULL NULL"},
		{"separator=;", "A;;1,5|B;;1.500|C;;2", "A NULL 1.50|C NULL 2.00"},
		{"separator=;&decimal=,", "B;;1.500", "B NULL 1500.00"},
		{"columns=price,,ticker&null_text=0", "0,x,A|1,\"x,B", "A NULL"},
		{"columns=ticker&header=true", "Ticker\nA|B", "A|B"},
		{"columns=ticker&encoding=gbk", "\xd6\xd0", "中"},
		{"columns=ts&date_format=unix_ms", "86400001", "1970-01-02 00:00:00.001"},
	} {
		var options Options
		for option := range strings.SplitSeq(test.options, "&") {
			name, text, _ := strings.Cut(option, "=")
			if _, err := options.Set(name, text); err != nil {
				t.Fatal(err)
			}
		}
		decoder, err := NewDecoder("csv", options, ticks)
		if err != nil {
			t.Fatal(err)
		}
		for record, message := range strings.Split(test.messages, "|") {
			_ = decoder.Decode(record, nil, []byte(message)) // A bad message shows by its absence.
		}
		if got := takeText(t, decoder); got != test.want {
			t.Errorf("%s: got %q, want %q", test.options, got, test.want)
		}
	}
}

func takeText(t *testing.T, decoder Decoder) string {
	var lines []string
	for _, change := range decoder.Take() {
		rows, err := storage.ReadRows(t.Context(), change.Rows)
		if err != nil || len(rows) != len(change.Records) {
			t.Fatalf("%d rows for %d records, error %v", len(rows), len(change.Records), err)
		}
		for _, row := range rows {
			cells := make([]string, len(row))
			for i, v := range row {
				if cells[i] = "NULL"; !v.Null {
					cells[i] = value.Format(v, change.Rows.Fields[i].Type)
				}
			}
			lines = append(lines, strings.Join(cells, " "))
		}
	}
	return strings.Join(lines, "|")
}

func BenchmarkCSV(b *testing.B) {
	decoder, err := NewDecoder("csv", Options{}, ticks)
	message := []byte("1234567,ACEX,2024-01-02 09:30:00.125,123.45")
	for record := 0; err == nil && b.Loop(); record++ {
		if err = decoder.Decode(record, nil, message); record%250_000 == 0 {
			decoder.Take()
		}
	}
	if err != nil {
		b.Fatal(err)
	}
}
