package udf

import (
	"context"
	"math/big"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/udf/index"
)

// maxSpellings bounds the tickers whose number is remembered, to spare a collation key for each tick.
const maxSpellings = 1 << 16

var levelLimit = decimal128.GetMaxValue(value.MaxPrecision).BigInt()

// indexStream is one pass over the ticks.
type indexStream struct {
	*indexCall
	definition *indexDefinition
	calculator *index.Calculator
	sampler    index.Sampler
	spellings  map[string]*listing
	price      big.Int
	builder    *storage.Builder
	emit       storage.Emit
	// keeper is set if the pass takes checkpoints.
	keeper *checkpointer
}

// listing is a ticker, and the last tick that it had, or else the first that a member may not have.
type listing struct {
	number int
	Last   tick
	// Holding is set in a checkpoint.
	Holding *index.Holding
}

// tick has the two halves of an unscaled price.
type tick struct {
	Time, High      int64
	Low             uint64
	NoTime, NoPrice bool
}

func (t tick) isBad() bool { return t.NoTime || t.NoPrice || t.High < 0 }

func (c *indexCall) newStream(ctx context.Context, d *indexDefinition, emit storage.Emit) (_ *indexStream, err error) {
	s := &indexStream{indexCall: c, definition: d, spellings: map[string]*listing{}, builder: storage.NewBuilder(c.fields), emit: emit}
	s.sampler = index.Sampler{Ceiling: c.ceiling, Emit: s.write}
	take := s.write
	if c.every != nil {
		take = s.sampler.Add
	}
	// Events can go on long after the last batch of ticks, so rows check for cancellation too.
	s.calculator, err = index.New(d.Definition, func(row index.Row) error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return take(row)
	})
	return s, err
}

func (s *indexStream) run(ctx context.Context, ticks storage.Source) error {
	if err := ticks.Each(ctx, func(batch arrow.RecordBatch) error { return s.read(ctx, batch) }); err != nil {
		return err
	}
	if err := s.calculator.Finish(); err != nil {
		return err
	}
	if err := s.sampler.Flush(); err != nil {
		return err
	}
	return s.builder.Flush(s.emit)
}

// ceiling is the first boundary of `every` that is not before time.
func (c *indexCall) ceiling(time int64) int64 {
	start := c.every.Start(time)
	if start == time {
		return time
	}
	next, _ := c.every.Width.AddTo(start) // write refuses one that is past the calendar's end
	return next
}

func (s *indexStream) read(ctx context.Context, batch arrow.RecordBatch) error {
	column := func(name string) arrow.Array { return batch.Column(s.ticks.Position(name)) }
	tickers, times, prices := column("ticker"), column("ts"), column("price")
	for row := range int(batch.NumRows()) {
		ticker := storage.ValueAt(tickers, row)
		if ticker.Null {
			return indexSignature.Errorf("a tick has a NULL ticker")
		}
		time, price := storage.ValueAt(times, row), storage.ValueAt(prices, row)
		t := tick{Time: time.Int, High: price.Decimal.HighBits(), Low: price.Decimal.LowBits(), NoTime: time.Null, NoPrice: price.Null}
		if s.keeper != nil && !t.NoTime {
			if err := s.keeper.before(t.Time); err != nil {
				return err
			}
		}
		if err := s.tick(s.listing(ticker.Text), t); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func (s *indexStream) listing(ticker string) *listing {
	l := s.spellings[ticker]
	if l != nil {
		return l
	}
	if s.keeper != nil {
		l = s.keeper.listing(s.definition.key(ticker))
	} else {
		l = &listing{number: s.definition.number(ticker)}
	}
	if len(s.spellings) < maxSpellings {
		s.spellings[strings.Clone(ticker)] = l
	}
	return l
}

func (s *indexStream) tick(l *listing, t tick) error {
	if !l.Last.isBad() {
		l.Last = t
	}
	switch {
	case l.number == index.NoTicker:
		return nil
	case t.NoTime:
		return &index.Error{Ticker: l.number, Time: index.Always, Problem: "has a tick with a NULL ts"}
	case t.NoPrice:
		return &index.Error{Ticker: l.number, Time: t.Time, Problem: "has a NULL price"}
	case t.High == 0:
		return s.calculator.Tick(l.number, t.Time, s.price.SetUint64(t.Low))
	default:
		return s.calculator.Tick(l.number, t.Time, decimal128.New(t.High, t.Low).BigInt())
	}
}

func (s *indexStream) write(row index.Row) error {
	if row.Time > calendar.Latest {
		return indexSignature.Errorf("every puts a row after the year 9999")
	}
	values := [...]value.Value{value.OfInt(row.Time), value.NullValue, value.NullValue, value.NullValue}
	if s.fields[0].Type.Kind == value.Date {
		values[0].Int /= value.MicrosPerDay
	}
	for i, number := range [...]*big.Int{1: row.Value, row.Divisor, row.TotalReturn} {
		if number == nil {
			continue
		}
		if number.Cmp(levelLimit) > 0 {
			return indexSignature.explain(sqlerr.New(sqlerr.OutOfRange, "%s does not fit in %s", s.fields[i].Name, levelType))
		}
		values[i] = value.OfDecimal(decimal128.FromBigInt(number))
	}
	s.builder.Append(values[:]...)
	if s.builder.Len() < storage.BatchRows {
		return nil
	}
	return s.builder.Flush(s.emit)
}
