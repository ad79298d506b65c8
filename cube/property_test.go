package cube_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"bourse/testdata/sqltest"
)

var schema = []string{
	"CREATE DATABASE d", "USE d",
	"CREATE TABLE chart (id INT PRIMARY KEY, parent INT, op CHAR(1))",
	"CREATE TABLE facts (id INT PRIMARY KEY, account INT, day INT, owner VARCHAR(4), amount DECIMAL(8,2))",
	"INSERT INTO chart VALUES (0, NULL, '+'), (1, 0, '+'), (2, 0, '-'), (3, 2, '-'), (4, 2, '+'), (5, 1, '~')",
	`CREATE CUBE books FROM facts
		DIMENSIONS (HIERARCHY period (day DIV 6 AS half, day DIV 3 AS part), HIERARCHY tree (account) FROM chart KEY id PARENT parent OPERATOR op)
		MEASURES (SUM(amount) AS total, AVG(amount) AS mean, COUNT(DISTINCT owner) AS owners, closing_balance(amount, day, account) AS closing)
		ROLLUPS ((half), ())`,
	`CREATE CUBE snapshots FROM facts DIMENSIONS (day DIV 6 AS half, owner)
		MEASURES (closing_balance(amount, day) AS closing, opening_balance(amount, day) AS opening) ROLLUPS ((half))`,
}

// Each query of a cube is paired with one in standard SQL on the tables.
var pairs = [][2]string{
	{
		"SELECT half, MEASURE(mean), MEASURE(owners) FROM books WHERE account <> 1 GROUP BY half ORDER BY half",
		"SELECT day DIV 6 h, AVG(amount), COUNT(DISTINCT owner) FROM facts WHERE account <> 1 GROUP BY h ORDER BY h",
	},
	{
		"SELECT half, SUM(closing) FROM books GROUP BY half ORDER BY half",
		`SELECT day DIV 6 h, SUM(IF(day = (SELECT MAX(day) FROM facts g WHERE g.account = f.account AND g.day DIV 6 = f.day DIV 6
			AND g.amount IS NOT NULL), amount, NULL)) FROM facts f GROUP BY h ORDER BY h`,
	},
	{
		"SELECT SUM(closing), MEASURE(opening) FROM snapshots",
		`SELECT SUM(IF(day = latest, amount, NULL)), SUM(IF(day = earliest, amount, NULL))
			FROM facts, (SELECT MAX(day) latest, MIN(day) earliest FROM facts WHERE amount IS NOT NULL) ends`,
	},
	{
		"SELECT node, SUM(total), MEASURE(owners) FROM cube_tree(TABLE books) GROUP BY node ORDER BY node",
		`WITH RECURSIVE under (node, id, sign) AS (SELECT id, id, 1 FROM chart UNION ALL
			SELECT node, c.id, IF(op = '-', -sign, sign) FROM under u JOIN chart c ON c.parent = u.id WHERE op <> '~')
		SELECT node, SUM(amount * sign), COUNT(DISTINCT owner) FROM under u JOIN facts ON account = u.id GROUP BY node ORDER BY node`,
	},
}

func randomChange(r *rand.Rand) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	row := func() string {
		return fmt.Sprintf("(%d, %d, %d, %s, %s)", r.IntN(60), r.IntN(6), r.IntN(12), pick("'a'", "'A'", "'b'", "'a,b'", "''", "NULL"),
			pick("NULL", "0", "1.25", "-7", "30.10", "400"))
	}
	switch node := 1 + r.IntN(5); r.IntN(6) {
	case 0:
		return fmt.Sprintf("DELETE FROM facts WHERE day = %d", r.IntN(12))
	case 1:
		return fmt.Sprintf("UPDATE facts SET day = 11 - day, amount = amount + 1 WHERE account = %d", node)
	case 2:
		return fmt.Sprintf("UPDATE chart SET parent = %d, op = %s WHERE id = %d", r.IntN(node), pick("'+'", "'-'", "'~'"), node)
	default:
		return fmt.Sprintf("%s INTO facts VALUES %s, %s, %s, %s", pick("REPLACE", "INSERT IGNORE"), row(), row(), row(), row())
	}
}

func TestMeasuresEqualARecomputation(t *testing.T) {
	c, r := sqltest.Connect(t, sqltest.Start(t).Root()), rand.New(rand.NewPCG(7, 7))
	c.Exec(schema...)
	c.Exec("SET use_rollups = OFF")
	for range 30 {
		c.Exec(randomChange(r))
		for _, pair := range pairs {
			c.Expect(pair[0], c.Text(pair[1]))
		}
	}
	c.Expect("CHECK TABLE books", "d.books|check|status|OK")
	c.Expect("CHECK TABLE snapshots", "d.snapshots|check|status|OK")
}
