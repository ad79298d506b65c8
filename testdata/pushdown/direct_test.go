//go:build services

package pushdown

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// Go filters and sorts the rows of one short look-up. DuckDB does so for the columnar copy.
func TestShortLookUpsAgreeWithDuckDB(t *testing.T) {
	t.Parallel()
	columns := []column{
		text.named("s"), text.as("CHAR(8) COLLATE utf8mb4_general_ci").named("c"), text.as("VARBINARY(8)").named("x"), whole.named("n"),
		money.named("m"), ratio.named("r"), money.as("FLOAT").named("f"), times.named("t"), times.as("DATE").named("d"),
		{name: "u", declared: "BIGINT UNSIGNED", values: []string{"0", "1", "18446744073709551615"}, near: []string{"-1", "1e19"}},
		{name: "e", declared: "ENUM('z', 'a')", values: []string{"'z'", "'A'", "1"}, near: []string{"'m'", "2"}},
		{name: "clock", declared: "TIME(1)", values: []string{"'-10:00:00'", "'09:30:00.5'", "'100:00:00'"}, near: []string{"93000"}},
	}
	d, declared, rows := dice{rand.New(rand.NewPCG(9, 5))}, "k INT, id INT", make([]string, 60)
	for _, column := range columns {
		declared += ", " + column.name + " " + column.declared
	}
	for i := range rows {
		rows[i] = fmt.Sprintf("(1, %d, %s", i, d.row(columns, 0)[1:])
	}
	_, c := start(t)
	_, url := newRemote(t)
	c.Exec("CREATE TABLE remote ("+declared+", PRIMARY KEY (k, id)) ENGINE=HBASE CONNECTION='"+url+"?salt=1'",
		"CREATE TABLE whole ("+declared+")", "INSERT INTO whole VALUES "+strings.Join(rows, ", "), "INSERT INTO remote SELECT * FROM whole")
	for range 150 {
		a, b := pick(d, columns...).name, pick(d, columns...).name
		query := fmt.Sprintf("SELECT id, %s FROM TABLE AS h WHERE k = 1 AND %s ORDER BY %s%s, id LIMIT %d, 40",
			a, pick(d, d.predicate(columns, 0), d.predicate(columns, 1), a+" <= "+b, a), b, pick(d, "", " DESC"), d.IntN(3))
		if got, want := answer(t, c, query, "remote"), answer(t, c, query, "whole"); got != want {
			t.Errorf("%s\nwant %.200q\ngot  %.200q", query, want, got)
		}
	}
}
