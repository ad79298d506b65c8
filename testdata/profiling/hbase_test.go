//go:build services

package profiling

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"bourse/storage/hbase/client"
	"bourse/testdata/sqltest"
)

var created = regexp.MustCompile("^CREATE TABLE `(\\w+)`")

func zooKeeper(t *testing.T) string {
	quorum := os.Getenv("BOURSE_HBASE")
	if quorum == "" {
		t.Skip("BOURSE_HBASE is not set")
	}
	return quorum
}

// writeHBase runs the statement, and asks HBase itself for the rows of each region.
func writeHBase(t *testing.T, conn *sqltest.Conn, a advice) (sizes []int) {
	name := created.FindStringSubmatch(a.statement)[1]
	conn.Exec(a.statement)
	defer conn.Exec("DROP TABLE " + name)
	cluster := client.NewCluster(strings.Split(zooKeeper(t), ","), "/hbase")
	defer cluster.Close()
	table := &client.Table{Cluster: cluster, Name: client.Name{Namespace: client.DefaultNamespace, Table: name}, Timeout: time.Minute, Retry: time.Minute}
	regions, err := table.Partition(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	sizes = make([]int, len(regions))
	for i, region := range regions {
		if err := table.Scan(t.Context(), region, client.Query{}, func(client.Cells) error { sizes[i]++; return nil }); err != nil {
			t.Fatal(err)
		}
	}
	return sizes
}

func TestSkewedTicksAreEvenInHBase(t *testing.T) {
	quorum, conn := zooKeeper(t), withTicks(t, 60)
	conn.Exec("CREATE VIEW skewed AS SELECT ts, ticker, price FROM ticks")
	all := advise(t, conn, "TABLE skewed, target => 'hbase', sample => 30000, zookeeper => '"+quorum+"'")
	for _, strategy := range []string{all[0].strategy, "hash with salt", "time range with salt", "hash"} {
		a := all[slices.IndexFunc(all, func(a advice) bool { return a.strategy == strategy })]
		if measured := a.check(t, writeHBase(t, conn, a), 60_000, 0.06); measured > 1.2 || a.parts != 16 {
			t.Errorf("%s has %d regions and imbalance %.3f", a.strategy, a.parts, measured)
		}
	}
}

func TestOddColumnsInHBase(t *testing.T) {
	quorum, conn := zooKeeper(t), withTicks(t, 1)
	rows := withOddColumns(conn)
	var tried []string
	for _, a := range advise(t, conn, "TABLE `odd one`, 3, 'hbase', zookeeper => '"+quorum+"'") {
		if !slices.Contains(tried, a.strategy) {
			tried = append(tried, a.strategy)
			a.check(t, writeHBase(t, conn, a), rows, 1e-4)
		}
	}
}
