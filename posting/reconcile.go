package posting

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/udf"
)

// bothSides defines sides, with a row for each document and each line of the control account.
//
// A payment goes under its invoice, as rules post it, unless another system has booked it under its own number. Where that
// is also an invoice's number, the amount tells which is meant. A line with no document goes under its journal entry.
const bothSides = `
rule_accounts AS (SELECT DISTINCT account FROM gl WHERE line_no = '1' AND {by_rule}),
booked AS (
	SELECT entity, currency, NULLIF(document, '') AS document, party_id, {balance} AS amount, CONCAT_WS(' ', journal, entry_id) AS entry,
		({by_rule}) IS TRUE AS by_rule
	FROM gl WHERE ({accounts}) AND (post_date IS NULL OR post_date <= {as_of})),
amounts AS (SELECT DISTINCT document, amount FROM booked WHERE NOT by_rule),
own_numbers AS (SELECT document FROM amounts EXCEPT SELECT invoice_id FROM invoices),
sides AS (
	SELECT entity, currency, NULLIF(invoice_id, '') AS document, party_id, amount AS subledger, NULL AS control, NULL AS entry, NULL AS apart
	FROM invoices WHERE inv_date IS NULL OR inv_date <= {as_of}
	UNION ALL
	SELECT entity, currency, COALESCE(own.document, IF(as_invoice.document IS NULL, as_payment.document, NULL), NULLIF(invoice_id, ''),
		NULLIF(payment_id, '')), party_id, -p.amount, NULL, NULL, NULL
	FROM (SELECT {owner}, invoice_id, payment_id, pay_date, amount FROM {payments}) p
		LEFT JOIN own_numbers own ON own.document = payment_id
		LEFT JOIN amounts as_payment ON as_payment.document = payment_id AND as_payment.amount = -p.amount
		LEFT JOIN amounts as_invoice ON as_invoice.document = invoice_id AND as_invoice.amount = -p.amount
	WHERE pay_date IS NULL OR pay_date <= {as_of}
	UNION ALL
	SELECT entity, currency, document, party_id, NULL, amount, entry, IF(document IS NULL AND NOT by_rule, entry, NULL) FROM booked)`

const compared = `COALESCE(SUM(subledger), 0) AS subledger, COALESCE(SUM(control), 0) AS control,
	COALESCE(SUM(sides.subledger), 0) - COALESCE(SUM(sides.control), 0) AS difference,
	CASE WHEN COALESCE(SUM(sides.subledger), 0) = COALESCE(SUM(sides.control), 0) THEN 'match' WHEN COUNT(sides.control) = 0 THEN 'not in ledger'
		WHEN COUNT(sides.subledger) = 0 THEN 'not in sub-ledger' ELSE 'differs' END AS status`

// reconciliationReports has the query on sides for each value of the argument by.
var reconciliationReports = map[string]string{
	"document": `SELECT entity, currency, document, MAX(party_id) AS party_id, {compared}, MAX(entry) AS entry FROM sides WHERE {chosen}
		GROUP BY entity, currency, document, apart HAVING {shown} ORDER BY 1, 2, 3, 9`,
	"party": `SELECT entity, currency, party_id, {compared} FROM sides WHERE {chosen} GROUP BY entity, currency, party_id
		HAVING {shown} ORDER BY 1, 2, 3`,
	"total": `SELECT entity, currency, {compared} FROM sides WHERE {chosen} GROUP BY entity, currency ORDER BY 1, 2`,
}

var ledgerParameter = udf.Parameter{Name: "subledger", Synonyms: []string{"ledger", "sub_ledger"}, Choices: []string{"ar", "ap", "receivables", "payables"}, Summary: "which to compare"}

// subledgerOf returns the sub-ledger that a call names, or else the usual one.
func subledgerOf(call udf.Call, usual subledger) subledger {
	for _, argument := range call.Arguments {
		for _, s := range []subledger{receivables, payables} {
			if text := argument.Constant.Value.Text; (argument.Name == ledgerParameter.Name || slices.Contains(ledgerParameter.Synonyms, argument.Name)) &&
				(strings.EqualFold(text, s.code) || strings.EqualFold(text, s.noun)) {
				return s
			}
		}
	}
	return usual
}

