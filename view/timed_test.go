package view_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

// clock makes writes to a table of ticks whose times mostly rise.
type clock struct {
	generator
	second, id int
}

func (c *clock) at(second int) string {
	return fmt.Sprintf("TIMESTAMP '2024-01-01 00:00:00' + INTERVAL %d SECOND", second)
}

// recent is a second that is seldom far back.
func (c *clock) recent() int { return max(1, c.second-c.IntN(1+c.IntN(1+c.IntN(1+c.second)))) }

func (c *clock) insert(rows, pace int) string {
	values := make([]string, rows)
	for i := range values {
		c.id, c.second = c.id+1, c.second+c.IntN(pace)
		values[i] = c.row(c.second + 1)
	}
	return "INSERT INTO ticks VALUES " + strings.Join(values, ", ")
}

func (c *clock) row(second int) string {
	return fmt.Sprintf("(%d, %s, %s, %d.25)", c.id, c.oneOf("'a'", "'A'", "'b'", "'c'", "'d'"), c.at(second), 1+c.IntN(99))
}

func (c *clock) write(rows, pace int) string {
	where := fmt.Sprint(" WHERE id = ", max(1, c.id-c.IntN(1+c.IntN(1+c.id))))
	switch c.IntN(7) {
	case 0:
		c.id++
		return "INSERT INTO ticks VALUES " + c.row(c.recent())
	case 1:
		return "UPDATE ticks SET " + c.oneOf("price = price + 1", "ts = "+c.at(c.recent()), "ticker = 'b'") + where
	case 2:
		return "DELETE FROM ticks" + where
	default:
		return c.insert(1+c.IntN(rows), pace)
	}
}

func startTicks(t *testing.T, seed uint64) (*sqltest.Conn, *clock) {
	t.Helper()
	c := sqltest.Start(t).Connect()
	c.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE ticks (id INT, ticker VARCHAR(8), ts DATETIME, price DECIMAL(8,2))")
	return c, &clock{generator: generator{rand.New(rand.NewPCG(6, seed))}}
}

func expectEqual(t *testing.T, c *sqltest.Conn, definitions []definition, after string) {
	t.Helper()
	for _, d := range definitions {
		if got, want := sortedLines(c.Text("SELECT * FROM "+d.name)), sortedLines(c.Text(d.afresh)); got != want {
			t.Fatalf("%s after %.300s\nwant:\n%s\ngot:\n%s", d.name, after, want, got)
		}
	}
}

func follow(t *testing.T, c *sqltest.Conn, definitions []definition, steps int, write func() string) {
	t.Helper()
	for _, d := range definitions {
		c.Exec("CREATE MATERIALIZED VIEW " + d.name + " AS " + d.query)
	}
	for range steps {
		statement := write()
		c.Exec(statement)
		expectEqual(t, c, definitions, statement)
	}
	for _, d := range definitions {
		c.Expect("CHECK TABLE "+d.name, "d."+d.name+"|check|status|OK")
	}
}

// The queries to compare with use no window: they join each tick to the starts and ends that the definitions allow.
func TestWindowsEqualTheirDefinitions(t *testing.T) {
	t.Parallel()
	c, g := startTicks(t, 1)
	const (
		grid = `WITH RECURSIVE grid (s) AS (SELECT TIMESTAMP '2023-12-31 23:58:00' UNION ALL SELECT s + INTERVAL 20 SECOND FROM grid
			WHERE s < '2024-01-01 01:00:00') `
		bounds = `(SELECT t.*, (SELECT MAX(s.ts) FROM ticks s WHERE s.ticker = t.ticker AND s.ts <= t.ts AND NOT EXISTS (SELECT 1 FROM ticks p
				WHERE p.ticker = s.ticker AND p.ts < s.ts AND s.ts < p.ts + INTERVAL 25 SECOND)) s FROM ticks t WHERE ts IS NOT NULL) b`
	)
	c.Exec(g.insert(5, 20), "INSERT INTO ticks VALUES (0, 'a', NULL, 1)")
	follow(t, c, []definition{
		{
			"tumbled", "SELECT window_start, window_end, MAX(price) FROM tumble(TABLE ticks, 'ts', '20s') GROUP BY 1, 2",
			grid + "SELECT s, s + INTERVAL 20 SECOND, MAX(price) FROM grid JOIN ticks ON ts >= s AND ts < s + INTERVAL 20 SECOND GROUP BY s",
		},
		{
			"hopped", "SELECT window_end, COUNT(*), MIN(price), median(price) FROM hop(TABLE ticks, 'ts', '50s', '20s') GROUP BY 1",
			grid + "SELECT s + INTERVAL 50 SECOND, COUNT(*), MIN(price), median(price) FROM grid JOIN ticks ON ts >= s AND ts < s + INTERVAL 50 SECOND GROUP BY s",
		},
		{
			"bursts", "SELECT window_start, window_end, COUNT(*), MAX(price) FROM session(TABLE ticks, 'ts', '25s', 'ticker') GROUP BY ticker, 1, 2",
			"SELECT s, MAX(ts) + INTERVAL 25 SECOND, COUNT(*), MAX(price) FROM " + bounds + " GROUP BY ticker, s",
		},
		{"tagged", "SELECT * FROM session(TABLE ticks, 'ts', '12s')", "SELECT * FROM session(TABLE ticks, 'ts', '12s')"},
	}, 35, func() string { return g.write(4, 20) })
}

