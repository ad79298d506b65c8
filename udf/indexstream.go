package udf

import (
	"cmp"
	"context"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/guard"
	"bourse/storage"
	"bourse/udf/index"
	"bourse/udf/risk"
)

const (
	// maxSpellings bounds the tickers whose places are remembered, to spare a collation key for each tick.
	maxSpellings = 1 << 16
	// blockTicks is how many ticks the indices are handed at a time, all told.
	blockTicks = 1 << 14
)

// indexStream is one reading of the ticks. While it sorts a block of them to their indices, those calculate the block before,
// each on a core of its own.
type indexStream struct {
	*indexCall
	ctx        context.Context
	definition *indexDefinition
	passes     []*indexPass
	passOf     map[*namedIndex]*indexPass
	spellings  map[string]*listing
	// waiting counts the ticks of the block that is being filled.
	waiting     int
	calculating guard.Group
	emit        storage.Emit
	// keeper is set if the reading takes checkpoints.
	keeper *checkpointer
}

// listing is a ticker, and the last tick that it had, or else the first that a member may not have.
type listing struct {
	places []place
	Last   tick
	// Holding is set in a checkpoint.
	Holding *index.Holding
}

// place is a seat in a running index.
type place struct {
	pass   *indexPass
	number int
}

// tick has the two halves of an unscaled price.
type tick struct {
	Time, High      int64
	Low             uint64
	NoTime, NoPrice bool
}

func (t *tick) isBad() bool { return t.NoTime || t.NoPrice || t.High < 0 }

func (c *indexCall) newStream(ctx context.Context, d *indexDefinition, emit storage.Emit) (*indexStream, error) {
	s := &indexStream{indexCall: c, ctx: ctx, definition: d, passOf: map[*namedIndex]*indexPass{}, spellings: map[string]*listing{}, emit: emit}
	for _, x := range d.indices {
		p, err := c.newPass(ctx, x)
		if err != nil {
			return nil, c.explain(x, err)
		}
		s.passes, s.passOf[x] = append(s.passes, p), p
	}
	return s, nil
}

func (s *indexStream) run(ctx context.Context, ticks storage.Source) error {
	err := ticks.Each(ctx, s.read)
	if err := cmp.Or(s.calculating.Wait(), err); err != nil {
		return err
	}
	s.takeWaiting()
	return s.step(s.passes, (*indexPass).finish)
}

func (s *indexStream) read(batch arrow.RecordBatch) error {
	column := func(name string) arrow.Array { return batch.Column(s.ticks.Position(name)) }
	tickers, times, prices := column("ticker"), column("ts").(*array.Timestamp), column("price").(*array.Decimal128)
	if tickers.NullN() > 0 {
		return indexSignature.Errorf("a tick has a NULL ticker")
	}
	name, hasNulls, unscaled := textsOf(tickers), times.NullN()+prices.NullN() > 0, prices.Values()
	for row, time := range times.TimestampValues() {
		t := tick{Time: int64(time), High: unscaled[row].HighBits(), Low: unscaled[row].LowBits()}
		if hasNulls && prices.IsNull(row) {
			t = tick{Time: t.Time, NoPrice: true}
		}
		if hasNulls && times.IsNull(row) {
			t = tick{NoTime: true}
		}
		if s.keeper != nil && !t.NoTime {
			if err := s.keeper.before(t.Time); err != nil {
				return err
			}
		}
		if s.route(s.listing(name(row)), t); s.waiting >= blockTicks {
			if err := s.dispatch(); err != nil {
				return err
			}
		}
	}
	return context.Cause(s.ctx)
}

func textsOf(column arrow.Array) func(row int) string {
	if bytes, ok := column.(*array.Binary); ok {
		return bytes.ValueString
	}
	return column.(*array.String).Value
}

func (s *indexStream) listing(ticker string) *listing {
	l := s.spellings[ticker]
	if l != nil {
		return l
	}
	if key := s.definition.key(ticker); s.keeper != nil {
		l = s.keeper.listing(key)
	} else {
		l = &listing{places: s.places(key)}
	}
	if len(s.spellings) < maxSpellings {
		s.spellings[strings.Clone(ticker)] = l
	}
	return l
}

func (s *indexStream) places(key string) (places []place) {
	for _, at := range s.definition.seats[key] {
		places = append(places, place{s.passOf[at.index], at.number})
	}
	return places
}

func (s *indexStream) route(l *listing, t tick) {
	if !l.Last.isBad() {
		l.Last = t
	}
	for _, at := range l.places {
		at.pass.waiting = append(at.pass.waiting, numberedTick{t, at.number})
	}
	s.waiting += len(l.places)
}

// takeWaiting makes the waiting ticks due, and returns the indices that have any. None may be calculating.
func (s *indexStream) takeWaiting() (busy []*indexPass) {
	for _, p := range s.passes {
		if p.due, p.waiting = p.waiting, p.due[:0]; len(p.due) > 0 {
			busy = append(busy, p)
		}
	}
	s.waiting = 0
	return busy
}

// dispatch starts on the waiting ticks, once those before them are done.
func (s *indexStream) dispatch() error {
	if err := s.calculating.Wait(); err != nil {
		return err
	}
	busy := s.takeWaiting()
	s.calculating.Go(func() error { return s.step(busy, (*indexPass).calculate) })
	return nil
}

// drain returns once the calculators have had every tick so far.
func (s *indexStream) drain() error {
	if err := s.dispatch(); err != nil {
		return err
	}
	return s.calculating.Wait()
}

// step has some indices work at once, and emits the rows that they have made.
func (s *indexStream) step(passes []*indexPass, work func(*indexPass) error) error {
	err := risk.InParallel(s.ctx, len(passes), func(i int) error { return s.explain(passes[i].namedIndex, work(passes[i])) })
	if err != nil {
		return err
	}
	return s.flush(passes)
}
