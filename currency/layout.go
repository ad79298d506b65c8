// Package currency converts amounts at the rate in force on a day. It turns a table of rates into one sheet for each day,
// so that finding a rate is a join on equal days, which a view can maintain.
package currency

import (
	"slices"
	"strings"

	iso "golang.org/x/text/currency"

	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular/delimited"
)

// Options say how to read a table of rates.
type Options struct {
	// Base is the currency of which one unit buys a rate, and Quote the one in which a rate is a price. They are for a table
	// that names only the other currency.
	Base, Quote string
	// MaxAge is the days after its own for which a rate stays in force, or UsualAge.
	MaxAge int64
}

// UsualAge lets a rate's age follow from how often its pair is quoted.
const UsualAge = -1

const absent = -1

// layout says which column of a table of rates holds what.
type layout struct {
	Options
	fields                           []storage.Field
	day, until, from, to, pair, rate int
	// wide has the columns that are named after a currency.
	wide []int
}

// The names of columns, as NameKey gives them, the likeliest first.
const (
	dayNames   = "ratedate validfrom effectivedate effectivefrom fromdate startdate fxdate asof asofdate date day timeperiod"
	untilNames = "validto validuntil effectiveto todate enddate"
	fromNames  = "fromcurrency currencyfrom fromccy ccyfrom fromcur fromcurr fromcode from sourcecurrency basecurrency baseccy basecur base src ccy1"
	toNames    = "tocurrency currencyto toccy ccyto tocur tocurr tocode to targetcurrency quotecurrency quoteccy quotecur countercurrency quote " +
		"target dst ccy2"
	loneNames  = "currency currencycode ccy cur curr devise code"
	pairNames  = "pair currencypair ccypair symbol ticker"
	rateNames  = "rate fxrate exchangerate conversionrate midrate mid taux cours obsvalue close value price"
	scaleNames = "unit units nominal factor ratio multiplier"
)

func badTable(format string, args ...any) error {
	return sqlerr.New(sqlerr.WrongArguments, "convert_currency(): "+format, args...)
}

func find(fields []storage.Field, names string) int {
	for name := range strings.FieldsSeq(names) {
		if i := slices.IndexFunc(fields, func(f storage.Field) bool { return delimited.NameKey(f.Name) == name }); i >= 0 {
			return i
		}
	}
	return absent
}

func newLayout(fields []storage.Field, options Options) (*layout, error) {
	l := &layout{
		Options: options, fields: fields, day: find(fields, dayNames), until: find(fields, untilNames), from: find(fields, fromNames),
		to: find(fields, toNames), pair: absent, rate: find(fields, rateNames),
	}
	l.Base, l.Quote = code(l.Base), code(l.Quote)
	if l.Base != "" && l.Quote != "" {
		return nil, badTable("give base or quote, not both")
	}
	if err := l.findDay(); err != nil {
		return nil, err
	}
	if l.rate == absent {
		return l, l.findWide()
	}
	if i := find(fields, scaleNames); i != absent && fields[i].Type.IsNumber() {
		return nil, badTable("a rate is for one unit, and the table has a column '%s'; pass TABLE (SELECT …) without it, with the rate scaled by it",
			fields[i].Name)
	}
	return l, l.findCurrencies()
}

func (l *layout) findDay() error {
	if l.day != absent {
		return nil
	}
	var dates []int
	for i, field := range l.fields {
		if field.Type.HasDate() && i != l.until {
			dates = append(dates, i)
		}
	}
	if len(dates) != 1 {
		return badTable("the table of rates needs one column for the date; name it rate_date")
	}
	l.day = dates[0]
	return nil
}

func (l *layout) findWide() error {
	hasEuro := false
	for i, field := range l.fields {
		if unit, err := iso.ParseISO(field.Name); err == nil {
			l.wide, hasEuro = append(l.wide, i), hasEuro || unit == iso.EUR
		}
	}
	switch {
	case l.wide == nil:
		return badTable("the table of rates needs the columns rate_date, from_currency, to_currency and rate, or a date and a column for each currency")
	case l.Base != "" || l.Quote != "":
	case hasEuro:
		return errNoSide
	default:
		l.Base = "EUR" // as the European Central Bank publishes them
	}
	return nil
}

var errNoSide = badTable("the table names one currency for each rate; add base => 'EUR' if a rate is what one euro buys, " +
	"or quote => 'EUR' if it is a price in euros")

func (l *layout) findCurrencies() error {
	lone, sideGiven := find(l.fields, loneNames), l.Base != "" || l.Quote != ""
	switch {
	case l.from != absent && l.to != absent:
	case lone == absent:
		if l.pair = find(l.fields, pairNames); l.pair == absent {
			return badTable("the table of rates needs the columns from_currency and to_currency, or pair, or currency")
		}
	case l.from == absent && l.to == absent && l.Base != "":
		l.to = lone
		return nil
	case l.from == absent && l.to == absent && l.Quote != "":
		l.from = lone
		return nil
	case l.from == absent && l.to == absent:
		return errNoSide
	case l.from == absent:
		l.from = lone
	default:
		// To a dealer one unit of the base buys the rate, and to an accountant the rate is a price in the base.
		return badTable("'%s' and '%s' do not say which way a rate goes; pass TABLE (SELECT …) that names them from_currency and to_currency",
			l.fields[l.from].Name, l.fields[lone].Name)
	}
	if sideGiven {
		return badTable("the table names both currencies of each rate, so leave out base and quote")
	}
	return nil
}

// code spells a currency as sheets do.
func code(text string) string {
	return strings.ToUpper(strings.Map(func(r rune) rune {
		if r <= ' ' {
			return -1
		}
		return r
	}, text))
}
