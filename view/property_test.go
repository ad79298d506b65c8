package view_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

var schema = []string{
	"CREATE DATABASE d", "USE d",
	`CREATE TABLE trades (id INT PRIMARY KEY, ticker VARCHAR(8), ts DATETIME(3), at TIMESTAMP NOT NULL, price DECIMAL(8,2),
		size INT NOT NULL, weight DOUBLE, side ENUM('sell', 'buy'), desk INT)`,
	"CREATE TABLE desks (id INT, name VARCHAR(8), region INT, parent INT)",
	"CREATE TABLE regions (id INT, name VARCHAR(8))",
}

// definition is a view, and the query of base tables that it must equal, if that is not its own.
type definition struct{ name, query, afresh string }

// Doubles are quarters here, so that their sums are exact in any order.
var families = map[string][]definition{
	"groups": {
		{name: "sums", query: "SELECT ticker, COUNT(*) n, COUNT(price) priced, SUM(price) total, SUM(size) sizes, AVG(price) mean FROM trades GROUP BY ticker"},
		{name: "bars", query: `SELECT ticker, time_bucket('1m', ts) m, min_by(price, ts) o, MAX(price) h, MIN(price) l, max_by(price, ts) c,
			vwap(price, size) v FROM trades GROUP BY ticker, m`},
		{name: "texts", query: "SELECT desk, MIN(ticker) a, MAX(side) b, min_by(ticker, side) c, max_by(side, ticker) d FROM trades GROUP BY desk"},
		{name: "global", query: "SELECT COUNT(*) n, SUM(price) total, MAX(ts) latest FROM trades WHERE size > 7"},
		{name: "doubles", query: "SELECT side, SUM(weight) w, BIT_OR(size) bits FROM trades GROUP BY side"},
		{name: "hidden", query: "SELECT SUM(size) / COUNT(price) ratio, MAX(size) > 5 big, NULL nothing FROM trades GROUP BY size > 4, DATE(ts) HAVING COUNT(*) > 2"},
	},
	"recomputed": {
		{name: "holistic", query: `SELECT time_bucket('1m', at) m, COUNT(DISTINCT ticker) n, median(price) mid,
			GROUP_CONCAT(id ORDER BY id) ids FROM trades GROUP BY m`},
		{name: "listed", query: "SELECT side, GROUP_CONCAT(DISTINCT size ORDER BY size DESC) sizes, GROUP_CONCAT(DISTINCT ticker) tickers FROM trades GROUP BY side"},
		{name: "lone", query: "SELECT COUNT(DISTINCT desk) n FROM trades WHERE size > 7"},
		{name: "years", query: "SELECT y, SUM(DISTINCT size) s FROM (SELECT YEAR(at) y, size FROM trades UNION ALL SELECT 2024, id FROM desks) u GROUP BY y"},
		{name: "months", query: `SELECT time_bucket('1mo', t.at, 'America/New_York') m, COUNT(DISTINCT d.name) n
			FROM desks d LEFT JOIN trades t ON t.desk = d.id GROUP BY m`},
		{name: "distinctly", query: "SELECT DISTINCT ticker, side FROM trades"},
		{name: "names", query: "SELECT name FROM desks UNION SELECT ticker FROM trades"},
		{name: "keyed", query: "SELECT t.id, t.ticker, COUNT(d.id) n FROM trades t LEFT JOIN desks d ON d.id = t.desk GROUP BY t.id"},
	},
	"rows": {
		{name: "filtered", query: "SELECT ticker, price * size amount, at, size > 5 big FROM trades WHERE price > 2 ORDER BY ts"},
		{name: "joined", query: "SELECT t.size, d.name FROM trades t JOIN desks d ON d.id = t.desk"},
		{name: "padded", query: "SELECT d.name, t.size, r.name region FROM desks d LEFT JOIN trades t ON t.desk = d.id AND t.size > d.region RIGHT JOIN regions r ON r.id = d.region"},
		{name: "united", query: "SELECT name FROM desks UNION ALL SELECT r.name FROM regions r JOIN desks USING (id) UNION ALL VALUES ROW('x'), ROW('x')"},
		{name: "ancestors", query: `WITH c AS (SELECT id, parent, 1 one FROM desks) SELECT a.id, b.id parent, b.one, g.id grand
			FROM c a LEFT JOIN c b ON b.id = a.parent LEFT JOIN c g ON g.id = b.parent`},
		{name: "kin", query: `SELECT a.id, p.id parent, c.id child FROM desks a
			LEFT JOIN desks p ON p.id = a.parent AND p.region = 1 LEFT JOIN desks c ON c.parent = a.id`},
		{name: "orphans", query: "SELECT t.id FROM trades t LEFT JOIN desks d ON d.name = t.ticker WHERE d.name IS NULL"},
	},
	"joins": {
		{name: "star", query: `SELECT r.name, YEAR(t.ts) y, SUM(t.price * t.size) amount, COUNT(*) n, MAX(t.size) most
			FROM trades t JOIN desks d ON d.id = t.desk LEFT JOIN regions r ON r.id = d.region GROUP BY r.name, y`},
		{name: "pairs", query: "SELECT a.side, COUNT(*) n, SUM(b.price) s FROM trades a JOIN trades b ON a.desk = b.desk AND a.id < b.id GROUP BY a.side"},
		{name: "nested", query: `SELECT r.id, COUNT(t.id) n, MIN(t.price) least FROM regions r
			LEFT JOIN (desks d LEFT JOIN trades t ON t.desk = d.id) ON d.region = r.id GROUP BY r.id`},
		{name: "crossed", query: "SELECT COUNT(*) n FROM desks, regions"},
	},
	"tops": {
		{name: "latest", query: "SELECT ticker, ts, price FROM trades QUALIFY ROW_NUMBER() OVER (PARTITION BY ticker ORDER BY ts DESC, id) = 1"},
		{name: "tied", query: "SELECT id, DENSE_RANK() OVER (PARTITION BY side ORDER BY size DESC) n FROM trades QUALIFY n = 1"},
		{name: "best", query: `SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY desk, side ORDER BY price DESC, id) n FROM trades) r
			WHERE n <= 2 AND size > 1`},
		{name: "ranks", query: `WITH r AS (SELECT id, RANK() OVER w a, DENSE_RANK() OVER w b FROM trades WINDOW w AS (PARTITION BY DATE(ts) ORDER BY size))
			SELECT * FROM r WHERE 3 > b`},
		{name: "page", query: "SELECT id, ticker FROM trades ORDER BY size DESC, at, id LIMIT 3 OFFSET 1"},
		{name: "leaders", query: `SELECT d.name, r.id FROM desks d LEFT JOIN (SELECT t.id, desk, RANK() OVER (PARTITION BY desk ORDER BY t.size + g.id) n
			FROM trades t JOIN regions g ON g.id = t.desk) r ON r.desk = d.id AND r.n IN (1, 3)`},
	},
	"partitions": {
		{name: "moving", query: `SELECT id, LAG(price) OVER w p, AVG(price) OVER (w ROWS 2 PRECEDING) m, SUM(weight) OVER (PARTITION BY side, ticker) s
			FROM trades WINDOW w AS (PARTITION BY ticker ORDER BY ts, id)`},
		{name: "counted", query: "SELECT id, COUNT(*) OVER (PARTITION BY desk) n FROM trades QUALIFY RANK() OVER (PARTITION BY desk ORDER BY size) = 1"},
		{name: "league", query: "SELECT ticker, SUM(size) s, RANK() OVER (ORDER BY SUM(size)) r FROM trades GROUP BY ticker"},
		{name: "held", query: `SELECT side, SUM(size) s FROM (SELECT side, size FROM trades
			QUALIFY ROW_NUMBER() OVER (PARTITION BY desk ORDER BY at DESC, id) = 1) l GROUP BY side`},
	},
	"stages": {
		{name: "twice", query: "SELECT COUNT(*) n, MIN(s) least FROM (" + busy + ") b"},
		{name: "parts", query: "SELECT t.id, t.size / b.s share FROM trades t LEFT JOIN (" + busy + ") b USING (desk)"},
		{name: "met", query: "SELECT b.desk, b.s, d.n, a.n total FROM (" + busy + `) b JOIN (SELECT id, COUNT(*) n FROM desks GROUP BY id) d ON d.id = b.desk,
			(SELECT COUNT(*) n FROM trades) a`},
		{name: "busiest", query: "SELECT ticker, SUM(size) s FROM trades GROUP BY ticker ORDER BY s DESC, ticker LIMIT 2"},
		{name: "mixed", query: "SELECT DISTINCT ticker FROM trades UNION ALL SELECT MAX(name) FROM desks GROUP BY region"},
	},
	"summaries": {
		{name: "kinds", query: "SELECT side, COUNT(DISTINCT ticker) n, AVG(DISTINCT size) a, MAX(price) h, COUNT(DISTINCT desk, size) p FROM trades GROUP BY side"},
		{name: "spread", query: "SELECT ticker, ROUND(STD(price), 7) s, ROUND(VAR_SAMP(weight), 7) v, MIN(size) l FROM trades GROUP BY ticker"},
		{name: "ends", query: "SELECT ticker, max_by(price, ts) c, MIN(price) l, SUM(weight) w FROM trades GROUP BY ticker"},
	},
	"cascade": {
		{name: "clean", query: "SELECT id, ticker, size, desk FROM trades WHERE size > 1"},
		{name: "busy", query: "SELECT desk, SUM(size) s, MAX(size) most FROM clean GROUP BY desk HAVING COUNT(*) > 1", afresh: busy},
		{name: "placed", query: "SELECT desk, RANK() OVER (ORDER BY s) r FROM busy", afresh: "SELECT desk, RANK() OVER (ORDER BY s) FROM (" + busy + ") b"},
		{name: "overall", query: "SELECT COUNT(*) n, MIN(s) least FROM busy", afresh: "SELECT COUNT(*), MIN(s) FROM (" + busy + ") b"},
		{
			name: "shares", query: "SELECT t.id, t.size / b.s share FROM trades t LEFT JOIN busy b USING (desk)",
			afresh: "SELECT t.id, t.size / b.s FROM trades t LEFT JOIN (" + busy + ") b USING (desk)",
		},
		{
			name: "peaks", query: "SELECT c.desk, COUNT(*) n FROM busy b JOIN clean c ON c.size = b.most GROUP BY c.desk",
			afresh: "SELECT c.desk, COUNT(*) FROM (" + busy + ") b JOIN trades c ON c.size = b.most GROUP BY c.desk",
		},
	},
}

