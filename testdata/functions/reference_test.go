// Package functions checks what every function in bourse.functions must do, and makes the reference page from that table.
package functions

import (
	"database/sql"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

var update = flag.Bool("update", false, "rewrite the reference page")

const (
	referencePage = "../../docs/functions.md"
	// generatedFrom ends the part of the page that is written directly.
	generatedFrom = "<!-- The rest is made from the declarations: go test ./testdata/functions -run Reference -update -->\n"
)

// rowsOf returns a query's rows as texts, in which NULL is empty.
func rowsOf(t *testing.T, pool *sql.DB, query string, args ...any) (all [][]string) {
	t.Helper()
	rows, err := pool.QueryContext(t.Context(), query, args...)
	if err != nil {
		t.Fatal(err)
	}
	defer rows.Close()
	columns, _ := rows.Columns()
	for rows.Next() {
		cells, targets, row := make([]sql.RawBytes, len(columns)), make([]any, len(columns)), make([]string, len(columns))
		for i := range cells {
			targets[i] = &cells[i]
		}
		if err := rows.Scan(targets...); err != nil {
			t.Fatal(err)
		}
		for i, cell := range cells {
			row[i] = string(cell)
		}
		all = append(all, row)
	}
	if err := rows.Err(); err != nil {
		t.Fatal(err)
	}
	return all
}

func emptyDatabase(t *testing.T) *sql.DB {
	server := sqltest.Start(t)
	server.Connect().Exec("CREATE DATABASE blank")
	return server.Pool("blank")
}

func TestReference(t *testing.T) {
	pool := emptyDatabase(t)
	old, err := os.ReadFile(referencePage)
	if err != nil {
		t.Fatal(err)
	}
	introduction, _, _ := strings.Cut(string(old), generatedFrom)
	page := introduction + generatedFrom + "\n| Page | Functions |\n|---|---|\n"
	for _, row := range rowsOf(t, pool, `SELECT page, GROUP_CONCAT('[', name, '](#', name, ')' ORDER BY name SEPARATOR ', ')
		FROM bourse.functions GROUP BY page ORDER BY page`) {
		page += fmt.Sprintf("| [%s](%s) | %s |\n", strings.TrimSuffix(row[0], ".md"), row[0], row[1])
		if _, err := os.Stat("../../docs/" + row[0]); err != nil || row[0] == "" {
			t.Errorf("there is no page '%s' for %s", row[0], row[1])
		}
	}
	described := map[string]string{}
	for _, row := range rowsOf(t, pool, "SELECT name, kind, description, returns, example, example_needs, synonyms FROM bourse.functions ORDER BY name") {
		page += section(t, pool, row, described)
	}
	if *update {
		if err := os.WriteFile(referencePage, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if page != string(old) {
		t.Error("docs/functions.md is stale: run this test with -update")
	}
}

// section describes one function. Described has the function that each table of arguments was first shown for.
func section(t *testing.T, pool *sql.DB, row []string, described map[string]string) string {
	name, kind, description, returns, example, needs, synonyms := row[0], row[1], row[2], row[3], row[4], row[5], row[6]
	if description == "" || returns == "" || !strings.Contains(example, name+"(") {
		t.Errorf("%s lacks a summary, its results or an example that calls it", name)
	}
	text := fmt.Sprintf("\n## %s\n\n%s %s. ", name, description, map[string]string{"table": "A table function", "scalar": "A scalar", "aggregate": "An aggregate"}[kind])
	if synonyms != "" {
		text += "Also named " + synonyms + ". "
	}
	text += "Gives " + strings.TrimSuffix(returns, ".") + ".\n\n"
	table := "| Argument | Is | Takes | Default |\n|---|---|---|---|\n"
	arguments := rowsOf(t, pool, `SELECT name, description, allowed, IF(is_required, 'required', default_value) FROM bourse.function_arguments
		WHERE function_name = ? ORDER BY position`, name)
	for _, argument := range arguments {
		if argument[1] == "" {
			t.Errorf("the argument %s of %s has no summary", argument[0], name)
		}
		for i, cell := range argument {
			argument[i] = strings.ReplaceAll(cell, "|", `\|`)
		}
		table += "| `" + argument[0] + "` | " + strings.Join(argument[1:], " | ") + " |\n"
	}
	if first := described[table]; first != "" {
		text += fmt.Sprintf("Its arguments are those of [%s](#%[1]s).\n\n", first)
	} else if arguments != nil {
		described[table], text = name, text+table+"\n"
	}
	fence := "```sql\n"
	if needs != "" {
		fence = "The example needs " + strings.TrimSuffix(needs, ".") + ".\n\n```sql norun\n"
	}
	return text + fence + example + ";\n```\n"
}
