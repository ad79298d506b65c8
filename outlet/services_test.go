//go:build services

package outlet_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"bourse/testdata/sqltest"
)

func service(t *testing.T, variable string) (address, unusedName string) {
	if address = os.Getenv(variable); address == "" {
		t.Skip(variable, "is not set")
	}
	return address, fmt.Sprint("sink_", time.Now().UnixNano())
}

func TestRealKafkaGetsChangesInOrder(t *testing.T) {
	broker, topic := service(t, "BOURSE_KAFKA")
	checkKafka(t, broker, topic)
}

func TestHBaseTableIsWrittenAndFollowed(t *testing.T) {
	quorum, name := service(t, "BOURSE_HBASE")
	conn := open(sqltest.Start(t))
	conn.Exec("CREATE TABLE h (id INT PRIMARY KEY, price DECIMAL(30,2)) ENGINE=HBASE CONNECTION='hbase://"+quorum+"/"+name+"'",
		"CREATE ALERT a AS SELECT id FROM h WHERE price > 4", "CREATE SINK s FROM t INTO TABLE h",
		"INSERT INTO t VALUES (1, 'a', 1), (2, 'b', 2)")
	conn.Await("SELECT * FROM h ORDER BY id", "1|1.00\n2|2.00")
	conn.Exec("DELETE FROM t WHERE id = 1", "UPDATE t SET price = 5")
	conn.Await("SELECT * FROM h", "2|5.00")
	conn.Await("SELECT id FROM a", "2")
	conn.Exec("DROP DATABASE d")
}
