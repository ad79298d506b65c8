package syntax

import (
	"errors"
	"strings"
	"testing"

	"bourse/plan"
	"bourse/sqlerr"
)

func TestSplitsStatements(t *testing.T) {
	for text, want := range map[string][2]string{
		"SELECT ';' ; SELECT 2":         {"SELECT ';'", " SELECT 2"},
		"SELECT 1; -- done":             {"SELECT 1", ""},
		"SELECT `a;b` /* ; */ FROM t;;": {"SELECT `a;b` /* ; */ FROM t", ""},
	} {
		parsed, err := Parse(text, Mode{})
		if got := [2]string{parsed.Text, parsed.Rest}; err != nil || got != want {
			t.Errorf("%s: got %q, %v", text, got, err)
		}
	}
}

func TestRefusesDeepNestingAndLongLists(t *testing.T) {
	const n = 100_000
	for name, text := range map[string]string{
		"parentheses": "SELECT " + strings.Repeat("(", n) + "1" + strings.Repeat(")", n),
		"subqueries":  "SELECT " + strings.Repeat("(SELECT ", n) + "1" + strings.Repeat(")", n),
		"operands":    strings.Repeat("(", n) + "SELECT 1" + strings.Repeat(")", n),
		"sums":        "SELECT 1" + strings.Repeat(" + 1", n),
		"signs":       "SELECT " + strings.Repeat("- ", n) + "1",
		"negations":   "SELECT " + strings.Repeat("NOT ", n) + "1",
		"betweens":    "SELECT 1" + strings.Repeat(" BETWEEN 1 AND 1", n),
		"intervals":   "SELECT " + strings.Repeat("INTERVAL 1 DAY + ", n) + "d",
		"joins":       "SELECT 1 FROM t" + strings.Repeat(" LEFT JOIN t", n),
		"tables":      "SELECT 1 FROM " + strings.Repeat("(", n) + "t" + strings.Repeat(")", n),
		"functions":   "SELECT 1 FROM " + strings.Repeat("f(TABLE ", n) + "t" + strings.Repeat(")", n),
		"unions":      "SELECT 1" + strings.Repeat(" UNION SELECT 1", n),
		"items":       "SELECT 1" + strings.Repeat(", 1", MaxItems),
		"orderings":   "SELECT 1 ORDER BY a" + strings.Repeat(", a", MaxItems),
		"keys":        "SELECT 1 GROUP BY a" + strings.Repeat(", a", MaxGroupKeys),
		"definitions": "WITH a AS (TABLE t)" + strings.Repeat(", a AS (TABLE t)", MaxItems) + " TABLE a",
		"settings":    "SET @a = 1" + strings.Repeat(", @a = 1", MaxItems),
		"columns":     "CREATE TABLE t (a INT" + strings.Repeat(", a INT", MaxItems) + ")",
		"terms":       "SELECT CASE a" + strings.Repeat(" WHEN a THEN a", plan.MaxTerms/2) + " END",
		"names":       "INSERT t (a" + strings.Repeat(", a", MaxItems) + ") VALUES ()",
		"row":         "VALUES ROW(1" + strings.Repeat(", 1", MaxItems) + ")",
		"rollup":      "SELECT 1 GROUP BY a" + strings.Repeat(", a", MaxGroupingSets) + " WITH ROLLUP",
		"cubes":       "SELECT 1 GROUP BY GROUPING SETS (" + strings.Repeat("CUBE (()"+strings.Repeat(", ()", 11)+"), ", 10_000) + "())",
		"members":     "SELECT 1 GROUP BY CUBE (a" + strings.Repeat(", a", 11) + ")" + strings.Repeat(", a", 1000),
		"cube":        "SELECT 1 FROM t GROUP BY CUBE (a" + strings.Repeat(", a", 20) + ")",
	} {
		if _, err := Parse(text, Mode{}); sqlerr.CodeOf(err) != sqlerr.NestedTooDeep {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestRefusesTooManyTokensExceptInRows(t *testing.T) {
	if _, err := ParsePacked("SELECT 1 IN (1"+strings.Repeat(",1", MaxTokens/2)+")", Mode{}); !errors.Is(err, errTooManyTokens) {
		t.Errorf("a list: got %v", err)
	}
	const rows = MaxTokens/4 + 1
	parsed, err := ParsePacked("INSERT t VALUES (1)"+strings.Repeat(",(1)", rows-1), Mode{})
	if err != nil || parsed.Statement.(*Insert).RowCount() != rows {
		t.Errorf("rows: got %v", err)
	}
	if _, err := Parse("WITH c AS (SELECT a IN (a"+strings.Repeat(",a", plan.MaxTerms/2)+")) TABLE c", Mode{}); err != nil {
		t.Errorf("a list that is read twice: got %v", err)
	}
	if _, err := ParsePacked("INSERT t VALUSE (1)"+strings.Repeat(",(1)", rows), Mode{}); sqlerr.CodeOf(err) != sqlerr.Syntax {
		t.Errorf("rows after a typing error: got %v", err)
	}
}

func TestLongListsDoNotNest(t *testing.T) {
	for _, text := range []string{
		"SELECT 1 IN (1" + strings.Repeat(", 1", MaxItems) + "), COALESCE(1" + strings.Repeat(", 1", MaxItems) + ")",
		"VALUES ROW(1)" + strings.Repeat(", ROW(1)", MaxItems),
		"SELECT 1 FROM t WHERE -a = 1" + strings.Repeat(" OR -a = 1 AND NOT b BETWEEN 1 AND 2", 5000),
		"SELECT a IN (-1" + strings.Repeat(", -1", 5000) + ")",
		"INSERT INTO t VALUES (-1, NULL)" + strings.Repeat(", (-1, NULL)", 5000),
	} {
		if _, err := Parse(text, Mode{}); err != nil {
			t.Errorf("%.40s: %v", text, err)
		}
	}
}

// FuzzParse also runs every prefix of its seeds, which cuts each rule short at each point.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 3) SELECT DISTINCT t.*, CAST(a AS DECIMAL(5,2)) x, _latin1 0x41, " +
			"SUM(b) OVER (w RANGE INTERVAL 1 DAY PRECEDING), CASE a WHEN 1 THEN {d '2020-01-01'} END, j->>'$.a', @v := @@global.x INTO @a " +
			"FROM db.t ASOF LEFT JOIN f(TABLE u, k => ?) USING (a), JSON_TABLE(j, '$' COLUMNS (a INT PATH '$' DEFAULT '1' ON EMPTY)) j " +
			"WHERE (a, b) NOT IN ((SELECT 1, 2)) GROUP BY GROUPING SETS ((a), ROLLUP (b, c), ()) WINDOW w AS (ORDER BY d) ORDER BY 1 FOR UPDATE",
		"INSERT IGNORE t (a) VALUES (DEFAULT), (TRIM(BOTH 'x' FROM 'y')) AS n ON DUPLICATE KEY UPDATE a = VALUES(a)",
		"DELETE a.* FROM a JOIN b ON 1 /*!50000 WHERE x */",
		"LOAD DATA LOCAL INFILE 'f' INTO TABLE t FIELDS OPTIONALLY ENCLOSED BY '\"' IGNORE 1 LINES (a, @b) SET c = @b",
		"SET GLOBAL a = ON, NAMES utf8 COLLATE utf8_bin, @`b` = b'01'",
		"CREATE CUBE c FROM t DIMENSIONS (a, HIERARCHY h (YEAR(d) AS y)) MEASURES (SUM(x) AS s)",
		"CREATE TABLE t (a INT UNSIGNED DEFAULT -1 PRIMARY KEY, b ENUM('x') AS (a) STORED, UNIQUE k (b(3) DESC), CHECK (a > 0)) ENGINE=HBASE",
	} {
		for end := range len(seed) + 1 {
			f.Add(seed[:end])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := Parse(text, Mode{})
		if err == nil && parsed.Statement == nil || err != nil && sqlerr.CodeOf(err) == sqlerr.Unknown {
			t.Errorf("%q: no statement, and the error %v", text, err)
		}
	})
}
