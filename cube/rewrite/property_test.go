package rewrite_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

var (
	seeds     = flag.Uint64("seeds", 2, "how many random histories to try")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first history")
)

const (
	measures = ` MEASURES (SUM(f.amount) AS total, SUM(f.qty) AS units, SUM(f.fee) AS fees, MIN(f.amount) AS least_amount,
		MAX(f.amount) AS most, max_by(f.amount, f.at) AS latest, SUM(f.weight) AS weights)`
	star = "facts f JOIN shops s ON s.id = f.shop JOIN regions r ON r.id = s.region"
)

var schema = []string{
	"CREATE DATABASE d", "USE d",
	"CREATE TABLE regions (id INT PRIMARY KEY, name VARCHAR(9) NOT NULL)",
	"CREATE TABLE shops (id INT PRIMARY KEY, region INT, name VARCHAR(9), size INT NOT NULL)",
	"CREATE TABLE tags (shop INT, tag CHAR(1))",
	`CREATE TABLE facts (id INT AUTO_INCREMENT PRIMARY KEY, shop INT, kind VARCHAR(9), day DATE, at DATETIME, stamp TIMESTAMP NULL,
		amount DECIMAL(9,2), qty INT NOT NULL, fee DECIMAL(5,3) NOT NULL, weight DOUBLE)`,
	"CREATE VIEW wide AS SELECT f.* FROM facts f",
	"INSERT INTO regions VALUES (1, 'North'), (2, 'South'), (3, 'north')",
	"INSERT INTO shops VALUES (1, 1, 'a', 1), (2, 1, 'b', 2), (3, 2, 'c', 2), (4, 3, NULL, 3)",
	"INSERT INTO tags VALUES (1, 'x'), (1, 'y'), (2, 'x')",
}

var cubes = []string{
	"FROM facts f DIMENSIONS (f.shop, f.kind, YEAR(f.day) AS y, MONTH(f.day) AS m)" + measures + " ROLLUPS ((y), (y, m), (kind), ())",
	"FROM " + star + " DIMENSIONS (r.name, f.kind, s.id, YEAR(f.day) AS y, QUARTER(f.day) AS q)" + measures + " ROLLUPS ((name, y, q), (name))",
	"FROM facts f LEFT JOIN shops s ON f.shop = s.id DIMENSIONS (s.size, s.name, DATE_FORMAT(f.day, '%Y-%m') AS ym)" + measures,
	"FROM facts f DIMENSIONS (DATE(f.at) AS d, f.qty)" + measures,
	"FROM wide f DIMENSIONS (time_bucket('1w', f.at) AS w, f.shop)" + measures,
	"FROM facts f DIMENSIONS (time_bucket('1mo', f.stamp) AS mo, f.kind)" + measures,
	"FROM facts f JOIN tags t ON t.shop = f.shop DIMENSIONS (t.tag, EXTRACT(YEAR_MONTH FROM f.day) AS ym)" + measures,
	"FROM facts f WHERE f.qty > 1 DIMENSIONS (f.kind, f.day) MEASURES (SUM(f.amount) AS total, COUNT(DISTINCT f.shop) AS shops)",
	"FROM facts f WHERE f.day >= '2023-10-15' AND f.kind IN ('a', 'b', 'ss') DIMENSIONS (f.kind, time_bucket('1mo', f.day) AS mo)" + measures,
	"FROM facts f DIMENSIONS (LAST_DAY(f.day) AS mo) MEASURES (COUNT(DISTINCT f.shop) AS shops, COUNT(DISTINCT f.kind) AS kinds)",
}

// source is a FROM clause, and what may be grouped or filtered by beyond the facts' own columns.
type source struct {
	from, where   string
	keys, filters []string
}

