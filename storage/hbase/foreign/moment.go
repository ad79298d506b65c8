package foreign

import (
	"encoding/binary"
	"math"

	"bourse/plan"
	"bourse/plan/value"
)

const (
	microsPerMilli = 1000
	nanosPerMicro  = 1000
	nanosPerMilli  = microsPerMilli * nanosPerMicro
	millisPerDay   = value.MicrosPerDay / microsPerMilli
	// The widths without and with nanoseconds.
	dateBytes, timestampBytes = 8, 12
)

// instant is milliseconds since 1970, and nanoseconds within the last of them.
type instant struct{ millis, nanos int64 }

func floorDivide(n, by int64) (quotient, remainder int64) {
	remainder = (n%by + by) % by
	if quotient = n / by; n%by < 0 {
		quotient--
	}
	return quotient, remainder
}

func instantOfMicros(micros int64) instant {
	millis, rest := floorDivide(micros, microsPerMilli)
	return instant{millis, rest * nanosPerMicro}
}

// moment is a date or a time as an instant. What is finer than its column is cut off. A BIGINT holds nanoseconds.
type moment struct {
	Column
	millis word
	// nanos says that they follow the milliseconds. In a cell of Phoenix's they may or may not.
	nanos, phoenix bool
}

func (m *moment) Width() int {
	if m.nanos {
		return timestampBytes
	}
	return dateBytes
}

func (m *moment) eitherWidth() bool { return m.phoenix && !m.InKey }

// step returns the microseconds between two values of the column.
func (m *moment) step() int64 {
	if m.Type.Kind == value.Date {
		return value.MicrosPerDay
	}
	step := int64(math.Pow10(value.MaxTimeScale - m.Type.Scale))
	if !m.nanos && !m.eitherWidth() {
		return max(step, microsPerMilli)
	}
	return step
}

// exact reports whether nothing is cut off.
func (m *moment) exact() bool {
	return m.Type.Kind == value.Int || !m.nanos && !m.eitherWidth() && m.step() == microsPerMilli
}

func (m *moment) Order() Order {
	switch {
	case m.Type.Kind == value.Time: // It may have any date.
		return Opaque
	case m.exact() && m.millis.sign != complement:
		return Sorted
	default:
		return Searchable
	}
}

func (m *moment) instant(data []byte) (at instant, ok bool) {
	if len(data) != m.Width() && (!m.eitherWidth() || len(data) != dateBytes && len(data) != timestampBytes) {
		return at, false
	}
	at.millis, ok = m.millis.read(data[:dateBytes])
	at.nanos = int64(readBits(data[dateBytes:]))
	return at, ok && at.nanos < nanosPerMilli
}

func (m *moment) Decode(data []byte) (value.Value, error) {
	at, ok := m.instant(data)
	if !ok || at.millis < value.MinDate*millisPerDay || at.millis >= (value.MaxDate+1)*millisPerDay {
		return m.undecodable(data, "a time in milliseconds since 1970")
	}
	if m.Type.Kind == value.Int {
		if at.millis <= math.MinInt64/nanosPerMilli || at.millis >= math.MaxInt64/nanosPerMilli {
			return m.undecodable(data, "a time whose nanoseconds fit a BIGINT")
		}
		return value.OfInt(at.millis*nanosPerMilli + at.nanos), nil
	}
	micros := at.millis*microsPerMilli + at.nanos/nanosPerMicro
	steps, rest := floorDivide(micros, m.step())
	switch m.Type.Kind {
	case value.Date:
		return value.OfInt(steps), nil
	case value.Time:
		_, clock := value.SplitDay(micros - rest)
		return value.OfInt(clock), nil
	default:
		return m.store(value.OfInt(micros-rest), value.DateTimeType(value.MaxTimeScale))
	}
}

func (m *moment) instantOf(v value.Value) instant {
	switch m.Type.Kind {
	case value.Int:
		millis, nanos := floorDivide(v.Int, nanosPerMilli)
		return instant{millis, nanos}
	case value.Date:
		return instant{millis: v.Int * millisPerDay}
	default:
		return instantOfMicros(v.Int)
	}
}

func (m *moment) Append(dst []byte, v value.Value) ([]byte, error) {
	at := m.instantOf(v)
	switch {
	case m.Type.Kind == value.Time && (v.Int < 0 || v.Int >= value.MicrosPerDay):
		return m.unwritable(v, "it holds a time of day")
	case !m.millis.holds(at.millis):
		return m.unwritable(v, "it is unsigned, and starts in 1970")
	case !m.nanos && at.nanos != 0:
		return m.unwritable(v, "it holds whole milliseconds")
	case m.nanos:
		return binary.BigEndian.AppendUint32(m.millis.append(dst, at.millis), uint32(at.nanos)), nil
	default:
		return m.millis.append(dst, at.millis), nil
	}
}

// bound returns the least bytes that an instant, or one after it, has.
func (m *moment) bound(at instant) string {
	if !m.millis.holds(at.millis) {
		at = instant{}
	}
	if m.InKey && m.nanos || at.nanos > 0 {
		return string(binary.BigEndian.AppendUint32([]byte(m.millis.sortable(at.millis)), uint32(at.nanos)))
	}
	return m.millis.sortable(at.millis)
}

func (m *moment) Match(op string, v value.Value) ([]Extent, bool) {
	if m.Order() == Opaque {
		return nil, false
	}
	// from starts the instants that read as v or later, and until those that read as later.
	at := m.instantOf(v)
	from, until := m.bound(at), m.bound(instant{at.millis, at.nanos + 1})
	if m.Type.Kind != value.Int {
		micros := at.millis*microsPerMilli + at.nanos/nanosPerMicro
		_, rest := floorDivide(micros, m.step())
		if until = m.bound(instantOfMicros(micros - rest + m.step())); rest > 0 {
			from = until
		}
	}
	extent := Extent{closed(from), open(until)}
	switch {
	case op == plan.OpLess:
		extent = Extent{High: open(from)}
	case op == plan.OpLessEqual:
		extent.Low = Bound{}
	case op == plan.OpGreater:
		extent = Extent{Low: closed(until)}
	case op == plan.OpGreaterEqual:
		extent.High = Bound{}
	case from == until:
		return nil, true
	case m.exact() && !m.eitherWidth():
		extent.High = extent.Low
	}
	return m.millis.place([]Extent{extent}), true
}
