package define_test

import (
	"fmt"
	"sync"
	"testing"

	"bourse/testdata/sqltest"
)

func start(t *testing.T) (*sqltest.Server, *sqltest.Conn) {
	t.Parallel()
	server := sqltest.Start(t)
	c := server.Connect()
	c.Exec("CREATE DATABASE d", "USE d")
	return server, c
}

func shownDefinition(t *testing.T, c *sqltest.Conn) string {
	t.Helper()
	shown, err := c.Client.Table(t.Context(), "SHOW CREATE TABLE t")
	if err != nil {
		t.Fatal(err)
	}
	return shown.Rows[0][1].String()
}

func TestShownDefinitionsParseBack(t *testing.T) {
	_, c := start(t)
	c.Exec("CREATE TABLE base (a INT)")
	for _, test := range []struct{ noun, definition string }{
		{"TABLE", `(id SERIAL, a DECIMAL(38,30) UNSIGNED DEFAULT 1.5, b FLOAT DEFAULT 1.2345678, c BIT(9) DEFAULT 257, d YEAR DEFAULT 0,
			e BINARY(3) DEFAULT 'a', f VARBINARY(3) DEFAULT 0xFF, g DOUBLE DEFAULT 1e-300, h TIME(1) DEFAULT '-1:2:3.45') AUTO_INCREMENT=9`},
		{"TABLE", "(`a``b` ENUM('it''s', 'x\\\\y', 'é') DEFAULT 'X\\\\Y' COMMENT 'one\\ntwo', s SET('a', '') DEFAULT '') COMMENT '\\\\''' CHARSET latin1"},
		{"TABLE", `(a TEXT COLLATE utf8mb4_bin, b CHAR(3) CHARSET ascii, c NCHAR(4), PRIMARY KEY (b DESC, c(2)), UNIQUE (a(5)), KEY (c)) ROW_FORMAT=DYNAMIC`},
		{"TABLE", `(j JSON DEFAULT (JSON_ARRAY()), a VARCHAR(9) CHECK (a LIKE 'x\%' /* why */ OR a = "it's") NOT ENFORCED,
			b TEXT AS (j->>'$.k'), c INT AS (LENGTH(b)) STORED NOT NULL, ts TIMESTAMP(2) DEFAULT NOW(2) ON UPDATE NOW(2))`},
		{"TABLE", `AS SELECT NULL AS n, '' AS e, a > 1 AS p, 1.5 AS d, REPEAT('x', 20000) AS r, NOW(3) AS at, CURTIME() AS c, 0xFF AS h FROM base`},
		{"VIEW", `AS SELECT a, a  +  1, 'it''s' FROM base -- the end`},
	} {
		c.Exec(fmt.Sprintf("CREATE %s t %s", test.noun, test.definition))
		first := shownDefinition(t, c)
		c.Exec("DROP "+test.noun+" t", first)
		if second := shownDefinition(t, c); second != first {
			t.Errorf("%s\nbecame\n%s", first, second)
		}
		c.Exec("DROP " + test.noun + " t")
	}
}

func TestCopyKeepsAnHourThatClocksShowTwice(t *testing.T) {
	_, c := start(t)
	c.Exec("CREATE TABLE t (ts TIMESTAMP)", "INSERT INTO t VALUES ('2024-11-03 05:30:00'), ('2024-11-03 06:30:00')",
		"SET time_zone = 'America/New_York'", "ALTER TABLE t MODIFY ts TIMESTAMP(1), ADD h INT AS (HOUR(ts)) STORED", "SET time_zone = '+00:00'")
	c.Expect("SELECT ts, h FROM t ORDER BY ts", "2024-11-03 05:30:00.0|1\n2024-11-03 06:30:00.0|1")
}

func TestCopiesLoseNoConcurrentWrite(t *testing.T) {
	const rounds = 30
	server, c := start(t)
	c.Exec("CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT, a INT)")
	var group sync.WaitGroup
	for _, statements := range [][]string{
		{"INSERT INTO d.t (a) VALUES (1)", "INSERT INTO d.t (a) VALUES (2)"},
		{"ALTER TABLE d.t ADD b INT FIRST", "ALTER TABLE d.t DROP b"},
		{"SELECT SUM(a) FROM d.t", "SELECT * FROM d.t", "SELECT COUNT(*) FROM d.t"},
		{"CREATE DATABASE IF NOT EXISTS e", "CREATE TABLE IF NOT EXISTS d.u (a INT)", "DROP TABLE IF EXISTS d.u", "DROP DATABASE IF EXISTS e"},
		{"CREATE DATABASE IF NOT EXISTS e", "CREATE TABLE IF NOT EXISTS d.u SELECT a FROM d.t", "DROP TABLE IF EXISTS d.u", "DROP DATABASE IF EXISTS e"},
	} {
		session := server.Connect()
		group.Go(func() {
			for i := range rounds * len(statements) {
				if _, err := session.Client.Exec(t.Context(), statements[i%len(statements)]); err != nil {
					t.Errorf("%s: %v", statements[i%len(statements)], err)
					return
				}
			}
		})
	}
	group.Wait()
	c.Expect("SELECT COUNT(*), SUM(a), MAX(id) FROM t", fmt.Sprintf("%d|%d|%d", 2*rounds, 3*rounds, 2*rounds))
}
