package value

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"bourse/sqlerr"
)

// Loss is what a conversion could not keep. A worse loss is greater.
type Loss uint8

// Only None and Rounded may be stored in strict mode.
const (
	None       Loss = iota
	Rounded         // digits after the point, a time of day, or trailing spaces
	Truncated       // only the start of a text was read, or a member is unknown
	OutOfRange      // clamped to the type's range
	Invalid         // nothing could be read
	TooLong         // cut to the type's length
)

func lossIf(lost bool, loss Loss) Loss {
	if lost {
		return loss
	}
	return None
}

// Convert returns v as a column of type to would hold it, and what was lost. The value is MySQL's best effort:
// clamped, cut short, or NULL for a bad date or document. A text with a zone offset is read into UTC.
func Convert(v Value, from, to Type) (Value, Loss) {
	if v.Null || from.Kind == Null || to.Kind == Null {
		return NullValue, None
	}
	if from.Kind == JSON && !to.heldInText() {
		if v, from = jsonScalar(v.Text); to.IsTemporal() && from.IsNumber() {
			return NullValue, Invalid
		}
	}
	switch to.Kind {
	case Bool:
		f, loss := toFloat(v, from, DoubleType)
		return OfBool(f.Float != 0), loss
	case Int:
		whole, loss := toWhole(v, from)
		result, fit := clampInt(whole, to)
		return result, max(loss, fit)
	case Decimal:
		scaled, loss := toScaled(v, from, to.Scale)
		result, fit := clampDecimal(scaled, to)
		return result, max(loss, fit)
	case Float, Double:
		return toFloat(v, from, to)
	case Text, Binary:
		return toString(v, from, to)
	case Date, DateTime, Timestamp:
		return toDated(v, from, to)
	case Time:
		return toTime(v, from, to)
	case Year:
		return toYear(v, from)
	case JSON:
		return toJSON(v, from)
	case Enum:
		return toEnum(v, from, to)
	case Set:
		return toSet(v, from, to)
	default:
		return toBit(v, from, to)
	}
}

// Store converts v for a column as strict mode does: any loss but rounding is an error.
func Store(v Value, from, to Type, column string) (Value, error) {
	if to.Kind == JSON && !v.Null && from.Kind != JSON {
		return storeJSON(v, from, column)
	}
	result, loss := Convert(v, from, to)
	if loss <= Rounded {
		return result, nil
	}
	return NullValue, StoreError(loss, v, from, to, column)
}

// StoreError returns the error that MySQL gives when storing v in a column has that loss.
func StoreError(loss Loss, v Value, from, to Type, column string) error {
	switch {
	case to.IsTemporal():
		return sqlerr.New(sqlerr.WrongTemporal, "'%s' is not a valid %s for column '%s'", Excerpt(v, from), to.Kind, column)
	case loss == TooLong:
		return sqlerr.New(sqlerr.DataTooLong, "The value is too long for column '%s', which is %s", column, to)
	case loss == OutOfRange:
		return sqlerr.New(sqlerr.ColumnOutOfRange, "%s is out of range for column '%s', which is %s",
			Excerpt(v, from), column, to)
	case to.IsFloat() || loss == Truncated && to.Kind != Decimal:
		return sqlerr.New(sqlerr.DataTruncated, "'%s' would be truncated in column '%s', which is %s",
			Excerpt(v, from), column, to)
	default:
		return sqlerr.New(sqlerr.WrongColumnValue, "'%s' is not a valid %s for column '%s'", Excerpt(v, from), to, column)
	}
}

// Excerpt returns the start of v's text, for a message.
func Excerpt(v Value, t Type) string {
	const most = 128
	text := Format(v, t)
	return strings.ToValidUTF8(text[:min(len(text), most)], "?")
}

// longestPlain is the most characters that a small number takes in a string before it goes over to an exponent.
var longestPlain = map[Kind]int{Float: 12, Double: 23}

func toString(v Value, from, to Type) (Value, Loss) {
	text, loss := Format(v, from), None
	if from.IsFloat() {
		if len(text) > longestPlain[from.Kind] && !strings.Contains(text, "e") {
			shown, _ := strconv.ParseFloat(text, 64)
			text = strings.NewReplacer("e-0", "e-", "e+", "e").Replace(strconv.FormatFloat(shown, 'e', -1, 64))
		}
		// A double gives up digits to fit.
		for digits := 16; digits > 0 && to.Length >= 0 && int64(len(text)) > to.Length; digits-- {
			text, loss = string(appendFloat(nil, v.Float, digits)), Rounded
		}
	}
	if to.Kind == Text && !utf8.ValidString(text) {
		text, loss = validPrefix(text), Invalid
	}
	if to.Length >= 0 && int64(len(text)) > to.Length {
		kept := prefixOf(text, to)
		if rest := text[len(kept):]; to.Kind == Binary || strings.TrimLeft(rest, " ") != "" {
			loss = TooLong
		} else if rest != "" {
			loss = max(loss, Rounded)
		}
		text = kept
	}
	switch {
	case to.Layout == Fixed && to.Kind == Text:
		text = strings.TrimRight(text, " ")
	case to.Layout == Fixed && to.Length > int64(len(text)):
		text += strings.Repeat("\x00", int(to.Length)-len(text))
	}
	return OfText(text), loss
}

// prefixOf returns as much as fits of a text that has more bytes than to.Length.
func prefixOf(text string, to Type) string {
	switch {
	case to.Kind == Binary:
		return text[:to.Length]
	case to.Layout == Large:
		return validPrefix(text[:to.Length])
	}
	room := to.Length
	for at := range text {
		if room == 0 {
			return text[:at]
		}
		room--
	}
	return text
}

func validPrefix(text string) string {
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			return text[:at]
		}
	}
	return text
}

func toBit(v Value, from, to Type) (Value, Loss) {
	var bits uint64
	var overflow bool
	if from.Kind == Text || from.Kind == Binary {
		significant := strings.TrimLeft(v.Text, "\x00")
		for i := range len(significant) {
			bits = bits<<8 | uint64(significant[i])
		}
		overflow = len(significant) > 8
	} else {
		whole, _ := toWhole(v, from)
		bits, overflow = whole.LowBits(), whole.HighBits() > 0 || whole.HighBits() < -1
	}
	if greatest := ^uint64(0) >> (64 - to.Length); overflow || bits > greatest {
		return OfInt(int64(greatest)), TooLong
	}
	return OfInt(int64(bits)), None
}
