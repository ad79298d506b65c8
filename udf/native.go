package udf

import (
	"slices"
	"strings"
)

// This file declares the scalar functions and aggregates that plan/builtin and the binder compute, and MySQL lacks.

const withFlows = `WITH flows (period, day, amount) AS (VALUES
  ROW(0, DATE '2021-01-01', -1000), ROW(1, DATE '2022-01-01', 500), ROW(2, DATE '2023-06-30', 700))
`

func nativeNeeds(name, takes, summary string) Parameter {
	return Parameter{Name: name, Takes: takes, Summary: summary, Required: true}
}

func nativeAllows(name, takes, summary string) Parameter {
	return Parameter{Name: name, Takes: takes, Summary: summary}
}

// declareNative takes a function's name and then its synonyms.
func declareNative(kind Kind, names, page, summary, returns, example string, parameters ...Parameter) {
	all := strings.Fields(names)
	Register(&Function{
		Kind: kind, Synonyms: all[1:], Page: page, Summary: summary, Returns: returns, Example: example,
		Signature: &Signature{Function: all[0], Parameters: parameters, Positional: len(parameters)},
	})
}

func init() {
	declareCashFlows()
	declareAggregates()
	declareMasks()
	declareNative(ScalarKind, "time_bucket", "time-buckets.md", "The start of the bucket that holds a time.", "a date or a time",
		"SELECT time_bucket('5m', TIMESTAMP '2024-03-01 09:33:10')",
		nativeNeeds("width", "a constant such as '5m'", "the length of a bucket"), nativeNeeds("ts", "a date or a time", "the time"),
		nativeAllows("zone", "a time zone", "whose clocks to follow"), nativeAllows("origin", "a date or a time", "the start of some bucket"))
	declareNative(ScalarKind, "convert_currency", "currency.md", "Converts an amount at the rate in force on a date.", "DECIMAL",
		"WITH rates (day, base, quote, rate) AS (VALUES ROW(DATE '2024-01-02', 'EUR', 'USD', 1.0956))\n"+
			"SELECT convert_currency(100, 'EUR', 'USD', '2024-01-03', TABLE rates)",
		nativeNeeds("amount", "a number", "what to convert"), nativeNeeds("from_currency", "a text", "its currency"),
		nativeNeeds("to_currency", "a text", "the currency wanted"), nativeNeeds("date", "a date", "the day of the rate"),
		Parameter{Name: "rates", Kind: TableParameter, Summary: "the rates, if not the warehouse's"},
		nativeAllows("base", "a text", "the base currency of a table that names none"), nativeAllows("quote", "a text", "likewise its quote currency"),
		nativeAllows("max_age", "a length of time", "the oldest rate that will do"))
}

func declareCashFlows() {
	rate, amount := nativeNeeds("rate", "a number above -1", "for a period, or with dates for a year"), nativeNeeds("amount", "a number", "negative if it is paid")
	period, date := nativeNeeds("period", "an integer, or by name any number", "0 is today"), nativeNeeds("date", "a date", "when it is paid")
	guess := Parameter{Name: "guess", Kind: NumberParameter, Takes: rate.Takes, Default: "0.1", Summary: "chooses among several rates"}
	declare := func(name, summary, arguments string, parameters ...Parameter) {
		declareNative(AggregateKind, name, closedFormPage, summary, "DOUBLE", withFlows+"SELECT "+name+"("+arguments+") FROM flows", parameters...)
	}
	declare("npv", "The net present value of cash flows. Also a spreadsheet's npv(0.1, 500, 700).", "0.1, amount, period", rate, amount, period)
	declare("irr", "The internal rate of return for a period. Also a spreadsheet's irr(-1000, 500, 700).", "amount, period", amount, period, guess)
	declare("xnpv", "The value of dated cash flows at the first date. Also of two JSON arrays.", "0.1, amount, day", rate, amount, date)
	declare("xirr", "The annual internal rate of return of dated cash flows. Also of two JSON arrays.", "amount, day", amount, date, guess)
}

