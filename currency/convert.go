package currency

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// Name is the function in SQL, and the call in a plan that fails for want of a rate.
const Name = "convert_currency"

// The arguments of that call.
const (
	amountArg = iota
	fromArg
	toArg
	dateArg
	rateArg
)

var powersOfTen = func() (powers [value.MaxPrecision + 1]*big.Int) {
	for i := range powers {
		powers[i] = new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(i)), nil)
	}
	return powers
}()

// Convert returns an amount in another currency. Like a quotient, it has more digits than it shows, so that it is rounded once.
func (s *Sheets) Convert(builtins *builtin.Context, amount, from, to, date plan.Expr) (plan.Expr, error) {
	const moneyScale = 4
	scan := storage.NewScan(s, SheetFields)
	sameDay, err := builtins.Call(plan.OpEqual, scan.Columns[0], dayOf(date))
	if err != nil {
		return nil, err
	}
	c := conversion{amount.Type(), from.Type(), to.Type(), date.Type()}
	rate := &plan.Call{Typing: plan.Typing{Result: value.LongText}, Name: "exchange_rate", Args: []plan.Expr{scan.Columns[1], from, to}, Kernel: c.rate}
	found := &plan.Subquery{Typing: rate.Typing, Query: &plan.Project{
		Input: &plan.Filter{Input: scan, Predicate: sameDay}, Items: []plan.Named{plan.Name("rate", rate)},
	}}
	converted := &plan.Call{Typing: plan.Typing{Result: fineType}, Name: Name, Args: []plan.Expr{amount, from, to, date, found}, Kernel: c.convert}
	return builtins.Showing(converted, min(max(amount.Type().Scale, moneyScale), fineType.Scale)), nil
}

// dayOf is NULL for what is no date, and leaves it to the conversion to say so.
func dayOf(date plan.Expr) plan.Expr {
	field := storage.Field{Type: date.Type()}
	if field.Type.Kind == value.Date {
		return date
	}
	day := &plan.Call{Typing: plan.Typing{Result: value.DateType}, Name: "rate_day", Args: []plan.Expr{date}}
	day.Kernel = func(args []value.Value) (value.Value, error) {
		moment, err := momentOf(args[0], field)
		days, _ := value.SplitDay(moment.Int)
		return value.Value{Int: days, Null: moment.Null || err != nil}, nil
	}
	if field.Type.HasDate() {
		day.Form = "CAST($1 AS DATE)"
	}
	return day
}

// conversion has the types of a call's arguments.
type conversion struct{ amount, from, to, date value.Type }

func codeOf(v value.Value, t value.Type) string {
	if v.Null {
		return ""
	}
	return code(value.Format(v, t))
}

func (c conversion) rate(args []value.Value) (value.Value, error) {
	from, to := codeOf(args[1], c.from), codeOf(args[2], c.to)
	if args[0].Null || from == to {
		return value.NullValue, nil
	}
	return value.OfText(strings.Clone(rateOn(args[0].Text, from, to))), nil
}

func noRate(format string, args ...any) error {
	return sqlerr.New(sqlerr.WrongArguments, "convert_currency(): %s", fmt.Sprintf(format, args...))
}

// convert cuts the result off, as rounding it here and again later could round up twice.
func (c conversion) convert(args []value.Value) (value.Value, error) {
	product, scale, err := exactOf(args[amountArg], storage.Field{Name: "amount", Type: c.amount})
	if product == nil {
		return value.NullValue, err
	}
	rate, err := c.rateFor(args)
	if err != nil {
		return value.NullValue, err
	}
	var factor big.Int
	divisor := new(big.Int).Set(powersOfTen[scale])
	for fraction := range strings.FieldsSeq(rate) {
		numerator, denominator, _ := strings.Cut(fraction, "/")
		factor.SetString(numerator, 10)
		product.Mul(product, &factor)
		factor.SetString(denominator, 10)
		divisor.Mul(divisor, &factor)
	}
	product.Quo(product.Mul(product, powersOfTen[fineType.Scale]), divisor)
	if product.CmpAbs(powersOfTen[value.MaxPrecision]) >= 0 {
		return value.NullValue, sqlerr.New(sqlerr.OutOfRange, "convert_currency(): the result has more than 20 digits before the point")
	}
	return value.OfDecimal(decimal128.FromBigInt(product)), nil
}

// rateFor returns no fractions between equal currencies.
func (c conversion) rateFor(args []value.Value) (string, error) {
	from, to, rate := codeOf(args[fromArg], c.from), codeOf(args[toArg], c.to), args[rateArg]
	switch {
	case from == "" || to == "":
		return "", noRate("the amount %s has no currency to convert from or to", value.Excerpt(args[amountArg], c.amount))
	case from == to:
		return "", nil
	case !rate.Null && strings.HasPrefix(rate.Text, faultMark):
		return "", noRate("%s", rate.Text[len(faultMark):])
	case !rate.Null && rate.Text != "":
		return rate.Text, nil
	}
	moment, err := momentOf(args[dateArg], storage.Field{Name: "date", Type: c.date})
	if err != nil {
		return "", err
	}
	if moment.Null {
		return "", noRate("no rate from %.20s to %.20s is in force without a date", from, to)
	}
	day, _ := value.SplitDay(moment.Int)
	return "", noRate("no rate from %.20s to %.20s is in force on %s; add one, or accept an older one with max_age",
		from, to, value.Format(value.OfInt(day), value.DateType))
}
