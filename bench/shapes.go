package main

import (
	"fmt"
	"strconv"
	"strings"
)

// Every job finds a table t of the numbers from 1 to 1,000, and their names.
const (
	numbers      = 1000
	numbersTable = "CREATE TABLE t (n INT, name VARCHAR(20))"
)

var numbersRows = "INSERT INTO t VALUES " + series(numbers, "(#, 'name#')", ",")

// each returns a pattern for each number from 1 to count, with the number in place of # and the one before it in place of ^.
func each(count int, pattern string) []string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = strings.ReplaceAll(strings.ReplaceAll(pattern, "#", strconv.Itoa(i+1)), "^", strconv.Itoa(i))
	}
	return texts
}

func series(count int, pattern, separator string) string {
	return strings.Join(each(count, pattern), separator)
}

func asking(answer int, statements ...string) job { return job{statements: statements, answer: answer} }

// filtering counts the rows of t that are among the first n.
func filtering(before, pattern, separator, after string) func(int) job {
	return func(n int) job {
		return asking(min(n, numbers), "SELECT COUNT(*) FROM t WHERE "+before+series(n, pattern, separator)+after)
	}
}

// making runs a statement for each number, and counts what it made.
func making(pattern, count string) func(int) job {
	return func(n int) job { return asking(n, append(each(n, pattern), "SELECT COUNT(*) FROM "+count)...) }
}

func reading(answer int, name, text string, statements ...string) job {
	return job{files: map[string]string{name: text}, statements: statements, answer: answer}
}

var shapes = []shape{
	{"numbers in an IN list", 10_000, filtering("n IN (", "#", ",", ")")},
	{"texts in an IN list", 10_000, filtering("name IN (", "'NAME#'", ",", ")")},
	{"pairs in an IN list", 1000, filtering("(n, name) IN (", "(#, 'name#')", ",", ")")},
	{"terms of an OR", 1000, filtering("", "n = #", " OR ", "")},
	{"pairs of terms of an OR", 500, filtering("", "(n = # AND name = 'name#')", " OR ", "")},
	{"terms of an AND", 500, filtering("n NOT IN (SELECT n FROM t WHERE ", "n <> #", " AND ", ")")},
	{"branches of a CASE", 500, filtering("CASE name ", "WHEN 'name#' THEN #", " ", " END > 0")},
	{"aggregates of a query", 200, func(n int) job {
		return asking(numbers, "SELECT COUNT(*), "+series(n, "SUM(n + #)", ",")+" FROM t")
	}},
	{"queries in a UNION", 200, func(n int) job {
		return asking(n, "SELECT COUNT(*) FROM ("+series(n, "SELECT # AS n, 'name#' AS name", " UNION ALL ")+") AS u")
	}},
	{"joins", 6, func(n int) job {
		return asking(numbers, "SELECT COUNT(*) FROM t AS t0 "+series(n, "JOIN t AS t# ON t#.n = t^.n", " "))
	}},
	{"chained common tables", 10, func(n int) job {
		return asking(n+1, fmt.Sprintf("WITH c0 AS (SELECT n FROM t), %s SELECT MIN(n) FROM c%d", series(n, "c# AS (SELECT n + 1 AS n FROM c^)", ","), n))
	}},
	{"rounds of a recursion", 1000, func(n int) job {
		j := asking(n, fmt.Sprintf("WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < %d) SELECT COUNT(*) FROM r", n))
		j.setup = []string{"SET cte_max_recursion_depth = 1000000"}
		return j
	}},
	{"views inside views", 6, func(n int) job {
		j := asking(n+1, fmt.Sprint("SELECT MIN(n) FROM v", n))
		j.setup = append([]string{"CREATE VIEW v0 AS SELECT n FROM t"}, each(n, "CREATE VIEW v# AS SELECT n + 1 AS n FROM v^")...)
		return j
	}},
	{"rows in an INSERT", 20_000, func(n int) job {
		return asking(numbers+n, "INSERT INTO t VALUES "+series(n, "(#, 'name#')", ","), "SELECT COUNT(*) FROM t")
	}},
	{"statements in a transaction", 500, func(n int) job {
		statements := append([]string{"BEGIN"}, each(n, "INSERT INTO t VALUES (#, 'more')")...)
		return asking(numbers+n, append(statements, "COMMIT", "SELECT COUNT(*) FROM t")...)
	}},
	{"columns of a table", 200, func(n int) job {
		return asking(numbers, "CREATE TABLE w ("+series(n, "c# INT", ",")+")", "INSERT INTO w SELECT "+series(n, "n + #", ",")+" FROM t",
			"UPDATE w SET c1 = c1 + 1", "SELECT * FROM w", "SELECT COUNT(*) FROM w")
	}},
	{"tables", 200, making("CREATE TABLE m# (n INT PRIMARY KEY)", "information_schema.tables WHERE table_name LIKE 'm%' AND table_schema = DATABASE()")},
	{"views", 200, making("CREATE VIEW m# AS SELECT n FROM t", "information_schema.views WHERE table_schema = DATABASE()")},
	{"users", 200, making("CREATE USER member#", "mysql.user WHERE user LIKE 'member%'")},
	{"bytes in a value", 2_000_000, func(n int) job {
		return asking(n, "CREATE TABLE big (body LONGTEXT)", "INSERT INTO big VALUES ('"+strings.Repeat("x", n)+"')", "SELECT LENGTH(body) FROM big")
	}},
	{"items in a JSON array", 20_000, func(n int) job {
		return asking(n, "SELECT COUNT(*) FROM JSON_TABLE('["+series(n, `{"n": #}`, ",")+"]', '$[*]' COLUMNS (n INT PATH '$.n')) AS j")
	}},
	{"lines of a file", 200_000, func(n int) job {
		return reading(n, "long.csv", "n,name\n"+series(n, "#,name#\n", ""), "SELECT MAX(n) FROM read_file('long.csv')")
	}},
	{"columns of a file", 400, func(n int) job {
		text := series(n, "c#", ",") + "\n" + strings.Repeat(series(n, "#", ",")+"\n", 200)
		return reading(200, "wide.csv", text, "CREATE TABLE w AS SELECT * FROM read_file('wide.csv')", "SELECT COUNT(*) FROM w")
	}},
	{"bytes in a file's record", 150_000, func(n int) job {
		text := "n,body\n" + series(20, `#,"`+strings.Repeat("some text ", n/10)+"\"\n", "")
		return reading(20, "big.csv", text, "SELECT COUNT(body) FROM read_file('big.csv')")
	}},
	{"classes of an ontology", 5000, func(n int) job {
		text := `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#">` +
			series(n, `<owl:Class rdf:about="urn:x:C#"><rdfs:label>class #</rdfs:label><rdfs:subClassOf rdf:resource="urn:x:C^"/></owl:Class>`, "\n") + "</rdf:RDF>"
		return reading(n, "big.rdf", text, "CREATE ONTOLOGY big FROM 'big.rdf'", "SELECT COUNT(*) FROM hfo.classes WHERE iri LIKE 'urn:x:%'")
	}},
	{"simulated paths as rows", 20_000, func(n int) job {
		return asking(n, fmt.Sprintf("SELECT COUNT(*) FROM mc_paths(100, 1, 0.05, 0.2, steps => 252, paths => %d) WHERE step = 252", n))
	}},
}
