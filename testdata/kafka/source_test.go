package kafka

import (
	"fmt"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"bourse/sqlerr"
)

var scenarios = map[string]func(*rig){
	"many tables": manyTablesInOneTopic,
	"csv":         csvMessages, "json": jsonMessages, "restart": restarts, "start": startOffsets, "partitions": newPartitions,
	"transactions": transactions, "expired": expiredOffsets, "recreated": recreatedTopic, "new column": newColumn,
	"primary key": laterRowsWin, "latest": latestIsWhenDefined, "reused memory": reusedMemory,
}

func runScenarios(t *testing.T, brokers string) {
	for name, scenario := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scenario(newRig(t, brokers))
		})
	}
}

func TestOnFakeCluster(t *testing.T) { runScenarios(t, fakeCluster(t)) }

func csvMessages(r *rig) {
	r.send(0, "1,AB,1.5", "2,AB,oops", "3,\"A,B\",\"1,234.50\"\r\n4,中信,\n", "5,AB", "", "6,AB,2\n7,AB,x", "8,\xff,1", "9,AB,-1", "10,AB,3")
	r.Exec(r.definition(", format = 'csv'"))
	r.Await("SELECT * FROM ticks ORDER BY id", "1|AB|1.50\n3|A,B|1234.50\n4|中信|NULL\n10|AB|3.00")
	r.Expect("SELECT SUBSTRING_INDEX(place, '[', -1), record FROM bourse.rejects ORDER BY place",
		"0]@1|2,AB,oops\n0]@3|5,AB\n0]@5|6,AB,2\n7,AB,x\n0]@6|8,\xff,1\n0]@7|9,AB,-1")
}

func jsonMessages(r *rig) {
	r.Exec(r.definition(", format = 'json'"))
	r.send(1, `{"price": 123456789012345678.91, "ID": 1, "spare": [1]}`, `[{"id": 2}, {"id": "3", "ticker": "\u00e9"}]`,
		"{\"id\": 4}\n{\"id\": 5}\n", "{\n\"id\": 6\n}", `{"id": 7`, `[{"id": 8}, {"id": null}]`, `{"other": 9}`, `42`, `{"id": 1} {"id": 2`)
	r.Await("SELECT COUNT(*) FROM bourse.rejects", "5")
	r.awaitIDs("1,2,3,4,5,6")
	r.Expect("SELECT MAX(price), MAX(ticker) FROM ticks", "123456789012345678.91|é")

	r.send(1, `[{"id": 11, "ticker": "", "price": ""}, {"id": 12, "ticker": "NULL"}, {"id": 13, "ticker": null}, {"id": 14}]`)
	r.Await("SELECT LENGTH(ticker), price FROM ticks WHERE id > 10 ORDER BY id", "0|NULL\n4|NULL\nNULL|NULL\nNULL|NULL")
}

func restarts(r *rig) {
	const rounds, each = 4, 5000
	r.Exec("CREATE MATERIALIZED VIEW total AS SELECT ticker, COUNT(*) AS n, SUM(id) AS ids FROM ticks GROUP BY ticker", r.definition(""))
	for round := range rounds {
		messages := make([]string, each)
		for i := range messages {
			messages[i] = fmt.Sprint(round*each+i+1, ",AB,1")
		}
		r.send(int32(round%2), messages...)
		time.Sleep(time.Duration(round) * 40 * time.Millisecond)
		r.restart()
	}
	r.Await("SELECT n, ids FROM total", fmt.Sprint(rounds*each, "|", rounds*each*(rounds*each+1)/2))
	r.Exec("ALTER SOURCE feed PAUSE")
	r.send(0, "0,AB,1", "0,AB,1")
	r.Await("SELECT state, lag_records FROM bourse.sources", "paused|2")
}

// reusedMemory sends compressed batches of many steps, whose texts and rejects must not run into each other.
func reusedMemory(r *rig) {
	const rounds, each = 8, 2000
	r.Exec(r.definition(""))
	for round := range rounds {
		messages := make([]string, each)
		for i := range messages {
			messages[i] = fmt.Sprintf("%d,\"é%[1]d\",1", round*each+i)
		}
		messages[0] = fmt.Sprintf("%d,AB,x%[1]d", round*each)
		r.send(0, messages...)
		time.Sleep(40 * time.Millisecond)
	}
	r.Await("SELECT COUNT(DISTINCT id), SUM(ticker = CONCAT('é', id)) FROM ticks", fmt.Sprint(rounds*(each-1), "|", rounds*(each-1)))
	r.Expect(`SELECT COUNT(*) FROM (SELECT *, SUBSTRING_INDEX(place, '@', -1) AS id FROM bourse.rejects) AS r
		WHERE record = CONCAT(id, ',AB,x', id) AND reason LIKE CONCAT('%x', id, '%')`, fmt.Sprint(rounds))
}

func startOffsets(r *rig) {
	r.send(0, "1,AB,1")
	r.Exec(r.definition(", start = 'latest'"))
	r.server.Stop()
	r.send(0, "2,AB,1")
	r.send(1, "3,AB,1")
	r.restart()
	r.awaitIDs("2,3")
	r.Exec("ALTER SOURCE feed WITH (start = 'earliest')")
	r.send(0, "4,AB,1")
	r.awaitIDs("2,3,4")

	r.Exec("DROP SOURCE feed", "DELETE FROM ticks")
	later := time.Now().Add(time.Minute)
	r.must(r.producer.ProduceSync(r.Context(), &kgo.Record{Value: []byte("5,AB,1"), Timestamp: later.Add(time.Second)}).FirstErr())
	r.Exec(r.definition(", start = '" + later.UTC().Format(time.DateTime) + "'"))
	r.awaitIDs("5")
}

