package currency

import (
	"math/big"
	"strings"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/tabular/spelling"
)

// pair is two currencies. One unit of the first buys the rate of the second.
type pair struct{ from, to string }

// quote is one rate of a pair.
type quote struct {
	// at is a DateTime, and until the last day, if the table gives one.
	at    int64
	until value.Value
	// rate is a fraction such as 481/50, or a fault, or empty where the table says that there is none.
	rate string
}

func (q quote) day() int64 {
	day, _ := value.SplitDay(q.at)
	return day
}

// Text has a decimal point unless it shows otherwise, as in a file.
var style = &spelling.Style{PlainPoint: true}

var momentType = value.DateTimeType(value.MaxTimeScale)

// momentOf reads a date, or a text or number that spells one in only one way.
func momentOf(v value.Value, field storage.Field) (value.Value, error) {
	switch {
	case v.Null:
		return v, nil
	case field.Type.Kind == value.Date:
		return value.OfInt(v.Int * value.MicrosPerDay), nil
	case field.Type.HasDate():
		return v, nil
	default:
		return style.Read(strings.TrimSpace(value.Format(v, field.Type)), &storage.Field{Name: field.Name, Type: momentType})
	}
}

// fineType holds amounts and rates that come as text or as floats, and a converted amount before it is rounded.
var fineType = value.DecimalType(value.MaxPrecision, 18)

// exactOf returns a number's digits and their scale, or nil for none. A float counts as the decimal that it prints as.
func exactOf(v value.Value, field storage.Field) (*big.Int, int, error) {
	t := field.Type
	if !v.Null && t.Kind != value.Decimal && t.Kind != value.Int {
		text, reader := strings.TrimSpace(value.Format(v, t)), style
		if t.IsNumber() {
			reader = &spelling.Style{Mark: spelling.Point}
		}
		var err error
		if v, err = reader.Read(text, &storage.Field{Name: field.Name, Type: fineType}); err != nil {
			return nil, 0, err
		}
		t = fineType
	}
	if v.Null {
		return nil, 0, nil
	}
	return value.Exact(v, t).BigInt(), t.Scale, nil
}

func (l *layout) rateIn(row []value.Value, column int) string {
	digits, scale, err := exactOf(row[column], l.fields[column])
	switch {
	case err == nil && digits == nil:
		return ""
	case err != nil || digits.Sign() <= 0:
		return faultMark + "is not a positive number"
	default:
		return new(big.Rat).SetFrac(digits, powersOfTen[scale]).String()
	}
}

func (l *layout) codeIn(row []value.Value, column int, otherwise string) string {
	switch {
	case column == absent:
		return otherwise
	case row[column].Null:
		return ""
	default:
		return code(value.Format(row[column], l.fields[column].Type))
	}
}

// pairIn reads EUR/USD, EUR-USD or EURUSD.
func (l *layout) pairIn(row []value.Value) pair {
	if l.pair == absent {
		return pair{l.codeIn(row, l.from, l.Base), l.codeIn(row, l.to, l.Quote)}
	}
	const codeLength = 3
	text := l.codeIn(row, l.pair, "")
	if i := strings.IndexAny(text, "/-_."); i >= 0 {
		return pair{text[:i], text[i+1:]}
	}
	if len(text) != 2*codeLength {
		return pair{}
	}
	return pair{text[:codeLength], text[codeLength:]}
}

// addQuotes files the rates of one row under their pairs.
func (l *layout) addQuotes(series map[pair][]quote, row []value.Value) error {
	at, err := momentOf(row[l.day], l.fields[l.day])
	if err != nil || at.Null {
		return err
	}
	q := quote{at: at.Int, until: value.NullValue}
	if l.until != absent {
		if q.until, err = momentOf(row[l.until], l.fields[l.until]); err != nil {
			return err
		}
		q.until.Int, _ = value.SplitDay(q.until.Int)
	}
	add := func(p pair, column int) {
		if p.from != "" && p.to != "" && p.from != p.to {
			q.rate = l.rateIn(row, column)
			series[p] = append(series[p], q)
		}
	}
	if l.wide == nil {
		add(l.pairIn(row), l.rate)
	}
	for _, column := range l.wide {
		if named := strings.ToUpper(l.fields[column].Name); l.Base != "" {
			add(pair{l.Base, named}, column)
		} else {
			add(pair{named, l.Quote}, column)
		}
	}
	return nil
}