func (s subledger) reconcileSignature(name string, call udf.Call) *udf.Signature {
	return &udf.Signature{Function: name, Positional: 6, Parameters: append(s.documentParameters(call),
		udf.Parameter{Name: "gl", Kind: udf.TableParameter, Default: "hfo.gl_line", Summary: "the general ledger"}, ledgerParameter,
		udf.Parameter{Name: "account", Synonyms: []string{"accounts", "control", "control_account"}, Summary: "the control accounts, or their first digits"},
		asOfParameter, byParameter("document"),
		udf.Parameter{Name: "matches", Synonyms: []string{"all"}, Kind: udf.BoolParameter, Summary: "lists what agrees too"}, entityParameter, currencyParameter)}
}

// reconciliation takes the names of any constants that go by position before the account.
func reconciliation(names []string, usual subledger, leading ...string) *udf.Function {
	positional := slices.Concat(leading, []string{"account", "as_of"})
	bind := func(_ context.Context, call udf.Call) (*udf.Bound, error) {
		call = named(call, []string{"invoices", "payments", "gl"}, positional)
		s := subledgerOf(call, usual)
		signature := s.reconcileSignature(names[0], call)
		arguments, err := signature.Match(call)
		if err != nil {
			return nil, err
		}
		query, err := s.reconciled(signature, arguments)
		return &udf.Bound{Expansion: query}, err
	}
	return &udf.Function{
		Signature: usual.reconcileSignature(names[0], udf.Call{}), Synonyms: names[1:], Page: page, Bind: bind,
		Summary: "Lists where a sub-ledger, by default that of " + usual.noun + ", and its control account differ.",
		Returns: "subledger, control, difference and status, beside columns that depend on the argument by",
		Example: "SELECT * FROM " + names[0] + "(as_of => '2024-03-31', by => 'total')",
	}
}

func (s subledger) reconciled(signature *udf.Signature, arguments udf.Arguments) (*udf.Query, error) {
	query, err := s.documents(signature, arguments)
	if err != nil {
		return nil, err
	}
	account := code("account")
	account.Optional = false
	ledger, err := arguments.MatchTable("gl", account, money("debit"), money("credit"), day("post_date", false), code("mapping"),
		code("entity"), code("currency"), code("journal"), code("entry_id"), code("line_no"), code("document"), code("party_id"))
	if err != nil {
		return nil, err
	}
	date, err := asOf(signature, arguments, "DATE '9999-12-31'")
	if err != nil {
		return nil, err
	}
	accounts := "account IN (SELECT account FROM rule_accounts) OR NOT EXISTS (SELECT 1 FROM rule_accounts) AND " + beginsWith(s.control)
	if arguments.Has("account") {
		var conditions []string
		for prefix := range strings.SplitSeq(arguments.Text("account"), ",") {
			if prefix = strings.TrimRight(strings.TrimSpace(prefix), "%*"); prefix == "" || strings.Count(prefix, "-") == 2 && isDate(prefix) {
				return nil, signature.Errorf("account must list accounts or their first digits, such as '411,416'; give a date as as_of => '2024-03-31'")
			}
			conditions = append(conditions, beginsWith(prefix))
		}
		accounts = strings.Join(conditions, " OR ")
	}
	shown := "difference <> 0"
	if arguments.Bool("matches") {
		shown = "TRUE"
	}
	byRule := fmt.Sprintf("mapping IN ('hfo.%s_inv', 'hfo.%[1]s_pay')", mappingPrefix+s.code)
	payments, owner := completedPayments("invoices", "payments", "party_id")
	query.Tables = append(query.Tables, ledger)
	query.Text += filled(bothSides+report(reconciliationReports, arguments), "by_rule", byRule, "balance", s.balance,
		"payments", payments, "owner", owner, "accounts", accounts, "as_of", date, "compared", compared, "chosen", chosen(arguments), "shown", shown)
	return query, nil
}

func isDate(text string) bool {
	_, ok := LastDay(text)
	return ok
}

func beginsWith(prefix string) string {
	return fmt.Sprintf("LEFT(account, %d) = %s", utf8.RuneCountInString(prefix), quoted(prefix))
}
