package kafka

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// newLaggingRig has a view of closed minutes. Partition 1 answers one fetch for each turn that it is given.
func newLaggingRig(t *testing.T) (_ *rig, turns chan struct{}) {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(2), kfake.SleepOutOfOrder())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(cluster.Close)
	r, turns := newRig(t, strings.Join(cluster.ListenAddrs(), ",")), make(chan struct{}, 1)
	for partition := range int32(2) {
		r.must(cluster.MoveTopicPartition(r.topic, partition, partition))
	}
	cluster.ControlKey(kmsg.Fetch.Int16(), func(kmsg.Request) (kmsg.Response, error, bool) {
		if cluster.KeepControl(); cluster.CurrentNode() == 1 {
			cluster.SleepControl(func() {
				select {
				case <-turns:
				case <-t.Context().Done():
				}
			})
		}
		return nil, nil, false
	})
	r.Exec("DROP TABLE ticks", "CREATE TABLE ticks (id INT, ts DATETIME)", `CREATE MATERIALIZED VIEW minutes AS
		SELECT window_start, SUM(id) total FROM tumble(TABLE ticks, 'ts', '1m') GROUP BY window_start EMIT ON WINDOW CLOSE`)
	return r, turns
}

func tickAt(id, minute int) string { return fmt.Sprintf("%d,2024-01-02 09:%02d:00", id, minute) }

const closedTotals = "SELECT GROUP_CONCAT(total ORDER BY window_start) FROM minutes"

func TestWindowsWaitForABacklog(t *testing.T) {
	t.Parallel()
	r, turns := newLaggingRig(t)
	r.send(0, tickAt(1, 0), tickAt(2, 1), tickAt(4, 2))
	r.send(1, tickAt(8, 0), tickAt(16, 1))
	r.Exec(r.definition(", format = 'csv'"))
	r.awaitIDs("1,2,4")
	r.Expect("SELECT COUNT(*) FROM minutes", "0")
	close(turns)
	r.Await(closedTotals, "9,18")
	r.send(0, tickAt(32, 3)) // Partition 1 is idle now.
	r.Await(closedTotals, "9,18,4")
	r.Expect("SELECT late_rows FROM bourse.views", "0")
}

func TestWindowsCloseThoughASourceStaysBehind(t *testing.T) {
	t.Parallel()
	r, turns := newLaggingRig(t)
	send := func(minute int) {
		key := make([]byte, 600<<10) // Two do not fit in one fetch.
		_, _ = rand.Read(key)
		r.must(r.producer.ProduceSync(t.Context(), &kgo.Record{Partition: 1, Key: key, Value: []byte(tickAt(minute, minute))}).FirstErr())
	}
	send(1)
	r.Exec(r.definition(", format = 'csv'"))
	for minute := 1; minute <= 4; minute++ {
		send(minute + 1)
		turns <- struct{}{}
		r.Await("SELECT COUNT(*) FROM ticks", fmt.Sprint(minute))
	}
	r.Expect(closedTotals, "1,2")
}
