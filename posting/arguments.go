package posting

import (
	"slices"
	"strings"
	"time"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf"
)

var (
	asOfParameter     = udf.Parameter{Name: "as_of", Synonyms: []string{"asof", "as_of_date", "date", "on", "at", "to"}, Summary: "a date, or the end of a period"}
	entityParameter   = udf.Parameter{Name: "entity", Summary: "the one to keep"}
	currencyParameter = udf.Parameter{Name: "currency", Summary: "the one to keep"}
)

// named gives names to the arguments that have none: tables and constants each take theirs in turn, so either may come
// first. Every constant but a truth value becomes text.
func named(call udf.Call, tables, constants []string) udf.Call {
	call.Arguments = slices.Clone(call.Arguments)
	for i := range call.Arguments {
		argument, names := &call.Arguments[i], &constants
		if given := argument.Constant; argument.Table != nil {
			names = &tables
		} else if !given.Value.Null && given.Type.Kind != value.Null {
			argument.Constant = value.Typed{Value: value.OfText(value.Format(given.Value, given.Type)), Type: value.LongText}
		}
		if argument.Name == "" && len(*names) > 0 {
			argument.Name, *names = (*names)[0], (*names)[1:]
		}
	}
	return call
}

// documentParameters declares a sub-ledger's tables. The warehouse's payments are never set against a caller's own invoices.
func (s subledger) documentParameters(call udf.Call) []udf.Parameter {
	prefix := "hfo." + strings.ToLower(s.code)
	payments := udf.Parameter{Name: "payments", Kind: udf.TableParameter, Summary: "invoice_id, pay_date, amount"}
	if !slices.ContainsFunc(call.Arguments, func(a udf.Argument) bool { return a.Name == "invoices" }) {
		payments.Default = prefix + "_pay"
	}
	return []udf.Parameter{{Name: "invoices", Kind: udf.TableParameter, Default: prefix + "_inv", Summary: "invoice_id, inv_date, amount [, due_date]"}, payments}
}

// noPayments stands for a table of payments that was left out.
const noPayments = `payments AS (SELECT source_system, entity, currency, party_id, party_name, invoice_id, invoice_id AS payment_id,
	inv_date AS pay_date, amount FROM invoices WHERE FALSE),`

// documents starts a query that reads invoices and payments. Its text is open for more common tables.
func (s subledger) documents(signature *udf.Signature, arguments udf.Arguments) (*udf.Query, error) {
	shared := []udf.Column{
		code("source_system"), code("entity"), code("currency"), code("party_id", s.party+"_id", "customer_id", "supplier_id"),
		code("party_name", s.party+"_name", "customer_name", "supplier_name", "customer", "vendor", "supplier"), money("amount"),
	}
	invoiceID := code("invoice_id")
	invoiceID.Optional = false
	invoices, err := arguments.MatchTable("invoices",
		append(slices.Clip(shared), invoiceID, day("inv_date", false, "invoice_date"), day("due_date", true))...)
	if err != nil {
		return nil, err
	}
	if _, fields := arguments.Table("payments"); fields == nil {
		// Invoices taken from the warehouse would all look unpaid.
		if _, columns := arguments.Table("invoices"); slices.ContainsFunc(columns, func(f storage.Field) bool { return f.Name == "row_id" }) &&
			invoices.Position("source_system") >= 0 {
			return nil, signature.Errorf("the warehouse's invoices need their payments: add payments => TABLE hfo.%s_pay, filtered as they are",
				strings.ToLower(s.code))
		}
		return &udf.Query{Tables: []*udf.Table{invoices}, Text: "WITH " + noPayments}, nil
	}
	payments, err := arguments.MatchTable("payments",
		append(shared, invoiceID, code("payment_id"), day("pay_date", false, "payment_date"))...)
	return &udf.Query{Tables: []*udf.Table{invoices, payments}, Text: "WITH "}, err
}

func code(name string, synonyms ...string) udf.Column {
	return udf.Column{Name: name, Synonyms: synonyms, Optional: true, Holds: "texts or whole numbers", ReadAs: func(t value.Type) (value.Type, bool) {
		return value.VarChar(255), t.IsText() || t.Kind == value.Int || t.Kind == value.Decimal || t.Kind == value.Null
	}}
}

func money(name string) udf.Column {
	return udf.Column{Name: name, Holds: "numbers", ReadAs: func(t value.Type) (value.Type, bool) {
		if t.Kind == value.Decimal {
			return t, true
		}
		return value.DecimalType(18, 4), t.IsNumber() || t.Kind == value.Null
	}}
}

func day(name string, optional bool, synonyms ...string) udf.Column {
	return udf.Column{Name: name, Synonyms: synonyms, Optional: optional, Holds: "dates", ReadAs: func(t value.Type) (value.Type, bool) {
		return value.Type{Kind: value.Date}, t.HasDate() || t.IsText() || t.Kind == value.Null
	}}
}

// asOf returns the argument as_of as SQL, or else the fallback.
func asOf(signature *udf.Signature, arguments udf.Arguments, fallback string) (string, error) {
	if !arguments.Has("as_of") {
		return fallback, nil
	}
	written := arguments.Text("as_of")
	last, ok := LastDay(written)
	if !ok {
		return "", signature.Errorf("as_of must be a date, such as '2024-03-31', not %s", quoted(written))
	}
	return dateOf(last), nil
}

func dateOf(day time.Time) string { return "DATE '" + day.Format(time.DateOnly) + "'" }

// LastDay reads a date, or the last day of a year, a quarter or a month: 2024, 2024-Q1 or 2024-03.
func LastDay(period string) (time.Time, bool) {
	period = strings.ToUpper(strings.TrimSpace(period))
	if year, quarter, found := strings.Cut(period, "Q"); found {
		period = strings.TrimRight(year, "- ") + map[string]string{"1": "-03", "2": "-06", "3": "-09", "4": "-12"}[quarter] + "Q"
		first, err := time.Parse("2006-01Q", period)
		return first.AddDate(0, 1, -1), err == nil
	}
	if first, err := time.Parse("2006", period); err == nil {
		return first.AddDate(1, 0, -1), true
	}
	if first, err := time.Parse("2006-1", period); err == nil {
		return first.AddDate(0, 1, -1), true
	}
	for _, layout := range []string{"2006-1-2", "20060102", time.DateTime} {
		if moment, err := time.Parse(layout, period); err == nil {
			return moment.Truncate(24 * time.Hour), true
		}
	}
	return time.Time{}, false
}

// chosen returns the condition that the arguments entity and currency put on rows.
func chosen(arguments udf.Arguments) string {
	condition := "TRUE"
	for _, name := range []string{"entity", "currency"} {
		if arguments.Has(name) {
			condition += " AND " + name + " = " + quoted(arguments.Text(name))
		}
	}
	return condition
}
