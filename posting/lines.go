package posting

import (
	"cmp"
	"fmt"
	"strings"

	"bourse/catalog"
)

// LineColumns are the columns of the ledger that Lines gives. It also gives LineKeys and LineFault.
var LineColumns = []string{
	"source_system", "entity", "journal", "journal_name", "entry_id", "line_no", "post_date", "account", "debit", "credit", "currency",
	"party_id", "party_name", "document", "document_date", "description",
}

// LineKeys tell one line from another.
var LineKeys = []string{"entry_id", "line_no"}

// LineFault says why a document cannot be posted, in the only line that it then has.
const LineFault = "fault"

// judged gives each document its rule's accounts. Whatever would refuse one of its lines is found here, and refuses them all.
const judged = `(SELECT ruled.*, CASE
		WHEN rule_name IS NULL THEN 'no posting rule fits it'
		WHEN post_date IS NULL THEN 'it has no date'
		WHEN amount IS NULL THEN 'it has no amount'
		WHEN ABS(amount - tax) >= 100000000000000 THEN 'its amount less its tax is too large'
		WHEN tax <> 0 AND tax_account IS NULL THEN CONCAT('it has tax, and the rule ', rule_name, ' gives no TAX account')
		WHEN debit_account IS NULL THEN CONCAT('the rule ', rule_name, ' gives no DEBIT account')
		WHEN credit_account IS NULL THEN CONCAT('the rule ', rule_name, ' gives no CREDIT account')
		WHEN CHAR_LENGTH(debit_account) > 64 OR CHAR_LENGTH(credit_account) > 64 OR CHAR_LENGTH(tax_account) > 64
			THEN CONCAT('the rule ', rule_name, ' gives an account of more than 64 characters')
	END AS fault
	FROM (SELECT source_system, row_id, amount, {owner}, {columns}, {choices} FROM {from}) ruled) judged`

const line = `SELECT source_system, entity, journal, rule_name AS journal_name, CONCAT('{key}-', row_id) AS entry_id, {number} AS line_no,
	post_date, {account} AS account, GREATEST({amount}, 0) AS debit, GREATEST(-({amount}), 0) AS credit, currency, party_id, party_name,
	document, post_date AS document_date, description, CONCAT('{noun} ', COALESCE(document, row_id), ' of ', source_system, ' is not posted: ', fault) AS fault
	FROM {judged} WHERE {where}`

// Lines returns a derived table of the ledger lines that rules make of the documents. The control account's is line 1.
func (d Documents) Lines(rules []catalog.PostingRule) (string, error) {
	rules, err := d.completed(rules)
	if err != nil {
		return "", err
	}
	choice := func(name string, part func(catalog.PostingRule) string) string {
		text := "CASE"
		for _, rule := range rules {
			text += fmt.Sprintf(" WHEN (%s) THEN CAST((%s) AS CHAR)", cmp.Or(rule.Where, "TRUE"), cmp.Or(part(rule), "NULL"))
		}
		return "NULLIF(" + text + " END, '') AS " + name
	}
	choices := []string{
		choice("rule_name", func(r catalog.PostingRule) string { return quoted(r.Name) }),
		choice("debit_account", func(r catalog.PostingRule) string { return r.Debit }),
		choice("credit_account", func(r catalog.PostingRule) string { return r.Credit }),
		choice("tax_account", func(r catalog.PostingRule) string { return r.Tax }),
		choice("journal", func(r catalog.PostingRule) string { return r.Journal }),
	}
	noun, columns := "The payment for", "pay_date AS post_date, 0 AS tax, NULL AS party_name, COALESCE(NULLIF(invoice_id, ''), payment_id) AS document, "+
		"CONCAT_WS(' ', 'Payment', payment_id) AS description"
	from, owner := completedPayments("hfo."+strings.ToLower(d.code)+"_inv", "hfo."+d.table(), d.party+"_id")
	if d.areInvoices() {
		from, owner = "hfo."+d.table(), "entity, currency, "+d.party+"_id AS party_id"
		noun, columns = "The invoice", "inv_date AS post_date, COALESCE(tax_amount, 0) AS tax, "+d.party+"_name AS party_name, invoice_id AS document, description"
	}
	documents := filled(judged, "owner", owner, "columns", columns, "choices", strings.Join(choices, ", "), "from", from)
	control, other, sign := "debit_account", "credit_account", ""
	if !d.debitsControl {
		control, other, sign = other, control, "-"
	}
	legs := []struct{ account, amount, where string }{
		{control, "amount", "fault IS NOT NULL OR amount <> 0"},
		{other, "tax - amount", "fault IS NULL AND amount <> tax"},
		{"tax_account", "-tax", "fault IS NULL AND tax <> 0"},
	}
	if !d.areInvoices() {
		legs = legs[:2]
	}
	var lines []string
	for i, leg := range legs {
		lines = append(lines, filled(line, "key", d.Key, "number", fmt.Sprint(i+1), "account", leg.account, "amount", sign+"("+leg.amount+")",
			"noun", noun, "judged", documents, "where", leg.where))
	}
	return "(" + strings.Join(lines, " UNION ALL ") + ") AS posted", nil
}