const busy = "SELECT desk, SUM(size) s, MAX(size) most FROM trades WHERE size > 1 GROUP BY desk HAVING COUNT(*) > 1"

type generator struct{ *rand.Rand }

func (g generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) orNull(v string) string { return g.oneOf(v, v, v, v, v, "NULL") }

func (g generator) number(limit int) string { return fmt.Sprint(g.IntN(limit)) }

func (g generator) value(column string) string {
	moment := g.oneOf("'2023-12-31 23:59:", "'2024-01-01 00:00:", "'2024-01-01 04:59:", "'2024-01-01 05:00:") + g.oneOf("00'", "30'", "59'")
	switch column {
	case "ticker", "name":
		return g.orNull(g.oneOf("'ab'", "'AB'", "'áb'", "'cd'", "'cd'", "'ef'"))
	case "ts":
		return g.orNull(moment)
	case "at":
		return moment
	case "price", "weight":
		return g.orNull(fmt.Sprint(float64(g.IntN(40)-8) / 4))
	case "size":
		return g.number(10)
	case "side":
		return g.orNull(g.oneOf("'buy'", "'sell'"))
	default:
		return g.orNull(g.number(4))
	}
}

var columnsOf = map[string][]string{
	"trades": {"ticker", "ts", "at", "price", "size", "weight", "side", "desk"},
	"desks":  {"id", "name", "region", "parent"}, "regions": {"id", "name"},
}

