//go:build services

package cache_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"bourse/sqlerr"
	"bourse/storage/hbase/client"
	"bourse/testdata/sqltest"
)

const day = 24 * time.Hour

func TestCopyFollowsRandomWrites(t *testing.T) {
	f := start(t)
	f.define("cached", "&cache=columnar&refresh=20ms&reconcile=150ms")
	f.define("live", "")
	const totals = "SELECT ticker, COUNT(*) AS n, SUM(size) AS total, MAX(size) AS most FROM %s GROUP BY ticker"
	f.Exec("CREATE MATERIALIZED VIEW v AS " + fmt.Sprintf(totals, "cached"))
	r := rand.New(rand.NewPCG(5, 1))
	for step := range 60 {
		key, own := fmt.Sprint("k", r.IntN(10)), false
		switch r.IntN(6) {
		case 0:
			f.must(f.writer.Delete(t.Context(), []string{key}))
		case 1:
			f.put(client.Cells{}.Append(key, "q", "size", fmt.Append(nil, r.IntN(99))))
		case 2:
			f.put(client.Cells{}.Append(key, "p", "unmapped", nil))
		case 3:
			own = f.Text("SELECT COUNT(*) FROM live WHERE size IS NOT NULL AND ticker IS NOT NULL AND id = '"+key+"'") == "1"
			f.Exec("UPDATE cached SET size = NULL WHERE ticker IS NOT NULL AND id = '" + key + "'")
		default:
			f.put(trade(key, fmt.Sprint("T", r.IntN(3)), r.IntN(99)))
		}
		f.Expect("SELECT * FROM cached ORDER BY id", f.Text("SELECT * FROM live ORDER BY id"))
		if want := f.Text(fmt.Sprintf(totals, "live") + " ORDER BY ticker"); own {
			f.Expect("SELECT * FROM v ORDER BY ticker", want)
		} else if step%8 == 0 {
			f.Await("SELECT * FROM v ORDER BY ticker", want)
		}
	}
}

func TestWhenChangesShow(t *testing.T) {
	f := start(t)
	f.put(sized("k1", "1", day), sized("k7", "2", day))
	f.define("cached", "&cache=columnar&refresh=1h")
	f.define("scheduled", "&cache=columnar&reconcile=200ms")
	const sum = "SELECT SUM(size) FROM cached"
	f.put(sized("k2", "10", day), sized("k3", "100", time.Second), sized("k8", "1000", -day))
	f.Expect(sum, "1103")
	f.Await("SELECT SUM(size) FROM scheduled", "1113")
	f.must(f.writer.Delete(t.Context(), []string{"k7"}))
	f.Expect(sum, "1101")
	// A copy that was made again would have the back-dated row.
	f.restart()
	f.Expect(sum, "1101")
	f.Exec("REFRESH TABLE cached")
	f.Expect(sum, "1111")

	f.put(sized("k4", "many", 0))
	f.Fails(sum, sqlerr.WrongColumnValue)
	f.Expect("SELECT COUNT(*) FROM cached", "5")
	f.must(f.writer.Truncate(t.Context()))
	f.Expect(sum, "NULL")
	f.Await("SELECT rows_copied, last_error FROM bourse.caches WHERE name = 'scheduled'", "0|NULL")
}

func TestADeleteOutlastsACompaction(t *testing.T) {
	f, own := start(t), newTable(t)
	const create = "CREATE TABLE %s (id INT PRIMARY KEY, size INT) ENGINE=HBASE CONNECTION='hbase://%s/%s?salt=0%s'"
	f.Exec(fmt.Sprintf(create, "live", f.zooKeeper, own.Name, ""), "INSERT INTO live VALUES (1, 1), (2, 20)",
		fmt.Sprintf(create, "cached", f.zooKeeper, own.Name, "&cache=columnar&refresh=1h"))
	f.must(own.Flush(t.Context()))
	const keyOfOne, keyOfTwo = "\x00\x80\x00\x00\x00\x00\x00\x00\x01", "\x00\x80\x00\x00\x00\x00\x00\x00\x02"
	f.must(own.Delete(t.Context(), []string{keyOfOne}))
	// From the third file on, HBase compacts them all in the background. That takes the deleted row's cells.
	hasOldCells := true
	for flushes := 0; hasOldCells; flushes++ {
		if flushes == 80 {
			t.Fatal("HBase has not compacted the table")
		}
		f.must(own.Put(t.Context(), []client.Cells{client.Cells{}.Append(keyOfTwo, "d", "unmapped", nil)}))
		f.must(own.Flush(t.Context()))
		time.Sleep(300 * time.Millisecond)
		withCells := 0
		f.must(own.Scan(t.Context(), client.Range{}, client.Query{Raw: true}, func(cells client.Cells) error {
			for cell := range cells.All() {
				if !cell.Deletion {
					withCells++
					break
				}
			}
			return nil
		}))
		hasOldCells = withCells > 1
	}
	f.Expect("SELECT id FROM cached", "2")
}

