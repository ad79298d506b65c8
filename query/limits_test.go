package query_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

// series joins a format's text for each number from 1 to count. %[1]d is the number, and %[2]d the one before.
func series(count int, format, separator string) string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprintf(format, i+1, i)
	}
	return strings.Join(texts, separator)
}

func withNumbers(t *testing.T) (*sqltest.Server, *sqltest.Conn) {
	s := sqltest.Start(t)
	c := s.Connect()
	c.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t (n INT, name VARCHAR(9))", "INSERT INTO t VALUES "+series(200, "(%[1]d, 'name%[1]d')", ","))
	return s, c
}

func isRefused(t *testing.T, c *sqltest.Conn, statement string, code sqlerr.Code, naming string) {
	t.Helper()
	if _, err := c.Client.Exec(t.Context(), statement); err == nil || sqlerr.CodeOf(err) != code || !strings.Contains(err.Error(), naming) {
		t.Errorf("%.80s: got %v, and want error %d with %q", statement, err, code, naming)
	}
}

func TestRefusalsNameTheirLimit(t *testing.T) {
	_, c := withNumbers(t)
	c.Exec("CREATE VIEW v0 AS SELECT 1 AS n")
	c.Exec(strings.Split(series(8, "CREATE VIEW v%[1]d AS SELECT n FROM v%[2]d UNION ALL SELECT n FROM v%[2]d", ";"), ";")...)
	for _, test := range []struct {
		statement string
		code      sqlerr.Code
		naming    string
	}{
		{"SELECT " + strings.Repeat("(", 401) + "1" + strings.Repeat(")", 401), sqlerr.NestedTooDeep, "400"},
		{"SELECT 1 FROM " + series(129, "t AS t%[1]d", ","), sqlerr.NestedTooDeep, "128 tables"},
		{series(100, "(SELECT %[1]d FROM v8)", " UNION ALL "), sqlerr.NestedTooDeep, "20000 queries"},
		{"WITH c0 AS (SELECT 1), " + series(1001, "c%[1]d AS (SELECT * FROM c%[2]d)", ",") + " SELECT * FROM c1001", sqlerr.NestedTooDeep, "1000 levels"},
		{"SELECT *" + strings.Repeat(", *", 40_000) + " FROM t", sqlerr.NestedTooDeep, "65535 items"},
		{"SELECT CAST(CONCAT(REPEAT('[', 1000000), REPEAT(']', 1000000)) AS JSON)", sqlerr.JSONTooDeep, "100 levels"},
		{"SELECT MAX(LENGTH(REPEAT(name, 5000000))) FROM t", sqlerr.OutOfMemory, "512 MiB"},
		{"SELECT " + strings.Repeat("(SELECT n FROM t WHERE n = ", 23) + "1" + strings.Repeat(")", 23), sqlerr.NestedTooDeep, "22 levels"},
		{"CREATE TABLE w (" + series(4097, "c%[1]d INT", ",") + ")", sqlerr.TooManyColumns, "4096"},
		{"SELECT * FROM mc_option_price(100, 90, 1, 0.05, 0.2, style => 'asian', steps => 1000, paths => 1e15)", sqlerr.WrongArguments, "paths * steps"},
	} {
		isRefused(t, c, test.statement, test.code, test.naming)
	}
	c.Expect("SELECT COUNT(*) FROM t", "200")
}

func TestGroupingSetsMayRepeatTheirKeys(t *testing.T) {
	_, c := withNumbers(t)
	set := "(n" + strings.Repeat(", name", 3000) + ")"
	c.Expect("SELECT COUNT(*) FROM (SELECT n FROM t GROUP BY GROUPING SETS ("+strings.Repeat(set+", ", 4)+"())) AS g", "801")
}

func TestViewsNestOnlySoDeep(t *testing.T) {
	_, c := withNumbers(t)
	c.Exec("CREATE VIEW v0 AS SELECT n FROM t")
	c.Exec(strings.Split(series(63, "CREATE VIEW v%[1]d AS SELECT n + 1 AS n FROM v%[2]d", ";"), ";")...)
	c.Expect("SELECT MIN(n) FROM v63", "64")
	c.Exec("CREATE VIEW v64 AS SELECT n FROM v63")
	isRefused(t, c, "SELECT * FROM v64", sqlerr.ViewRecursion, "64")
}

func TestALongChoiceKeepsItsNulls(t *testing.T) {
	_, c := withNumbers(t)
	c.Exec("INSERT INTO t VALUES (1, NULL), (NULL, 'other')")
	pairs := "(" + series(150, "(%[1]d, 'NAME%[1]d')", ",") + ")"
	c.Expect("SELECT COUNT(*) FROM t WHERE (n, name) IN "+pairs, "150")
	c.Expect("SELECT COUNT(*) FROM t WHERE (n, name) NOT IN "+pairs, "51")
}

func TestAParquetPageMayNotUnpackWithoutBound(t *testing.T) {
	s, c := withNumbers(t)
	c.Exec("EXPORT (SELECT name FROM t) TO 'out' WITH (format = 'parquet', compression = 'zstd')")
	written, _ := filepath.Glob(filepath.Join(s.Files, "out", "*.parquet"))
	content, err := os.ReadFile(written[0])
	if err != nil {
		t.Fatal(err)
	}
	// After PAR1, the first page's header has its type and its unpacked size, each behind a tag.
	const sizeAt = 7
	_, length := binary.Varint(content[sizeAt:])
	s.Append("huge.parquet", string(slices.Concat(binary.AppendVarint(bytes.Clone(content[:sizeAt]), 1<<30+1), content[sizeAt+length:])))
	if _, err := c.Client.Exec(t.Context(), "SELECT * FROM read_file('huge.parquet')"); err == nil || !strings.Contains(err.Error(), "1 GiB") {
		t.Errorf("got %v", err)
	}
}