func declareAggregates() {
	x, price := nativeNeeds("x", "any value", "what to aggregate"), nativeNeeds("price", "a number", "each row's price")
	key, time := nativeNeeds("key", "any value", "what orders the rows"), nativeNeeds("ts", "a date, a time or an integer", "each row's time")
	declare := func(names, page, summary, returns, arguments string, parameters ...Parameter) {
		example := WithPrices + "SELECT ticker, " + strings.Fields(names)[0] + "(" + arguments + ") FROM prices GROUP BY ticker"
		declareNative(AggregateKind, names, page, summary, returns, example, parameters...)
	}
	const page = "aggregates.md"
	declare("min_by", page, "The value in the row with the least key.", "the type of x", "price, ts", x, key)
	declare("max_by", page, "The value in the row with the greatest key.", "the type of x", "price, ts", x, key)
	declare("vwap", page, "The price weighted by size.", "DECIMAL or DOUBLE", "price, DAY(ts) * 100", price, nativeNeeds("size", "a number", "its weight"))
	declare("twap", page, "The price weighted by how long it stood.", "DECIMAL or DOUBLE", "price, ts", price, time)
	declare("median", page, "The middle value.", "a number or a time, as x is", "price", x)
	declare("quantile", page, "The value a fraction of the way through the sorted values.", "a number or a time, as x is", "price, 0.25",
		x, nativeNeeds("q", "a constant from 0 to 1", "the fraction"))
	declare("approx_count_distinct", page, "The exact count of distinct values.", "BIGINT", "price", x)
	for name, summary := range map[string]string{
		"corr": "Pearson's correlation.", "covar_pop": "The covariance, divided by n.", "covar_samp": "The covariance, divided by n - 1.",
		"regr_slope": "The slope of the least-squares line.", "regr_intercept": "The intercept of the least-squares line.",
		"regr_r2": "The R² of the least-squares line.", "regr_avgx": "The mean of x over the pairs.", "regr_avgy": "The mean of y over the pairs.",
		"regr_sxx": "The sum of squares of x about its mean.", "regr_syy": "The sum of squares of y about its mean.",
		"regr_sxy": "The sum of products about the means.", "regr_count": "The number of pairs.",
	} {
		returns := "DOUBLE"
		if name == "regr_count" {
			returns = "BIGINT"
		}
		declare(name, page, summary, returns, "price, DAY(ts)", nativeNeeds("y", "a number", "the dependent value"), nativeNeeds("x", "a number", "the independent value"))
	}
	for side, which := range map[string]string{"opening": "first", "closing": "last"} {
		declare(side+"_balance "+side, "cubes.md", "The sum of the amounts at the "+which+" time.", "DECIMAL or DOUBLE", "price, ts",
			nativeNeeds("amount", "a number", "a balance"), time, nativeAllows("key", "any values", "take each key's own "+which+" time"))
	}
}

func declareMasks() {
	n := []Parameter{{Name: "n", Kind: IntegerParameter, Default: "4", Summary: "how many characters"}}
	margins := []Parameter{nativeNeeds("left", "a whole number", "the left margin"), nativeNeeds("right", "a whole number", "the right margin")}
	for _, m := range []struct {
		name, hides, arguments string
		counts                 []Parameter
	}{
		{"mask", "all letters and digits", "'Client 7'", nil},
		{"mask_first_n", "the first characters", "'13800001234', 3", n},
		{"mask_last_n", "the last characters", "'13800001234', 3", n},
		{"mask_show_first_n", "all but the first characters", "'13800001234', 3", n},
		{"mask_show_last_n", "all but the last characters", "'13800001234', 3", n},
		{"mask_inner", "what is between two margins", "'13800001234', 3, 4", margins},
		{"mask_outer", "two margins", "'13800001234', 3, 4", margins},
		{"mask_pan", "a card number but for its last 4 characters", "'4111111111111111'", nil},
		{"mask_pan_relaxed", "a card number but for its first 6 and last 4 characters", "'4111111111111111'", nil},
		{"mask_ssn", "a social security number but for its last 4 digits", "'000-12-3456'", nil},
		{"mask_iban", "an account number but for its first 2 characters", "'GB82WEST12345698765432'", nil},
		{"mask_hash", "a text, while equal texts stay equal", "'Client 7'", nil},
	} {
		declareNative(ScalarKind, m.name, "masking.md", "Hides "+m.hides+".", "a text", "SELECT "+m.name+"("+m.arguments+")",
			slices.Concat([]Parameter{nativeNeeds("s", "a text", "what to mask")}, m.counts)...)
	}
}
