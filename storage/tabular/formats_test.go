package tabular

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"bourse/storage"
)

func TestJSON(t *testing.T) {
	const first, second = `{"id":"007","name":"Café","day":"2024-01-15","price":1234.50}`,
		`{"price":-0.75,"id":"012","name":"Big Blue","day":"2024-02-03"}`
	for content, want := range map[string]string{
		first + "\n" + second + "\n":                     cleanRows,
		"\ufeff[\n" + first + ",\n" + second + "]":       cleanRows,
		`{"a":9007199254740993}{"b":{"c":"}"},"a":null}`: `a bigint|b text / 9007199254740993|NULL / NULL|{"c":"}"}`,
		first + "\n" + `{"id":}`:                         "error: f.json: line 2: this is not valid JSON",
		`{"ok":1,"data":[` + first + "]}":                "error: f.json: the rows seem to lie under a key: set the option json_path to 'data'",
		"[" + first + ",":                                "error: f.json: line 1: the JSON ends before",
	} {
		if got := spell(t, save(t, "f.json", content)); !strings.HasPrefix(got, want) {
			t.Errorf("%s\n got %s\nwant %s", content, got, want)
		}
	}
}

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	for cell, row := range map[string][]any{
		"B1": {"Weekly prices"},
		"B3": {"id", "name", "day", "price"},
		"B4": {7, "Café", time.Date(2024, 1, 15, 0, 0, 0, 0, time.UTC), 1234.5},
		"B5": {"012", "Big Blue", time.Date(2024, 2, 3, 0, 0, 0, 0, time.UTC), -0.7500000000000001},
	} {
		must(t, book.SetSheetRow("Sheet1", cell, &row))
	}
	for cell, code := range map[string]string{"B4": "000", "E4": `#,##0 "dollars"`, "D5": "dd/mm/yy"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
		must(t, err)
		must(t, book.SetCellStyle("Sheet1", cell, cell, style))
	}
	path := filepath.Join(t.TempDir(), "f.xlsx")
	must(t, book.SaveAs(path))
	if got := spell(t, path); got != cleanRows {
		t.Error(got)
	}
	_, err := book.NewSheet("Notes")
	must(t, err)
	must(t, book.SetCellStr("Notes", "A1", "draft"))
	must(t, book.SaveAs(path))
	if got := spell(t, path); got != cleanRows {
		t.Error(got)
	}
	must(t, book.SetCellStr("Notes", "B1", "final"))
	must(t, book.SaveAs(path))
	if got := spell(t, path); !strings.Contains(got, "sheet to one of 'Sheet1', 'Notes'") {
		t.Error(got)
	}
	if got := spell(t, path, "sheet=sheet1"); got != cleanRows {
		t.Error(got)
	}
}

// testdata/types.parquet was written by DuckDB, from the values below.
func TestParquet(t *testing.T) {
	const want = "i int|u bigint unsigned|small decimal(4,2)|wide decimal(38,10)|x double|ok tinyint(1)|s longtext|d date|" +
		"ns datetime(6)|at time(6)|list json|object json|id longtext / " +
		"-1|18446744073709551615|-12.34|1234567890123456789012345678.0123456789|0.1|1|é|1969-12-31|" +
		`2024-01-31 09:30:00.123457|09:30:00.500000|[1, 2]|{"a": "x"}|00000000-0000-0000-0000-00000000002a / ` +
		"NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL"
	if got := spell(t, "testdata/types.parquet"); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
	whole, err := os.ReadFile("testdata/types.parquet")
	must(t, err)
	if got := spell(t, save(t, "f.parquet", string(whole[:len(whole)/2]))); !strings.Contains(got, "not a whole Parquet file") {
		t.Error(got)
	}
	const stride = 7
	refused := 0
	for at := 0; at < len(whole); at += stride {
		damaged := bytes.Clone(whole)
		damaged[at] ^= 0x7f
		source, err := openParquet(t.Context(), io.NewSectionReader(bytes.NewReader(damaged), 0, int64(len(damaged))))
		if err == nil {
			_, err = storage.ReadRows(t.Context(), source)
		}
		if err != nil {
			refused++
		}
	}
	if refused < len(whole)/stride/2 { // The rest are values, names and statistics, which have no checksum.
		t.Errorf("only %d of %d damaged files were refused", refused, len(whole)/stride)
	}
}

// testdata/groups.parquet has the numbers from 0 to 24,999 in row groups of 10,240, and each of them modulo 3 as text.
func TestParquetRowGroupsAreSplits(t *testing.T) {
	source, err := openPath(t, "testdata/groups.parquet")
	must(t, err)
	rows, err := storage.ReadRows(t.Context(), source)
	must(t, err)
	if len(source.Splits) != 3 || len(rows) != 25_000 || source.Rows != 25_000 {
		t.Fatalf("%d splits, %d rows", len(source.Splits), len(rows))
	}
	for i, row := range rows {
		if row[0].Int != int64(i) || row[1].Text != strconv.Itoa(i%3) {
			t.Fatalf("row %d is %v", i, row)
		}
	}
}
