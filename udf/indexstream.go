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
	spellings  map[string]int
	price      big.Int
	builder    *storage.Builder
}

func (c *indexCall) stream(ctx context.Context, d *indexDefinition, ticks storage.Source, emit storage.Emit) (err error) {
	s := &indexStream{indexCall: c, definition: d, spellings: map[string]int{}, builder: storage.NewBuilder(c.fields)}
	sampler := index.Sampler{Ceiling: c.ceiling, Emit: func(row index.Row) error { return s.write(row, emit) }}
	take := sampler.Emit
	if c.every != nil {
		take = sampler.Add
	}
	// Events can go on long after the last batch of ticks, so rows check for cancellation too.
	s.calculator, err = index.New(d.Definition, func(row index.Row) error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return take(row)
	})
	if err != nil {
		return err
	}
	if err := ticks.Each(ctx, func(batch arrow.RecordBatch) error { return s.read(ctx, batch) }); err != nil {
		return err
	}
	if err := s.calculator.Finish(); err != nil {
		return err
	}
	if err := sampler.Flush(); err != nil {
		return err
	}
	return s.builder.Flush(emit)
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
		if number := s.number(ticker.Text); number != index.NoTicker {
			if err := s.tick(number, storage.ValueAt(times, row), storage.ValueAt(prices, row)); err != nil {
				return err
			}
		}
	}
	return context.Cause(ctx)
}

func (s *indexStream) number(ticker string) int {
	number, known := s.spellings[ticker]
	if !known {
		if number = s.definition.number(ticker); len(s.spellings) < maxSpellings {
			s.spellings[strings.Clone(ticker)] = number
		}
	}
	return number
}

func (s *indexStream) tick(ticker int, time, price value.Value) error {
	switch {
	case time.Null:
		return &index.Error{Ticker: ticker, Time: index.Always, Problem: "has a tick with a NULL ts"}
	case price.Null:
		return &index.Error{Ticker: ticker, Time: time.Int, Problem: "has a NULL price"}
	case price.Decimal.HighBits() == 0:
		return s.calculator.Tick(ticker, time.Int, s.price.SetUint64(price.Decimal.LowBits()))
	default:
		return s.calculator.Tick(ticker, time.Int, price.Decimal.BigInt())
	}
}

func (s *indexStream) write(row index.Row, emit storage.Emit) error {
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
	return s.builder.Flush(emit)
}
