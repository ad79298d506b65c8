package udf

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/filetree"
)

func TestReadFileForgetsAFileThatChanged(t *testing.T) {
	tree, err := filetree.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	function, path := ReadFile(tree), filepath.Join(tree.Dir(), "f.csv")
	call := Call{MayReadFiles: true, Arguments: []Argument{{Constant: value.Typed{Value: value.OfText("f.csv"), Type: value.LongText}}}}
	var earlier storage.Source
	for age, price := range []string{"12.50", "1.250"} {
		past := time.Now().Add(-time.Duration(age+1) * time.Hour)
		text := "price,note\n" + price + "," + strings.Repeat("x", keptBytes) + "\n"
		if err := errors.Join(os.WriteFile(path, []byte(text), 0o644), os.Chtimes(path, past, past)); err != nil {
			t.Fatal(err)
		}
		if _, err := storage.ReadRows(t.Context(), earlier); age > 0 && err == nil {
			t.Error("a call that was bound before the change read the new file")
		}
		for range 2 {
			bound, err := function.Bind(t.Context(), call)
			if err != nil {
				t.Fatal(err)
			}
			earlier, _ = bound.Open(t.Context(), nil)
			rows, err := storage.ReadRows(t.Context(), earlier)
			if err != nil || value.Format(rows[0][0], bound.Fields[0].Type) != price {
				t.Fatalf("the price is not %s: %v", price, err)
			}
		}
	}
}
