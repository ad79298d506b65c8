package outlet

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"bourse/catalog"
	"bourse/outbound"
	"bourse/storage/broker"
	"bourse/storage/filetree"
)

const produceTimeout = 5 * time.Second

// topic produces changes to Kafka.
type topic struct {
	sink    *catalog.Table
	connect func() (*kgo.Client, error)
	client  *kgo.Client
	// key has the columns that choose a partition. Without any, all changes go to one, in order.
	key []int
}

func newTopic(sink *catalog.Table, hosts *outbound.Hosts, files *filetree.Tree) (*topic, error) {
	t := &topic{sink: sink}
	var options broker.Options
	others := map[string]string{}
	for name, text := range sink.Outlet.Options {
		if known, err := options.Set(name, text); err != nil {
			return nil, err
		} else if !known {
			others[name] = text
		}
	}
	own := "key"
	if SendsPairs(others) {
		own = prefixOption
	}
	if err := checkOptions(others, own, "format", snapshotOption, broker.OptionNames); err != nil {
		return nil, err
	}
	for name := range strings.FieldsFuncSeq(others["key"], func(r rune) bool { return r == ',' }) {
		position := sink.ColumnNamed(strings.TrimSpace(name))
		if position < 0 || position >= len(followedColumns(sink)) {
			return nil, badOption("The option key names '%s', which is not a column", name)
		}
		t.key = append(t.key, position)
	}
	if err := options.Check(files); err != nil {
		return nil, err
	}
	for _, address := range options.Brokers {
		if err := hosts.Check(address); err != nil {
			return nil, err
		}
	}
	t.connect = func() (*kgo.Client, error) {
		settings := []kgo.Opt{kgo.AllowAutoTopicCreation(), kgo.ProducerLinger(0)}
		if SendsPairs(others) { // The pairs of one row have different keys, and must stay in order.
			settings = append(settings, kgo.RecordPartitioner(kgo.ManualPartitioner()))
		}
		return options.Client(hosts.DialContext, files, settings...)
	}
	return t, checkMessages(sink)
}

func (t *topic) send(ctx context.Context, changes []change) (_ int, err error) {
	ctx, cancel := context.WithTimeout(ctx, produceTimeout)
	defer cancel()
	if t.client == nil {
		if t.client, err = t.connect(); err != nil {
			return 0, err
		}
		// Producing would only time out, and hide a refused connection or login.
		if err := t.client.Ping(ctx); err != nil {
			t.close()
			return 0, fmt.Errorf("cannot reach the broker: %w", err)
		}
		// If the broker will never take the first change, those behind it are not sent again and again.
		changes = changes[:1]
	}
	columns, records := followedColumns(t.sink), make([]*kgo.Record, len(changes))
	for i, c := range changes {
		record := &kgo.Record{Headers: []kgo.RecordHeader{{Key: "id", Value: []byte(c.id)}}}
		switch records[i] = record; {
		case SendsPairs(t.sink.Outlet.Options):
			record.Key, record.Value = pairOf(c)
		case t.key != nil:
			record.Key, record.Value = keyOf(columns, c.row, t.key), appendMessage(nil, columns, c)
		default:
			record.Key, record.Value = []byte(t.sink.Outlet.Identity), appendMessage(nil, columns, c)
		}
	}
	// Records that are in flight heed no context, but fail when their client closes.
	keep := context.AfterFunc(ctx, t.client.Close)
	err = t.client.ProduceSync(ctx, records...).FirstErr()
	if !keep() {
		t.client = nil
	}
	if err != nil {
		t.close()
		return 0, fmt.Errorf("the broker has not taken the changes: %w", err)
	}
	return len(changes), nil
}

func (t *topic) close() {
	if t.client != nil {
		t.client.Close()
		t.client = nil
	}
}
