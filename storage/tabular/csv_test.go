package tabular

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"bourse/plan/value"
	"bourse/storage"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openPath(t testing.TB, path string, settings ...string) (storage.Source, error) {
	var options Options
	for _, setting := range settings {
		name, text, _ := strings.Cut(setting, "=")
		if err := options.Set(name, text); err != nil {
			return storage.Source{}, err
		}
	}
	file, err := os.Open(path)
	must(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return Open(t.Context(), file, options)
}

func save(t testing.TB, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// spell returns a file's columns and rows on one line, or its error.
func spell(t testing.TB, path string, settings ...string) string {
	source, err := openPath(t, path, settings...)
	var rows [][]value.Value
	if err == nil {
		rows, err = storage.ReadRows(t.Context(), source)
	}
	if err != nil {
		return "error: " + err.Error()
	}
	var cells []string
	for _, f := range source.Fields {
		cells = append(cells, f.Name+" "+strings.Replace(f.Type.String(), "varchar(255)", "text", 1))
	}
	lines := []string{strings.Join(cells, "|")}
	for _, row := range rows {
		for i, v := range row {
			if cells[i] = "NULL"; !v.Null {
				cells[i] = value.Format(v, source.Fields[i].Type)
			}
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, " / ")
}

func gzipped(t *testing.T, text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, err := w.Write([]byte(text))
	must(t, err)
	must(t, w.Close())
	return packed.String()
}

const (
	clean     = "id,name,day,price\n007,Café,2024-01-15,1234.50\n012,Big Blue,2024-02-03,-0.75\n"
	cleanRows = "id text|name text|day date|price decimal(18,2) / 007|Café|2024-01-15|1234.50 / 012|Big Blue|2024-02-03|-0.75"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	change := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(change(",", "\t"))
	must(t, err)
	for name, content := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "UTF-16": utf16, "gzip": gzipped(t, clean),
		"BOM and quotes": "\ufeff" + change("id,", `"id",`),
		"CRLF":           change("\n", "\r\n"), "CR": change("\n", "\r"), "no last line end": strings.TrimSpace(clean),
		"pipes": change(",", "|"), "spaces": change(",", " , "), "spare separators": change("\n", ",\n"),
		"spare separators in rows": change("50\n", "50,\n", "75\n", "75,\n"),
		"German":                   change(",", ";", "1234.50", "1.234,50", "0.75", "0,75", "2024-01-15", "15.01.2024", "2024-02-03", "03.02.2024"),
		"American":                 change("1234.50", `"$1,234.50"`, "-0.75", "($0.75)", "2024-01-15", "1/15/2024", "2024-02-03", "2/3/2024"),
		"title":                    "Prices, weekly\n\n" + clean, "padded title": "Prices,,,\nAs of,2024-03-01,,\n,,,\n" + clean,
		"group names": "What,,When,\n" + clean, "comments": "# exported today\n" + clean, "sep": "sep=;\n" + change(",", ";"),
		"units": change("price\n", "price\n,,,USD\n"), "empty rows": change("50\n", "50\n\n,,,\n  \n") + ",,,\n",
		"header again": change("50\n", "50\nid,name,day,price\n"), "footnotes": clean + "\nSource: the exchange\n(2 rows)\n",
	} {
		if got := spell(t, save(t, "f.csv", content)); got != cleanRows {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestDoubtNamesTheOptionThatSettlesIt(t *testing.T) {
	for _, c := range []struct{ content, message, setting, want string }{
		{"d,n\n01/02/2024,1\n", "line 2: '01/02/2024' in column 'd'", "date_format=%d/%m/%Y", "d date|n bigint / 2024-02-01|1"},
		{"k;n\na;1.234\n", "could be 1.234 or 1234", "decimal=,", "k text|n bigint / a|1234"},
		{"k,n\na,\"1,234\"\n", "could be 1234 or 1.234", "decimal=.", "k text|n bigint / a|1234"},
		{"k\ncaf\xe9\n", "line 2: the text is not UTF-8", "encoding=latin1", "k text / café"},
		{"day,n\n45306,1\n", "spreadsheet's number", "date_format=excel", "day date|n bigint / 2024-01-15|1"},
		{"day,n\n45306,1\n", "spreadsheet's number", "types=day number", "day bigint|n bigint / 45306|1"},
		{"k,n\na,1\nb,2\nc,ten\n", "line 4: 'ten'", "types=n text", "k text|n text / a|1 / b|2 / c|ten"},
		{"k,n\na,$1\nb,€2\n", "another unit", "types=* text", "k text|n text / a|$1 / b|€2"},
		{"k,n\na,1\nTotal,1\n", "line 3: this looks like a row of totals", "totals=skip", "k text|n bigint / a|1"},
		{"k,n\na,1\nb,2\nno, not, ours\n", "line 4: expected 2 fields", "footer=1", "k text|n bigint / a|1 / b|2"},
		{"a,b\nday,n\n2024-01-15,1\n2024-01-16,2\n", "skip to 1", "skip=1", "day date|n bigint / 2024-01-15|1 / 2024-01-16|2"},
		{"k,2023\na,1.5\n", "header or a row", "header=true", "k text|2023 decimal(18,1) / a|1.5"},
	} {
		path, option := save(t, "f.csv", c.content), strings.Split(c.setting, "=")[0]
		if got := spell(t, path); !strings.Contains(got, c.message) || !strings.Contains(got, option) {
			t.Errorf("%q gives %s; want %q and the option %s", c.content, got, c.message, option)
		}
		if got := spell(t, path, c.setting); got != c.want {
			t.Errorf("%q with %s gives %s; want %s", c.content, c.setting, got, c.want)
		}
	}
}

func TestTypesAndFaults(t *testing.T) {
	for content, want := range map[string]string{
		"1;2,5\n3;4,5\n":                           "column_1 bigint|column_2 decimal(18,1) / 1|2.5 / 3|4.5",
		"price\n1,5\n2,25\n":                       "price decimal(18,2) / 1.50 / 2.25",
		"k,2022,2023\na,1.5,2.5\n":                 "k text|2022 decimal(18,1)|2023 decimal(18,1) / a|1.5|2.5",
		"a,A,\n1,2,3\n":                            "a bigint|A_2 bigint|column_3 bigint / 1|2|3",
		"a;b\n1.200;2,5\n":                         "a bigint|b decimal(18,1) / 1200|2.5",
		"t,n,e\nNA,NA,N/A\nGE,2,N/A\n":             "t text|n bigint|e text / NA|NULL|NULL / GE|2|NULL",
		"ok,at\nTRUE,9:30\nfalse,16:00:01\n":       "ok tinyint(1)|at time / 1|09:30:00 / 0|16:00:01",
		"id,TradeDate\n20240102,20240102\n":        "id bigint|TradeDate date / 20240102|2024-01-02",
		"id,x\n12345678901234567890,1e-300\n":      "id decimal(38,0)|x double / 12345678901234567890|1e-300",
		"sku,n\n1001,1\n1002,2\nA17,3\n":           "sku text|n bigint / 1001|1 / 1002|2 / A17|3",
		"k,n\n\"a\"\"\nb\",1\n5\" disk,2\n":        "k text|n bigint / a\"\nb|1 / 5\" disk|2",
		"\xff":                                     "error: f.csv: line 1: the text is not UTF-8",
		"\"k\"\n\"a\"\n\"b\"\n":                    "k text / a / b",
		"a,b\n":                                    "a text|b text",
		"":                                         "error: f.csv: the file is empty",
		"k,n\na,1\n\"b,2\nc,3\n":                   "error: f.csv: line 3: a quote is not closed",
		"k,n,x\na,1,\nb,1,234.5,\nc,2,\n":          "error: f.csv: line 3: expected 3 fields",
		"k,n,x\na,1,2\nb,3,4\nAAP":                 "error: f.csv: line 4: expected 3 fields",
		"a,1\nb,2,3\nc,4,5\n":                      "error: f.csv: line 1 has 2 fields",
		"k;n\na;1.5\nb;2,5\n":                      "error: f.csv: line 3: '2,5' in column 'n' has another decimal mark",
		"d\n13/01/2024\n01/13/2024\n":              "error: f.csv: line 3: '01/13/2024' in column 'd' has another order",
		"d\n2024-02-28\n2024-02-30\n":              "error: f.csv: line 3: '2024-02-30' in column 'd' is not a date",
		"d\n2024-02-28 10:00Z\n2024-02-28 10:00\n": "error: f.csv: line 2: '2024-02-28 10:00Z' in column 'd' has a time zone",
		"n\n0." + strings.Repeat("1", 40) + "\n":   "error: f.csv: column 'n' needs",
		strings.Repeat("x", 5<<20):                 "error: f.csv: line 1: the row is longer",
	} {
		got := spell(t, save(t, "f.csv", content))
		if !strings.HasPrefix(got, want) || got != want && !strings.HasPrefix(want, "error") {
			t.Errorf("%.60q\n got %s\nwant %s", content, got, want)
		}
	}
}

func TestLargeFileInSplits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var text bytes.Buffer
	writer, notes := csv.NewWriter(&text), []string{}
	writer.UseCRLF = true
	must(t, writer.Write([]string{"n", "note", "price"}))
	for text.Len() < 2*chunkBytes {
		notes = append(notes, "<"+strings.Repeat([]string{"plain ", "a,b", "\"", "1,x,2\n"}[random.IntN(4)], random.IntN(99))+">")
		must(t, writer.Write([]string{fmt.Sprint(len(notes)), notes[len(notes)-1], "5"}))
	}
	writer.Flush()
	content := text.String() + "0,last,0.0001\r\n"
	for splits, path := range map[int]string{3: save(t, "f.csv", content), 1: save(t, "f.csv.gz", gzipped(t, content))} {
		source, err := openPath(t, path)
		must(t, err)
		rows, err := storage.ReadRows(t.Context(), source)
		must(t, err)
		if len(source.Splits) != splits || len(rows) != len(notes)+1 || source.Fields[2].Type.Scale != 4 {
			t.Fatalf("%d splits, %d rows of %d, price %s", len(source.Splits), len(rows), len(notes)+1, source.Fields[2].Type)
		}
		for i, note := range notes {
			if rows[i][0].Int != int64(i+1) || strings.ReplaceAll(rows[i][1].Text, "\r", "") != note {
				t.Fatalf("row %d is %v", i+1, rows[i])
			}
		}
	}
	want := fmt.Sprintf("line %d: 'x'", strings.Count(content, "\n")+1)
	if got := spell(t, save(t, "f.csv", content+"x,y,1\r\n")); !strings.Contains(got, want) {
		t.Errorf("got %.200s, want %s", got, want)
	}
}

func TestFileRewrittenAfterOpen(t *testing.T) {
	path := save(t, "f.csv", clean)
	source, err := openPath(t, path)
	must(t, err)
	must(t, os.WriteFile(path, []byte(strings.Replace(clean, "1234.50", "123.456", 1)), 0o644))
	if _, err := storage.ReadRows(t.Context(), source); err == nil || !strings.Contains(err.Error(), "changed") {
		t.Errorf("got %v", err)
	}
}

func TestCodesGuardedFromSpreadsheets(t *testing.T) {
	got := spell(t, save(t, "f.csv", `code,n`+"\n"+`="007",1`+"\n"+`"=""012""",2`+"\n"+`="a"&"b",3`+"\n"))
	if got != `code text|n bigint / 007|1 / 012|2 / ="a"&"b"|3` {
		t.Error(got)
	}
}
