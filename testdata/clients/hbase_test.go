//go:build services

package clients

import (
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

func TestTheManualsExamples(t *testing.T) {
	sqltest.RunPageWith(t, "../../docs/hbase.md", strings.NewReplacer("hbase://zk1:2181,zk2:2181/flows", newBareTable(t).url))
}

func TestKeyRangesReachHBase(t *testing.T) {
	s := sqltest.Start(t)
	c := s.Connect()
	c.Exec("CREATE DATABASE d", "USE d", `CREATE TABLE flows (account VARCHAR(20), id BIGINT, amount DECIMAL(18,2),
		PRIMARY KEY (account, id DESC)) ENGINE=HBASE CONNECTION='`+newHBaseTable(t)+"?salt=2'",
		`INSERT INTO flows WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 9)
		SELECT CONCAT('Ab', a.i), b.i, 1 FROM n AS a, n AS b`)
	defer c.Exec("DROP TABLE flows")
	pool := s.Pool("d")
	for _, test := range []struct {
		where      string
		parameters []any
		scan, read string
	}{
		{"account = 'aB1' AND id = 7", nil, "1 key range", "1"},
		{"'AB1' = account", nil, "1 key range", "10"},
		{"account IN ('ab1', 'AB2', 'none') AND id = 7", nil, "3 key ranges", "2"},
		{"account = 'ab1' AND id BETWEEN 2 AND 4", nil, "1 key range", "3"},
		{"account < 'AB2'", nil, "2 key ranges", "20"},
		{"account = ? AND id = ?", []any{"aB1", 7}, "1 key range", "1"},
		{"account IN (?, ?) AND id < ?", []any{"ab1", "AB2", 3}, "2 key ranges", "6"},
		{"account BETWEEN ? AND ?", []any{"AB3", "ab5"}, "2 key ranges", "30"},
		{"amount = 1", nil, "all rows", "100"},
	} {
		query := "SELECT COUNT(*) FROM flows WHERE " + test.where
		rows, err := pool.Query("EXPLAIN "+query, test.parameters...)
		var line, count string
		for err == nil && rows.Next() {
			err = rows.Scan(&line)
		}
		if err != nil || rows.Err() != nil || !strings.Contains(line, "HBase table d.flows, "+test.scan) {
			t.Errorf("EXPLAIN %s: want %s, got %q (%v)", query, test.scan, line, err)
		}
		if err := pool.QueryRow(query, test.parameters...).Scan(&count); err != nil || count != test.read {
			t.Errorf("%s: want %s, got %s (%v)", query, test.read, count, err)
		}
		c.Expect("SELECT rows_read FROM bourse.queries WHERE text LIKE 'SELECT COUNT%' ORDER BY id DESC LIMIT 1", test.read)
	}
}
