package kafka

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/twmb/franz-go/pkg/kadm"

	"bourse/ingest"
)

const (
	earliest = "earliest"
	latest   = "latest"
	noEpoch  = -1
)

// place is how far a topic has been read. Its JSON form is part of a source's position.
type place struct {
	Topic string `json:"topic"`
	ID    string `json:"id,omitempty"`
	// Start is the value of that option which has been applied.
	Start      string           `json:"start,omitempty"`
	Partitions map[int32]cursor `json:"partitions"`
	// Memory is what the decoder of Format has learnt.
	Format string          `json:"format"`
	Memory json.RawMessage `json:"memory,omitempty"`
}

type cursor struct {
	Next int64 `json:"next"`
	// Epoch is the leader's epoch for the record before Next. By it a broker shows that the log was cut back.
	Epoch int32 `json:"epoch"`
}

// loss is a stretch of a partition that Kafka no longer has as it was.
type loss struct {
	partition int32
	resume    int64
	why       error
}

// losses compares the place with what the cluster holds.
func (p *place) losses(s *survey) (found []loss) {
	for _, partition := range slices.Sorted(maps.Keys(p.Partitions)) {
		next, first := p.Partitions[partition].Next, s.first[partition]
		end, exists := s.end[partition]
		switch {
		case p.isReplaced(s):
			found = append(found, loss{partition, first, fmt.Errorf("the topic '%s' is not the one that was read before: "+
				"it was deleted and created again, or is on another cluster", p.Topic)})
		case next < first:
			found = append(found, loss{partition, first, fmt.Errorf("offsets %d to %d of partition %d of the topic '%s' "+
				"expired before they were read (offset out of range)", next, first-1, partition, p.Topic)})
		case exists && next > end:
			found = append(found, p.cutBack(partition, end))
		}
	}
	return found
}

func (p *place) isReplaced(s *survey) bool { return p.ID != "" && s.id != "" && p.ID != s.id }

func (p *place) cutBack(partition int32, end int64) loss {
	return loss{partition, end, fmt.Errorf("partition %d of the topic '%s' was read up to offset %d, but Kafka has cut it back to %d "+
		"(offset out of range)", partition, p.Topic, p.Partitions[partition].Next, end)}
}

func (l loss) halt() error {
	return ingest.Halt(fmt.Errorf("%w; to go on from offset %d, ALTER the source WITH (on_lost = 'skip')", l.why, l.resume))
}

// settle finds where each partition is to be read from. It notes what is lost as the first records of the next step.
func (r *reader) settle(ctx context.Context, s *survey) error {
	restarts := r.place.Start != r.options.start
	// Without all of the partitions, the missing ones would later be taken for new, and read from their start.
	if s.fault != nil && !errors.Is(s.fault, errNoTopic) && (restarts || len(s.end) == 0) {
		return s.fault
	}
	for _, l := range r.place.losses(s) {
		if !r.options.skipLost && !restarts {
			return l.halt()
		}
		r.skip(l)
	}
	r.place.ID = cmp.Or(s.id, r.place.ID)
	if !restarts {
		return nil
	}
	starts, err := r.starts(ctx, s)
	for partition, start := range starts {
		// Going back would store rows a second time.
		if at, known := r.place.Partitions[partition]; !known || at.Next < start {
			r.place.Partitions[partition] = cursor{start, noEpoch}
		}
	}
	r.place.Start, r.moved = r.options.start, true
	return err
}

func (r *reader) starts(ctx context.Context, s *survey) (map[int32]int64, error) {
	switch {
	case r.options.start == latest:
		return s.end, nil
	case r.options.startMillis == 0 || len(s.end) == 0:
		return s.first, nil
	}
	starts, err := byPartition(kadm.NewClient(r.client).ListOffsetsAfterMilli(ctx, r.options.startMillis, r.options.Topic))
	if err != nil {
		return nil, r.cannotRead(err)
	}
	for partition, start := range starts {
		starts[partition] = min(start, s.end[partition])
	}
	return starts, nil
}

// skip moves past a loss, and leaves a reject that says so.
func (r *reader) skip(l loss) {
	r.batch.addLoss(l, r.place.Partitions[l.partition].Next)
	r.place.Partitions[l.partition] = cursor{l.resume, noEpoch}
}
