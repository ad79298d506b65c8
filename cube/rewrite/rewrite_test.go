package rewrite_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

func startWithFacts(t *testing.T, statements ...string) (*sqltest.Server, *sqltest.Conn) {
	t.Helper()
	server := sqltest.Start(t)
	c := server.Connect()
	c.Exec(schema...)
	c.Exec(generator{rand.New(rand.NewPCG(1, 1))}.insert(300, false))
	c.Exec(statements...)
	return server, c
}

// expectPlan checks a part of what EXPLAIN says, and that the base tables give the same answer.
func expectPlan(t *testing.T, c *sqltest.Conn, query, part string) {
	t.Helper()
	if plan := c.Text("EXPLAIN " + query); !strings.Contains(plan, part) {
		t.Errorf("%s\nhas no %q in\n%s", query, part, plan)
	}
	got := sortedRows(c, query)
	c.Exec("SET use_rollups = OFF")
	if want := sortedRows(c, query); got != want {
		t.Errorf("%s\ngives\n%s\nand the base tables\n%s", query, got, want)
	}
	c.Exec("SET use_rollups = ON")
}

const starCube = "CREATE CUBE c FROM " + star + " DIMENSIONS (r.name, f.shop, f.kind, YEAR(f.day) AS y, MONTH(f.day) AS m)" + measures +
	" ROLLUPS (yearly (y), monthly (y, m), regional (name))"

func TestChoiceAndReasons(t *testing.T) {
	_, c := startWithFacts(t, starCube)
	for query, part := range map[string]string{
		"SELECT YEAR(day), AVG(amount) FROM facts GROUP BY 1":                                            "from roll-up yearly of cube d.c",
		"SELECT QUARTER(day), SUM(1) FROM wide GROUP BY 1 HAVING COUNT(1) > 0":                           "from roll-up monthly",
		"SELECT ADDDATE(DATE_FORMAT(day, '%Y-%m-01 00:00:00'), INTERVAL 0 SECOND) FROM facts GROUP BY 1": "from roll-up monthly",
		"SELECT SUM(qty) FROM facts WHERE day BETWEEN '2024-01-01' AND TIMESTAMP('2024-03-31 23:59:59')": "from roll-up monthly",
		"SELECT SUM(qty) FROM facts WHERE day BETWEEN '2023-10-02' AND '2024-03-15'":                     "from base rows at the edges",
		"SELECT DISTINCT r.name FROM " + star:                                                            "from roll-up regional",
		"SELECT s.size, MAX(amount) FROM facts f LEFT JOIN shops s ON s.id = shop GROUP BY 1":            "from cube d.c",
		"SELECT tag, COUNT(DISTINCT kind) FROM tags JOIN facts USING (shop) GROUP BY tag":                "from cube d.c",
		"WITH t AS (SELECT kind, SUM(qty) n FROM facts GROUP BY 1) SELECT * FROM t, t u":                 "from cube d.c",
		"SELECT SUM(qty) FROM facts WHERE day BETWEEN '2024-03-02' AND '2024-03-15'":                     "holds none of its buckets whole",
		"SELECT COUNT(*) FROM facts WHERE amount > 0":                                                    "do not give amount",
		"SELECT COUNT(*) FROM facts WHERE RAND() < 2":                                                    "do not give rand",
		"SELECT SUM(weight) FROM facts":                                                                  "adds up DOUBLE values",
		"SELECT median(amount) FROM facts":                                                               "cannot be had from its measures",
		"SELECT r.name, COUNT(*) FROM regions r, facts f GROUP BY 1":                                     "from roll-up",
		"SELECT COUNT(*) FROM shops":                                                                     "may drop or repeat rows",
	} {
		expectPlan(t, c, query, part)
	}
	c.Text("SELECT YEAR(day), SUM(qty) FROM facts GROUP BY 1")
	c.Expect("SELECT rows_read FROM bourse.queries ORDER BY id DESC LIMIT 1", "3")
}

func TestDataThatRulesARollupOut(t *testing.T) {
	const total, upper = "SELECT SUM(qty) FROM facts", "SELECT HEX(kind), COUNT(*) FROM facts GROUP BY 1"
	_, c := startWithFacts(t, starCube)
	expectPlan(t, c, upper, "Answered from")
	c.Exec("UPDATE facts SET kind = 'A' WHERE kind = 'a' AND id % 2 = 0")
	expectPlan(t, c, upper, "mixes spellings")
	expectPlan(t, c, total, "Answered from")
	c.Exec("INSERT INTO facts (shop, qty, fee) VALUES (99, 1, 0)")
	expectPlan(t, c, total, "drop rows of d.facts")
}