func TestViewsOutlastAnOutage(t *testing.T) {
	f := start(t)
	f.put(trade("k1", "IBM", 5))
	f.define("cached", "&cache=columnar&refresh=50ms&retry=100ms")
	f.Exec("CREATE CUBE c FROM cached DIMENSIONS (ticker) MEASURES (SUM(size) AS size)")
	f.away.Store(true)
	f.restart()
	f.put(trade("k6", "IBM", 2))
	f.Fails("SELECT SUM(size) FROM cached", sqlerr.ForeignSource)
	f.Await("SELECT lag_seconds > 0, last_error LIKE '%ZooKeeper%' FROM bourse.cubes", "1|1")
	f.Expect("SELECT size FROM c", "5")
	if warnings := f.Text("SHOW WARNINGS"); !strings.Contains(warnings, "seconds behind HBase") {
		t.Fatalf("stale rows came with the warnings %q", warnings)
	}
	f.away.Store(false)
	f.Await("SELECT last_error FROM bourse.cubes", "NULL")
	f.Expect("SELECT size FROM c", "7")
	f.Expect("SHOW WARNINGS", "")
}

func TestAFailingViewIsNamedByThoseItHoldsUp(t *testing.T) {
	f := start(t)
	f.put(trade("k1", "IBM", 1))
	f.define("cached", "&cache=columnar&refresh=50ms")
	f.Exec("CREATE MATERIALIZED VIEW sound AS SELECT SUM(size) AS size FROM cached",
		"CREATE MATERIALIZED VIEW huge AS SELECT id, size * 9223372036854775807 AS size FROM cached")
	const cause = "(while maintaining 'd.huge'); all views and cubes over 'd.cached' wait"
	requireCause := func() {
		t.Helper()
		if warnings := f.Text("SHOW WARNINGS"); !strings.Contains(warnings, cause) {
			t.Fatalf("the warnings are %q", warnings)
		}
	}
	f.Exec("INSERT INTO cached VALUES ('k2', 'IBM', 2)")
	requireCause()
	f.Await(`SELECT COUNT(*) FROM bourse.views WHERE INSTR(last_error, "`+cause+`")`, "2")
	f.Expect("SELECT size FROM sound", "1")
	requireCause()
	f.Expect("SELECT SUM(size) FROM cached", "3")
	f.Exec("DROP MATERIALIZED VIEW huge")
	f.Await("SELECT size FROM sound", "3")
	f.Await("SELECT last_error FROM bourse.views", "NULL")
}

func TestAnotherWritersTTL(t *testing.T) {
	f := startWith(t, map[string]string{"TTL": "60"})
	f.define("cached", "&cache=columnar")
	f.Exec("CREATE MATERIALIZED VIEW v AS SELECT SUM(size) FROM cached")
	f.put(sized("k1", "1", 55*time.Second), sized("k7", "2", 0))
	f.Exec("REFRESH TABLE cached")
	f.Await("SELECT SUM(size) FROM cached", "2")
	f.Expect("SELECT * FROM v", "2")
}

func TestCopiedCellsThatDoNotDecodeWarn(t *testing.T) {
	f := start(t)
	f.put(sized("k1", "many", day), sized("k7", "2", day))
	f.define("cached", "&cache=columnar&undecodable=null")
	f.restart()
	f.Expect("SELECT SUM(size) FROM cached", "2")
	if warnings := f.Text("SHOW WARNINGS"); !strings.Contains(warnings, `"k1"`) || !strings.Contains(warnings, "'size'") {
		t.Fatalf("a sum that left out a cell came with the warnings %q", warnings)
	}
	f.put(sized("k8", "few", 0))
	f.Expect("SELECT COUNT(*), COUNT(ticker) FROM cached", "3|0")
	f.Expect("SHOW WARNINGS", "")
	f.put(sized("k1", "1", 0), sized("k8", "4", -time.Second))
	f.Exec("REFRESH TABLE cached")
	f.Expect("SELECT SUM(size) FROM cached", "7")
	f.Expect("SHOW WARNINGS", "")
}

func TestPage(t *testing.T) {
	t.Parallel()
	table := os.Getenv("BOURSE_HBASE") + "/" + newTable(t).Name.String()
	sqltest.RunPageWith(t, "../docs/hbase-cache.md", strings.NewReplacer("zk1:2181/trades", table))
}
