package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

const partitions = 4

// topic is a topic of the benchmark's own, and a producer to it with franz-go's defaults.
type topic struct {
	*lab
	name     string
	producer *kgo.Client
	failure  atomic.Pointer[error]
}

func (l *lab) newTopic() (*topic, error) {
	t := &topic{lab: l, name: "bench-" + rand.Text()}
	var err error
	if t.producer, err = kgo.NewClient(kgo.SeedBrokers(l.kafka), kgo.DefaultProduceTopic(t.name)); err != nil {
		return nil, err
	}
	l.atClose(t.producer.Close)
	if err := t.producer.Ping(l.ctx); err != nil {
		return nil, fmt.Errorf("%w: there is no Kafka at %s: %w", errSkipped, l.kafka, err)
	}
	admin := kadm.NewClient(t.producer)
	l.atClose(func() { _, _ = admin.DeleteTopic(context.WithoutCancel(l.ctx), t.name) }) // It only tidies up.
	_, err = admin.CreateTopic(l.ctx, partitions, 1, nil, t.name)
	return t, err
}

func (t *topic) send(record *kgo.Record) {
	t.producer.Produce(t.ctx, record, func(_ *kgo.Record, err error) {
		if err != nil {
			t.failure.Store(&err)
		}
	})
}

// flush returns once the broker has all that was sent.
func (t *topic) flush() error {
	err := t.producer.Flush(t.ctx)
	if failure := t.failure.Load(); failure != nil {
		return *failure
	}
	return err
}

// sendLines sends each line of a file once pace has returned for it.
func (t *topic) sendLines(path string, pace func(line int64)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	for line := int64(0); lines.Scan(); line++ {
		pace(line)
		t.send(kgo.SliceRecord(bytes.Clone(lines.Bytes())))
	}
	if err := lines.Err(); err != nil {
		return err
	}
	return t.flush()
}

// consume reads the topic's first messages with franz-go's defaults, and does nothing with them.
func (t *topic) consume(messages int64) error {
	consumer, err := kgo.NewClient(kgo.SeedBrokers(t.kafka), kgo.ConsumeTopics(t.name))
	if err != nil {
		return err
	}
	defer consumer.Close()
	for messages > 0 && err == nil {
		fetches := consumer.PollFetches(t.ctx)
		messages, err = messages-int64(fetches.NumRecords()), fetches.Err()
	}
	return err
}

func (t *topic) source() string {
	return fmt.Sprintf("CREATE SOURCE feed INTO ticks FROM KAFKA WITH (brokers = %s, topic = %s, format = 'csv')", quote(t.kafka), quote(t.name))
}

// awaitCount repeats a query for one number, and tells seen of each, until it is at least wanted.
func awaitCount(e *engine, query string, wanted int64, every time.Duration, seen func(count int64)) error {
	const patience = time.Minute
	var count int64
	for moved := time.Now(); time.Since(moved) < patience; time.Sleep(every) {
		before := count
		if err := eachRow(e, query, func(row []int64) { count = row[0] }); err != nil {
			return err
		}
		if seen(count); count >= wanted {
			return nil
		} else if count > before {
			moved = time.Now()
		}
	}
	return fmt.Errorf("only %d of %d rows have arrived", count, wanted)
}
