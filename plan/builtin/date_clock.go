package builtin

import (
	"strings"
	"time"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// lastUnixMicro is the end of 3001-01-18, after which MySQL counts no seconds since 1970 and converts no zone.
const lastUnixMicro = 32_536_771_200*calendar.Second - 1

func init() {
	defineClock("now current_timestamp localtime localtimestamp", value.DateTime)
	defineClock("curdate current_date", value.Date)
	defineClock("curtime current_time", value.Time)
	defineClock("utc_timestamp", value.DateTime)
	defineClock("utc_date", value.Date)
	defineClock("utc_time", value.Time)
	define("sysdate", 0, 1, func(b *builder) plan.Expr {
		t := value.DateTimeType(b.clockScale())
		return b.scalar(spec{result: t, varies: plan.ByRow, kernel: givesInt(func([]value.Value) int64 {
			return clockReading(time.Now().In(b.zone()), t)
		})})
	})
	define("unix_timestamp", 0, 1, buildUnixTimestamp)
	define("from_unixtime", 1, 2, buildFromUnixTime)
	define("convert_tz", 3, 3, buildConvertZone)
}

func defineClock(names string, kind value.Kind) {
	most := 1
	if kind == value.Date {
		most = 0
	}
	define(names, 0, most, func(b *builder) plan.Expr {
		t, now := value.Type{Kind: kind, Scale: b.clockScale()}, b.Now.In(b.zone())
		if strings.HasPrefix(names, "utc_") {
			now = now.UTC()
		}
		return b.ofThisStatement(clockReading(now, t), t)
	})
}

func (b *builder) ofThisStatement(reading int64, t value.Type) plan.Expr {
	return b.scalar(spec{result: t, form: "$1", kernel: identity, varies: plan.ByStatement}, plan.NewLiteral(value.OfInt(reading), t))
}

// clockScale reads the digits of a second that a call asks for.
func (b *builder) clockScale() int {
	if len(b.args) == 0 {
		return 0
	}
	digits, known := constant(b.args[0])
	switch {
	case !known || b.args[0].Type().Kind != value.Int || digits.Int < 0:
		b.fail(sqlerr.New(sqlerr.Syntax, "%s takes a number of digits from 0 to 6", b.name))
	case digits.Int > value.MaxTimeScale:
		b.fail(sqlerr.New(sqlerr.PrecisionTooBig, "Too-big precision %d specified for '%s'. Maximum is 6.", digits.Int, b.name))
	default:
		return int(digits.Int)
	}
	return 0
}

func clockReading(now time.Time, t value.Type) int64 {
	wall := value.OfWallClock(now).Int
	wall -= wall % microsPerDigit(t.Scale)
	switch t.Kind {
	case value.Date:
		return calendar.FloorDiv(wall, calendar.Day)
	case value.Time:
		return calendar.TimeOfDay(wall)
	default:
		return wall
	}
}

// onOwnClocks returns a moment and the zone whose clocks show it. A stored TIMESTAMP stays in UTC, since the
// session's clocks may show two instants alike.
func (b *builder) onOwnClocks(e plan.Expr) (plan.Expr, *time.Location) {
	if call, ok := e.(*plan.Call); ok && call.Name == "from_utc" {
		return call.Args[0], time.UTC
	}
	return e, b.zone()
}

// buildUnixTimestamp gives 0 for what is no date, or is out of range.
func buildUnixTimestamp(b *builder) plan.Expr {
	if len(b.args) == 0 {
		return b.ofThisStatement(b.Now.Unix(), value.BigInt)
	}
	moment, zone := b.onOwnClocks(b.args[0])
	from, scale := moment.Type(), timeScale(moment)
	s := spec{name: "unix_timestamp in " + zone.String(), result: value.BigInt}
	if scale > 0 {
		s.result = value.DecimalType(12+scale, scale)
	}
	s.kernel = func(args []value.Value) (v value.Value, err error) {
		wall, loss := b.convert(args[0], from, value.DateTimeType(scale))
		if loss > value.Rounded {
			err = b.warn(lossWarning(args[0], from, value.DateTimeType(scale)))
		}
		if instant := calendar.ToUTC(wall.Int, zone); !wall.Null && instant >= calendar.Second && instant <= lastUnixMicro {
			v.Int = instant / microsPerDigit(scale)
		}
		if scale > 0 {
			v = value.OfDecimal(value.Exact(v, value.BigInt))
		}
		return v, err
	}
	if offset, fixed := calendar.FixedOffset(zone); fixed && from.HasDate() {
		s.form = form("CASE WHEN epoch_us($1) NOT BETWEEN %d AND %d THEN 0 ELSE (epoch_us($1) - (%d)) // %d END",
			calendar.Second+offset, lastUnixMicro+offset, offset, microsPerDigit(scale))
		if scale > 0 {
			s.form = castForm(form("CAST(%s AS DECIMAL(18,0)) * 0.%0*d", s.form, scale, 1), s.result)
		}
	}
	return b.scalar(s, moment)
}

func buildFromUnixTime(b *builder) plan.Expr {
	zone := b.zone()
	s := spec{result: value.DateTimeType(secondsScale(b.args[0])), nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		return intOrNull(calendar.FromUTC(args[0].Int, zone), args[0].Int >= 0 && args[0].Int <= lastUnixMicro)
	}}
	if offset, fixed := calendar.FixedOffset(zone); fixed {
		s.form = form("CASE WHEN $1 BETWEEN 0 AND %d THEN make_timestamp($1 + (%d)) END", lastUnixMicro, offset)
	}
	moment := b.scalar(s, asMicros(b, b.args[0]))
	if len(b.args) == 2 {
		return b.call("date_format", moment, b.args[1])
	}
	return moment
}

// zoneReader returns a function that gives the zone of a name, or nil.
func zoneReader() func(string) *time.Location {
	read := rememberLast(func(name string) (*time.Location, error) {
		zone, _ := calendar.Zone(name)
		return zone, nil
	})
	return func(name string) *time.Location {
		zone, _ := read(name)
		return zone
	}
}

// constantOffset returns the offset of a constant zone whose clocks never change.
func constantOffset(name plan.Expr) (int64, bool) {
	v, _ := constant(name)
	if zone, known := calendar.Zone(v.Text); known {
		return calendar.FixedOffset(zone)
	}
	return 0, false
}

func buildConvertZone(b *builder) plan.Expr {
	taken := b.take(asDated, asText)
	sourceOf, targetOf := zoneReader(), zoneReader()
	s := spec{result: value.DateTimeType(taken[0].Type().Scale), nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		source, target := sourceOf(args[1].Text), targetOf(args[2].Text)
		if source == nil || target == nil {
			return value.NullValue, nil
		}
		if instant := calendar.ToUTC(args[0].Int, source); instant >= calendar.Second && instant <= lastUnixMicro {
			return value.OfInt(calendar.FromUTC(instant, target)), nil
		}
		return args[0], nil
	}}
	from, sourceFixed := constantOffset(taken[1])
	if to, targetFixed := constantOffset(taken[2]); sourceFixed && targetFixed {
		s.form = form("CASE WHEN epoch_us($1) BETWEEN %d AND %d THEN $1 + to_microseconds(%d) ELSE $1 END",
			calendar.Second+from, lastUnixMicro+from, to-from)
	}
	return b.scalar(s, taken...)
}
