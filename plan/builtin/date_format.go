package builtin

import (
	"strings"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/value"
)

// standardLayouts are GET_FORMAT's: for a date, a time, and both.
var standardLayouts = map[string][3]string{
	"usa":      {"%m.%d.%Y", "%h:%i:%s %p", "%Y-%m-%d %H.%i.%s"},
	"jis":      {"%Y-%m-%d", "%H:%i:%s", "%Y-%m-%d %H:%i:%s"},
	"iso":      {"%Y-%m-%d", "%H:%i:%s", "%Y-%m-%d %H:%i:%s"},
	"eur":      {"%d.%m.%Y", "%H.%i.%s", "%Y-%m-%d %H.%i.%s"},
	"internal": {"%Y%m%d", "%H%i%s", "%Y%m%d%H%i%s"},
}

// strftimeCodes are DuckDB's spellings of the codes that it has.
var strftimeCodes = map[byte]string{
	'Y': "%Y", 'y': "%y", 'm': "%m", 'c': "%-m", 'M': "%B", 'b': "%b", 'd': "%d", 'e': "%-d", 'j': "%j", 'W': "%A", 'a': "%a",
	'w': "%w", 'H': "%H", 'k': "%-H", 'h': "%I", 'I': "%I", 'l': "%-I", 'i': "%M", 's': "%S", 'S': "%S", 'f': "%f", 'p': "%p",
	'T': "%H:%M:%S", 'r': "%I:%M:%S %p", '%': "%%",
}

func init() {
	define("date_format", 2, 2, buildDateFormat)
	define("time_format", 2, 2, func(b *builder) plan.Expr {
		taken := b.take(asClock, asText)
		// A sign, and hours of three digits, take more room than a time of day.
		t := b.stringType(formattedLength(taken[1])*9/8 + 1)
		return b.scalar(spec{result: t, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
			text, valid := calendar.FormatTime(args[1].Text, args[0].Int)
			return textOrNull(text, valid && args[1].Text != "")
		}}, taken...)
	})
	define("str_to_date", 2, 2, buildStrToDate)
	simple("get_format", value.VarChar(17), "", func(args []value.Value) (value.Value, error) {
		layouts, known := standardLayouts[strings.ToLower(args[1].Text)]
		switch args[0].Text {
		case "date":
			return textOrNull(layouts[0], known)
		case "time":
			return textOrNull(layouts[1], known)
		default:
			return textOrNull(layouts[2], known)
		}
	}, asText, asText)
}

func formattedLength(layout plan.Expr) int64 {
	if v, known := constant(layout); known {
		return calendar.FormatLength(v.Text)
	}
	return 10 * textLengthOf(layout)
}

func buildDateFormat(b *builder) plan.Expr {
	taken := b.take(asDated, asText)
	s := spec{result: b.stringType(formattedLength(taken[1])), nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		return textOrNull(calendar.Format(args[1].Text, args[0].Int), args[1].Text != "")
	}}
	if v, known := constant(taken[1]); known {
		if layout, exact := strftimeLayout(v.Text); exact {
			s.form, taken = "strftime($1, $3)", append(taken, textLiteral(layout))
		}
	}
	return b.scalar(s, taken...)
}

func strftimeLayout(layout string) (string, bool) {
	var out strings.Builder
	for c, isCode := range calendar.Codes(layout) {
		switch {
		case isCode && strftimeCodes[c] != "":
			out.WriteString(strftimeCodes[c])
		case isCode || c == '%':
			return "", false
		default:
			out.WriteByte(c)
		}
	}
	return out.String(), layout != ""
}

func buildStrToDate(b *builder) plan.Expr {
	taken := b.take(asEncoded)
	result, unit := value.DateTimeType(value.MaxTimeScale), int64(1)
	if layout, known := constant(taken[1]); known {
		parts := calendar.PartsOf(layout.Text)
		if !parts.Fraction {
			result.Scale = 0
		}
		if !parts.Time {
			result, unit = value.DateType, calendar.Day
		} else if !parts.Date {
			result.Kind = value.Time
		}
	}
	return b.scalar(spec{result: result, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		micros, rest, valid := calendar.Parse(args[1].Text, args[0].Text, result.HasDate())
		switch {
		case !valid:
			return b.wrongValue(args[0].Text)
		case rest != "":
			return value.OfInt(micros / unit), b.warn(lossWarning(args[0], value.LongText, result))
		default:
			return value.OfInt(micros / unit), nil
		}
	}}, taken...)
}
