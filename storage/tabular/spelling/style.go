package spelling

import (
	"cmp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// Style is what is known of how a column is written. In the zero Style, only texts with one reading can be read.
type Style struct {
	Mark  Mark
	Order Order
	Epoch Epoch
	// PlainPoint reads 1.234 with a decimal point while Mark is unknown. 1,234 stays in doubt.
	PlainPoint bool
	// Null, if it is set, is the only text besides the empty one that stands for no value.
	Null *string
}

// Doubt is the error for a text with two readings.
type Doubt struct{ error }

func (d Doubt) Unwrap() error { return d.error }

// IsNull reports whether text stands for no value, in a column of any type.
func (s *Style) IsNull(text string) bool {
	if s.Null != nil {
		return text == "" || text == *s.Null
	}
	return text == "" || text == "NULL" || text == `\N`
}

// IsGap reports whether text, such as N/A, stands for no value in a column that is not of text.
func (s *Style) IsGap(text string) bool {
	return s.Null == nil && (gaps[text] || text == "0000-00-00 00:00:00")
}

// Read converts a trimmed cell for a column.
func (s *Style) Read(text string, field *storage.Field) (v value.Value, err error) {
	if s.IsNull(text) {
		return value.NullValue, nil
	}
	switch field.Type.Kind {
	case value.Int, value.Decimal, value.Float, value.Double, value.Bit:
		v, err = s.number(text, field)
	case value.Date, value.DateTime, value.Timestamp:
		v, err = s.date(text, field)
	case value.Time:
		v, err = readTime(text, field)
	case value.Year:
		v, err = store(text, field)
	case value.Text, value.Enum, value.Set:
		return store(Compose(text), field)
	default:
		return store(text, field)
	}
	if err != nil && s.IsGap(text) {
		return value.NullValue, nil
	}
	return v, err
}

// Compose joins letters with accents that were saved apart from them. Other text stays as it is.
func Compose(text string) string {
	const firstByteOfAccents = 0xcc
	if strings.IndexByte(text, firstByteOfAccents) < 0 {
		return text
	}
	return norm.NFC.String(text)
}

func store(text string, field *storage.Field) (value.Value, error) {
	return value.Store(value.OfText(text), value.LongText, field.Type, field.Name)
}

// Quote returns the start of a cell, for a message.
func Quote(text string) string { return "'" + value.Excerpt(value.OfText(text), value.LongText) + "'" }

func refuse(code sqlerr.Code, text string, field *storage.Field, why string) error {
	return sqlerr.New(code, "%s in column '%s' %s", Quote(text), field.Name, why)
}

func (s *Style) number(text string, field *storage.Field) (value.Value, error) {
	plain, err := s.plainNumber(text, field)
	if err != nil {
		truth, ok := ScanBool(text)
		if !ok || field.Type.Kind != value.Int && field.Type.Kind != value.Bit {
			return value.NullValue, err
		}
		return value.OfBool(truth), nil
	}
	var v value.Value
	var loss value.Loss
	switch field.Type.Kind {
	case value.Decimal:
		v, loss = value.ParseDecimal(plain, field.Type)
	case value.Int:
		v, loss = value.ParseInt(plain, field.Type)
	case value.Bit:
		if v, loss = value.ParseInt(plain, value.BigUnsigned); loss == value.None {
			return value.Store(v, value.BigUnsigned, field.Type, field.Name)
		}
	default:
		return store(plain, field)
	}
	switch {
	case loss > value.Rounded:
		return v, value.StoreError(loss, value.OfText(text), value.LongText, field.Type, field.Name)
	case loss == value.Rounded && field.Type.Kind != value.Decimal:
		return v, refuse(sqlerr.DataTruncated, text, field, "is not a whole number")
	default:
		return v, nil
	}
}

func (s *Style) plainNumber(text string, field *storage.Field) (string, error) {
	if n, plain := scanPlain(text); plain && (!n.Marked || s.Mark == Point || s.Mark == 0 && s.PlainPoint) {
		return text, nil
	}
	n, ok := ScanNumber(text)
	switch mark := n.Marks & cmp.Or(s.Mark, EitherMark); {
	case !ok:
		return "", refuse(sqlerr.WrongColumnValue, text, field, "is not a number")
	case mark == 0:
		decimal, _ := s.Mark.characters()
		return "", refuse(sqlerr.WrongColumnValue, text, field,
			"is not a number with the decimal mark '"+string(decimal)+"'")
	case mark == EitherMark && s.PlainPoint && strings.Contains(n.body, "."):
		return n.Plain(Point), nil
	case mark == EitherMark && n.Marked:
		return "", Doubt{refuse(sqlerr.WrongColumnValue, text, field, "could be "+n.Plain(Point)+" or "+n.Plain(Comma)+
			": set the option decimal to '.' or ','")}
	default:
		return n.Plain(mark), nil
	}
}

func (s *Style) date(text string, field *storage.Field) (value.Value, error) {
	micros, err := s.moment(text, field)
	if err != nil {
		return value.NullValue, err
	}
	return value.Store(value.OfInt(micros), value.DateTimeType(value.MaxTimeScale), field.Type, field.Name)
}

func (s *Style) moment(text string, field *storage.Field) (int64, error) {
	d, ok := ScanDate(text)
	if !ok && s.Epoch == "" {
		d, ok = ScanDigitDate(text, s.Order)
	}
	if !ok {
		return s.counted(text, field)
	}
	allowed := cmp.Or(s.Order, AnyOrder)
	switch micros, ok := d.Micros(allowed); {
	case ok:
		return micros, nil
	case d.Orders&allowed == 0:
		return 0, refuse(sqlerr.WrongTemporal, text, field, "has its day and month in another order than expected")
	default:
		return 0, Doubt{refuse(sqlerr.WrongTemporal, text, field,
			"could be more than one date: set the option date_format to 'dmy', 'mdy' or 'ymd'")}
	}
}

func (s *Style) counted(text string, field *storage.Field) (int64, error) {
	plain, err := s.plainNumber(text, field)
	if err == nil && s.Epoch == "" {
		return 0, Doubt{refuse(sqlerr.WrongTemporal, text, field, "is not a date: if it counts days or seconds, "+
			"set the option date_format to 'excel', 'unix', 'unix_ms' or 'unix_us'")}
	}
	if micros, ok := s.Epoch.Micros(plain); err == nil && ok {
		return micros, nil
	}
	return 0, refuse(sqlerr.WrongTemporal, text, field, "is not a date")
}

func readTime(text string, field *storage.Field) (value.Value, error) {
	clock, ok := ScanClock(narrow(text))
	if !ok {
		return store(text, field)
	}
	return value.Store(value.OfInt(clock.Micros), value.Type{Kind: value.Time, Scale: clock.Scale}, field.Type, field.Name)
}