func TestLiveIndexEqualsTheFunction(t *testing.T) {
	t.Parallel()
	c, g := startTicks(t, 2)
	c.Exec("CREATE TABLE members (ticker VARCHAR(8), shares INT, valid_from DATETIME, valid_to DATETIME)",
		"CREATE TABLE actions (ticker VARCHAR(8), ex_ts DATETIME, kind VARCHAR(8), value DECIMAL(6,2))",
		"INSERT INTO members VALUES ('a', 300, NULL, NULL), ('B', 700, NULL, NULL)",
		"INSERT INTO ticks SELECT 0, column_0, '2023-12-31', 10 FROM (VALUES ROW('a'), ROW('b'), ROW('c'), ROW('d')) v", g.insert(1200, 2))
	var definitions []definition
	for i, options := range []string{"method => 'cap'", "method => 'price', every => '7s'", "method => 'equal'"} {
		query := "SELECT * FROM stock_index(TABLE ticks, TABLE members, actions => TABLE actions, " + options + ")"
		definitions = append(definitions, definition{fmt.Sprint("index", i), query, query})
	}
	const minutes = "SELECT time_bucket('1m', ts) m, MAX(value) FROM stock_index(TABLE (SELECT * FROM ticks WHERE price > 5), TABLE members, method => 'sum') GROUP BY m"
	guests := []string{"c", "d"}
	follow(t, c, append(definitions, definition{"minutes", minutes, minutes}), 40, func() string {
		switch kind := g.IntN(10); {
		case kind == 0 && len(guests) > 0:
			guest := guests[0]
			guests = guests[1:]
			return fmt.Sprintf("INSERT INTO members VALUES ('%s', 500, %s, NULL)", guest, g.at(g.recent()))
		case kind == 1:
			return "UPDATE members SET valid_to = " + g.at(g.recent()+20) + " WHERE ticker = 'b'"
		case kind <= 3:
			return fmt.Sprintf("INSERT INTO actions VALUES (%s, %s, %s, 1.5)", g.oneOf("'a'", "'b'", "'d'"), g.at(g.recent()+5), g.oneOf("'split'", "'dividend'"))
		default:
			return g.write(60, 2)
		}
	})
}

func TestLiveIndicesEqualEachAlone(t *testing.T) {
	t.Parallel()
	c, g := startTicks(t, 5)
	c.Exec("CREATE TABLE members (index_name VARCHAR(8), ticker VARCHAR(8), shares INT, valid_from DATETIME, valid_to DATETIME)",
		"CREATE TABLE actions (ticker VARCHAR(8), ex_ts DATETIME, kind VARCHAR(8), value DECIMAL(6,2))",
		"INSERT INTO members VALUES ('x', 'a', 300, NULL, NULL), ('x', 'B', 700, NULL, NULL), ('y', 'b', 9, NULL, NULL)",
		"INSERT INTO ticks SELECT 0, column_0, '2023-12-31', 10 FROM (VALUES ROW('a'), ROW('b'), ROW('c'), ROW('d')) v", g.insert(1200, 2))
	const call = "* FROM stock_index(TABLE ticks, TABLE %s, actions => TABLE actions%s)"
	var alone []string
	for _, name := range []string{"x", "y", "z"} {
		alone = append(alone, fmt.Sprintf("SELECT '%s', i."+call+" i", name, "(SELECT ticker, shares, valid_from, valid_to FROM members WHERE index_name = '"+name+"')", ""))
	}
	sampled := fmt.Sprintf("SELECT "+call, "members", ", method => 'all', every => '7s'")
	guests := []string{"'z', 'c'", "'y', 'd'", "'z', 'a'"}
	follow(t, c, []definition{{"several", fmt.Sprintf("SELECT "+call, "members", ""), strings.Join(alone, " UNION ALL ")}, {"sampled", sampled, sampled}}, 30, func() string {
		switch kind := g.IntN(10); {
		case kind <= 1 && len(guests) > 0:
			guest := guests[0]
			guests = guests[1:]
			return fmt.Sprintf("INSERT INTO members VALUES (%s, 500, %s, NULL)", guest, g.at(g.recent()))
		case kind == 2:
			return "UPDATE members SET valid_to = " + g.at(g.recent()+20) + " WHERE ticker = 'b'"
		case kind <= 4:
			return fmt.Sprintf("INSERT INTO actions VALUES (%s, %s, %s, 1.5)", g.oneOf("'a'", "'b'", "'d'"), g.at(g.recent()+5), g.oneOf("'split'", "'dividend'"))
		default:
			return g.write(60, 2)
		}
	})
}

