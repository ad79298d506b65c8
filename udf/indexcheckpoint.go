package udf

import (
	"bytes"
	"context"
	"encoding/gob"
	"maps"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/storage"
	"bourse/udf/index"
)

const (
	// leastSpacing is the ticks that it is cheaper to read again than to keep a checkpoint for.
	leastSpacing = 256
	// spacingGrowth is how many times further from the last tick each checkpoint is than the next.
	spacingGrowth = 4
)

// indexState is the State of a Checkpoint. Its fields are part of the stored format.
type indexState struct {
	Calculator index.State
	// Listings are by collation key. They have every ticker, since any may come to be a member.
	Listings map[string]*listing
	// Held is the row that `every` holds back.
	Held *index.Row
}

// checkpointer takes checkpoints ever closer together, the last of them just before the last instant.
type checkpointer struct {
	stream   *indexStream
	listings map[string]*listing
	taken    []Checkpoint
	// now and last are the times of the latest tick so far and of all.
	now, last int64
	// The next checkpoint is due when no more than due ticks are left of the total.
	seen, total, due int64
}

func newCheckpointer(ctx context.Context, s *indexStream, from Checkpoint, ticks storage.Source) (*checkpointer, error) {
	k := &checkpointer{
		stream: s, listings: map[string]*listing{}, now: from.Time, seen: from.Ticks, total: from.Ticks + ticks.Rows, due: ticks.Rows / spacingGrowth,
	}
	err := ticks.Each(ctx, func(batch arrow.RecordBatch) error {
		if rows := int(batch.NumRows()); rows > 0 {
			k.last = storage.ValueAt(batch.Column(s.ticks.Position("ts")), rows-1).Int
		}
		return nil
	})
	if err != nil || from.Time == index.Always {
		return k, err
	}
	return k, k.resume(from)
}

func (k *checkpointer) listing(key string) *listing {
	if k.listings[key] == nil {
		k.listings[key] = &listing{number: k.stream.definition.numberOfKey(key)}
	}
	return k.listings[key]
}

// before is told the time of each tick, before the calculator is.
func (k *checkpointer) before(time int64) error {
	left, opens := k.total-k.seen, time > k.now
	k.now = time
	k.seen++
	if !opens || time != k.last && (left > k.due || k.due < leastSpacing) {
		return nil
	}
	k.due = left / spacingGrowth
	state, err := k.pause(time)
	k.taken = append(k.taken, Checkpoint{Time: time, Ticks: k.total - left, Events: k.stream.definition.digest(time), State: state})
	return err
}

func (k *checkpointer) pause(time int64) (_ []byte, err error) {
	s, state := k.stream, indexState{Listings: k.listings}
	if state.Calculator, err = s.calculator.Pause(time); err != nil {
		return nil, err
	}
	if state.Held, err = s.sampler.Pause(time); err != nil {
		return nil, err
	}
	for _, l := range k.listings {
		if l.number != index.NoTicker {
			l.Holding = s.calculator.Holding(l.number)
		}
	}
	var encoded bytes.Buffer
	err = gob.NewEncoder(&encoded).Encode(&state)
	return encoded.Bytes(), err
}

func (k *checkpointer) resume(from Checkpoint) error {
	s, state := k.stream, indexState{Listings: k.listings}
	if err := gob.NewDecoder(bytes.NewReader(from.State)).Decode(&state); err != nil {
		return err
	}
	holdings := make([]*index.Holding, s.definition.Tickers)
	for key, l := range k.listings {
		if l.number = s.definition.numberOfKey(key); l.number != index.NoTicker {
			holdings[l.number] = l.Holding
		}
	}
	if state.Held != nil {
		if err := s.sampler.Add(*state.Held); err != nil {
			return err
		}
	}
	return s.calculator.Resume(from.Time, state.Calculator, holdings, func() error {
		for _, l := range slices.SortedFunc(maps.Values(k.listings), byLastTick) {
			if err := s.tick(l, l.Last); err != nil {
				return err
			}
		}
		return nil
	})
}