var (
	shopKeys    = []string{"s.name", "s.size", "s.id", "s.size > 1"}
	shopFilters = []string{"s.size = 2", "s.name IS NULL", "s.name <> 'B'"}
	starKeys    = append([]string{"r.name", "r.name", "UPPER(r.name)", "HEX(r.name)"}, shopKeys...)
	starFilters = append([]string{"r.name = 'NORTH'", "r.name LIKE 'N%'", "BINARY r.name = 'north'"}, shopFilters...)
	sources     = []source{
		{from: "facts f"}, {from: "facts f"}, {from: "wide f"}, {from: "(SELECT * FROM facts WHERE 1 < qty) f"},
		{from: star, keys: starKeys, filters: starFilters},
		{"regions r, facts f, shops s", "s.region = r.id AND f.shop = s.id", starKeys, starFilters},
		{from: "shops s JOIN facts f ON f.shop = s.id", keys: shopKeys, filters: shopFilters},
		{from: "facts f LEFT JOIN shops s ON s.id = f.shop", keys: shopKeys, filters: shopFilters},
		{from: "facts f LEFT JOIN shops s ON s.id = f.shop AND s.size = 2", keys: shopKeys},
		{from: "shops s LEFT JOIN facts f ON s.id = f.shop", keys: shopKeys},
		{from: "facts f LEFT JOIN shops s ON s.id = f.shop LEFT JOIN regions r ON r.id = s.region", keys: starKeys, filters: starFilters},
		{from: "facts f JOIN tags t ON f.shop = t.shop", keys: []string{"t.tag"}},
		{from: "facts f LEFT JOIN tags t ON f.shop = t.shop", keys: []string{"t.tag"}},
		{from: "facts f JOIN shops s ON s.id = f.shop JOIN shops o ON o.size = s.size", keys: []string{"o.name", "s.name"}},
	}
	factKeys = []string{
		"f.kind", "f.shop", "f.qty", "f.day", "LOWER(f.kind)", "LENGTH(f.kind)", "YEAR(f.day)", "QUARTER(f.day)", "MONTHNAME(f.day)",
		"DATE_FORMAT(f.day, '%Y-%m-01 00:00:00')", "DATE_FORMAT(f.day, '%y %a')", "time_bucket('1q', f.day)", "LAST_DAY(f.day)", "WEEK(f.day)",
		"YEAR(f.at)", "DAYNAME(f.at)", "HOUR(f.at)", "time_bucket('2w', f.at)", "time_bucket('1mo', f.at)", "MONTH(f.stamp)", "1 + 1",
	}
	factFilters = []string{
		"f.kind = 'ss'", "f.kind IN ('A', 'b')", "f.kind LIKE 's_'", "f.kind COLLATE utf8mb4_bin = 'a'", "f.shop <> 2", "f.qty > 1", "f.amount > 0",
		"YEAR(f.day) = 2024", "f.day IS NULL", "f.shop IN (SELECT shop FROM tags)", "EXISTS (SELECT 1 FROM tags x WHERE x.shop = f.shop)", "f.shop = 99",
		"f.day >= ?d AND f.kind = 'A'", "f.day >= ?d", "f.day < ?d", "f.day BETWEEN '2023-11-17' AND ?d", "f.day > ?t", "?t >= f.day", "f.day NOT BETWEEN '2024-01-01' AND ?d",
		"f.at >= ?t", "f.at <= ?t", "DATE(f.at) <= ?d", "f.at > '2023-11-20 10:00:00.5' AND f.at < ?t", "f.stamp < ?t", "DATE(f.stamp) > ?d",
	}
	aggregates = []string{
		"COUNT(*)", "COUNT(1)", "SUM(1)", "SUM(f.amount)", "SUM(f.amount)", "AVG(f.amount)", "AVG(f.qty)", "COUNT(f.amount)", "MIN(f.amount)",
		"MAX(f.amount)", "max_by(f.amount, f.at)", "SUM(f.amount) / SUM(f.qty)", "SUM(f.qty - f.fee)", "SUM(f.amount - f.fee)", "SUM(f.amount * 1.5)",
		"SUM(f.amount / 3)", "SUM(f.shop / 3)", "SUM(IFNULL(f.amount, 0))", "SUM(f.shop * f.amount)", "AVG(f.shop)", "COUNT(f.kind)", "SUM(f.weight)",
		"COUNT(DISTINCT f.shop)", "COUNT(DISTINCT f.kind)", "MAX(f.kind)", "MIN(f.kind)", "MAX(YEAR(f.day))", "SUM(f.shop = 1)",
		"SUM(CASE WHEN f.kind = 'a' THEN f.amount ELSE 0 END)", "AVG(IF(YEAR(f.day) = 2024, f.amount, NULL))", "COUNT(CASE WHEN f.shop = 1 THEN 1 END)",
	}
)

type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) date() string {
	return g.pick("2023-10-", "2023-12-", "2024-01-", "2024-03-", "2024-05-") + g.pick("01", "01", "02", "15", "30", "31")
}

func (g generator) moment() string {
	return "'" + g.date() + g.pick(" 00:00:00", " 23:59:59", " 00:00:01", " 12:30:00") + "'"
}

func (g generator) orNull(text string) string { return g.pick(text, text, text, text, text, "NULL") }

// fact has a shop that exists and a plain spelling, unless the data is to be untidy.
func (g generator) fact(untidy bool) string {
	shop, kind := fmt.Sprint(1+g.IntN(4)), g.pick("'a'", "'b'", "'ss'")
	if untidy {
		shop, kind = g.orNull(fmt.Sprint(1+g.IntN(5))), g.pick(kind, "'A'", "'ß'")
	}
	return fmt.Sprintf("(NULL, %s, %s, %s, %s, %s, %s, %d, %d.125, 0.5)", shop, g.orNull(kind), g.orNull("'"+g.date()+"'"),
		g.orNull(g.moment()), g.orNull(g.moment()), g.orNull(fmt.Sprintf("%d.%02d", g.IntN(200)-50, g.IntN(100))), g.IntN(4), g.IntN(9))
}