func TestStatementTimeStopsAnyStatement(t *testing.T) {
	const endless = "SELECT 1, 'a' FROM mc_option_price(100, 90, 1, 0.05, 0.2, paths => 1e14)"
	s, c := withNumbers(t)
	operator := s.Connect()
	c.Exec("BEGIN", "DELETE FROM t WHERE n > 1", "SET max_statement_time = 1000")
	operator.Exec("SET GLOBAL max_statement_time = 0.05")
	for _, statement := range []string{
		"INSERT INTO t " + endless,
		"DO REPEAT('a', 2000000) LIKE CONCAT('%', REPEAT('_', 1000000), 'b')",
		"UPDATE t SET n = 0 WHERE REPEAT(name, 400000) LIKE CONCAT('%', REPEAT('_', 1000000), 'b')",
		"DO JSON_SEARCH(JSON_ARRAY(REPEAT('a', 2000000)), 'one', CONCAT('%', REPEAT('_', 1000000), 'b'))",
	} {
		isRefused(t, c, statement, sqlerr.QueryTimeout, "max_statement_time is 0.05")
	}
	operator.Exec("SET GLOBAL max_statement_time = 0")
	c.Exec("COMMIT")
	c.Expect("SELECT * FROM t", "1|name1")
}

func TestALongConjunctionKeepsEveryTerm(t *testing.T) {
	_, c := withNumbers(t)
	c.Exec("INSERT INTO t VALUES (NULL, 'name200')")
	c.Expect("SELECT COUNT(*), SUM(n) FROM t WHERE "+series(197, "n <> %[1]d", " AND "), "3|597")
	c.Expect("SELECT COUNT(*), COUNT(b.n) FROM t AS a LEFT JOIN t AS b ON a.n = b.n AND "+
		series(150, "a.n <> %[1]d AND b.name <> 'NAME%[2]d0'", " AND "), "201|45")
}

func TestManyJoinsOnOneKeyKeepEveryEquality(t *testing.T) {
	_, c := withNumbers(t)
	c.Exec("INSERT INTO t VALUES (NULL, NULL)", "CREATE TABLE u AS SELECT CAST(n AS SIGNED) AS n, UPPER(name) AS name FROM t WHERE n % 2 = 0 OR n IS NULL")
	for _, on := range []string{"t%[1]d.n = t%[2]d.n", "t0.n = t%[1]d.n", "t%[1]d.name = t%[2]d.name"} {
		c.Expect("SELECT COUNT(*), SUM(t9.n) FROM t AS t0 "+series(24, "JOIN t AS t%[1]d ON "+on, " ")+
			" JOIN u ON u.n = t24.n AND u.name = t23.name WHERE t3.n <= 10", "5|30")
	}
}

func TestJoinedTextsAreBounded(t *testing.T) {
	_, c := withNumbers(t)
	c.Exec("CREATE TABLE big (body LONGTEXT, sure LONGTEXT NOT NULL)", "INSERT INTO big VALUES (REPEAT('x', 4000000), REPEAT('y', 4000000)), ('a', 'b'), (NULL, '')")
	c.Expect("SELECT LENGTH(CONCAT(body, sure)), LENGTH(CONCAT_WS('-', body, sure)) FROM big ORDER BY 2", "NULL|0\n2|3\n8000000|8000001")
	c.Expect("SELECT LENGTH(CONCAT("+strings.Repeat("body, ", 17)+"'')) FROM big WHERE sure <> '' ORDER BY sure", "17\nNULL")
	isRefused(t, c, "SELECT CONCAT("+strings.Repeat("sure, ", 17)+"'') FROM big", sqlerr.ResultTooLarge, "max_allowed_packet")
	isRefused(t, c, "SELECT MAX(LENGTH(CONCAT(body, n))) FROM t, (SELECT MAX(body) AS body FROM big) AS b", sqlerr.OutOfMemory, "512 MiB")
	isRefused(t, c, "SELECT "+series(10, "LENGTH(SPACE(60000000 + %[1]d))", ","), sqlerr.OutOfMemory, "constants")
}

func TestGroupingsMayNestDeep(t *testing.T) {
	_, c := withNumbers(t)
	c.Expect("WITH c0 AS (SELECT n FROM t), "+series(60, "c%[1]d AS (SELECT MAX(n) + 1 AS n FROM c%[2]d GROUP BY n)", ",")+" SELECT MIN(n), COUNT(*) FROM c60", "61|200")
	c.Expect("SELECT "+strings.Repeat("(SELECT MAX(n) FROM t WHERE n < ", 30)+"100"+strings.Repeat(")", 30), "70")
	c.Expect("SELECT DISTINCT name FROM "+strings.Repeat("(SELECT DISTINCT name FROM ", 30)+"t"+strings.Repeat(") AS u", 30)+" ORDER BY name DESC LIMIT 2", "name99\nname98")
	c.Expect("SELECT (SELECT n FROM "+strings.Repeat("(SELECT MAX(n) AS n FROM ", 14)+"t WHERE n < o.n"+strings.Repeat(") AS u", 14)+") FROM t AS o WHERE n = 7", "6")
}
