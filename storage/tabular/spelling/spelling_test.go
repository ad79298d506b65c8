package spelling

import (
	"errors"
	"testing"

	"bourse/plan/value"
	"bourse/storage"
)

func check(t *testing.T, style Style, to value.Type, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		v, err := style.Read(text, &storage.Field{Name: "c", Type: to})
		got := "NULL"
		if _, doubt := errors.AsType[Doubt](err); doubt {
			got = "doubt"
		} else if err != nil {
			got = "bad"
		} else if !v.Null {
			got = value.Format(v, to)
		}
		if got != want {
			t.Errorf("%q is read as %s (%v), want %s", text, got, err, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	amount := value.DecimalType(38, 3)
	check(t, Style{}, amount, map[string]string{
		"12": "12.000", "-0.125": "-0.125", ".5": "0.500", "+3": "3.000", "0000000069,60": "69.600", "1234,567": "1234.567",
		"12,345.60": "12345.600", "12.345,60": "12345.600", "1\u00a0234,5": "1234.500", "1'234.50": "1234.500",
		"1,23,456.5": "123456.500", "1.234.567": "1234567.000", "$15.82": "15.820", "-$3": "-3.000", "$-3": "-3.000",
		"4,5 €": "4.500", "(12.50)": "-12.500", "($1,200.00)": "-1200.000", "12.5-": "-12.500", "\u22127": "-7.000",
		"１２．５": "12.500", "-0.09%": "-0.090", "298.25M": "298250000.000", "1.25E+03": "1250.000", "5e-3": "0.005",
		"12345678901234567890123456789.25": "12345678901234567890123456789.250",

		"1.234": "doubt", "1,234": "doubt", "N/A": "NULL", "-": "NULL", "": "NULL",
		"3M": "bad", "38259E10": "bad", "1,23,4": "bad", "1.2.3": "bad", "--1": "bad", "(-1)": "bad", "(1": "bad", "12 34": "bad",
		"$1€": "bad", "about 5": "bad", "inf": "bad", "1e99": "bad", "1e": "bad", "2024-01-31": "bad", "0,123,456": "bad",
	})
	check(t, Style{Mark: Comma}, amount, map[string]string{"1.234": "1234.000", "1,234": "1.234", "1.5": "bad"})
	check(t, Style{Mark: Point}, amount, map[string]string{"1.234": "1.234", "1,234": "1234.000", "1,5": "bad"})
	check(t, Style{PlainPoint: true}, amount, map[string]string{"1.234": "1.234", "$1.234": "1.234", "1,234": "doubt"})
	check(t, Style{}, value.IntType, map[string]string{"12.0": "12", "12.5": "bad", "TRUE": "1", "9999999999": "bad"})
}

func TestDates(t *testing.T) {
	const day = "2010-01-24 00:00:00.000"
	moment := value.DateTimeType(3)
	check(t, Style{}, moment, map[string]string{
		"2010-01-24": day, "2010/1/24": day, "24/01/2010": day, "1/24/2010": day, "24.1.2010": day, "20100124": day,
		"24-Jan-10": day, "24JAN2010": day, "Jan 24, 2010": day, "Sunday, January 24th, 2010": day, "24. Januar 2010": day,
		"2010年1月24日": day, "1/24/10": day, "2010-01-23T19:00:00-05:00": day, "2010-01-24T00:00:00Z": day,
		"1/24/2010 12:00 AM": day, "1/24/2010 1:05:09.25 pm": "2010-01-24 13:05:09.250",
		"20100124 090100": "2010-01-24 09:01:00.000", "20100124-09:01:00.5": "2010-01-24 09:01:00.500",
		"4-Jan-69": "2069-01-04 00:00:00.000", "4-Jan-70": "1970-01-04 00:00:00.000", "02/02/2010": "2010-02-02 00:00:00.000",

		"01/02/2010": "doubt", "24/01/10": "doubt", "45306": "doubt", "0000-00-00": "NULL",
		"2010-02-30": "bad", "2010-01-24 24:00": "bad", "2010-01-24 10": "bad", "1.2.10": "bad", "2010-01": "bad",
		"Jan 2010": "bad", "2010-01-24 09:30.5": "bad", "2010-01-24 09:30 EST": "bad", "------": "bad", ".00 00": "bad",
	})
	check(t, Style{Order: DayFirst}, moment, map[string]string{"24/01/10": day, "24012010": day, "2010-01-24": day, "1/24/2010": "bad"})
	check(t, Style{Epoch: Excel}, moment, map[string]string{"40202": day, "45306.3958333333": "2024-01-15 09:30:00.000", "7": "bad"})
	check(t, Style{Epoch: UnixMillis}, moment, map[string]string{"1264291200000": day, "9999999999999999": "bad"})
	check(t, Style{}, value.Type{Kind: value.Time}, map[string]string{"9:30": "09:30:00", "4:05:10 PM": "16:05:10", "100:00:00": "100:00:00"})
}

func TestTextKeepsWordsThatLookLikeGaps(t *testing.T) {
	check(t, Style{}, value.VarChar(9), map[string]string{"NA": "NA", "-": "-", "007": "007", "Cafe\u0301": "Café", `\N`: "NULL"})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"(1,234.50 €)", "Mon, 4-Jan-10 9:30:00.5 PM +01:00", "20100124T093000Z", "1e5", "9:30"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, to := range []value.Type{value.DecimalType(20, 4), value.DateTimeType(6), {Kind: value.Time, Scale: 6}} {
			style, field := Style{Mark: Point, Order: DayFirst, Epoch: Excel}, &storage.Field{Type: to}
			v, err := style.Read(text, field)
			if err != nil || v.Null {
				continue
			}
			if again, err := style.Read(value.Format(v, to), field); err != nil || again != v {
				t.Errorf("%q gives %s, which does not read back: %v", text, value.Format(v, to), err)
			}
		}
	})
}