func (g generator) insert(rows int, untidy bool) string {
	facts := make([]string, rows)
	for i := range facts {
		facts[i] = g.fact(untidy)
	}
	return "INSERT INTO facts VALUES " + strings.Join(facts, ", ")
}

func (g generator) change() string {
	some := fmt.Sprint(" WHERE id % 5 = ", g.IntN(5))
	return g.pick(
		g.insert(10, true), g.insert(20, false), "DELETE FROM facts"+some, "UPDATE facts SET amount = -amount, day = day + INTERVAL 20 DAY"+some,
		"UPDATE facts SET kind = UPPER(kind)"+some, "DELETE FROM facts WHERE shop IS NULL OR shop = 5 OR BINARY kind NOT IN ('a', 'b', 'ss')",
		fmt.Sprintf("REPLACE INTO shops VALUES (%d, %d, 'B', %d)", 1+g.IntN(5), 1+g.IntN(4), g.IntN(3)), "INSERT INTO tags VALUES (3, 'X')",
	)
}

func (g generator) query() string {
	s := sources[g.IntN(len(sources))]
	var keys, filters, items []string
	for range g.IntN(3) {
		if key := g.pick(g.pick(factKeys...), g.pick(slices.Concat(s.keys, factKeys[:2])...)); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	for range g.IntN(3) {
		filter := g.pick(slices.Concat(factFilters, s.filters)...)
		filters = append(filters, strings.NewReplacer("?d", "'"+g.date()+"'", "?t", g.moment()).Replace(filter))
	}
	from := " FROM " + s.from
	if filters = slices.DeleteFunc(append(filters, s.where), func(f string) bool { return f == "" }); len(filters) > 0 {
		from += " WHERE " + strings.Join(filters, " AND ")
	}
	for range 1 + g.IntN(2) {
		items = append(items, g.pick(aggregates...))
	}
	switch list := strings.Join(keys, ", "); {
	case keys == nil:
		return "SELECT " + strings.Join(items, ", ") + from
	case g.IntN(10) == 0:
		return "SELECT DISTINCT " + list + from
	default:
		return "SELECT " + list + ", " + strings.Join(items, ", ") + from + " GROUP BY " + list + g.pick("", "", " WITH ROLLUP", " HAVING COUNT(*) > 2")
	}
}

func sortedRows(c *sqltest.Conn, query string) string {
	return strings.Join(slices.Sorted(strings.SplitSeq(c.Text(query), "\n")), "\n")
}

func TestSameAnswersWithRewriteOnAndOff(t *testing.T) {
	const rounds, queriesInRound = 6, 30
	var asked, answered, withEdges int
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		g, server := generator{rand.New(rand.NewPCG(seed, 7))}, sqltest.Start(t)
		c := server.Connect()
		c.Exec(schema...)
		for i, cube := range cubes {
			c.Exec("SET time_zone = "+g.pick("'+00:00'", "'Europe/Paris'"), fmt.Sprint("CREATE CUBE c", i, " ", cube))
		}
		for round := range rounds {
			// The first round has no facts. Half the rounds ask before their changes are committed.
			c.Exec("BEGIN", "SET time_zone = "+g.pick("'+00:00'", "'Europe/Paris'", "'Asia/Tehran'"))
			if round == 1 {
				c.Exec(g.insert(150, false))
			} else if round > 1 {
				c.Exec(g.change(), g.change())
			}
			if round%2 == 1 {
				c.Exec("COMMIT")
			}
			for range queriesInRound {
				query := g.query()
				plan := c.Text("EXPLAIN " + query)
				if asked++; !strings.Contains(plan, "Answered from") {
					continue
				}
				answered, withEdges = answered+1, withEdges+strings.Count(plan, "at the edges")
				got := sortedRows(c, query)
				c.Exec("SET use_rollups = OFF")
				if want := sortedRows(c, query); got != want {
					t.Errorf("seed %d, round %d: %s\n%s\ngives\n%s\nand the base tables\n%s", seed, round, query, plan, got, want)
				}
				c.Exec("SET use_rollups = ON")
			}
			c.Exec(g.pick("COMMIT", "COMMIT", "ROLLBACK"))
		}
		server.Stop()
	}
	t.Logf("of %d queries, roll-ups answered %d, and %d of those had edges", asked, answered, withEdges)
	if answered < asked/4 || withEdges < asked/50 {
		t.Error("too few queries were rewritten for the comparison to mean much")
	}
}
