package currency

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
)

// A sheet is a text with two lines for each rate that is in force on its day, one for each direction:
//
//	\nFROM\tTO\tRANK\tRATE
//
// Of two lines for the same direction the greater rank counts: the newer, and then the one that was quoted that way round.

// SheetFields are the columns of Sheets.
var SheetFields = []storage.Field{{Name: "day", Type: value.DateType, NotNull: true}, {Name: "rates", Type: value.LongText, NotNull: true}}

const (
	// firstDay and lastDay are 1900-01-01 and 2099-12-31. They bound the sheets of a rate that never ends.
	firstDay, lastDay = -25567, 47481
	maxSheetBytes     = 256 << 20
	// leastUsualAge and firstUsualAge are in days. The second is for a pair's first rate, which shows no rhythm yet.
	leastUsualAge, firstUsualAge = 31, 366
)

// Sheets is a plan.Source with a row for each day on which a rate is in force.
type Sheets struct {
	storage.Deferred
	// Rates is the table of rates.
	Rates  plan.Node
	layout *layout
}

// NewSheets finds how a table holds its rates, or says what it lacks.
func NewSheets(rates plan.Node, options Options) (*Sheets, error) {
	l, err := newLayout(storage.FieldsOf(rates.Output()), options)
	s := &Sheets{Rates: rates, layout: l}
	s.Description = "exchange rates by day, in Go"
	s.Make = func(ctx context.Context, evaluator storage.Evaluator) (storage.Source, error) {
		return s.Compute(ctx, evaluator, rates)
	}
	return s, err
}

// Compute makes the sheets of a plan that has the columns of Rates.
func (s *Sheets) Compute(ctx context.Context, evaluator storage.Evaluator, rates plan.Node) (storage.Source, error) {
	rows, err := evaluator.Evaluate(ctx, rates)
	if err != nil {
		return storage.Source{}, err
	}
	series, count := map[pair][]quote{}, 0
	err = rows.Each(ctx, func(batch arrow.RecordBatch) error {
		for _, row := range storage.CopyRows(nil, batch) {
			if count += max(len(s.layout.wide), 1); count > maxQuotes {
				return errTooManyRates
			}
			if err := s.layout.addQuotes(series, row); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return storage.Source{}, err
	}
	return s.layout.sheetsOf(series)
}

const maxQuotes = 4_000_000

var errTooManyRates = badTable("the table has too many rates, or they last too long; pass TABLE (SELECT …) with the currencies and years that you need")

func (l *layout) sheetsOf(series map[pair][]quote) (storage.Source, error) {
	byDay, size := map[int64][]byte{}, 0
	pairs := slices.SortedFunc(maps.Keys(series), func(a, b pair) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	for _, p := range pairs {
		quotes := daily(series[p])
		for i, q := range quotes {
			if q.rate == "" {
				continue
			}
			lines, last := q.lines(p), l.lastDayOf(quotes, i)
			for day := max(q.day(), firstDay); day <= last; day++ {
				if size += len(lines); size > maxSheetBytes {
					return storage.Source{}, errTooManyRates
				}
				byDay[day] = append(byDay[day], lines...)
			}
		}
	}
	var rows [][]value.Value
	for _, day := range slices.Sorted(maps.Keys(byDay)) {
		rows = append(rows, []value.Value{value.OfInt(day), value.OfText(string(byDay[day]))})
	}
	return storage.FromRows(SheetFields, rows), nil
}

// daily keeps each day's last quote. Quotes of one moment must agree.
func daily(quotes []quote) (kept []quote) {
	slices.SortFunc(quotes, func(a, b quote) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.rate, b.rate), cmp.Compare(a.until.Int, b.until.Int))
	})
	for _, q := range quotes {
		if len(kept) == 0 || kept[len(kept)-1].day() != q.day() {
			kept = append(kept, q)
			continue
		}
		last := &kept[len(kept)-1]
		if last.at == q.at && last.rate != "" && last.rate != q.rate {
			q.rate = faultMark + "is given twice, with different values"
		}
		*last = q
	}
	return kept
}

func (l *layout) lastDayOf(quotes []quote, i int) int64 {
	q, last := quotes[i], int64(lastDay)
	if i+1 < len(quotes) {
		last = min(last, quotes[i+1].day()-1)
	}
	if !q.until.Null {
		last = min(last, q.until.Int)
	}
	switch {
	case l.MaxAge != UsualAge:
		return min(last, q.day()+l.MaxAge)
	case l.until != absent:
		return last
	case i == 0:
		return min(last, q.day()+firstUsualAge)
	default:
		return min(last, q.day()+max(leastUsualAge, 2*(q.day()-quotes[i-1].day())))
	}
}

func (q quote) lines(p pair) string {
	rate := q.rate
	var inverse string
	if why, faulty := strings.CutPrefix(rate, faultMark); faulty {
		rate = faultMark + "the rate from " + p.from + " to " + p.to + " of " + value.Format(value.OfInt(q.day()), value.DateType) + " " + why
		inverse = rate
	} else {
		numerator, denominator, _ := strings.Cut(rate, "/")
		inverse = denominator + "/" + numerator
	}
	line := func(from, to string, rank int64, rate string) string {
		return "\n" + from + "\t" + to + "\t" + strconv.FormatInt(rank, 10) + "\t" + rate
	}
	return line(p.from, p.to, 2*q.day()+1, rate) + line(p.to, p.from, 2*q.day(), inverse)
}
