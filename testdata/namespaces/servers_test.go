//go:build services

package namespaces

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

func (l *lake) testTwoServers(t *testing.T) {
	first, a := l.serve(t, "lake")
	_, b := l.serve(t, "pond")
	a.Exec("CREATE TABLE flows (account VARCHAR(20), id BIGINT, Amount DECIMAL(18,2) DEFAULT 5, PRIMARY KEY (account, id DESC))",
		"INSERT INTO flows VALUES ('AB1', 1, 100.10)", "CREATE VIEW total AS SELECT SUM(amount) AS amount FROM flows")
	b.Exec("INSERT INTO flows (account, id) VALUES ('ab1', 2)")
	b.Expect("SELECT * FROM total", "105.10")
	b.Fails("CREATE VIEW flows AS SELECT 1", sqlerr.TableExists)
	b.Fails("CREATE TABLE market (k INT PRIMARY KEY)", sqlerr.TableExists)
	b.Fails("CREATE TABLE local (k INT PRIMARY KEY) ENGINE=InnoDB", sqlerr.NotSupported)
	b.Fails("CREATE TABLE typo (k INT PRIMARY KEY) CONNECTION='"+l.url()+":missing?columns=:key'", sqlerr.NoSuchTable)
	a.Fails("SELECT * FROM typo", sqlerr.NoSuchTable)

	// A transaction that holds a table's lock sees the other server's DDL too.
	a.Exec("BEGIN", "INSERT INTO flows VALUES ('cd2', 1, 1)")
	b.Exec("RENAME TABLE flows TO moved", "ALTER VIEW total AS SELECT COUNT(*) AS n FROM moved")
	a.Expect("SELECT n FROM total", "3")
	a.Fails("SELECT * FROM flows", sqlerr.NoSuchTable)
	a.Exec("COMMIT", "CREATE TABLE flows (PRIMARY KEY (account, id DESC)) AS SELECT * FROM moved WHERE id = 2")
	b.Expect("SELECT (SELECT COUNT(*) FROM flows), (SELECT COUNT(*) FROM moved)", "1|3")

	// Bourse's own tables are typed without a definition, and are not this database's to remove.
	a.Exec("CREATE DATABASE other", `CREATE TABLE other.own (k VARCHAR(9) COLLATE utf8mb4_0900_bin, n DECIMAL(9,2), e ENUM('x', 'y'), j JSON,
		PRIMARY KEY (k DESC)) ENGINE=HBASE CONNECTION='`+l.url()+":own?salt=1'", "INSERT INTO other.own VALUES ('k', 1.5, 'y', '[1]')")
	b.Exec("DROP TABLE own")
	b.Expect("SELECT * FROM own", "k|1.50|y|[1]")
	b.Exec("CREATE DATABASE other", "USE other", b.Text("SELECT create_table FROM hbase_describe('"+l.url()+":own')"))
	b.Expect("SELECT * FROM own", "k|1.50|y|[1]")

	first.Restart()
	a = first.Connect()
	a.Expect("SELECT n FROM lake.total", "3")
	create := a.Text("SHOW CREATE DATABASE lake")[len("lake|"):]
	a.Exec("DROP DATABASE lake")
	b.Expect("SELECT n FROM pond.total", "3")
	a.Exec(create, "DROP VIEW lake.total", "DROP TABLE lake.moved")
	b.Fails("SELECT * FROM pond.total", sqlerr.NoSuchTable)
	b.Expect("SHOW TABLES FROM pond WHERE Tables_in_pond IN ('flows', 'moved', 'own', 'total') OR Tables_in_pond LIKE 'flows%'", "flows\nown")
}

func (l *lake) testOneNameAtOnce(t *testing.T) {
	_, a := l.serve(t, "lake")
	_, b := l.serve(t, "lake")
	// race returns which server's statement succeeded.
	race := func(format string) int {
		var errs [2]error
		var both sync.WaitGroup
		for i, c := range []*sqltest.Conn{a, b} {
			both.Go(func() { _, errs[i] = c.Client.Exec(t.Context(), fmt.Sprintf(format, i)) })
		}
		both.Wait()
		for winner := range errs {
			if errs[winner] == nil && sqlerr.CodeOf(errs[1-winner]) == sqlerr.TableExists {
				return winner
			}
		}
		t.Fatalf("%s: want one success and one error 1050, got %v", format, errs)
		return 0
	}
	winner := fmt.Sprint(race("CREATE TABLE contested (k INT PRIMARY KEY, server INT DEFAULT %d) CONNECTION='" + l.url() + ":contested?salt=1'"))
	a.Exec("INSERT INTO contested (k) VALUES (1)")
	b.Exec("INSERT INTO contested (k) VALUES (2)")
	a.Expect("SELECT server FROM contested", winner+"\n"+winner)
	for round := range 10 {
		view := fmt.Sprint("v", round)
		winner = fmt.Sprint(race("CREATE VIEW " + view + " AS SELECT %d"))
		a.Expect("SELECT * FROM "+view, winner)
		b.Expect("SELECT * FROM "+view, winner)
	}
}

// A materialized view must not mix the rows of two meanings of its text, nor hold up the other views of its table.
func (l *lake) testViewsCutOff(t *testing.T) {
	_, a := l.serve(t, "lake")
	_, b := l.serve(t, "lake")
	a.Exec("CREATE TABLE sizes (k INT PRIMARY KEY, n INT) CONNECTION='"+l.url()+":sizes?salt=1'", "INSERT INTO sizes VALUES (1, 1)",
		"CREATE VIEW scaled AS SELECT n * 1 AS n FROM sizes", "CREATE DATABASE own",
		"CREATE MATERIALIZED VIEW own.indirect AS SELECT SUM(n) AS n FROM scaled", "CREATE MATERIALIZED VIEW own.direct AS SELECT SUM(n) AS n FROM sizes")
	expectCutOff := func(view, rows string) {
		t.Helper()
		a.Expect("SELECT n FROM "+view, rows)
		if warnings := a.Text("SHOW WARNINGS"); !strings.Contains(warnings, "create it again") {
			t.Errorf("%s came with the warnings %q", view, warnings)
		}
		a.Fails("REFRESH MATERIALIZED VIEW "+view, sqlerr.NoSuchTable)
	}
	b.Exec("ALTER VIEW scaled AS SELECT n * 100 AS n FROM sizes", "ALTER TABLE sizes COMMENT 'harmless'")
	a.Exec("INSERT INTO sizes VALUES (2, 2)", "CREATE MATERIALIZED VIEW own.again AS SELECT SUM(n) AS n FROM scaled", "INSERT INTO sizes VALUES (3, 3)")
	expectCutOff("own.indirect", "1")
	a.Expect("SELECT * FROM own.direct, own.again", "6|600")
	a.Expect("SHOW WARNINGS", "")

	b.Exec("RENAME TABLE sizes TO away")
	a.Exec("INSERT INTO away VALUES (4, 4)")
	b.Exec("RENAME TABLE away TO sizes")
	a.Exec("INSERT INTO sizes VALUES (5, 5)")
	expectCutOff("own.direct", "6")
}