func (g generator) rows(table string) string {
	rows := make([]string, 1+g.IntN(4))
	for i := range rows {
		var cells []string
		if table == "trades" {
			cells = append(cells, g.number(30))
		}
		for _, column := range columnsOf[table] {
			cells = append(cells, g.value(column))
		}
		rows[i] = "(" + strings.Join(cells, ", ") + ")"
	}
	return " INTO " + table + " VALUES " + strings.Join(rows, ", ")
}

func (g generator) write() string {
	table := g.oneOf("trades", "trades", "trades", "desks", "desks", "regions")
	column := g.oneOf(columnsOf[table]...)
	assignment, where := column+" = "+g.value(column), " WHERE id % 5 = "+g.number(5)
	return g.oneOf(
		"INSERT IGNORE"+g.rows(table), "INSERT IGNORE"+g.rows(table), "REPLACE"+g.rows(table),
		"INSERT"+g.rows(table)+" ON DUPLICATE KEY UPDATE "+assignment,
		"UPDATE "+table+" SET "+assignment+where, "UPDATE "+table+" SET "+assignment+where, "DELETE FROM "+table+where,
		"UPDATE trades t JOIN desks d ON d.id = t.desk SET t.size = "+g.value("size")+", d.region = "+g.value("region")+" WHERE d.id = "+g.number(4),
	)
}

func sortedLines(text string) string {
	return strings.Join(slices.Sorted(strings.SplitSeq(text, "\n")), "\n")
}

func TestViewsEqualTheirQueries(t *testing.T) {
	const steps = 60
	for family, definitions := range families {
		t.Run(family, func(t *testing.T) {
			t.Parallel()
			c, g := sqltest.Start(t).Connect(), generator{rand.New(rand.NewPCG(1, uint64(len(family))))}
			c.Exec(schema...)
			c.Exec("REPLACE"+g.rows("desks"), "REPLACE"+g.rows("trades"))
			for _, d := range definitions {
				c.Exec("CREATE MATERIALIZED VIEW " + d.name + " AS " + d.query)
			}
			apply := func(statement string) {
				c.Exec(statement)
				for _, d := range definitions {
					if d.afresh == "" {
						d.afresh = d.query
					}
					if got, want := sortedLines(c.Text("SELECT * FROM "+d.name)), sortedLines(c.Text(d.afresh)); got != want {
						t.Fatalf("%s after %s\nwant:\n%s\ngot:\n%s", d.name, statement, want, got)
					}
				}
			}
			checkAll := func() {
				for _, d := range definitions {
					c.Expect("CHECK TABLE "+d.name, "d."+d.name+"|check|status|OK")
				}
			}
			for range steps {
				apply(g.write())
			}
			checkAll()
			for _, statement := range []string{
				"BEGIN", g.write(), "SAVEPOINT s", "DELETE FROM trades", g.write(), "ROLLBACK TO s", g.write(), "COMMIT",
				"DELETE FROM desks", "DELETE FROM trades",
			} {
				apply(statement)
			}
			checkAll()
		})
	}
}
