package posting

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"bourse/udf"
)

// openItems defines aged, in which every invoice and payment up to the date counts exactly once.
//
// A payment settles an invoice only if exactly one fits it. The rows of one invoice are its instalments, and are paid
// oldest first: owed is what is unpaid up to and including each, so their differences sum to the invoice less its payments.
// Settling is an inner join, since DuckDB runs an outer one with such conditions as a nested loop.
const openItems = `
instalments AS (
	SELECT source_system, entity, party_id, party_name, currency, invoice_id, inv_date, due_date, SUM(amount) AS amount,
		DENSE_RANK() OVER (ORDER BY source_system, entity, COALESCE(party_id, party_name), currency, invoice_id) AS document
	FROM invoices WHERE amount IS NOT NULL AND (inv_date IS NULL OR inv_date <= {as_of})
	GROUP BY source_system, entity, party_id, party_name, currency, invoice_id, inv_date, due_date),
documents AS (SELECT DISTINCT document, source_system, entity, party_id, currency, invoice_id FROM instalments),
received AS (
	SELECT p.source_system, entity, party_id, party_name, currency, invoice_id, payment_id, pay_date, SUM(amount) AS amount,
		MAX(invoicing.source_system) AS invoiced_in,
		DENSE_RANK() OVER (ORDER BY p.source_system, entity, party_id, party_name, currency, invoice_id, payment_id, pay_date) AS receipt
	FROM payments p LEFT JOIN (SELECT DISTINCT source_system FROM invoices) invoicing ON invoicing.source_system = p.source_system
	WHERE amount IS NOT NULL AND (pay_date IS NULL OR pay_date <= {as_of})
	GROUP BY p.source_system, entity, party_id, party_name, currency, invoice_id, payment_id, pay_date),
settling AS (
	SELECT p.receipt, MIN(d.document) AS document FROM received p JOIN documents d ON d.invoice_id = p.invoice_id
	WHERE COALESCE(d.source_system = p.invoiced_in, TRUE) AND COALESCE(d.entity = p.entity, TRUE)
		AND COALESCE(d.party_id = p.party_id, TRUE) AND COALESCE(d.currency = p.currency, TRUE)
	GROUP BY p.receipt HAVING COUNT(*) = 1),
matched AS (SELECT p.*, s.document FROM received p LEFT JOIN settling s ON s.receipt = p.receipt),
running AS (
	SELECT i.*, ROW_NUMBER() OVER oldest AS place, COUNT(*) OVER (PARTITION BY i.document) AS places,
		SUM(i.amount) OVER (oldest ROWS UNBOUNDED PRECEDING) - COALESCE(s.paid, 0) AS unpaid
	FROM instalments i LEFT JOIN (SELECT document, SUM(amount) AS paid FROM matched GROUP BY document) s ON s.document = i.document
	WINDOW oldest AS (PARTITION BY i.document ORDER BY i.amount > 0, COALESCE(i.due_date, i.inv_date), i.inv_date, i.due_date, i.party_name)),
owing AS (SELECT running.*, IF(place = places, unpaid, GREATEST(unpaid, 0)) AS owed FROM running),
items AS (
	SELECT source_system, entity, party_id, party_name, currency, IF(amount < 0, 'credit note', 'invoice') AS kind, invoice_id,
		NULL AS payment_id, inv_date, due_date, DATEDIFF({as_of}, {start}) AS days, amount AS invoiced,
		owed - COALESCE(LAG(owed) OVER (PARTITION BY document ORDER BY place), 0) AS open_amount
	FROM owing
	UNION ALL
	SELECT source_system, entity, party_id, party_name, currency, 'payment', invoice_id, payment_id, NULL, NULL, NULL, 0, -amount
	FROM matched WHERE document IS NULL),
aged AS (SELECT items.*, CASE {numbers} END AS bucket_no, CASE {labels} END AS bucket FROM items WHERE open_amount <> 0 AND {chosen})`

// ageingReports has the query on aged for each value of the argument by.
var ageingReports = map[string]string{
	"invoice": `SELECT source_system, entity, party_id AS {party}_id, party_name AS {party}_name, currency, kind, invoice_id, payment_id,
		inv_date, due_date, days AS {days}, bucket_no, bucket, invoiced, invoiced - open_amount AS paid, open_amount
		FROM aged ORDER BY entity, currency, source_system, party_id, bucket_no, due_date, invoice_id, payment_id`,
	"party": `SELECT source_system, entity, MAX(party_id) AS {party}_id, MAX(party_name) AS {party}_name, currency, {columns},
		SUM(open_amount) AS open_amount FROM aged GROUP BY entity, currency, source_system, COALESCE(party_id, party_name)
		ORDER BY entity, currency, source_system, 3, 4`,
	"bucket": `SELECT entity, currency, bucket_no, bucket, COUNT(*) AS items, SUM(open_amount) AS open_amount
		FROM aged GROUP BY entity, currency, bucket_no, bucket ORDER BY entity, currency, bucket_no`,
	"total": `SELECT entity, currency, {columns}, SUM(open_amount) AS open_amount FROM aged GROUP BY entity, currency ORDER BY entity, currency`,
}

