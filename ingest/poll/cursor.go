package poll

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"bourse/ingest"
	"bourse/plan/texts"
	"bourse/plan/value"
)

const (
	stepRows = 50_000
	// maxWindowRows bounds the rows that a place remembers.
	maxWindowRows = 5_000_000
)

// mark is a cursor's value, rounded down: a whole number, or a time in microseconds.
type mark struct {
	At     int64 `json:"at"`
	IsTime bool  `json:"is_time,omitempty"`
}

func (m *mark) literal() string {
	if m.IsTime {
		return "'" + value.Format(value.OfInt(m.At), value.DateTimeType(value.MaxTimeScale)) + "'"
	}
	return strconv.FormatInt(m.At, 10)
}

// sweep is one poll by cursor. A row may commit after others with a later cursor, so each poll starts some way behind
// the greatest value seen, and passes over the rows that it knows.
type sweep struct {
	*result
	cell   int
	isTime bool
	// lookback is in the cursor's units. No value past ceiling moves the floor.
	lookback, ceiling int64
	floor             *mark
	// awaited has the known rows that have not come yet. Those that have are in window, in order, or in blank.
	awaited tally
	window  []sighting
	blank   ledger
}

type sighting struct {
	at  int64
	row digest
}

// follow gives the next new or changed rows.
func (r *mysqlReader) follow(ctx context.Context) (*ingest.Step, error) {
	if r.sweep == nil {
		if err := r.startSweep(ctx); err != nil {
			return nil, err
		}
	}
	s := r.sweep
	fresh := newHaul(r.table, s.columns)
	// A step is no smaller than the place that is stored with it.
	for limit := max(stepRows, len(s.window)); len(fresh.texts) < limit; {
		found, err := s.next()
		if err != nil {
			return nil, err
		}
		if !found {
			s.close()
			r.sweep, s.awaited = nil, nil
			break
		}
		if err := s.consider(fresh); err != nil {
			return nil, err
		}
	}
	before := r.place
	r.place.Floor, r.place.Given = s.floor, s.given()
	if len(fresh.texts) == 0 && len(before.Given) == len(r.place.Given) {
		return nil, nil
	}
	return stepOf(fresh, false, r.place), nil
}

func (r *mysqlReader) startSweep(ctx context.Context) error {
	cursor, condition := texts.QuoteName(r.cursor), ""
	if r.place.Floor != nil {
		condition = fmt.Sprintf(" WHERE %s >= %s OR %[1]s IS NULL", cursor, r.place.Floor.literal())
	}
	result, err := ask(ctx, r.server, "SELECT * FROM ("+r.query+"\n) AS polled"+condition+" ORDER BY "+cursor, r.table)
	if err != nil {
		return fmt.Errorf("polling by the cursor '%s': %w", r.cursor, err)
	}
	s := &sweep{result: result, cell: -1, floor: r.place.Floor, awaited: r.place.Given.tally(), ceiling: math.MaxInt64}
	r.sweep = s
	kind := "unknown"
	for i, t := range result.types {
		if strings.EqualFold(t.Name(), r.cursor) {
			s.cell, kind = i, t.DatabaseTypeName()
		}
	}
	switch s.isTime = kind == "DATE" || kind == "DATETIME" || kind == "TIMESTAMP"; {
	case s.floor != nil && s.floor.IsTime != s.isTime:
		return fmt.Errorf("the cursor '%s' has become a %s: create the source again", r.cursor, kind)
	case s.isTime:
		lookback, err := interval("lookback for a cursor of times", cmp.Or(r.lookback, "5m"), 0)
		// One row dated years ahead must not hide all that follow.
		s.lookback, s.ceiling = lookback.Microseconds(), time.Now().UnixMicro()
		return err
	case strings.HasSuffix(kind, "INT") || slices.Contains([]string{"DECIMAL", "DOUBLE", "YEAR"}, kind):
		if s.lookback, err = strconv.ParseInt(cmp.Or(r.lookback, "1000"), 10, 64); err != nil {
			return fmt.Errorf("the cursor '%s' is a number, so lookback must be a count such as 1000", r.cursor)
		}
		return nil
	default:
		return fmt.Errorf("the cursor '%s' is a %s: CAST it in the query to a DATETIME or a number", r.cursor, kind)
	}
}

// consider adds the current row to fresh unless it is known.
func (s *sweep) consider(fresh *haul) error {
	cursor, text := s.cells[s.cell], s.text()
	row := digestOf(cursor.String + "," + text)
	if !s.awaited.take(row) {
		shown := cmp.Or(cursor.String, "NULL")
		fresh.add(s.record(s.types[s.cell].Name()+"="+shown, text))
	}
	if cursor.Valid {
		s.advance(cursor.String, row)
	} else {
		s.blank = s.blank.with(row)
	}
	if len(s.window)+len(s.blank)/digestBytes > maxWindowRows {
		return ingest.Halt(fmt.Errorf("over %d rows have a cursor that is NULL or within lookback of the greatest: "+
			"shorten lookback, or choose another cursor", maxWindowRows))
	}
	return nil
}

func (s *sweep) advance(cursor string, row digest) {
	at, readable := s.markOf(cursor)
	if !readable { // A date such as 2024-02-00 is remembered for as long as the row after it.
		s.window = append(s.window, sighting{math.MaxInt64, row})
		return
	}
	s.window = append(s.window, sighting{at, row})
	for i := len(s.window) - 2; i >= 0 && s.window[i].at > at; i-- {
		s.window[i].at = at
	}
	floor := at - s.lookback
	if at > s.ceiling || floor > at || s.isTime && floor < value.MinDate*value.MicrosPerDay || s.floor != nil && floor <= s.floor.At {
		return
	}
	s.floor = &mark{floor, s.isTime}
	for s.window[0].at < floor {
		s.window = s.window[1:]
	}
}

func (s *sweep) markOf(cursor string) (at int64, readable bool) {
	if s.isTime {
		moment, loss := value.ParseDateTime(cursor)
		return moment.Micros, loss == value.None
	}
	number, ok := new(big.Rat).SetString(cursor)
	if !ok {
		return 0, false
	}
	whole := new(big.Int).Div(number.Num(), number.Denom())
	return whole.Int64(), whole.IsInt64()
}

// given returns every row that has been stored and may be read again.
func (s *sweep) given() ledger {
	given := ledger(bytes.Clone(s.blank))
	for _, seen := range s.window {
		given = given.with(seen.row)
	}
	for row, count := range s.awaited {
		for range count {
			given = given.with(row)
		}
	}
	return given
}
