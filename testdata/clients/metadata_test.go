//go:build services

package clients

import (
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bourse/server/client"
	"bourse/testdata/sqltest"
)

// stated matches the facts in which docs/clients.md says that Bourse differs from MySQL.
var stated = regexp.MustCompile(strings.Join([]string{
	`^getDatabaseProductVersion$`, `^getUserName$`,
	`^(supports|stores)MixedCase`,
	`^query (4 trades|[5-8] .*) (getColumnDisplaySize|getPrecision)$`, `^query 8 ticker getScale$`,
	`^query 6 (CONCAT|DATE).* isNullable$`, `^query 6 YEAR`,
	`^query (2 p getColumnName|4 ticker getTableName|8 \w+ is(ReadOnly|Writable|DefinitelyWritable))$`,
	`^kinds doubled computed$`,
}, "|"))

// describer makes the command that prints facts about a database: a name, a tab and a value to a line.
type describer func(t *testing.T, login client.Config) *exec.Cmd

func (d driver) describe(t *testing.T, login client.Config) *exec.Cmd {
	return d.command(t, "Describe", login)
}

func sqlAlchemy(t *testing.T, login client.Config) *exec.Cmd {
	return exec.CommandContext(t.Context(), python, "reflect.py", "mysql+pymysql://root@"+login.Address+"/"+login.Database)
}

func (d describer) facts(t *testing.T, login client.Config) map[string]string {
	login.Database = "described"
	facts := map[string]string{}
	for line := range strings.Lines(output(t, d(t, login))) {
		name, fact, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		facts[name] = fact
	}
	return facts
}

func TestMetadataIsMySQLs(t *testing.T) {
	mysql, bourse := client.Config{Address: sqltest.StartMySQL(t), User: "root"}, sqltest.Start(t).Root()
	for _, login := range []client.Config{mysql, bourse} {
		output(t, tool("mysql").run(t, login, readFile(t, "schema.sql")))
	}
	describers := map[string]describer{"SQLAlchemy": sqlAlchemy}
	for _, d := range []driver{connectorJ.with("useInformationSchema=false&useServerPrepStmts=true"), newestConnectorJ, mariaDBConnector} {
		describers[d.String()] = d.describe
	}
	for name, d := range describers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want, got := d.facts(t, mysql), d.facts(t, bourse)
			if len(want) < 200 || len(got) != len(want) {
				t.Errorf("%d facts from MySQL, and %d from Bourse", len(want), len(got))
			}
			for _, fact := range slices.Sorted(maps.Keys(want)) {
				if got[fact] != want[fact] && !stated.MatchString(fact) {
					t.Errorf("%s: want %q, got %q", fact, want[fact], got[fact])
				}
			}
		})
	}
}

func TestOurKindsAreListedAsTables(t *testing.T) {
	s := sqltest.Start(t)
	c := s.Connect()
	c.Exec("CREATE DATABASE described", "USE described",
		"CREATE TABLE ticks (ticker VARCHAR(8), price DECIMAL(12,4))", "INSERT INTO ticks VALUES ('A', 1)",
		"CREATE SOURCE feed INTO ticks FROM FILES WITH (path='ticks.csv')",
		"CREATE MATERIALIZED VIEW bars AS SELECT ticker, MAX(price) AS high FROM ticks GROUP BY ticker",
		"CREATE CUBE cells FROM ticks DIMENSIONS (ticker) MEASURES (AVG(price) AS mean)",
		"CREATE TABLE flows (id INT PRIMARY KEY) ENGINE=HBASE CONNECTION='"+newHBaseTable(t)+"?salt=1'",
		"CREATE VIEW priced AS SELECT price FROM mc_option_price(100, 90, 0.1, 0.12, 0.1, paths => 1000)",
	)
	defer c.Exec("DROP DATABASE described")
	expect := func(got, want map[string]string) {
		for name, fact := range want {
			if got[name] != fact {
				t.Errorf("%s: want %q, got %q", name, fact, got[name])
			}
		}
	}
	expect(describer(sqlAlchemy).facts(t, s.Root()), map[string]string{
		"tables": "['bars', 'cells', 'flows', 'ticks']", "views": "['priced']", "bars rows": "1", "priced rows": "1",
		"cells mean type": "DECIMAL(precision=16, scale=8)", "flows id type": "INTEGER()",
	})
	for _, d := range []driver{connectorJ, newestConnectorJ, mariaDBConnector} {
		expect(describer(d.describe).facts(t, s.Root()), map[string]string{
			"getTables row 1 TABLE_NAME": "bars", "getTables row 2 TABLE_NAME": "cells", "getTables row 3 TABLE_NAME": "flows",
			"getTables row 1 TABLE_TYPE": "TABLE", "getTables row 2 TABLE_TYPE": "TABLE", "getTables row 3 TABLE_TYPE": "TABLE",
			"getColumns bars row 2 COLUMN_NAME": "high", "getColumns bars row 3 COLUMN_NAME": "",
			"getColumns cells row 2 DECIMAL_DIGITS": "8", "getColumns cells row 3 COLUMN_NAME": "",
			"getPrimaryKeys flows row 1 COLUMN_NAME": "id", "getColumns priced row 1 TYPE_NAME": "DOUBLE",
		})
	}
}
