package bind

import (
	"strconv"
	"strings"

	"bourse/currency"
	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

var defaultRates = syntax.SelectAll(&syntax.TableName{ObjectName: syntax.ObjectName{Database: "hfo", Name: "md_fx"}})

func (s *Scope) convertCurrency(call *syntax.Call) plan.Expr {
	b, rates := s.binder.begun(), defaultRates
	if given, ok := call.Args[syntax.CurrencyRates].(*syntax.Subquery); ok {
		rates = given.Query
	}
	option := func(position int) string {
		if _, isName := call.Args[position].(*syntax.Name); isName {
			fail(sqlerr.WrongArguments, "convert_currency(): base, quote and max_age are constants, such as 'EUR' and '7d'")
		}
		if v := b.argumentValue(call.Args[position], call.Name); !v.Value.Null {
			return value.Format(v.Value, v.Type)
		}
		return ""
	}
	options := currency.Options{Base: option(syntax.CurrencyBase), Quote: option(syntax.CurrencyQuote), MaxAge: maxAge(option(syntax.CurrencyMaxAge))}
	sheets := must(currency.NewSheets(b.standalone(rates).Node, options))
	args := s.exprs(call.Args[:syntax.CurrencyRates])
	return must(sheets.Convert(b.Builtins, args[syntax.CurrencyAmount], args[syntax.CurrencyFrom], args[syntax.CurrencyTo], args[syntax.CurrencyDate]))
}

// maxAge reads a number of days, or a length such as '2w'.
func maxAge(text string) int64 {
	if text == "" {
		return currency.UsualAge
	}
	if days, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 31); err == nil {
		return int64(days)
	}
	buckets, ok := calendar.ParseBuckets(text)
	if !ok {
		fail(sqlerr.WrongArguments, "convert_currency(): max_age is a number of days, or a length such as '7d', '3mo' or '1y', not '%.40s'", text)
	}
	_, longest := buckets.Width.Lengths()
	return longest / calendar.Day
}
