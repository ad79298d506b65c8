package profiling

import (
	"fmt"
	"math"
	"testing"
)

func TestProfileAgreesWithSQL(t *testing.T) {
	conn := withTicks(t, 100)
	for _, c := range []struct {
		sample    int
		tolerance float64
	}{{100_000, 1e-4}, {20_000, 0.04}} {
		conn.Exec(fmt.Sprintf("CREATE TABLE p%d AS SELECT * FROM profile(TABLE ticks, %[1]d)", c.sample))
		for _, column := range []string{"id", "price", "lon"} {
			got := rowsOf(conn, fmt.Sprintf("SELECT distinct_count, min, max, p25, median, p95, skewness FROM p%d WHERE column_name = '%s'", c.sample, column))[0]
			want := rowsOf(conn, fmt.Sprintf(`SELECT COUNT(DISTINCT x), MIN(x), MAX(x), AVG(x <= %s), AVG(x <= %s), AVG(x <= %s), AVG(POW((x - mean) / sd, 3))
				FROM (SELECT %s AS x FROM ticks) t, (SELECT AVG(%[4]s) AS mean, STDDEV_POP(%[4]s) AS sd FROM ticks) s`, got[3], got[4], got[5], column))[0]
			errors := []float64{
				number(t, got[0])/number(t, want[0]) - 1, number(t, got[6]) - number(t, want[6]),
				number(t, want[3]) - 0.25, number(t, want[4]) - 0.5, number(t, want[5]) - 0.95,
			}
			for i, e := range errors {
				if math.Abs(e) > c.tolerance || got[1] != want[1] || got[2] != want[2] {
					t.Errorf("figure %d of %s, from %d rows: got %q, and SQL gives %q", i, column, c.sample, got, want)
				}
			}
		}
	}
	conn.Expect("SELECT column_name, estimated FROM p100000 WHERE estimated IS NOT NULL", "")
	conn.Expect("SELECT estimated FROM p20000 WHERE column_name = 'price'", "distinct_count,quantiles,top_values,skew,skewness")
	conn.Expect("SELECT distinct_count, parent, hierarchy, estimated FROM p20000 WHERE column_name = 'ticker'", "100|sector|exchange → sector → ticker|hierarchy")
	conn.Expect("SELECT top_value, top_values->>'$[0].count' FROM p20000 WHERE column_name = 'ticker'",
		conn.Text("SELECT ticker, COUNT(*) FROM ticks GROUP BY 1 ORDER BY 2 DESC LIMIT 1"))
	conn.Expect("SELECT * FROM profile(TABLE (SELECT * FROM ticks ORDER BY price, id DESC), 20000) ORDER BY 1", conn.Text("SELECT * FROM p20000 ORDER BY 1"))
}

// Half of the rows are copies of one row, which a sample by hash alone would take whole or miss.
func TestCopiesOfARowAreSampledFairly(t *testing.T) {
	conn := withTicks(t, 100)
	got := rowsOf(conn, "SELECT top_value, top_share, sampled_rows FROM profile(TABLE (SELECT IF(id % 2, id, -1) AS x FROM ticks), 5000)")[0]
	if got[0] != "-1" || math.Abs(number(t, got[1])-0.5) > 0.01 || got[2] != "5000" {
		t.Errorf("got %q, want -1 in half of 5000 rows", got)
	}
}
