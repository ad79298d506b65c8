package udf

import (
	"context"
	"math"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/storage"
)

// riskLargest bounds the size of a price and of its inverse, so that no return or square of one overflows.
const riskLargest = 1e30

// riskHistory is a table of series, sorted by ticker and time.
type riskHistory struct {
	*Table
	arguments Arguments
	// holds is the name of the column of numbers: "price", "returns" or "pnl".
	holds string
	every *calendar.Buckets
	// anySign lets prices be zero or negative, and eachSeq keeps the rows of one instant that differ in seq.
	anySign, eachSeq bool
}

// riskRow is one observation of a series.
type riskRow struct {
	batch  arrow.RecordBatch
	row    int
	ticker value.Typed
	seq    value.Value
	// time is in microseconds, and period is the start of its bucket if there are buckets.
	time, period int64
	// number is NaN for NULL.
	number float64
	// first marks the start of a series.
	first bool
}

// matchRiskHistory finds a table's series of prices, or else of one of the other kinds of number that the function takes.
func matchRiskHistory(arguments Arguments, table string, time Column, others ...Column) (h *riskHistory, err error) {
	_, fields := arguments.Table(table)
	numbers, named := riskPrice, arguments.Has("price")
	for _, other := range others {
		switch {
		case arguments.Has(other.Name) && named:
			return nil, arguments.signature.Errorf("give either %s or %s, not both", numbers.Name, other.Name)
		case arguments.Has(other.Name):
			numbers, named = other, true
		case !named && !riskHasColumn(fields, numbers) && riskHasColumn(fields, other):
			numbers = other
		}
	}
	h = &riskHistory{arguments: arguments, holds: numbers.Name}
	if err := h.match(table, riskTicker.IfPresent(), time, riskSeq, numbers); err != nil {
		return nil, err
	}
	if h.every, err = riskEvery(arguments, h.Table); h.every != nil && h.holds != "price" {
		return nil, arguments.signature.Errorf("every picks among prices, and %s holds %s", table, h.holds)
	}
	return h, err
}

func (h *riskHistory) match(table string, columns ...Column) (err error) {
	if h.Table, err = h.arguments.MatchTable(table, columns...); err != nil {
		return err
	}
	if _, fields := h.arguments.Table(table); h.Type("ts").Kind == value.Int && !h.arguments.Has("ts") && !riskTimeIn(fields).Optional {
		return h.arguments.signature.Errorf("%s has both dates and whole numbers that could order it; write ts => 'name' to pick one of %s", table, fieldNames(fields))
	}
	for i := range h.Input.Columns {
		h.Input.OrderBy = append(h.Input.OrderBy, i)
	}
	return nil
}

func riskEvery(arguments Arguments, table *Table) (*calendar.Buckets, error) {
	if !arguments.Has("every") {
		return nil, nil
	}
	if table.Type("ts").Kind == value.Int {
		return nil, arguments.signature.Errorf("every needs dates or times, and ts of %s holds whole numbers", table.Name)
	}
	every, ok := calendar.ParseBuckets(arguments.Text("every"))
	if !ok {
		return nil, arguments.signature.Errorf("every must be a length of time such as '1m', '1d', '1w' or '1mo', not %s", quote(arguments.Constant("every")))
	}
	return &every, nil
}

// riskMicros reads a DATE or a DATETIME. A whole number stays as it is.
func riskMicros(time value.Typed) int64 {
	if time.Type.Kind == value.Date {
		return time.Value.Int * value.MicrosPerDay
	}
	return time.Value.Int
}

// timeValue is the inverse of riskMicros, for the table's own times.
func (h *riskHistory) timeValue(micros int64) value.Value {
	if h.Type("ts").Kind == value.Date {
		micros /= value.MicrosPerDay
	}
	return value.OfInt(micros)
}

