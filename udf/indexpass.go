package udf

import (
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/apache/arrow-go/v18/arrow/decimal128"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"golang.org/x/sys/cpu"

	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/udf/index"
)

var levelLimit = decimal128.GetMaxValue(value.MaxPrecision)

// indexPass is one index on its way through the ticks.
type indexPass struct {
	// The reader adds to waiting while the calculator works through due on another core, so they share no cache line.
	_       cpu.CacheLinePad
	waiting []numberedTick
	_       cpu.CacheLinePad

	*namedIndex
	calculator *index.Calculator
	sampler    index.Sampler
	due        []numberedTick
	rows       []index.Row
}

type numberedTick struct {
	tick
	number int
}

func (c *indexCall) newPass(ctx context.Context, x *namedIndex) (p *indexPass, err error) {
	p = &indexPass{namedIndex: x}
	p.sampler = index.Sampler{Ceiling: c.ceiling, Emit: p.keep}
	take := p.keep
	if c.every != nil {
		take = p.sampler.Add
	}
	definition := x.Definition
	definition.HighestWins = !c.hasSeq()
	p.calculator, err = index.New(ctx, definition, take)
	return p, err
}

// ceiling is the first boundary of `every` that is not before time.
func (c *indexCall) ceiling(time int64) int64 {
	start := c.every.Start(time)
	if start == time {
		return time
	}
	next, _ := c.every.Width.AddTo(start) // keep refuses one that is past the calendar's end
	return next
}

func (p *indexPass) calculate() error {
	for i := range p.due {
		t := &p.due[i]
		switch {
		case t.NoTime:
			return &index.Error{Ticker: t.number, Time: index.Always, Problem: "has a tick with a NULL ts"}
		case t.NoPrice:
			return &index.Error{Ticker: t.number, Time: t.Time, Problem: "has a NULL price"}
		}
		if err := p.calculator.Tick(t.number, t.Time, decimal128.New(t.High, t.Low)); err != nil {
			return err
		}
	}
	return nil
}

func (p *indexPass) finish() error {
	if err := p.calculate(); err != nil {
		return err
	}
	if err := p.calculator.Finish(); err != nil {
		return err
	}
	return p.sampler.Flush()
}

func (p *indexPass) keep(row index.Row) error {
	tooLarge := func(name string) error {
		return indexSignature.explain(sqlerr.New(sqlerr.OutOfRange, "%s does not fit in %s", name, levelType))
	}
	switch {
	case row.Time > calendar.Latest:
		return indexSignature.Errorf("every puts a row after the year 9999")
	case row.Value.Greater(levelLimit):
		return tooLarge("value")
	case row.Divisor.Greater(levelLimit):
		return tooLarge("divisor")
	case row.TotalReturn.Greater(levelLimit):
		return tooLarge("total_return")
	}
	p.rows = append(p.rows, row)
	return nil
}

// flush emits the rows that some indices have made, as one batch. It fills Arrow's buffers itself, as a builder would take
// longer than the calculation.
func (s *indexStream) flush(passes []*indexPass) error {
	count := 0
	for _, p := range passes {
		count += len(p.rows)
	}
	if count == 0 {
		return nil
	}
	schema, columns := storage.Schema(s.fields), s.labelColumns(passes)
	times, values, divisors, returns := make([]int64, count), make([]decimal128.Num, count), make([]decimal128.Num, count), make([]decimal128.Num, count)
	hasDivisor, hasReturn := make([]byte, (count+7)/8), make([]byte, (count+7)/8)
	at := 0
	for _, p := range passes {
		bitutil.SetBitsTo(hasDivisor, int64(at), int64(len(p.rows)), p.Method.HasDivisor())
		bitutil.SetBitsTo(hasReturn, int64(at), int64(len(p.rows)), p.Method.HasTotalReturn())
		for i := range p.rows {
			row := &p.rows[i]
			times[at], values[at], divisors[at], returns[at] = row.Time, row.Value, row.Divisor, row.TotalReturn
			at++
		}
		p.rows = p.rows[:0]
	}
	add := func(content, validity []byte) {
		buffers, nulls := []*memory.Buffer{nil, memory.NewBufferBytes(content)}, 0
		if validity != nil {
			buffers[0], nulls = memory.NewBufferBytes(validity), count-bitutil.CountSetBits(validity, 0, count)
		}
		columns = append(columns, array.MakeFromData(array.NewData(schema.Field(len(columns)).Type, count, buffers, nil, nulls, 0)))
	}
	add(s.timeBytes(times), nil)
	add(arrow.GetBytes(values), nil)
	add(arrow.GetBytes(divisors), hasDivisor)
	add(arrow.GetBytes(returns), hasReturn)
	return s.emit(array.NewRecordBatch(schema, columns, int64(count)))
}

func (c *indexCall) timeBytes(times []int64) []byte {
	if c.fields[len(c.labels)].Type.Kind != value.Date {
		return arrow.GetBytes(times)
	}
	days := make([]int32, len(times))
	for i, time := range times {
		days[i] = int32(time / value.MicrosPerDay)
	}
	return arrow.GetBytes(days)
}

func (c *indexCall) labelColumns(passes []*indexPass) []arrow.Array {
	if len(c.labels) == 0 {
		return nil
	}
	builder := storage.NewBuilder(c.labels)
	for _, p := range passes {
		labels := []value.Value{p.name.Value, value.OfText(string(p.Method))}
		if p.name.Value.Null {
			labels = labels[1:]
		}
		for range p.rows {
			builder.Append(labels...)
		}
	}
	return slices.Clone(builder.Batch().Columns())
}
