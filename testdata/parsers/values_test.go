package parsers

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"bourse/catalog"
	"bourse/plan/calendar"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/testdata/fuzztest"
)

var numeral = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?$`)

// rational reads a plain number with math/big.
func rational(text string) (*big.Rat, bool) {
	if !numeral.MatchString(text) {
		return nil, false
	}
	return new(big.Rat).SetString(text)
}

// expectNumber checks that v is exactly the number that text spells, or for a DOUBLE the nearest.
func expectNumber(t *testing.T, text string, v value.Typed) {
	t.Helper()
	want, isNumber := rational(text)
	if !isNumber {
		t.Fatalf("%q is taken for the number %s", text, value.Format(v.Value, v.Type))
	}
	if nearest, _ := want.Float64(); v.Type.IsFloat() && v.Value.Float == nearest {
		return
	}
	if got, _ := rational(value.Format(v.Value, v.Type)); got.Cmp(want) != 0 {
		t.Fatalf("%q is read as %s", text, value.Format(v.Value, v.Type))
	}
}

func FuzzNumbers(f *testing.F) {
	types := []value.Type{value.BigInt, value.BigUnsigned, {Kind: value.Int, Size: 1}, value.DecimalType(6, 2), value.DecimalType(38, 0), value.DecimalType(38, 30)}
	seeds := []string{"-12.345e1", "9999.995", "18446744073709551615", "-9223372036854775808.4", " .5x", "1e-999", "0.001e3", strings.Repeat("9", 38) + ".5"}
	fuzztest.Among(f, types, seeds, func(t *testing.T, to value.Type, text string) {
		v, loss := value.Convert(value.OfText(text), value.LongText, to)
		literal, err := value.ParseNumber(text)
		double, _ := value.ParseDouble(text)
		exact, isNumber := rational(text)
		if !isNumber {
			return
		}
		if err == nil {
			expectNumber(t, text, literal)
		}
		if want, err := strconv.ParseFloat(text, 64); err == nil && double != want {
			t.Errorf("%q as a DOUBLE is %v", text, double)
		}
		got, _ := rational(value.Format(v, to))
		rounded, _ := rational(exact.FloatString(to.Scale))
		fits := got.Cmp(rounded) == 0
		if fits && loss > value.Rounded && exact.Sign() >= 0 || !fits && loss != value.OutOfRange || loss == value.None && got.Cmp(exact) != 0 {
			t.Errorf("%q as %s is %s, with the loss %d", text, to, value.Format(v, to), loss)
		}
	})
}

func FuzzConvert(f *testing.F) {
	types := []value.Type{
		value.DateType, value.DateTimeType(0), value.DateTimeType(6), {Kind: value.Time}, {Kind: value.Time, Scale: 6}, {Kind: value.Year},
		value.DoubleType, value.VarChar(4), {Kind: value.JSON},
	}
	seeds := []string{"2024-02-29 23:59:59.9999995", "240229T1:2:3+05:30", "20240229093000.5", "-34 22:59:59.5", "838:59:59", "9999-12-31 23:59:59.5", "1e3", `{"a":1}`}
	fuzztest.Among(f, types, seeds, func(t *testing.T, to value.Type, text string) {
		v, loss := value.Convert(value.OfText(text), value.LongText, to)
		if loss > value.Rounded || v.Null {
			return
		}
		written := value.Format(v, to)
		if again, loss := value.Convert(value.OfText(written), value.LongText, to); loss != value.None || again != v {
			t.Errorf("%q as %s is %q, which reads back as %q with the loss %d", text, to, written, value.Format(again, to), loss)
		}
		if peer, err := time.Parse(time.DateTime, text); err == nil && to.Kind == value.DateTime && peer.Nanosecond() == 0 && len(text) == len(time.DateTime) && v.Int != peer.UnixMicro() {
			t.Errorf("%q is read as %s", text, written)
		}
	})
}

func FuzzDateLayouts(f *testing.F) {
	seeds := [][2]string{
		{"%W %D %M %Y %r", "Monday 1st January 2024 09:30:00 PM"}, {"%X%V %a%.%@%#", "202452 Sun--x1"}, {"%y%j %k.%i.%s.%f", "24366 9.3.1.25"}, {"%x-%v-%w%", "0001-01-1"},
	}
	fuzztest.Pair(f, seeds, func(t *testing.T, layout, text string) {
		if clock, _, ok := calendar.Parse(layout, text, false); ok && (clock < 0 || clock >= calendar.Day) {
			t.Errorf("%q by %q is the time of day %d", text, layout, clock)
		}
		wall, _, ok := calendar.Parse(layout, text, true)
		if !ok {
			return
		}
		if written := calendar.Format(layout, wall); int64(len([]rune(written))) > calendar.FormatLength(layout) {
			t.Errorf("%q is longer than %q is said to give", written, layout)
		}
		const whole = "%Y-%m-%d %T.%f"
		written := calendar.Format(whole, wall)
		if again, _, _ := calendar.Parse(whole, written, true); again != wall || written != time.UnixMicro(wall).UTC().Format("2006-01-02 15:04:05.000000") {
			t.Errorf("%q by %q is %d, which is written %s", text, layout, wall, written)
		}
	})
}

func FuzzIntervals(f *testing.F) {
	seeds := [][2]string{{"DAY_MICROSECOND", "-2 03:04:05.6"}, {"year_month", "9999-11"}, {"HOUR_SECOND", "87658200:1:1"}, {"minute_second", ""}}
	fuzztest.Pair(f, seeds, func(t *testing.T, name, text string) {
		unit, known := calendar.ParseUnit(name)
		if !known {
			return
		}
		if span, ok := unit.Parse(text); ok && !strings.Contains(text, "-") && (span.Months < 0 || span.Micros < 0) {
			t.Errorf("%q %s overflows to %+v", text, name, span)
		} else if later, fits := span.AddTo(0); ok && fits && span.Months == 0 && later != span.Micros {
			t.Errorf("%q %s after 1970 is %d", text, name, later)
		}
	})
}

func FuzzPeriods(f *testing.F) {
	fuzztest.Text(f, []string{"500ms", "1mo", "5 minutes", "2 weeks", "1h30m", "9999 years", "+05:30", "america/new_york"}, func(t *testing.T, text string) {
		const now = 1_700_000_000_000_000
		if length, ok := catalog.ParseLength(text); ok && length < 0 {
			t.Errorf("%q lasts %v", text, length)
		}
		if zone, ok := calendar.Zone(text); ok && calendar.ToUTC(calendar.FromUTC(now, zone), zone) != now {
			t.Errorf("the zone %q does not convert back", text)
		}
		buckets, ok := calendar.ParseBuckets(text)
		if !ok {
			return
		}
		if start := buckets.Start(now); start > now || buckets.Start(start) != start {
			t.Errorf("the bucket of %q starts at %d", text, start)
		}
		if next, ok := buckets.Width.FirstFrom(0, now, time.UTC); ok && next < now {
			t.Errorf("every %q is next due in the past", text)
		}
	})
}

func FuzzCollationKeys(f *testing.F) {
	fuzztest.Pair(f, [][2]string{{"Straße", "strasse "}, {"a\t", "a"}, {"e\u0301😀", "É😁"}, {"", " \x00"}}, func(t *testing.T, a, b string) {
		a, b = strings.ToValidUTF8(a, "?"), strings.ToValidUTF8(b, "?")
		for _, name := range collation.All() {
			if byKey, direct := strings.Compare(string(name.AppendKey(nil, a)), string(name.AppendKey(nil, b))), name.Compare(a, b); byKey != max(-1, min(1, direct)) {
				t.Errorf("%s: %q and %q compare as %d, and their keys as %d", name, a, b, direct, byKey)
			}
		}
	})
}
