package udf

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"maps"
	"math/big"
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

// indexState is the State of a Checkpoint. Its fields, and theirs, are part of the stored format.
type indexState struct {
	// Listings are by collation key. They have every ticker, since any may come to be a member.
	Listings map[string]*listing
	// Indices are by key. A call's only index is in Calculator, Held and Listings instead.
	Indices    map[string]*pausedIndex
	Calculator index.State
	Held       *heldRow
}

type pausedIndex struct {
	Calculator index.State
	Held       *heldRow
	// Holdings are by the ticker's collation key.
	Holdings map[string]*index.Holding
}

// heldRow is the row that `every` holds back.
type heldRow struct {
	Time                        int64
	Value, Divisor, TotalReturn *big.Int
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
		k.listings[key] = &listing{places: k.stream.places(key)}
	}
	return k.listings[key]
}

// before is told the time of each tick, before the calculators are.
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

func (k *checkpointer) pause(time int64) ([]byte, error) {
	s, state := k.stream, indexState{Listings: k.listings, Indices: map[string]*pausedIndex{}}
	if err := s.drain(); err != nil {
		return nil, err
	}
	for _, p := range s.passes {
		paused, err := p.pause(time)
		if err != nil {
			return nil, s.explain(p.namedIndex, err)
		}
		if p.key == "" {
			state.Calculator, state.Held = paused.Calculator, paused.Held
		} else {
			state.Indices[p.key] = paused
		}
	}
	for key, l := range k.listings {
		for _, at := range l.places {
			if holding := at.pass.calculator.Holding(at.number); at.pass.key == "" {
				l.Holding = holding
			} else if holding != nil {
				state.Indices[at.pass.key].Holdings[key] = holding
			}
		}
	}
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(&state)
	return encoded.Bytes(), err
}

func (p *indexPass) pause(time int64) (*pausedIndex, error) {
	state, err := p.calculator.Pause(time)
	if err != nil {
		return nil, err
	}
	paused := &pausedIndex{Calculator: state, Holdings: map[string]*index.Holding{}}
	row, err := p.sampler.Pause(time)
	if row != nil {
		paused.Held = &heldRow{row.Time, row.Value.BigInt(), row.Divisor.BigInt(), row.TotalReturn.BigInt()}
	}
	return paused, err
}

func (k *checkpointer) resume(from Checkpoint) error {
	s, state := k.stream, indexState{Listings: k.listings, Indices: map[string]*pausedIndex{}}
	if err := gob.NewDecoder(bytes.NewReader(from.State)).Decode(&state); err != nil {
		return err
	}
	only := &pausedIndex{Calculator: state.Calculator, Held: state.Held, Holdings: map[string]*index.Holding{}}
	state.Indices[""] = only
	holdings := map[*indexPass][]*index.Holding{}
	for _, p := range s.passes {
		holdings[p] = make([]*index.Holding, p.Tickers)
		state.Indices[p.key] = cmp.Or(state.Indices[p.key], &pausedIndex{}) // A new index has no earlier member.
	}
	for key, l := range k.listings {
		l.places, only.Holdings[key] = s.places(key), l.Holding
		for _, at := range l.places {
			holdings[at.pass][at.number] = state.Indices[at.pass.key].Holdings[key]
		}
	}
	for _, l := range slices.SortedFunc(maps.Values(k.listings), byLastTick) {
		s.route(l, l.Last)
	}
	s.takeWaiting()
	for _, p := range s.passes {
		if err := p.resume(from.Time, state.Indices[p.key], holdings[p]); err != nil {
			return s.explain(p.namedIndex, err)
		}
	}
	return nil
}

// resume finds each ticker's last tick among those that are due.
func (p *indexPass) resume(time int64, paused *pausedIndex, holdings []*index.Holding) error {
	if held := paused.Held; held != nil {
		row := index.Row{Time: held.Time, Value: index.Narrowed(held.Value), Divisor: index.Narrowed(held.Divisor), TotalReturn: index.Narrowed(held.TotalReturn)}
		if err := p.sampler.Add(row); err != nil {
			return err
		}
	}
	return p.calculator.Resume(time, paused.Calculator, holdings, p.calculate)
}
