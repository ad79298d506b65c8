package compile_test

import (
	"fmt"
	"strings"
	"testing"
)

func (f *fixture) answer(t *testing.T, query string) string {
	t.Helper()
	node, err := f.plan(query)
	check(t, err)
	rows, err := f.run(node, false)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return strings.Join(rows, "\n")
}

// The answers are worked out by hand.
func TestOurAggregates(t *testing.T) {
	const trades = `(VALUES ROW(0, 10.00, 100, 'b'), ROW(30, 12.00, 300, 'A'), ROW(40, 11.00, 100, 'B'), ROW(40, 11.50, 500, 'a'),
		ROW(50, NULL, 900, NULL), ROW(NULL, NULL, NULL, NULL)) v(second, price, size, name)`
	f := newFixture(t)
	for _, c := range []struct{ items, where, want string }{
		{"min_by(price, second), max_by(price, second), min_by(size, name), max_by(name, second)", "TRUE", "10.00|11.50|300|B"},
		{"vwap(price, size), vwap(size, 2), vwap(price, 0), vwap(price * 1e0, size)", "TRUE", "11.450000|380.0000|NULL|11.45"},
		{"twap(price, second), twap(price, TIMESTAMP '2024-01-01 00:00:00' + INTERVAL second SECOND)", "TRUE", "10.500000|10.500000"},
		{"twap(price * 1e0, second), twap(size, SEC_TO_TIME(second))", "TRUE", "10.5|220.0000"},
		{"twap(price, second), median(price), quantile(price, 0.3)", "second = 40", "11.500000|11.250|11.150"},
		{"median(price), median(size), quantile(price, 0.25), quantile(price, 0), quantile(price, 1)", "TRUE", "11.250|300.0|10.7500|10.00|12.00"},
		{"median(price * 1e0), median(DATE '2024-01-01' + INTERVAL second DAY)", "price > 0", "11.25|2024-01-31"},
		{"median(price + 100000000000000000000), quantile(price + 100000000000000000000, 0.9)", "TRUE", "100000000000000000011.250|100000000000000000011.850"},
		{"ROUND(corr(price, size), 4), covar_pop(price, size), ROUND(regr_slope(price, size), 6), regr_count(price, size)", "TRUE", "0.6625|81.25|0.002955|4"},
		{"corr(price, 1), regr_slope(price, 1), regr_avgx(price, size), approx_count_distinct(name)", "TRUE", "NULL|NULL|250|2"},
		{"min_by(price, second), vwap(price, size), twap(price, second), median(price), quantile(price, 0.1), regr_count(price, size)", "price IS NULL", "NULL|NULL|NULL|NULL|NULL|0"},
		{"twap(price, second), median(price), quantile(price, 0.1), corr(price, size)", "FALSE", "NULL|NULL|NULL|NULL"},
	} {
		if got := f.answer(t, fmt.Sprintf("SELECT %s FROM %s WHERE %s", c.items, trades, c.where)); got != c.want {
			t.Errorf("%s = %s, want %s", c.items, got, c.want)
		}
	}
}

// Grouping by a text merges the states of its spellings; a window over the same rows does not.
func TestMergedStatesAgreeWithWindows(t *testing.T) {
	f := newFixture(t)
	for _, call := range []string{
		"COUNT(i)", "SUM(wide)", "AVG(price)", "MIN(sb)", "MAX(e)", "BIT_AND(i)", "BIT_XOR(u)", "min_by(price, day)", "max_by(s, tiny)",
		"min_by(i, e)", "max_by(day, s)", "vwap(price, i)", "twap(price, moment)", "median(mid)", "quantile(price, 0.9)",
	} {
		grouped := f.answer(t, fmt.Sprintf("SELECT MIN(id), %s FROM t GROUP BY s ORDER BY 1", call))
		windowed := f.answer(t, fmt.Sprintf("SELECT DISTINCT MIN(id) OVER w, %s OVER w FROM t WINDOW w AS (PARTITION BY s) ORDER BY 1", call))
		if grouped != windowed {
			t.Errorf("%s: grouped\n%s\nwindowed\n%s", call, grouped, windowed)
		}
	}
}
