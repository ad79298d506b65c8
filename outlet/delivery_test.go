package outlet_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"bourse/query"
	"bourse/server"
	"bourse/server/client"
	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

func open(s *sqltest.Server) *sqltest.Conn {
	conn := s.Connect()
	conn.Exec("CREATE DATABASE IF NOT EXISTS d", "USE d", "CREATE TABLE IF NOT EXISTS t (id INT PRIMARY KEY, name VARCHAR(9), price DECIMAL(30,2))")
	return conn
}

// receiver is a webhook that keeps every body, whatever it answers.
type receiver struct {
	mutex  sync.Mutex
	status int
	bodies []string
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.bodies = append(r.bodies, request.Header.Get("Authorization")+" "+string(body))
	w.Header().Set("Location", "/elsewhere")
	w.WriteHeader(r.status)
}

// accept answers 200 from now on, and returns the bodies so far.
func (r *receiver) accept() (bodies []string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.status = http.StatusOK
	return slices.Clone(r.bodies)
}

func TestWebhookRepeatsAChangeUnderOneIDUntilItIsTaken(t *testing.T) {
	hook := &receiver{status: http.StatusFound}
	web := httptest.NewServer(hook)
	defer web.Close()
	s := sqltest.Start(t)
	conn := open(s)
	conn.Exec("CREATE SINK s FROM t INTO WEBHOOK WITH (url='"+web.URL+"/?k=opensesame', token='opensesame')",
		`INSERT INTO t VALUES (1, 'a"b', 1234567890123456789012.50)`, "UPDATE t SET price = NULL")
	conn.Await("SELECT state, pending, last_error FROM bourse.sinks", "error|3|the webhook answered 302 Found")
	if shown := conn.Text("SHOW CREATE SINK s") + conn.Text("SELECT text FROM bourse.queries"); strings.Contains(shown, "opensesame") {
		t.Errorf("a secret is shown: %s", shown)
	}
	s.Restart()
	hook.accept()
	open(s).Await("SELECT state, delivered, pending FROM bourse.sinks", "running|3|0")

	bodies := hook.accept()
	identity := strings.TrimPrefix(strings.Split(bodies[0], "-")[0], `Bearer opensesame {"_id":"`)
	message := func(n int, op, price string) string {
		return fmt.Sprintf(`Bearer opensesame {"_id":"%s-%d","_op":"%s","id":1,"name":"a\"b","price":%s}`, identity, n, op, price)
	}
	want := []string{message(1, "insert", "1234567890123456789012.50"), message(2, "delete", "1234567890123456789012.50"), message(3, "insert", "null")}
	if len(bodies) < 4 || !slices.Equal(slices.Compact(bodies), want) {
		t.Errorf("got %q, want %q with the first repeated", bodies, want)
	}
}

func TestASilentWebhookIsBlamedOnTheTimeout(t *testing.T) {
	web := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		_, _ = io.Copy(io.Discard, request.Body)
		<-request.Context().Done()
	}))
	defer web.Close()
	conn := open(sqltest.Start(t))
	conn.Exec("CREATE SINK s FROM t INTO WEBHOOK WITH (url='"+web.URL+"', timeout='50ms')", "INSERT INTO t (id) VALUES (1)")
	conn.Await("SELECT pending, last_error FROM bourse.sinks", "1|the webhook did not answer within the timeout of 50ms")
}

func TestABacklogOfWideRowsIsReadInParts(t *testing.T) {
	hook := &receiver{status: http.StatusServiceUnavailable}
	web := httptest.NewServer(hook)
	defer web.Close()
	conn := open(sqltest.Start(t))
	conn.Exec("CREATE TABLE w AS "+numbers(5)+"SELECT REPEAT(n, 4000000) AS body FROM r",
		"CREATE SINK s FROM w INTO WEBHOOK WITH (url='"+web.URL+"', batch=9)")
	conn.Await("SELECT state FROM bourse.sinks", "error")
	hook.accept()
	conn.Await("SELECT delivered FROM bourse.sinks", "5")
	// Four such rows fit in 16 MiB.
	if bodies := hook.accept(); strings.Count(bodies[len(bodies)-1], "_id") != 1 {
		t.Error("the fifth row was not sent by itself")
	}
}