func TestEdgesKeepSpellingsApart(t *testing.T) {
	_, c := startWithFacts(t, "CREATE CUBE c FROM "+star+" DIMENSIONS (r.name, r.id, time_bucket('1mo', day) AS mo) MEASURES (SUM(qty) AS n)")
	expectPlan(t, c, "SELECT HEX(r.name), SUM(qty) FROM "+star+" WHERE day > '2023-10-01' GROUP BY 1", "at the edges")
}

func TestCubesOverViewsAndFilters(t *testing.T) {
	_, c := startWithFacts(t,
		"CREATE VIEW both_ways AS SELECT kind, qty FROM facts UNION ALL SELECT name, size FROM shops",
		"CREATE CUBE u FROM both_ways DIMENSIONS (kind) MEASURES (SUM(qty) AS units)",
		"CREATE CUBE recent FROM facts WHERE day >= '2024-01-01' DIMENSIONS (day) MEASURES (SUM(qty) AS units, COUNT(DISTINCT shop) AS shops)")
	expectPlan(t, c, "SELECT SUM(qty) FROM both_ways WHERE kind = 'A'", "from cube d.u")
	expectPlan(t, c, "SELECT SUM(qty) FROM (SELECT kind, qty FROM facts UNION ALL SELECT name, id FROM shops) t", "Scan columnar table d.facts")
	expectPlan(t, c, "SELECT COUNT(DISTINCT shop) FROM facts WHERE day > '2024-03-01'", "from cube d.recent")
	expectPlan(t, c, "SELECT SUM(qty) FROM facts WHERE day >= '2023-12-31'", "a filter that the query lacks")
}

func TestTransactionOlderThanTheCube(t *testing.T) {
	server, c := startWithFacts(t, "BEGIN", "SELECT COUNT(*) INTO @n FROM facts")
	server.Connect().Exec("USE d", "DELETE FROM facts WHERE id > 100", starCube)
	expectPlan(t, c, "SELECT COUNT(*) FROM facts", "after the transaction began")
	c.Expect("SELECT COUNT(*) FROM facts", "300")
}

func TestGrantsAreNotWidened(t *testing.T) {
	const query = "SELECT kind, SUM(qty) FROM d.facts GROUP BY 1"
	server, root := startWithFacts(t, "CREATE DATABASE mart", "CREATE CUBE mart.secret FROM facts DIMENSIONS (kind, shop) MEASURES (SUM(qty) AS n)",
		"CREATE USER analyst, clerk", "GRANT SELECT ON mart.* TO analyst", "GRANT SELECT ON d.* TO clerk")
	as := func(user string) *sqltest.Conn {
		config := server.Root()
		config.User = user
		return sqltest.Connect(t, config)
	}
	analyst, clerk := as("analyst"), as("clerk")
	analyst.Fails(query, sqlerr.TableAccessDenied)
	if sortedRows(clerk, query) != sortedRows(root, query) || strings.Contains(clerk.Text("EXPLAIN "+query), "secret") {
		t.Error("a cube that the clerk may not read changes what the clerk sees")
	}
	analyst.Expect("SELECT COUNT(*) FROM advise_rollups()", "0")
	root.Exec("GRANT PROCESS ON *.* TO analyst")
	analyst.Expect("SELECT statement FROM advise_rollups()", "ALTER CUBE `mart`.`secret` ADD ROLLUP (`kind`)")
}

func TestAdviceRunsAndThenAnswers(t *testing.T) {
	_, c := startWithFacts(t)
	queries := []string{
		"SELECT r.name, s.name, YEAR(day), AVG(amount) FROM " + star + " GROUP BY 1, 2, 3",
		"SELECT r.name, MIN(amount) FROM regions r, shops s, wide f WHERE r.id = s.region AND f.shop = s.id GROUP BY 1",
		"SELECT SUM(IF(kind = 'a', amount * qty, 0)), COUNT(DISTINCT shop) FROM facts WHERE at > '2023-12-15 10:00:00'",
		"SELECT tag, DAYNAME(at), COUNT(amount) FROM facts LEFT JOIN tags USING (shop) GROUP BY 1, 2",
		"SELECT SUM(a.size * b.size) FROM shops a JOIN shops b ON a.region = b.region",
	}
	for _, want := range []string{"CREATE CUBE", "ALTER CUBE"} {
		for _, query := range queries {
			c.Text(query)
		}
		for statement := range strings.SplitSeq(c.Text("SELECT statement FROM advise_rollups()"), "\n") {
			if !strings.HasPrefix(statement, want) {
				t.Fatalf("got %q, want a %s", statement, want)
			}
			c.Exec(statement)
		}
		c.Expect("SELECT COUNT(*) FROM advise_rollups(min_queries => 1)", "0")
		for _, query := range queries {
			expectPlan(t, c, query, "Answered from")
		}
	}
}
