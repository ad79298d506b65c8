package profiling

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

var exported = regexp.MustCompile(`TO ('\w+') WITH \(format='parquet', partition_by='(.*)'\)$`)

func writeParquet(t *testing.T, conn *sqltest.Conn, a advice) (sizes []int) {
	conn.Exec(a.statement)
	found := exported.FindStringSubmatch(a.statement)
	keys := strings.NewReplacer(`\'`, "'").Replace(found[2])
	for _, row := range rowsOf(conn, fmt.Sprintf("SELECT COUNT(*) FROM read_file(%s) GROUP BY %s", found[1], keys)) {
		sizes = append(sizes, int(number(t, row[0])))
	}
	return sizes
}

func TestSkewedTicksAreEvenInParquet(t *testing.T) {
	conn := withTicks(t, 120)
	var strategies []string
	for _, a := range advise(t, conn, "TABLE ticks, target => 'parquet', sample => 40000") {
		if slices.Contains(strategies, a.strategy) {
			continue
		}
		strategies = append(strategies, a.strategy)
		measured := a.check(t, writeParquet(t, conn, a), 120_000, 0.06)
		if a.strategy != "category" && a.strategy != "event type" && (measured > 1.2 || a.parts != 16) {
			t.Errorf("%s has %d parts and imbalance %.3f", a.strategy, a.parts, measured)
		}
	}
	slices.Sort(strategies)
	want := []string{"category", "category clusters with salt", "event type", "event type with salt", "grid", "hash", "hash with salt", "multi-level", "sequence", "time range"}
	if !slices.Equal(strategies, want) {
		t.Errorf("the strategies are %q, want %q", strategies, want)
	}
}

func TestPredictionsAreExactWhenEveryRowIsSampled(t *testing.T) {
	conn := withTicks(t, 1)
	rows := withOddColumns(conn)
	for _, a := range advise(t, conn, "TABLE `odd one`, 4, 'parquet'") {
		a.check(t, writeParquet(t, conn, a), rows, 1e-4)
	}
	for _, subject := range []string{"TABLE (SELECT ticker, ts FROM ticks)", "TABLE market.ticks AS t", "'data_by_ts_ticker'"} {
		a := advise(t, conn, subject+", parts => 6")[0]
		a.check(t, writeParquet(t, conn, a), 1000, 1e-4)
	}
}