func TestSinksReachOnlyAllowedHosts(t *testing.T) {
	hook := &receiver{status: http.StatusOK}
	allowed, other := httptest.NewServer(hook), httptest.NewServer(hook)
	defer allowed.Close()
	defer other.Close()
	s, err := server.Start(t.Context(), server.Config{
		Config: query.Config{Data: t.TempDir(), AllowHosts: allowed.Listener.Addr().String()}, Listen: "127.0.0.1:0",
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	conn := sqltest.Connect(t, client.Config{Address: s.Address(), User: "root"})
	conn.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t (id INT)", "INSERT INTO t VALUES (1), (2), (3)",
		"CREATE SINK s FROM t INTO WEBHOOK WITH (url='"+allowed.URL+"', batch=2)")
	for _, refused := range []string{
		"ALTER SINK s WITH (url='" + other.URL + "')", "CREATE SINK w FROM t INTO WEBHOOK WITH (url='" + other.URL + "')",
		"CREATE SINK k FROM t INTO KAFKA WITH (topic='t', brokers='" + other.Listener.Addr().String() + "')",
	} {
		if _, err := conn.Client.Exec(t.Context(), refused); err == nil || !strings.Contains(err.Error(), "--allow-hosts") {
			t.Errorf("%s: got %v", refused, err)
		}
	}
	conn.Fails("ALTER SINK s WITH (batch=0)", sqlerr.WrongArguments)
	conn.Await("SELECT delivered FROM bourse.sinks", "3")
	if bodies := hook.accept(); len(bodies) != 2 || !json.Valid([]byte(bodies[0])) {
		t.Errorf("got %q, want two arrays", bodies)
	}
}

func TestKafkaGetsChangesInOrder(t *testing.T) {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(3, "out"))
	if err != nil {
		t.Fatal(err)
	}
	defer cluster.Close()
	checkKafka(t, cluster.ListenAddrs()[0], "out")
}

func TestKafkaGetsNothingFromBehindAChangeThatItRefuses(t *testing.T) {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(1, "out"))
	if err != nil {
		t.Fatal(err)
	}
	defer cluster.Close()
	conn := open(sqltest.Start(t))
	conn.Exec("CREATE TABLE w (id INT, body LONGTEXT)", "SET group_concat_max_len = 9999999",
		"CREATE SINK s FROM w INTO KAFKA WITH (brokers='"+cluster.ListenAddrs()[0]+"', topic='out')", "ALTER SINK s PAUSE",
		// The first body compresses to within the broker's megabyte, and the second does not.
		"INSERT INTO w "+numbers(40)+"SELECT n, IF(n = 9, REPEAT('x', 1500000), '') FROM r",
		"INSERT INTO w "+numbers(1000)+"SELECT 41, GROUP_CONCAT(HEX(RANDOM_BYTES(1000))) FROM r",
		"INSERT INTO w VALUES (42, ''), (43, '')", "ALTER SINK s RESUME")
	conn.Await("SELECT state, delivered, last_error LIKE '%MESSAGE_TOO_LARGE%' FROM bourse.sinks", "error|40|1")
	if produced := cluster.PartitionInfo("out", 0).HighWatermark; produced != 40 {
		t.Errorf("the topic has %d messages, want 40", produced)
	}
}

// numbers starts a query that reads 1 to last as r.n.
func numbers(last int) string {
	return fmt.Sprintf("WITH RECURSIVE r AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM r WHERE n < %d) ", last)
}