// A row is shown as the query had it in the first statement after which its window had closed, and stays so.
func TestClosedWindowsAreFinal(t *testing.T) {
	t.Parallel()
	c, g := startTicks(t, 3)
	const query = "SELECT window_end, COUNT(*) n, MAX(price) high FROM hop(TABLE ticks, 'ts', '30s', '10s') GROUP BY window_end HAVING n > 1"
	c.Exec("CREATE MATERIALIZED VIEW final AS "+query+" EMIT ON WINDOW CLOSE WATERMARK '15s'", "SET @mark = '2000-01-01 00:00:00'")
	want := map[string]bool{}
	for range 60 {
		statement := g.write(4, 12)
		c.Exec(statement, "SET @old = @mark", "SET @mark = GREATEST(@mark, COALESCE((SELECT CAST(MAX(ts) - INTERVAL 15 SECOND AS CHAR) FROM ticks), @mark))")
		for line := range strings.Lines(c.Text("SELECT * FROM (" + query + ") q WHERE window_end > @old AND window_end <= @mark")) {
			want[strings.TrimSpace(line)] = true
		}
		if got, want := sortedLines(c.Text("SELECT * FROM final")), strings.Join(slices.Sorted(maps.Keys(want)), "\n"); got != want {
			t.Fatalf("after %s\nwant:\n%s\ngot:\n%s", statement, want, got)
		}
	}
	c.Expect("SELECT watermark = @mark, late_rows > 0 FROM bourse.views", "1|1")
}

func TestTimedViewsReadOnlyRecentBlocks(t *testing.T) {
	t.Parallel()
	c, g := startTicks(t, 4)
	c.Exec("CREATE TABLE digits (n INT)", "INSERT INTO digits VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9)",
		`INSERT INTO ticks SELECT n, 'a', TIMESTAMP '2023-01-01 00:00:00' + INTERVAL n + n DIV 5 * 60 SECOND, 1 + n % 9 FROM (
			SELECT a.n + 10*b.n + 100*c.n + 1000*d.n + 10000*e.n + 100000*f.n AS n FROM digits a, digits b, digits c, digits d, digits e, digits f
			WHERE f.n < 2) numbers WHERE n < 125000 ORDER BY n`,
		"CREATE TABLE members AS SELECT 'a' ticker, 5 shares",
		"CREATE MATERIALIZED VIEW live AS SELECT * FROM stock_index(TABLE ticks, TABLE members)",
		"CREATE MATERIALIZED VIEW hops AS SELECT window_end, median(price) FROM hop(TABLE ticks, 'ts', '2h', '1h') GROUP BY 1",
		"CREATE MATERIALIZED VIEW bursts AS SELECT id, window_start FROM session(TABLE ticks, 'ts', '30s', 'ticker')",
		"CREATE MATERIALIZED VIEW final AS SELECT window_start, SUM(price) FROM tumble(TABLE ticks, 'ts', '1s') GROUP BY 1 EMIT ON WINDOW CLOSE")
	for _, write := range []string{g.insert(3, 2), "UPDATE ticks SET price = 77 WHERE id = 124990", "DELETE FROM ticks WHERE id = 124991"} {
		c.Exec(write)
		c.Expect("SELECT name, last_rows_read FROM bourse.views WHERE last_rows_read > 60000", "")
	}
}
