package builtin

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"bourse/plan"
	"bourse/plan/cashflow"
	"bourse/plan/value"
	"bourse/sqlerr"
)

const (
	daysInYear   = 365
	usualGuess   = 0.1
	mostFlowDays = 100_000
	// leastYear is a first period that is more likely a year of the calendar.
	leastYear = 1000
)

// valuation is npv, irr, xnpv or xirr. The parser adds a word to the name for each form but the plain aggregate.
type valuation struct {
	name             string
	discounts, dated bool
}

func init() {
	for _, v := range []valuation{{"npv", true, false}, {"irr", false, false}, {"xnpv", true, true}, {"xirr", false, true}} {
		for _, suffix := range []string{"", " by period", " in order"} {
			aggregates[v.name+suffix] = function{0, many, func(b *builder) plan.Expr { return v.overRows(b, suffix) }}
		}
		functions[v.name+" of list"] = function{0, many, v.overList}
	}
}

func (v valuation) errorf(format string, args ...any) error {
	return sqlerr.New(sqlerr.WrongArguments, "%s: %s", v.name, fmt.Sprintf(format, args...))
}

func (v valuation) usage() error {
	return v.errorf("write %s", map[string]string{
		"npv":  "npv(rate, amount, period) or npv(rate, amount ORDER BY t) over rows, or npv(rate, amount1, amount2, …)",
		"irr":  "irr(amount, period [, guess]) or irr(amount ORDER BY t) over rows, or irr(amount0, amount1, …)",
		"xnpv": "xnpv(rate, amount, date) over rows, or xnpv(rate, '[amounts]', '[dates]')",
		"xirr": "xirr(amount, date [, guess]) over rows, or xirr('[amounts]', '[dates]' [, guess])",
	}[v.name])
}

// strictly converts an argument, and refuses a text that is not all a number or a date.
func (v valuation) strictly(b *builder, e plan.Expr, to value.Type, name string) plan.Expr {
	if t := e.Type(); t.Kind != value.Null && !t.IsString() && (t.IsNumber() != to.IsNumber() || t.HasDate() != to.HasDate()) {
		return b.fail(v.errorf("%s must be a %s, not %s", name, map[bool]string{true: "number", false: "date"}[to.IsNumber()], t))
	}
	return b.keep(b.Unambiguous(e, to, v.name, name))
}

// overRows collects each group's flows as one text, for the kernel.
func (v valuation) overRows(b *builder, suffix string) plan.Expr {
	args := slices.Clone(b.args)
	if !v.discounts && len(args) == 2 {
		args = append(args, plan.NewLiteral(value.OfFloat(usualGuess), value.DoubleType))
	}
	if len(args) != 3 {
		return b.fail(v.usage())
	}
	if v.discounts {
		args = append(args[1:], args[0])
	}
	switch t := args[1].Type(); {
	case v.dated:
		instant := v.strictly(b, args[1], value.DateTimeType(value.MaxTimeScale), "date")
		args[1] = b.call("to_days", instant)
	case suffix == " in order" && t.HasDate():
		args[1] = b.instantOf(args[1])
	case t.HasDate():
		return b.fail(v.errorf("period must be a number; for dates use x%s()", v.name))
	case suffix == "" && t.Kind != value.Int && t.Kind != value.Year && t.Kind != value.Null:
		return b.fail(v.errorf("period must be an integer, not %s; write period => t for fractions, or JSON_ARRAY(a, b) for two amounts of one row", t))
	}
	for i, name := range []string{"amount", "period", v.rateName()} {
		args[i] = v.strictly(b, args[i], value.DoubleType, name)
	}
	// A materialized view stores this text and checks it, so the same rows must always give the same one.
	packed := primitive(v.name, value.LongText,
		"string_agg(CAST($1 AS VARCHAR) || ' ' || coalesce(CAST($2 AS VARCHAR), 'nan') || ' ' || coalesce(CAST($3 AS VARCHAR), 'nan'), ',')",
		"array_to_string(list_sort(string_split($1, ',')), ',')", args...)
	return b.scalar(spec{name: b.name, result: value.DoubleType, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		flows, err := v.unpack(args[0].Text, suffix == " in order")
		if err != nil {
			return value.NullValue, err
		}
		return v.compute(b.Context, flows)
	}}, packed)
}

func (v valuation) rateName() string {
	if v.discounts {
		return "rate"
	}
	return "guess"
}

func (v valuation) unpack(packed string, ranked bool) (flows []cashflow.Flow, _ error) {
	for entry := range strings.SplitSeq(packed, ",") {
		var numbers [3]float64
		for i, text := range strings.SplitN(entry, " ", len(numbers)) {
			numbers[i], _ = strconv.ParseFloat(text, 64) // DuckDB wrote it
		}
		if math.IsNaN(numbers[1]) {
			return nil, v.errorf("the amount %v has NULL for its date or period", numbers[0])
		}
		flows = append(flows, cashflow.Flow{Amount: numbers[0], Time: numbers[1], Rate: numbers[2]})
	}
	cashflow.Sort(flows)
	switch first := flows[0].Time; {
	case ranked:
		if len(slices.CompactFunc(slices.Clone(flows), func(a, b cashflow.Flow) bool { return a.Time == b.Time })) < len(flows) {
			return nil, v.errorf("two amounts tie in ORDER BY, so their periods are not known; add them up first, or give a period")
		}
		for i := range flows {
			flows[i].Time = float64(i + 1)
		}
	case v.discounts && !v.dated && first >= leastYear:
		return nil, v.errorf("period counts from 0, which is today, and the first must be below %d, not %v; subtract the first year", leastYear, first)
	}
	return flows, nil
}

// compute takes sorted flows, whose times are days if they are dated. The rate of a flow stands for the guess.
func (v valuation) compute(c *Context, flows []cashflow.Flow) (value.Value, error) {
	first := flows[0].Time
	for i, f := range flows {
		if math.IsNaN(f.Rate) {
			return value.NullValue, nil
		} else if f.Rate <= -1 {
			return value.NullValue, v.errorf("%s must be a number above -1, not %v", v.rateName(), f.Rate)
		}
		if v.dated {
			flows[i].Time = (f.Time - first) / daysInYear
		}
	}
	if v.discounts {
		if sum := cashflow.PresentValue(flows); !math.IsNaN(sum) {
			return finite(sum)
		}
		return finite(math.Inf(1))
	}
	net, guess := cashflow.Net(flows), flows[0].Rate
	if len(net) > mostFlowDays {
		return value.NullValue, v.errorf("the flows fall at %d different times, and the most is %d", len(net), mostFlowDays)
	}
	rates, err := cashflow.InternalRates(net, c.Done)
	if err != nil {
		return value.NullValue, err
	}
	if rates == nil {
		c.note(v.errorf("no rate that a DOUBLE can hold makes the present value 0; payments must be negative and receipts positive"))
		return value.NullValue, nil
	}
	if len(rates) > 1 {
		c.note(v.errorf("the rates %.6g all make the present value 0; the one nearest the guess, %v, is given", rates, guess))
	}
	return value.OfFloat(cashflow.Nearest(rates, guess)), nil
}