// each visits the observations in order. Of the rows that share a period, only the last that has a number is one.
func (h *riskHistory) each(ctx context.Context, source storage.Source, visit func(*riskRow) error) error {
	var pending, next riskRow
	read, timed := h.reader(), h.Position("ts") != absent
	err := source.Each(ctx, func(batch arrow.RecordBatch) error {
		for row := range int(batch.NumRows()) {
			if err := read(&next, batch, row); err != nil {
				return err
			}
			next.first = pending.batch == nil || next.ticker.Value != pending.ticker.Value && value.Compare(next.ticker.Value, pending.ticker.Value, next.ticker.Type) != 0
			sameSeq := !h.eachSeq || h.every != nil || next.seq == pending.seq
			var err error
			switch {
			case pending.batch == nil:
			case next.first || next.period != pending.period || !sameSeq || !timed && h.holds != "price":
				err = visit(&pending)
			case math.IsNaN(next.number):
				continue
			default:
				next.first, err = pending.first, h.checkTie(&pending, &next)
			}
			if err != nil {
				return err
			}
			if pending.batch != batch {
				batch.Retain()
				pending.release()
			}
			pending = next
		}
		return context.Cause(ctx)
	})
	defer pending.release()
	if err == nil && pending.batch != nil {
		err = visit(&pending)
	}
	return err
}

func (r *riskRow) release() {
	if r.batch != nil {
		r.batch.Release()
	}
}

func (h *riskHistory) reader() func(*riskRow, arrow.RecordBatch, int) error {
	ticker, ts, seq, number := h.Position("ticker"), h.Position("ts"), h.Position("seq"), h.Position(h.holds)
	tickerType, timeType, numberType := riskField(h.Table, "ticker").Type, riskField(h.Table, "ts").Type, h.Input.Columns[number].Type
	positive := h.holds == "price" && !h.anySign
	return func(r *riskRow, batch arrow.RecordBatch, row int) error {
		cell := func(column int) value.Value {
			if column == absent {
				return value.NullValue
			}
			return storage.ValueAt(batch.Column(column), row)
		}
		time, x := cell(ts), cell(number)
		r.batch, r.row, r.ticker, r.seq = batch, row, value.Typed{Value: cell(ticker), Type: tickerType}, cell(seq)
		if time.Null && ts != absent {
			return badArgument("%s has a row with a NULL ts: leave it out, as in TABLE (SELECT * FROM t WHERE ts IS NOT NULL)", h.series(r.ticker))
		}
		r.time = riskMicros(value.Typed{Value: time, Type: timeType})
		if r.period = r.time; h.every != nil {
			r.period = h.every.Start(r.time)
		}
		if r.number = math.NaN(); x.Null {
			return nil
		}
		if numberType.Kind != value.Double { // An exact price is only checked here, and is used as it is.
			x, _ = value.Convert(x, numberType, value.DoubleType)
		}
		r.number = x.Float
		if err := riskCheckNumber(h.holds, r.number, positive); err != nil {
			return within(h.place(r), err)
		}
		return nil
	}
}

func riskCheckNumber(name string, x float64, positive bool) error {
	switch {
	case math.Abs(x) <= riskLargest && (!positive || x >= 1/riskLargest):
		return nil
	case positive:
		return badArgument("%s must be above 0 (from 1e-30 to 1e30) to have a return, not %v", name, x)
	default:
		return badArgument("%s must be from -1e30 to 1e30, not %v", name, x)
	}
}

// checkTie refuses two rows at one instant where choosing between them would hide a mistake.
func (h *riskHistory) checkTie(earlier, later *riskRow) error {
	_, fields := h.arguments.Table(h.Name)
	switch {
	case earlier.time != later.time || math.IsNaN(earlier.number) || h.holds == "price" && earlier.number == later.number:
		return nil
	case h.holds != "price":
		return badArgument("%s has two rows: combine them, or write ticker => 'column' if they are of different series", h.place(later))
	case h.Position("ts") == absent:
		return badArgument("%s has several prices, and no column ts to say which is the latest", h.series(later.ticker))
	case h.Position("seq") == absent && (h.Position("ticker") == absent && len(fields) > 2 || h.Type("ts").Kind == value.Int):
		return badArgument("%s has two prices: write ticker => 'column' if they are of different series, or seq => 'column' to order them", h.place(later))
	default:
		return nil
	}
}

// series names a series for an error.
func (h *riskHistory) series(ticker value.Typed) string {
	if h.Position("ticker") == absent {
		return h.Name
	}
	return "ticker " + quote(ticker) + " of " + h.Name
}

// place names a row by its ticker and time, as sorting has lost its number.
func (h *riskHistory) place(r *riskRow) string {
	if h.Position("ts") == absent {
		return h.series(r.ticker)
	}
	return h.series(r.ticker) + " at " + value.Format(h.timeValue(r.time), riskField(h.Table, "ts").Type)
}
