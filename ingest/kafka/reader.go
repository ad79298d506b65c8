package kafka

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"bourse/changelog"
	"bourse/ingest"
	"bourse/ingest/cdc"
	"bourse/ingest/message"
)

const (
	// A step that has caught up is gathered for linger, since a commit has a fixed cost. One that has not is gathered
	// for up to longestGather, or until it is full.
	linger        = 50 * time.Millisecond
	longestGather = 250 * time.Millisecond
	stepRecords   = 500_000
	stepBytes     = 32 << 20
	// mergedStepRecords is for rows that are merged one by one, which takes many times their size in memory.
	mergedStepRecords = 32_768

	fetchBytes          = 16 << 20
	fetchPartitionBytes = 1 << 20
	maxUnpackedBytes    = 256 << 20
	// fetchWait is also how long a new partition may wait for the fetch that is under way.
	fetchWait = 500 * time.Millisecond
)

// reader follows one topic.
type reader struct {
	options *options
	client  *kgo.Client
	decoder message.Decoder
	// mostRecords ends a step.
	mostRecords int
	// place includes what is in batch. moved says that it has changed without a record.
	place place
	moved bool
	batch *batch
	// given is the last step's batch. It is stored by the time that the step after next is gathered in its memory.
	given *batch
	// ends has the partitions that are being fetched, and the last that was heard of their ends.
	ends map[int32]int64
	// stamps has a time that each partition's unread messages come after, and messageBytes their usual size.
	stamps       map[int32]time.Time
	messageBytes int64
	// stale is set once the client is no longer at the place.
	stale error

	surveyed  atomic.Pointer[survey]
	stopWatch context.CancelFunc
	watching  sync.WaitGroup
}

// newReader connects to nothing. The caller closes its client.
func newReader(o *options, setup ingest.Setup, stored []byte) (r *reader, err error) {
	r = &reader{options: o, batch: &batch{}, given: &batch{}, ends: map[int32]int64{}, stamps: map[int32]time.Time{}}
	if r.mostRecords = stepRecords; cdc.IsFormat(o.format) || !setup.Table.IsStored() {
		r.mostRecords = mergedStepRecords
	}
	if r.decoder, err = o.decoder(setup); err != nil {
		return nil, err
	}
	if err := r.recall(stored); err != nil {
		return nil, err
	}
	r.client, err = o.Client(setup.Hosts.DialContext, setup.Files,
		kgo.FetchIsolationLevel(kgo.ReadCommitted()), kgo.KeepControlRecords(), kgo.ConsumeResetOffset(kgo.NoResetOffset()),
		kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{}), kgo.WithPools(o.pools()...),
		kgo.FetchMaxBytes(fetchBytes), kgo.FetchMaxPartitionBytes(fetchPartitionBytes), kgo.FetchMaxWait(fetchWait),
		kgo.MaxDecompressBatchBytes(maxUnpackedBytes),
		kgo.MetadataMinAge(surveyEvery/4), kgo.RequestRetries(2))
	return r, err
}

func open(ctx context.Context, o *options, setup ingest.Setup, stored []byte) (ingest.Reader, error) {
	r, err := newReader(o, setup, stored)
	if err != nil {
		return nil, err
	}
	r.surveyed.Store(r.survey(ctx))
	if err := r.settle(ctx, r.surveyed.Load()); err != nil {
		r.client.Close()
		return nil, err
	}
	ctx, r.stopWatch = context.WithCancel(ctx)
	r.watching.Go(func() { r.watch(ctx) })
	return r, nil
}

func (r *reader) recall(stored []byte) error {
	if len(stored) > 0 {
		if err := json.Unmarshal(stored, &r.place); err != nil {
			return err
		}
	}
	if r.place.Topic != r.options.Topic {
		r.place = place{Topic: r.options.Topic, Partitions: map[int32]cursor{}}
	}
	if r.place.Format != r.options.format {
		r.place.Format, r.place.Memory = r.options.format, nil
	}
	if l, learns := r.decoder.(learner); learns && r.place.Memory != nil {
		return l.Recall(r.place.Memory)
	}
	return nil
}

func (r *reader) Close() {
	r.stopWatch()
	r.watching.Wait()
	r.client.Close()
}

