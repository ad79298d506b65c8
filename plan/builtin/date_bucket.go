package builtin

import (
	"slices"
	"time"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func init() { define("time_bucket", 2, 4, buildTimeBucket) }

func buildTimeBucket(b *builder) plan.Expr {
	buckets, zone := b.bucketOptions()
	if b.err != nil {
		return plan.Null(value.NullType)
	}
	taken := slices.Clone(b.args)
	result, unit := value.DateTimeType(buckets.Scale()), int64(1)
	if taken[1].Type().Kind == value.Date && buckets.Width.Micros%calendar.Day == 0 && buckets.Origin%calendar.Day == 0 {
		result, unit, zone = value.DateType, calendar.Day, nil
	} else {
		taken[1] = asDated(b, taken[1])
	}
	if zone != nil {
		theirs, zoneFixed := calendar.FixedOffset(zone)
		ours, sessionFixed := calendar.FixedOffset(b.zone())
		if !zoneFixed || !sessionFixed || theirs != ours && buckets.Width.Months != 0 {
			return b.bucketInZone(buckets, zone, result, taken)
		}
		buckets.Origin += ours - theirs
	}
	return b.scalar(spec{result: result, form: bucketForm(buckets, result), kernel: givesInt(func(args []value.Value) int64 {
		return max(buckets.Start(args[1].Int*unit), calendar.Earliest) / unit
	})}, taken...)
}

func (b *builder) bucketInZone(buckets calendar.Buckets, zone *time.Location, result value.Type, taken []plan.Expr) plan.Expr {
	var clocks *time.Location
	taken[1], clocks = b.onOwnClocks(taken[1])
	session := b.zone()
	return b.scalar(spec{name: "time_bucket in " + clocks.String(), result: result, kernel: givesInt(func(args []value.Value) int64 {
		return max(calendar.FromUTC(buckets.StartIn(calendar.ToUTC(args[1].Int, clocks), zone), session), calendar.Earliest)
	})}, taken...)
}

// bucketOptions reads the width, the origin and the zone, which is nil if none is given.
func (b *builder) bucketOptions() (buckets calendar.Buckets, zone *time.Location) {
	var options []string
	for _, e := range slices.Concat(b.args[:1], b.args[2:]) {
		v, known := constant(asText(b, e))
		if !known {
			b.fail(sqlerr.New(sqlerr.WrongArguments, "The width, zone and origin of time_bucket must be constants, and not NULL"))
		}
		options = append(options, v.Text)
	}
	buckets, valid := calendar.ParseBuckets(options[0])
	if !valid {
		b.fail(sqlerr.New(sqlerr.WrongArguments, "'%.64s' is not a width for time_bucket, such as '500ms', '5m', '1d' or '1mo'", options[0]))
	}
	for i, option := range options[1:] {
		origin, loss := value.ParseDateTime(option)
		named, isZone := calendar.Zone(option)
		switch isLast := i == len(options)-2; {
		case i == 0 && isZone:
			zone = named
		case isLast && loss == value.None && zone != nil:
			buckets.Origin = origin.In(zone)
		case isLast && loss == value.None:
			buckets.Origin = origin.In(b.zone())
		case i == 0:
			b.fail(sqlerr.New(sqlerr.UnknownTimeZone, "'%.64s' is not a time zone for time_bucket, nor a date and time as its last argument", option))
		default:
			b.fail(sqlerr.New(sqlerr.WrongTemporal, "'%.64s' is not a date and time for the origin of time_bucket", option))
		}
	}
	return buckets, zone
}

// bucketForm counts from a bucket before the calendar, since DuckDB's division rounds towards zero. That bucket is
// cut short at the calendar's start.
func bucketForm(buckets calendar.Buckets, result value.Type) string {
	first, months := buckets.Start(calendar.Earliest), buckets.Width.Months
	var sql string
	switch origin := calendar.At(first); {
	case months == 0:
		sql = form("make_timestamp((epoch_us($2) + %[1]d) // %[2]d * %[2]d - %[1]d)", -first, buckets.Width.Micros)
	case buckets.Origin%calendar.Day != 0 || calendar.At(buckets.Origin).Day() != 1:
		return ""
	case first == calendar.Earliest && (months == 1 || months == 3 || months == 12):
		sql = form("date_trunc('%s', $2)", map[int64]string{1: "month", 3: "quarter", 12: "year"}[months])
	default:
		sql = form("make_timestamp(%d) + to_months(CAST((year($2) * 12 + month($2) - (%d)) // %[3]d * %[3]d AS INTEGER))",
			first, origin.Year()*12+int(origin.Month()), months)
	}
	if first < calendar.Earliest {
		second, _ := buckets.Width.AddTo(first)
		earliest := ducksql.Literal(value.OfInt(calendar.Earliest), value.DateTimeType(0))
		sql = form("CASE WHEN $2 < make_timestamp(%d) THEN %s ELSE %s END", second, earliest, sql)
	}
	return castForm(sql, result)
}
