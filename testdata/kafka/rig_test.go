package kafka

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"bourse/testdata/sqltest"
)

// rig is a server with the table ticks, and a topic of two partitions.
type rig struct {
	*testing.T
	*sqltest.Conn
	server         *sqltest.Server
	brokers, topic string
	producer       *kgo.Client
	admin          *kadm.Client
	login          []kgo.Opt
}

func fakeCluster(t *testing.T, options ...kfake.Opt) string {
	cluster, err := kfake.NewCluster(append(options, kfake.NumBrokers(2))...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(cluster.Close)
	return strings.Join(cluster.ListenAddrs(), ",")
}

func newRig(t *testing.T, brokers string, login ...kgo.Opt) *rig {
	r := &rig{T: t, brokers: brokers, topic: "bourse-test-" + rand.Text(), login: login}
	r.producer = r.client(login...)
	r.admin = kadm.NewClient(r.producer)
	r.createTopic()
	t.Cleanup(func() { _, _ = r.admin.DeleteTopic(context.Background(), r.topic) }) // It only tidies up.
	r.server = sqltest.Start(t)
	r.Conn = r.server.Connect()
	r.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE ticks (id INT NOT NULL, ticker VARCHAR(8), price DECIMAL(20,2) CHECK (price > 0))")
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) client(options ...kgo.Opt) *kgo.Client {
	client, err := kgo.NewClient(append(options, kgo.SeedBrokers(strings.Split(r.brokers, ",")...), kgo.DefaultProduceTopic(r.topic),
		kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.UnknownTopicRetries(20))...)
	r.must(err)
	r.Cleanup(client.Close)
	return client
}

func (r *rig) createTopic() {
	_, err := r.admin.CreateTopic(r.Context(), 2, 1, nil, r.topic)
	r.must(err)
	for range 100 { // A broker hears of a topic a little later, and a client remembers its answer.
		ends, err := kadm.NewClient(r.client(r.login...)).ListEndOffsets(r.Context(), r.topic)
		if err == nil && ends.Error() == nil && len(ends[r.topic]) == 2 {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	r.Fatalf("the broker does not list the new topic %s", r.topic)
}

func (r *rig) definition(options string) string {
	return fmt.Sprintf("CREATE SOURCE feed INTO ticks FROM KAFKA WITH (brokers = '%s', topic = '%s'%s)", r.brokers, r.topic, options)
}

func (r *rig) send(partition int32, messages ...string) { r.sendBy(r.producer, partition, messages...) }

func (r *rig) sendBy(producer *kgo.Client, partition int32, messages ...string) {
	r.Helper()
	records := make([]*kgo.Record, len(messages))
	for i, message := range messages {
		records[i] = &kgo.Record{Partition: partition, Value: []byte(message)}
	}
	r.must(producer.ProduceSync(r.Context(), records...).FirstErr())
}

func (r *rig) restart() {
	r.server.Restart()
	r.Conn = r.server.Connect()
	r.Exec("USE d")
}

func (r *rig) awaitIDs(ids string) {
	r.Helper()
	r.Await("SELECT GROUP_CONCAT(id ORDER BY id) FROM ticks", ids)
}

func (r *rig) awaitState(state, message string) {
	r.Helper()
	r.Await(fmt.Sprintf("SELECT state, IF(last_error LIKE '%%%s%%', 'so', last_error) FROM bourse.sources", message), state+"|so")
}
