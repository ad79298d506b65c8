package replay

import (
	"context"
	"math"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"bourse/server/client"
	"bourse/testdata/sqltest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func recorded(t *testing.T) (*sqltest.Conn, *Tape) {
	conn := sqltest.Start(t).Connect()
	conn.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE old (ticker VARCHAR(9), at DATETIME(3), price DECIMAL(25,2))",
		`INSERT INTO old VALUES ('a,"''\\é', '2024-01-02 09:30:10', 12345678901234567890.01), ('b', '2024-01-02 09:30:00.5', NULL)`)
	tape, err := Record(t.Context(), conn.Client, Selection{From: "d.old"})
	check(t, err)
	t.Cleanup(func() { tape.Close() })
	return conn, tape
}

func TestRowsComeInOrderAndNeverEarly(t *testing.T) {
	conn, tape := recorded(t)
	insert, err := IntoTable(t.Context(), conn.Client, tape, "d.played")
	check(t, err)
	start := time.Now()
	played, err := tape.Play(t.Context(), 100, func(ctx context.Context, rows [][]client.Cell) error {
		if rows[len(rows)-1][0].Text != "b" && time.Since(start) < 95*time.Millisecond {
			t.Error("the later row came before its time")
		}
		return insert(ctx, rows)
	})
	if check(t, err); played != 2 {
		t.Errorf("played %d rows", played)
	}
	conn.Expect("SELECT * FROM played", conn.Text("SELECT * FROM old ORDER BY at"))
}

func TestASourceReadsBackWhatATopicWasPlayed(t *testing.T) {
	conn, tape := recorded(t)
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(2, "csv", "json"))
	check(t, err)
	defer cluster.Close()
	for _, format := range []string{"csv", "json"} {
		producer, err := kgo.NewClient(append(ProducerOptions, kgo.SeedBrokers(cluster.ListenAddrs()...), kgo.DefaultProduceTopic(format))...)
		check(t, err)
		send, err := IntoTopic(producer, tape, format)
		check(t, err)
		_, err = tape.Play(t.Context(), math.Inf(1), send)
		producer.Close()
		check(t, err)
		conn.Exec("CREATE TABLE got LIKE old",
			"CREATE SOURCE s INTO got FROM KAFKA WITH (brokers='"+cluster.ListenAddrs()[0]+"', topic='"+format+"', format='"+format+"')")
		conn.Await("SELECT * FROM got ORDER BY at", conn.Text("SELECT * FROM old ORDER BY at"))
		conn.Exec("DROP SOURCE s", "DROP TABLE got")
	}
}
