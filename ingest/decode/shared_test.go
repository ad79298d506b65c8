package decode

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/tabular"
)

// sameRow allows for a column that has only N/A: its type is text, and there N/A is a word.
func sameRow(got, want []value.Value) bool {
	return slices.EqualFunc(got, want, func(a, b value.Value) bool { return a == b || a.Text == "N/A" && b.Null })
}

// The tests of tabular hold its reading of these files to their published check values.
func TestPublicFilesFillTheirOwnTables(t *testing.T) {
	markets, _ := filepath.Glob("../../../shared/data/market/*")
	ledgers, _ := filepath.Glob("../../../shared/data/erp/*")
	if markets == nil {
		t.Skip("the sample data is not beside the checkout")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, path := range append(markets, ledgers...) {
		var options Options
		if encoding := map[string]string{"tdx_601003_gbk.txt": "gbk", "fec_ledger.txt": "windows-1252"}[filepath.Base(path)]; encoding != "" {
			must(options.Set("encoding", encoding))
		}
		file, err := os.Open(path)
		must(err)
		source, err := tabular.Open(t.Context(), file, options.Options)
		must(err)
		want, err := storage.ReadRows(t.Context(), source)
		must(err)
		must(file.Close())
		table := &catalog.Table{}
		for _, f := range source.Fields {
			table.Columns = append(table.Columns, catalog.Column{Name: f.Name, Type: f.Type})
		}
		content, err := os.ReadFile(path)
		must(err)
		rows, err := All(t.Context(), path, content, table, options)
		must(err)
		if got := storage.CopyRows(nil, rows.Batch); len(rows.Records) != len(want) || !slices.EqualFunc(got, want, sameRow) {
			t.Errorf("%s: %d rows from %d records differ from the %d of read_file()", path, len(got), len(rows.Records), len(want))
		}
	}
}