func TestABacklogKeepsAnUpdatedRowsOtherColumns(t *testing.T) {
	conn := open(sqltest.Start(t))
	// The update's delete is the last change that fits in one delivery.
	conn.Exec("CREATE TABLE noted (id INT PRIMARY KEY, price INT, note TEXT)", "INSERT INTO noted VALUES (1, 0, 'mine')",
		"CREATE SINK s FROM t INTO TABLE noted", "ALTER SINK s PAUSE",
		"INSERT INTO t "+numbers(369)+"SELECT (a.n - 1) * 369 + b.n, '', 1 FROM r a, r b WHERE a.n <= 271",
		"UPDATE t SET price = 2 WHERE id = 1", "ALTER SINK s RESUME")
	conn.Await("SELECT delivered FROM bourse.sinks", "100001")
	conn.Expect("SELECT price, note FROM noted WHERE id = 1", "2|mine")
	// One statement's changes take two deliveries, and two of its rows get new keys.
	conn.Exec("UPDATE noted SET note = 'mine'", "UPDATE t SET price = 3, id = IF(id < 3, -id, id) WHERE id <= 51000")
	conn.Await("SELECT delivered FROM bourse.sinks", "202001")
	conn.Expect("SELECT COUNT(*), COUNT(note), SUM(price = 3), SUM(id < 0), SUM(id IN (1, 2)) FROM noted", "99999|99997|51000|2|0")
}

func checkKafka(t *testing.T, broker, topic string) {
	s := sqltest.Start(t)
	conn := open(s)
	conn.Exec("CREATE ALERT a AS SELECT id FROM t WHERE price > 9", "INSERT INTO t VALUES (1, 'a', 10), (0, 'b', 1)",
		"CREATE SINK s FROM a INTO KAFKA WITH (brokers='"+broker+"', topic='"+topic+"')")
	conn.Await("SELECT delivered FROM bourse.sinks", "1")
	conn.Exec("ALTER SINK s PAUSE", "INSERT INTO t VALUES (2, 'a', 10)", "INSERT INTO t VALUES (3, 'a', 10)")
	s.Restart()
	open(s).Exec("ALTER SINK s RESUME")

	consumer, err := kgo.NewClient(kgo.SeedBrokers(broker), kgo.ConsumeTopics(topic))
	if err != nil {
		t.Fatal(err)
	}
	defer consumer.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for n := 0; n < 3; {
		fetches := consumer.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			t.Fatal(err)
		}
		for _, record := range fetches.Records() {
			if n++; !strings.Contains(string(record.Value), fmt.Sprintf(`-%d","_op":"insert","id":%[1]d,"fired_at":"`, n)) {
				t.Errorf("message %d is %s", n, record.Value)
			}
		}
	}
}

func TestTablesFollowRandomChanges(t *testing.T) {
	conn, random := open(sqltest.Start(t)), rand.New(rand.NewPCG(6, 6))
	const grouped = "SELECT name, SUM(price) AS price FROM t GROUP BY name HAVING COUNT(*) > 1"
	conn.Exec("CREATE VIEW v AS "+grouped, "CREATE TABLE whole LIKE t", "CREATE TABLE sums (name VARCHAR(9) PRIMARY KEY, price DECIMAL(38,2))",
		"CREATE TABLE bag (n INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(9), price DECIMAL(30,2))",
		"CREATE SINK s1 FROM t INTO TABLE whole", "CREATE SINK s2 FROM v INTO TABLE sums", "CREATE SINK s3 FROM t INTO TABLE bag")
	for round := range 24 {
		id, name := random.IntN(8), []string{"a", "A", "b", "c"}[random.IntN(4)]
		replace := fmt.Sprintf("REPLACE INTO t VALUES (%d, '%s', NULLIF(%d, 0))", id, name, random.IntN(3))
		conn.Exec(replace, []string{
			replace, replace, fmt.Sprint("DELETE FROM t WHERE id % 5 = ", id), fmt.Sprintf("UPDATE t SET name = '%s' WHERE id < %d", name, id/2),
		}[random.IntN(4)])
		if round%8 < 7 {
			continue
		}
		conn.Await("SELECT SUM(pending) FROM bourse.sinks", "0")
		for copied, original := range map[string]string{"whole": "t", "sums": "v", "bag": "t"} {
			const rows = "SELECT name, price FROM %s ORDER BY HEX(name), price"
			conn.Expect(fmt.Sprintf(rows, copied), conn.Text(fmt.Sprintf(rows, original)))
		}
	}
}
