package syntax

import (
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
)

// The arguments of convert_currency(), as positions in its Args. One that was left out is NULL, and a table is a Subquery.
const (
	CurrencyAmount = iota
	CurrencyFrom
	CurrencyTo
	CurrencyDate
	CurrencyRates
	CurrencyBase
	CurrencyQuote
	CurrencyMaxAge
)

var currencyParameters = []string{
	"amount value", "from from_currency source currency", "to to_currency target", "date on on_date day as_of rate_date at",
	"rates table rates_table", "base base_currency", "quote quote_currency", "max_age max_age_days max_days max_staleness",
}

const currencyUsage = "write convert_currency(amount, from_currency, to_currency, date [, TABLE rates] [, base => 'EUR'] [, max_age => '7d'])"

func (p *parser) convertCurrency(name string) Expr {
	args := make([]Expr, len(currencyParameters))
	for position, argument := range list(p, p.argument) {
		if argument.Name != "" {
			position = slices.IndexFunc(currencyParameters, func(names string) bool { return slices.Contains(strings.Fields(names), argument.Name) })
		} else if argument.Table != nil {
			position = max(position, CurrencyRates)
		}
		if position < 0 || position >= len(args) || args[position] != nil || argument.Table != nil && position != CurrencyRates {
			p.fail(sqlerr.New(sqlerr.WrongArguments, "An argument is unknown, misplaced or given twice: %s", currencyUsage))
			break
		}
		if args[position] = argument.Value; position == CurrencyRates {
			args[position] = p.ratesTable(argument)
		}
	}
	for position, arg := range args {
		if arg == nil && position < CurrencyRates {
			p.fail(sqlerr.New(sqlerr.ArgumentCount, "An argument is missing: %s", currencyUsage))
		} else if arg == nil {
			args[position] = &Literal{Typed: value.Typed{Value: value.NullValue, Type: value.NullType}}
		}
	}
	return NewCall(name, args...)
}

// ratesTable also takes a table's bare or quoted name.
func (p *parser) ratesTable(argument Argument) Expr {
	named := func(database, table string) Expr {
		return &Subquery{Query: SelectAll(&TableName{ObjectName: ObjectName{Database: database, Name: table}})}
	}
	switch e := argument.Value.(type) {
	case nil:
		return &Subquery{Query: argument.Table}
	case *Subquery:
		return e
	case *Name:
		return named(e.Table, e.Column)
	case *Literal:
		if database, table, qualified := strings.Cut(e.Value.Text, "."); e.Type.IsText() && qualified {
			return named(database, table)
		} else if e.Type.IsText() {
			return named("", e.Value.Text)
		}
	}
	p.fail(sqlerr.New(sqlerr.WrongArguments, "The fifth argument is a table of rates: %s", currencyUsage))
	return nil
}
