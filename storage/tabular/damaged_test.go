package tabular

import (
	"encoding/binary"
	"os"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/parquet/compress"

	"bourse/testdata/fuzztest"
)

func TestParquetThatStatesTooMuch(t *testing.T) {
	const billion = "\xfe\xff\xff\xff\x07"
	typed, coded := string(fuzztest.Must(os.ReadFile("testdata/types.parquet"))), dictionaryFile(compress.Codecs.Uncompressed)
	overwrite := func(at int, text string) string { return typed[:at] + text + typed[at+len(text):] }
	children := []byte(strings.Replace(coded, "schema\x15\x04", "schema\x15"+billion, 1))
	footerSize := children[len(children)-8:]
	binary.LittleEndian.PutUint32(footerSize, binary.LittleEndian.Uint32(footerSize)+uint32(len(billion)-1))
	for want, content := range map[string]string{
		"decoded block is too large":  overwrite(21, billion),
		"more than the 4 digits":      overwrite(107, "\x7f"),
		"longer than 838:59:59":       overwrite(365, billion[:4]),
		"its schema is damaged":       string(children),
		"has more entries than bytes": strings.Replace(coded, "\x4c\x15\x02", "\x4c\x15"+billion, 1),
	} {
		if got := spell(t, save(t, "f.parquet", content)); !strings.Contains(got, want) {
			t.Errorf("got %.200s, want %s", got, want)
		}
	}
}

func TestWorkbookWithCellsOutOfPlace(t *testing.T) {
	for rows, want := range map[string]string{
		`<row r="2000000000"><c><v>1</v></c></row>`:                "damaged",
		`<row><c r="A20000000"><v>1</v></c></row>`:                 "damaged",
		`<row><c><v>1</v></row>`:                                   "damaged",
		strings.Repeat(`<row><c r="XFD3"><v>1</v></c></row>`, 999): "16 million cells",
	} {
		if got := spell(t, save(t, "f.xlsx", workbookOf(sheetRows+rows, ""))); !strings.Contains(got, want) {
			t.Errorf("%.50s gives %.200s, want %s", rows, got, want)
		}
	}
}
