//go:build services

package pushdown

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

const queriesPerLayout = 120

// layout is a kind of table. The parts of its key are its first columns.
type layout struct {
	name, options, key string
	columns            []column
	// splits are the regions of a table that is read in place.
	splits []string
}

var (
	exact = text.as("VARCHAR(8) COLLATE utf8mb4_0900_bin")
	cells = []column{text.named("note"), whole.named("n"), money.named("price"), ratio.named("r")}

	layouts = []layout{
		{name: "native", options: "salt=3", key: "a, b DESC, c", columns: []column{text.named("a"), times.named("b"), whole.named("c")}},
		{
			name: "native padded", options: "salt=2", key: "a DESC, b DESC",
			columns: []column{money.named("a"), text.as("VARCHAR(8) COLLATE utf8mb4_general_ci").named("b")},
		},
		{
			name: "text", options: "separator=|&columns=:key,:key,:key,p:note,q:n,p:price,q:r", key: "a, b, c",
			columns: []column{exact.named("a"), whole.named("b"), exact.named("c")}, splits: []string{"a", "ab|1", "b"},
		},
		{
			name: "binary", options: "encoding=binary&columns=:key,:key,:key,p:note,q:n,p:price,q:r", key: "a, b, c",
			columns: []column{whole.named("a"), times.named("b"), exact.named("c")}, splits: []string{"\x00\x00\x00\x09", "\x80"},
		},
		{
			name: "phoenix", options: "encoding=phoenix&salt=4&family=p&column_encoded_bytes=0", key: "a DESC, b, c DESC",
			columns: []column{exact.named("a"), money.named("b"), times.named("c")}, splits: []string{"\x01", "\x02\x9e", "\x03"},
		},
	}
)

// The reference is a columnar copy of the table, which one full scan made.
func TestRandomQueriesAgreeWithAFullScan(t *testing.T) {
	for seed, l := range layouts {
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			d, columns := dice{rand.New(rand.NewPCG(uint64(seed), 5))}, slices.Concat(l.columns, cells)
			_, c := start(t)
			l.create(t, c, d, columns)
			answered := 0
			for range queriesPerLayout {
				query := d.query(columns, len(l.columns))
				want := answer(t, c, query, "whole")
				if got := answer(t, c, query, "remote"); got != want {
					t.Fatalf("%s\n%s\nwant:\n%.900s\ngot:\n%.900s", query, c.Text("EXPLAIN "+strings.ReplaceAll(query, "TABLE", "remote")), want, got)
				}
				if want != "" && want != "0" && !strings.HasPrefix(want, "error") {
					answered++
				}
			}
			if answered < queriesPerLayout/2 {
				t.Errorf("only %d queries had rows", answered)
			}
		})
	}
}

func (l layout) create(t *testing.T, c *sqltest.Conn, d dice, columns []column) {
	remote, url := newRemote(t)
	if l.splits != nil {
		createForeign(t, remote, l.splits...)
	}
	var declared []string
	for _, column := range columns {
		declared = append(declared, column.name+" "+column.declared)
	}
	list := strings.Join(declared, ", ")
	rows := func(count int) string {
		tuples := make([]string, count)
		for i := range tuples {
			tuples[i] = d.row(columns, len(l.columns))
		}
		return strings.Join(tuples, ", ")
	}
	c.Exec(fmt.Sprintf("CREATE TABLE remote (%s, PRIMARY KEY (%s)) ENGINE=HBASE CONNECTION='%s?%s'", list, l.key, url, l.options),
		"CREATE TABLE whole ("+list+")", "CREATE TABLE small ("+list+")", "CREATE TABLE made ("+list+")",
		"INSERT INTO small VALUES "+rows(6), "INSERT INTO small () VALUES ()")
	// The second round leaves old versions and deleted cells behind.
	for range 2 {
		c.Exec("TRUNCATE made", "INSERT INTO made VALUES "+rows(300), "REPLACE INTO remote SELECT * FROM made WHERE COALESCE(note, n, price, r) IS NOT NULL")
	}
	c.Exec("DELETE FROM remote WHERE n = 9", "INSERT INTO whole SELECT * FROM remote")
}

func answer(t *testing.T, c *sqltest.Conn, query, table string) string {
	t.Helper()
	result, err := c.Client.Table(t.Context(), strings.ReplaceAll(query, "TABLE", table))
	if err != nil {
		return "error: " + err.Error()
	}
	lines := make([]string, len(result.Rows))
	for i, row := range result.Rows {
		lines[i] = fmt.Sprint(row)
	}
	if !strings.Contains(query, "ORDER BY") {
		slices.Sort(lines)
	}
	return strings.Trim(strings.Join(lines, "\n"), "[]")
}
