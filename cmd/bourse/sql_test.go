package main

import (
	"path/filepath"
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

func TestSQLFormats(t *testing.T) {
	port := portOf(sqltest.Start(t).Root().Address)
	const query = `DO 1; SELECT '株,\t' AS name, 1.50 AS price, 1e6 AS n UNION ALL SELECT NULL, 10, 0.5 ORDER BY price`
	bourse(t, "sql", "--port", port, "-e", query).prints("name\tprice\tn\n株,\\t\t1.50\t1000000\nNULL\t10.00\t0.5\n")
	bourse(t, "sql", "--port", port, "--format", "csv", "-e", query).prints("name,price,n\n\"株,\t\",1.50,1000000\n,10.00,0.5\n")
	bourse(t, "sql", "--port", port, "--format", "table", "-e", strings.ReplaceAll(query, `,\t`, "")).prints(`+------+-------+---------+
| name | price | n       |
+------+-------+---------+
| 株   |  1.50 | 1000000 |
| NULL | 10.00 |     0.5 |
+------+-------+---------+
`)
}

func TestSQLOnADirectory(t *testing.T) {
	data := filepath.Join(t.TempDir(), "new")
	file := tempFile(t, "setup.sql", "CREATE DATABASE d;\nCREATE TABLE d.t (n INT);\nINSERT INTO d.t VALUES (1);\n"+
		"-- The script stops here.\nINSERT INTO d.absent VALUES (2);\nINSERT INTO d.t VALUES (4);\n")
	bourse(t, "sql", "--data", data, file).refuses("setup.sql:5: Table 'd.absent' doesn't exist (error 1146)")

	piped := bourse(t, "sql", "--data", data, "--database", "d")
	piped.Stdin = strings.NewReader("SELECT SUM(n) AS total FROM t")
	piped.prints("total\n1\n")

	bourse(t, "sql", "--data", data, "--port", "1", "-e", "SELECT 1").refuses("none of the others can be")
	bourse(t, "sql", "--data", data, "-e", "SELECT 1", file).refuses("not both")
	bourse(t, "sql", "--data", data, "absent.sql").refuses("no such file")
}
