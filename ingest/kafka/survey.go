package kafka

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"

	"bourse/guard"
)

const (
	surveyEvery   = time.Second
	surveyTimeout = 8 * time.Second
)

// survey is what the cluster held of the topic at one moment.
type survey struct {
	// id is empty if the cluster is too old to give topics one.
	id string
	// first is each partition's oldest offset, and end the one after the last that no open transaction holds back.
	first, end map[int32]int64
	fault      error
}

var errNoTopic = errors.New("does not exist")

func (r *reader) survey(ctx context.Context) *survey {
	ctx, cancel := context.WithTimeout(ctx, surveyTimeout)
	defer cancel()
	s := &survey{}
	switch err := s.take(ctx, kadm.NewClient(r.client), r.options.Topic); {
	case errors.Is(err, kerr.UnknownTopicOrPartition):
		return &survey{fault: fmt.Errorf("the Kafka topic '%s' %w", r.options.Topic, errNoTopic)}
	case err != nil:
		s.fault = r.cannotRead(err)
	}
	return s
}

func (r *reader) cannotRead(err error) error {
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("the broker hung up, as it does if the SASL login or the use of TLS is wrong: %w", err)
	} else if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("the broker did not answer in time")
	}
	return fmt.Errorf("cannot read the topic '%s' from Kafka at %s: %w", r.options.Topic, strings.Join(r.options.Brokers, ","), err)
}

func (s *survey) take(ctx context.Context, admin *kadm.Client, topic string) error {
	topics, err := admin.ListTopicsWithInternal(ctx, topic)
	if err != nil {
		return err
	}
	if id := topics[topic].ID; id != (kadm.TopicID{}) {
		s.id = id.String()
	}
	// The ends come last, so that none is below its partition's first offset.
	if s.first, err = byPartition(admin.ListStartOffsets(ctx, topic)); err != nil {
		return err
	}
	s.end, err = byPartition(admin.ListCommittedOffsets(ctx, topic))
	return err
}

// byPartition returns the offsets that are known. A partition without a leader must not hold up the others.
func byPartition(listed kadm.ListedOffsets, err error) (map[int32]int64, error) {
	offsets := map[int32]int64{}
	listed.Each(func(o kadm.ListedOffset) {
		if o.Err == nil {
			offsets[o.Partition] = o.Offset
		}
	})
	if err == nil {
		err = listed.Error()
	}
	return offsets, err
}

// watch keeps surveying, since a client that is given its partitions finds no new ones, and hides an outage.
func (r *reader) watch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(surveyEvery):
			guard.Do(func() { r.surveyed.Store(r.survey(ctx)) })
		}
	}
}