// latestIsWhenDefined uses a source outside its hours, which cannot find its start by reading.
func latestIsWhenDefined(r *rig) {
	closed := ", active = '" + time.Now().UTC().Add(3*time.Hour).Format("15:04-") + time.Now().UTC().Add(4*time.Hour).Format("15:04") + " UTC'"
	r.send(0, "1,AB,1")
	r.Exec(r.definition(", start = 'latest'" + closed))
	r.send(0, "2,AB,1")
	r.Exec("ALTER SOURCE feed WITH (active = '')")
	r.awaitIDs("2")

	r.Exec("DROP SOURCE feed", r.definition(closed))
	r.Exec("ALTER SOURCE feed WITH (start = 'latest')")
	r.send(1, "3,AB,1")
	r.Exec("ALTER SOURCE feed WITH (active = '')")
	r.awaitIDs("2,3")
}

func newPartitions(r *rig) {
	r.Exec(r.definition(", start = 'latest'"))
	added, err := r.admin.CreatePartitions(r.Context(), 1, r.topic)
	r.must(err)
	r.must(added.Error())
	for range 100 { // The producer may ask a broker that has yet to hear of it.
		if err = r.client().ProduceSync(r.Context(), &kgo.Record{Partition: 2, Value: []byte("1,AB,1")}).FirstErr(); err == nil {
			break
		}
		time.Sleep(50 * time.Millisecond)
	}
	r.awaitIDs("1")
}

func transactions(r *rig) {
	producer := r.client(kgo.TransactionalID(r.topic))
	r.Exec(r.definition(""))
	for id, end := range []kgo.TransactionEndTry{kgo.TryCommit, kgo.TryAbort, kgo.TryCommit, kgo.TryAbort} {
		r.must(producer.BeginTransaction())
		r.sendBy(producer, 0, fmt.Sprint(id, ",AB,1"))
		r.must(producer.EndTransaction(r.Context(), end))
	}
	r.Await("SELECT position, lag_records, rows_rejected FROM bourse.sources", r.topic+"[0]@7|0|0")
	r.awaitIDs("0,2")
}

func expiredOffsets(r *rig) {
	r.Exec(r.definition(""))
	r.send(0, "1,AB,1")
	r.awaitIDs("1")
	r.Exec("ALTER SOURCE feed PAUSE")
	r.send(0, "2,AB,1", "3,AB,1", "4,AB,1")
	var before kadm.Offsets
	before.AddOffset(r.topic, 0, 3, -1)
	deleted, err := r.admin.DeleteRecords(r.Context(), before)
	r.must(err)
	r.must(deleted.Error())
	r.Exec("ALTER SOURCE feed RESUME")
	r.awaitState("paused", "offsets 1 to 2 of partition 0%expired")
	r.awaitIDs("1")
	r.Exec("ALTER SOURCE feed WITH (on_lost = 'skip')")
	r.awaitIDs("1,4")
	r.Expect("SELECT place, reason LIKE 'offsets 1 to 2%' FROM bourse.rejects", r.topic+"[0]@1|1")
}

func recreatedTopic(r *rig) {
	r.Exec(r.definition(""))
	r.send(0, "1,AB,1")
	r.awaitIDs("1")
	_, err := r.admin.DeleteTopic(r.Context(), r.topic)
	r.must(err)
	r.awaitState("error", "does not exist")
	r.createTopic()
	r.sendBy(r.client(), 0, "2,AB,1", "3,AB,1")
	r.awaitState("paused", "created again")
	r.Exec("ALTER SOURCE feed WITH (on_lost = 'skip')")
	r.awaitIDs("1,2,3")
}

func laterRowsWin(r *rig) {
	const keys = 2000
	r.Exec("DROP TABLE ticks", "CREATE TABLE ticks (id INT PRIMARY KEY, seq INT NOT NULL, venue CHAR(1) DEFAULT 'N', ts TIMESTAMP)")
	messages := make([]string, 3*keys)
	for i := range messages {
		messages[i] = fmt.Sprint(i%keys, ",", i, ",2024-01-02T09:30:00+08:00")
	}
	r.send(0, messages...)
	r.Exec(r.definition(", columns = 'id, seq, ts'"))
	r.Await("SELECT COUNT(*), seq - id, venue, ts FROM ticks GROUP BY 2, 3, 4", fmt.Sprint(keys, "|", 2*keys, "|N|2024-01-02 01:30:00"))
}

func newColumn(r *rig) {
	r.Exec(r.definition(""))
	r.send(0, "1,AB,1")
	r.awaitIDs("1")
	r.Exec("ALTER TABLE ticks ADD COLUMN venue CHAR(1)")
	r.send(0, "2,CD,2", "3,EF,3,N")
	r.Await("SELECT * FROM ticks ORDER BY id", "1|AB|1.00|NULL\n2|CD|2.00|NULL\n3|EF|3.00|N")
}

func TestWrongOptions(t *testing.T) {
	r := newRig(t, fakeCluster(t))
	for _, options := range []string{
		"format = 'avro'", "start = 'soon'", "on_lost = 'x'", "colour = 'red'", "user = 'u'", "sasl = 'gssapi', user = 'u', password = 'p'",
		"tls = 'perhaps'", "tls_ca = 'absent.pem'", "tls = 'false', tls_ca = 'x'", "format = 'json', separator = ';'",
	} {
		r.Fails(r.definition(", "+options), sqlerr.WrongArguments)
	}
	r.Fails("CREATE SOURCE feed INTO ticks FROM KAFKA WITH (topic = 't')", sqlerr.WrongArguments)
}