func (r *reader) Next(ctx context.Context) (*ingest.Step, error) {
	if r.stale != nil {
		return nil, r.stale
	}
	if r.batch.losses == 0 && !r.moved {
		if err := r.assign(r.surveyed.Load()); err != nil {
			return nil, err
		}
		if err := r.gather(ctx); err != nil {
			return nil, err
		}
	}
	full := r.batch
	if len(full.entries) == 0 && !r.moved {
		return nil, nil
	}
	r.batch, r.given, r.moved = full.successor(r.given), full, false
	r.messageBytes = int64(len(full.texts) / max(len(full.entries), 1))
	changes := r.decoder.Take()
	if l, learns := r.decoder.(learner); learns {
		r.place.Memory = l.Memory()
	}
	step := full.step(changes, r.place)
	step.Whole = step.Whole || r.options.format == changelog.Format // A row is made of several messages.
	return step, nil
}

// assign starts to fetch the partitions that are not yet fetched. One that the place lacks is read from its start.
func (r *reader) assign(s *survey) error {
	if r.place.isReplaced(s) {
		return r.explain(s, errors.New("the topic was deleted and created again"))
	}
	added := map[int32]kgo.Offset{}
	for partition, first := range s.first {
		if _, fetched := r.ends[partition]; !fetched {
			if _, known := r.place.Partitions[partition]; !known {
				r.place.Partitions[partition], r.moved = cursor{first, noEpoch}, true
			}
			at := r.place.Partitions[partition]
			added[partition], r.ends[partition] = kgo.NewOffset().At(at.Next).WithEpoch(at.Epoch), at.Next
		}
	}
	if len(added) > 0 {
		r.place.ID = s.id
		r.client.AddConsumePartitions(map[string]map[int32]kgo.Offset{r.place.Topic: added})
	}
	return nil
}

// explain returns the reason to pause, if the survey shows one. After any other error, settle has its turn.
func (r *reader) explain(s *survey, err error) error {
	if losses := r.place.losses(s); len(losses) > 0 && !r.options.skipLost {
		return losses[0].halt()
	}
	return r.cannotRead(err)
}

func (r *reader) gather(ctx context.Context) error {
	r.batch.before = maps.Clone(r.place.Partitions)
	began := time.Now()
	for len(r.batch.entries) < r.mostRecords && len(r.batch.texts) < stepBytes && r.stale == nil && ctx.Err() == nil {
		deadline := began.Add(longestGather)
		if len(r.batch.entries) > 0 && r.hasCaughtUp() {
			deadline = began.Add(linger)
		}
		if time.Until(deadline) <= 0 {
			break
		}
		poll, cancel := context.WithDeadline(ctx, deadline)
		fetches := r.client.PollFetches(poll)
		cancel()
		if err := r.take(ctx, fetches); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (r *reader) take(ctx context.Context, fetches kgo.Fetches) error {
	for _, failed := range fetches.Errors() {
		cut, isCut := errors.AsType[*kgo.ErrDataLoss](failed.Err)
		switch {
		case errors.Is(failed.Err, context.DeadlineExceeded):
		case errors.Is(failed.Err, kerr.OffsetOutOfRange), errors.Is(failed.Err, kerr.UnknownTopicID):
			return r.giveUp(r.explain(r.survey(ctx), failed.Err))
		case isCut && !r.options.skipLost:
			return r.giveUp(r.place.cutBack(cut.Partition, cut.ResetTo).halt())
		case isCut && len(r.batch.entries) == 0:
			r.skip(r.place.cutBack(cut.Partition, cut.ResetTo))
			fallthrough
		default:
			return r.giveUp(r.cannotRead(failed.Err))
		}
	}
	fetches.EachPartition(func(p kgo.FetchTopicPartition) {
		if len(p.Records) == 0 {
			return
		}
		last := p.Records[len(p.Records)-1]
		r.place.Partitions[p.Partition] = cursor{last.Offset + 1, last.LeaderEpoch}
		r.ends[p.Partition], r.stamps[p.Partition] = p.LastStableOffset, last.Timestamp
		for _, record := range p.Records {
			r.batch.add(record, r.decoder)
			record.Recycle()
		}
	})
	return nil
}

// giveUp ends the reader, once what it has gathered is stored.
func (r *reader) giveUp(err error) error {
	if r.stale = err; len(r.batch.entries) > 0 || r.moved {
		return nil
	}
	return err
}
