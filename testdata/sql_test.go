package testdata

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

var record = flag.String("record", "", "rewrite the expected results with those of the MySQL server at this `DSN`")

func TestSQL(t *testing.T) {
	eachScript(t, "sql", func(t *testing.T, script *sqltest.Script) {
		if *record != "" {
			script.Record(t, *record)
			return
		}
		t.Parallel()
		script.Run(t)
	})
}

// eachScript makes a subtest of each directory and script.
func eachScript(t *testing.T, dir string, run func(*testing.T, *sqltest.Script)) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if name, isScript := strings.CutSuffix(entry.Name(), ".sql"); isScript {
			t.Run(name, func(t *testing.T) { run(t, sqltest.Load(t, path)) })
		} else if entry.IsDir() {
			t.Run(name, func(t *testing.T) { eachScript(t, path, run) })
		}
	}
}

func TestDocs(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, "../README.md") {
		t.Run(strings.TrimSuffix(filepath.Base(page), ".md"), func(t *testing.T) {
			t.Parallel()
			sqltest.RunPage(t, page)
		})
	}
}
