//go:build services

package query_test

import (
	"fmt"
	"os"
	"testing"
	"time"
)

func TestAnHBaseTableFollowsRandomChanges(t *testing.T) {
	engine := fmt.Sprintf("ENGINE=HBASE CONNECTION='hbase://%s/followed_%d'", os.Getenv("BOURSE_HBASE"), time.Now().UnixNano())
	followRandomChanges(t, "PRIMARY KEY", engine, 40).Exec("DROP SOURCE s", "DROP TABLE t")
}