// byParameter takes a function's own groupings, of which the first is the default, and those that all have.
func byParameter(own ...string) udf.Parameter {
	return udf.Parameter{
		Name: "by", Synonyms: []string{"group_by", "level"}, Default: own[0], Summary: "what each row stands for",
		Choices: append(own, "customer", "vendor", "supplier", "party", "total"),
	}
}

func report(reports map[string]string, arguments udf.Arguments) string {
	if query, found := reports[arguments.Text("by")]; found {
		return query
	}
	return reports["party"]
}

func (s subledger) ageingSignature(name string, call udf.Call) *udf.Signature {
	return &udf.Signature{Function: name, Positional: 4, Parameters: append(s.documentParameters(call), asOfParameter, byParameter("invoice", "bucket"),
		udf.Parameter{Name: "buckets", Default: "30,60,90", Summary: "the last day of each"},
		udf.Parameter{Name: "basis", Default: "due_date", Choices: []string{"due_date", "inv_date"}, Summary: "the day that ages count from"},
		entityParameter, currencyParameter)}
}

func ageing(names []string, s subledger) *udf.Function {
	bind := func(_ context.Context, call udf.Call) (*udf.Bound, error) {
		call = named(call, []string{"invoices", "payments"}, []string{"as_of", "by"})
		signature := s.ageingSignature(names[0], call)
		arguments, err := signature.Match(call)
		if err != nil {
			return nil, err
		}
		query, err := s.documents(signature, arguments)
		if err != nil {
			return nil, err
		}
		date, err := asOf(signature, arguments, "CURRENT_DATE")
		if err != nil {
			return nil, err
		}
		start, days := "COALESCE(due_date, inv_date)", "days_overdue"
		if arguments.Text("basis") == "inv_date" {
			start, days = "inv_date", "days_old"
		}
		buckets, ok := bucketsOf(arguments.Text("buckets"))
		if !ok {
			return nil, signature.Errorf("buckets must list 1 to %d rising numbers of days, such as '30,60,90'", maxBuckets)
		}
		var numbers, labels, columns []string
		for i, b := range buckets {
			numbers = append(numbers, fmt.Sprintf("WHEN %s THEN %d", b.condition, i))
			labels = append(labels, fmt.Sprintf("WHEN %s THEN '%s'", b.condition, b.label))
			columns = append(columns, fmt.Sprintf("SUM(IF(bucket_no = %d, open_amount, 0)) AS %s", i, b.column))
		}
		query.Text += filled(openItems+report(ageingReports, arguments), "as_of", date, "start", start, "days", days, "party", s.party,
			"numbers", strings.Join(numbers, " "), "labels", strings.Join(labels, " "), "columns", strings.Join(columns, ", "),
			"chosen", chosen(arguments))
		return &udf.Bound{Expansion: query}, nil
	}
	return &udf.Function{
		Signature: s.ageingSignature(names[0], udf.Call{}), Synonyms: names[1:], Summary: "Lists open " + s.noun + " by age.", Page: page,
		Returns: "open_amount, beside columns that depend on the argument by", Bind: bind,
		Example: "WITH invoices (invoice_id, inv_date, amount) AS (VALUES ROW('F1', DATE '2024-01-31', 120.00))\n" +
			"SELECT * FROM " + names[0] + "(TABLE invoices, as_of => '2024-03-31')",
	}
}

const maxBuckets = 24

// bucket takes the items that meet its condition and no earlier one.
type bucket struct{ condition, label, column string }

func bucketsOf(limits string) ([]bucket, bool) {
	buckets, below := []bucket{{"days <= 0", "current", "not_due"}}, 0
	for text := range strings.SplitSeq(limits, ",") {
		limit, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || limit <= below || len(buckets) > maxBuckets {
			return nil, false
		}
		span := fmt.Sprintf("%d-%d", below+1, limit)
		buckets, below = append(buckets, bucket{fmt.Sprint("days <= ", limit), span, "days_" + strings.ReplaceAll(span, "-", "_")}), limit
	}
	return append(buckets, bucket{fmt.Sprint("days > ", below), fmt.Sprint("over ", below), fmt.Sprint("over_", below)},
		bucket{"kind <> 'payment'", "undated", "undated"}, bucket{"TRUE", "unapplied", "unapplied"}), true
}
