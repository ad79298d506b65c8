package outlet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"bourse/catalog"
	"bourse/outbound"
	"bourse/storage/broker"
	"bourse/storage/filetree"
)

const (
	produceTimeout = 5 * time.Second
	// produceBytes keeps what is produced at once within Kafka's default max.message.bytes. A larger change goes alone.
	produceBytes = 1_000_000
	// recordOverhead is more than a record takes beside its key, value and ID.
	recordOverhead = 32
	// largestRecord is high so that the topic's own limit decides.
	largestRecord = 64 << 20
)

// topic produces changes to Kafka.
type topic struct {
	sink    *catalog.Table
	connect func() (*kgo.Client, error)
	client  *kgo.Client
	// key has the columns that choose a partition. Without any, all changes go to one, in order.
	key []int
	// window is the most changes to produce at once. It starts at 1 after each failure and doubles, so that the sink gets
	// as far as a change that the broker refuses, and repeats little on the way.
	window int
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
		settings := []kgo.Opt{kgo.AllowAutoTopicCreation(), kgo.ProducerLinger(0), kgo.ProducerBatchMaxBytes(largestRecord)}
		if SendsPairs(others) { // The pairs of one row have different keys, and must stay in order.
			settings = append(settings, kgo.RecordPartitioner(kgo.ManualPartitioner()))
		}
		return options.Client(hosts.DialContext, files, settings...)
	}
	return t, checkMessages(sink)
}

func (t *topic) send(ctx context.Context, changes []change) (_ int, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, produceTimeout, fmt.Errorf("no answer within %v", produceTimeout))
	defer cancel()
	if t.client == nil {
		if t.client, err = t.connect(); err != nil {
			return 0, err
		}
		// Producing would only time out, and hide a refused connection or login.
		if err := t.client.Ping(ctx); err != nil {
			t.close()
			return 0, fmt.Errorf("cannot reach the broker: %w", orTimeout(ctx, err))
		}
		t.window = 1
	}
	records := t.firstRecords(changes)
	// Records that are in flight heed no context, but fail when their client closes.
	keep := context.AfterFunc(ctx, t.client.Close)
	err = t.client.ProduceSync(ctx, records...).FirstErr()
	if !keep() {
		t.client = nil
	}
	if err != nil {
		t.close()
		return 0, fmt.Errorf("the broker has not taken the changes: %w", orTimeout(ctx, err))
	}
	t.window = max(t.window, 2*len(records))
	return len(records), nil
}

// orTimeout names the timeout in place of an error that shows only its effect.
func orTimeout(ctx context.Context, err error) error {
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, kgo.ErrClientClosed) {
		return cmp.Or(context.Cause(ctx), err)
	}
	return err
}

// firstRecords returns the records of as many changes as go at once.
func (t *topic) firstRecords(changes []change) (records []*kgo.Record) {
	columns, bytes := followedColumns(t.sink), 0
	for _, c := range changes[:min(len(changes), t.window)] {
		record := &kgo.Record{Headers: []kgo.RecordHeader{{Key: "id", Value: []byte(c.id)}}}
		switch {
		case SendsPairs(t.sink.Outlet.Options):
			record.Key, record.Value = pairOf(c)
		case t.key != nil:
			record.Key, record.Value = keyOf(columns, c.row, t.key), appendMessage(nil, columns, c)
		default:
			record.Key, record.Value = []byte(t.sink.Outlet.Identity), appendMessage(nil, columns, c)
		}
		if bytes += len(record.Key) + len(record.Value) + len(c.id) + recordOverhead; bytes > produceBytes && records != nil {
			break
		}
		records = append(records, record)
	}
	return records
}

func (t *topic) close() {
	if t.client != nil {
		t.client.Close()
		t.client = nil
	}
}
